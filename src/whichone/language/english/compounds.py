"""Split a run of content words into colours, other attributes and the noun."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from whichone.core.description import Colour
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, NOUNS, SHADE_OF, WORN, is_person

_LONGEST_NAME = 12  # words
_SHADES = (*SHADE_OF, "bright")


@dataclass
class Compound:
    noun: str | None = None
    plural: bool = False
    proform: Literal["one", "thing"] | None = None
    colours: list[Colour] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # a second thing, in a terse phrase: "guy red hat"


def read_compound(run: list[str], nouns: Collection[str], several: bool) -> Compound:
    """`nouns` are the scene's own names; `several` says that the determiner was plural."""
    end = _end_of_noun(run, nouns)
    compound = Compound()
    if all(word in BASIC_COLOUR for word in run[end:]):  # "man left white"
        compound.colours += [Colour((word,)) for word in run[end:]]
    else:
        compound.rest = run[end:]
    run = run[:end]
    if run and (not _is_modifier(run[-1], nouns) or _name_length(run, nouns) > 1):
        run = _take_noun(run, compound, nouns, several)
    for before, word, after in zip(["", *run], run, [*run[1:], ""], strict=False):
        if word not in BASIC_COLOUR:
            if word != "or" and not (word in _SHADES and after in BASIC_COLOUR):
                compound.attributes.append(word)
        elif before == "or" and compound.colours:
            compound.colours[-1] = replace(compound.colours[-1], names=(*compound.colours[-1].names, word))
        elif BASIC_COLOUR.get(before) != BASIC_COLOUR[word]:  # "navy blue" is one colour
            compound.colours.append(Colour((word,), SHADE_OF.get(before)))
    return compound


def is_participle(word: str) -> bool:
    if word in KNOWN_NOUNS or word in GRAMMAR["ing_nouns"]:
        return False
    return (word.endswith("ing") and len(word) > 4) or (word.endswith("ed") and len(word) > 4) or word == "made"


def _is_modifier(word: str, nouns: Collection[str]) -> bool:
    if word in nouns or word in KNOWN_NOUNS:
        return False
    return word in BASIC_COLOUR or word in GRAMMAR["adjectives"]


def _end_of_noun(run: list[str], nouns: Collection[str]) -> int:
    """Where the first thing named ends: after a noun that an adjective follows, or a person that clothes follow."""
    if _name_length(run, nouns) == len(run):
        return len(run)
    for position, word in enumerate(run[:-1]):
        following = run[position + 1]
        if word in BASIC_COLOUR or word in _SHADES or word in WORN or not (word in KNOWN_NOUNS or word in nouns):
            continue
        if (following in BASIC_COLOUR and is_person(word)) or (following == run[-1] and _is_modifier(following, nouns)):
            return position + 1
        if is_person(word) and not is_person(singular(following)):
            is_compound = singular(run[-1]) in KNOWN_NOUNS - WORN or singular(run[-1]) in nouns
            if not is_compound or singular(following) in WORN or following in NOUNS["pairs"]:
                return position + 1
    return len(run)


def _take_noun(run: list[str], compound: Compound, nouns: Collection[str], several: bool) -> list[str]:
    """Move the noun at the end of the run into the compound, and return the words before it."""
    words = [*run[:-1], singular(run[-1], nouns)]
    if _is_singular_as_it_stands(run, words, nouns, several):
        words = run
    compound.plural = words != run
    if words[-1] in NOUNS["empty"]:
        compound.proform = "one" if words[-1] == "one" else "thing"
        return run[:-1]
    start = len(words) - max(_name_length(words, nouns), 1)
    name = " ".join(words[start:])
    # Before a noun that has to be searched for, other nouns are part of its name: "exit sign", "watering can".
    if name not in nouns and (name not in KNOWN_NOUNS or name in NOUNS["things"]):
        while start and not _describes(words[start - 1]):
            start -= 1
    compound.noun = " ".join(words[start:])
    return words[:start]


def _is_singular_as_it_stands(run: list[str], as_singular: list[str], nouns: Collection[str], several: bool) -> bool:
    """True of "the glasses" on a face, but not of "both glasses" or "the wine glasses"."""
    if any(" ".join(run[-length:]) in nouns for length in range(1, _LONGEST_NAME + 1)):
        return not several
    if run[-1] not in NOUNS["pairs"]:
        return False
    return not (as_singular[-1] in nouns or _name_length(as_singular, nouns) > (0 if several else 1))


def _describes(word: str) -> bool:
    return word in BASIC_COLOUR or word in GRAMMAR["adjectives"] or word == "or" or word.endswith("ed")


def _name_length(words: list[str], nouns: Collection[str]) -> int:
    """How many words at the end make up a name that the lexicon or the scene knows."""
    lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
    return next((n for n in lengths if (name := " ".join(words[-n:])) in nouns or name in KNOWN_NOUNS), 0)
