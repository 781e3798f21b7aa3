"""What WordNet knows of a word: its parts of speech, its lemma and its kind. Words are given in lower case."""

import math
import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whichone.language.english import tables
from whichone.language.english.typos import letter_set, slip_cost

PARTS = ("noun", "verb", "adjective", "adverb")

_column = partial(tables.column, "dictionary")
_REMEMBERED = 1 << 13  # words, in each cache
_PLURAL_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")),
)
_ENDINGS = {  # an ending, and what the lemma has in its place
    "noun": (*_PLURAL_ENDINGS, ("men", "man")),
    "verb": (*_PLURAL_ENDINGS, ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "adjective": (("er", "e"), ("er", ""), ("est", "e"), ("est", "")),
    "adverb": (),
}
_DOUBLES_ITS_END = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")  # "taping" is not from "tap"
_INFLECTED_SHARE = 0.3  # of a lemma's uses, roughly, for any one inflected form
_MOST_STEPS = 4
_SHORTEST_FOR_ONE_EDIT, _SHORTEST_FOR_TWO_EDITS, _LONGEST_RESPELT = 3, 7, 30  # letters
_LOG_ODDS_OF_AN_EDIT = 10
_RAREST_COMMON = 20  # uses in WordNet's glosses
_RAREST_HALF = 100  # uses in WordNet's glosses, for a word to be split off another


class Uses(NamedTuple):
    """The share of a word's uses in each part of speech."""

    noun: float
    verb: float
    adjective: float
    adverb: float


def is_word(word: str) -> bool:
    """Whether it is a form of a noun, verb, adjective or adverb. WordNet has no function words, such as "the"."""
    return any(uses(word))


def is_common(word: str) -> bool:
    """Whether WordNet's glosses use it more than a few times."""
    return _count(word) >= _RAREST_COMMON


@lru_cache(maxsize=_REMEMBERED)
def uses(word: str) -> Uses:
    """Shares that sum to 1, or all zero for an unknown word."""
    frequencies = [sum(_lemmas(word, part).values()) for part in PARTS]
    total = sum(frequencies) or 1
    return Uses(*(frequency / total for frequency in frequencies))


@lru_cache(maxsize=_REMEMBERED)
def lemma(word: str, part: str) -> str:
    """The likeliest dictionary form of a word as that part of speech; an unknown word as it is."""
    lemmas = _lemmas(word, part)
    return max(lemmas, key=lemmas.__getitem__, default=word)


@lru_cache(maxsize=_REMEMBERED)
def thingness(noun: str) -> float:
    """The share of a noun's uses that name something physical, and not a place or an abstraction; 0 if unknown."""
    row = _noun_row(noun)
    return 0.0 if row is None else float(_column("thingness")[row])


def is_compound(words: str) -> bool:
    """Whether several words make one common noun, as "trash can" and "living rooms" do."""
    return " " in words and _noun_row(words) is not None


@lru_cache(maxsize=_REMEMBERED)
def link(noun: str, other: str) -> tuple[int, int] | None:
    """The steps up from each noun to the nearest kind of thing that covers both; None if they are far apart.

    Synonyms give (0, 0), and ("seat", "armchair") gives (0, 2).
    """
    above, above_other = kinds_above(noun), kinds_above(other)
    links = [(above[kind], above_other[kind]) for kind in above.keys() & above_other.keys()]
    near = [steps for steps in links if sum(steps) <= _MOST_STEPS]
    return min(near, key=lambda steps: (sum(steps), min(steps), steps), default=None)


@lru_cache(maxsize=_REMEMBERED)
def is_kind_of(noun: str, broader: str) -> bool:
    """Over any number of steps: a piano is a musical instrument, and an artifact."""
    senses = (kind for kind, steps in kinds_above(broader).items() if steps == 0)
    return not kinds_above(noun).keys().isdisjoint(senses)


@lru_cache(maxsize=_REMEMBERED)
def first_sense(noun: str) -> int:
    """The synset of the noun's commonest physical sense; 0 if it has none."""
    row = _noun_row(noun)
    return 0 if row is None else int(_column("senses")[0, row])


def respelt(word: str, preferred: Collection[str]) -> str | None:
    """What a typing slip was meant to be: one word, or two that ran together. None if nothing is near.

    A real word is changed only into a preferred one, so "char" may be "chair" where there are chairs.
    """
    if word in preferred or not word.isalpha() or not _SHORTEST_FOR_ONE_EDIT <= len(word) <= _LONGEST_RESPELT:
        return None
    is_real = is_word(word) or _count(word) > 0
    edits = 2 if len(word) >= _SHORTEST_FOR_TWO_EDITS and not is_real else 1
    letters = letter_set(word)
    alike = [
        meant
        for meant in preferred
        if abs(len(meant) - len(word)) <= edits and (letter_set(meant) ^ letters).bit_count() <= 2 * edits
    ]
    halves = [] if is_real else _halves(word)
    pairs = [f"{first} {second}" for first, second in halves if first in preferred and second in preferred]
    return _likeliest(word, alike + pairs, edits) or (None if is_real else _common_respelling(word, edits))


@lru_cache(maxsize=_REMEMBERED)
def _row(word: str) -> int | None:
    return next(iter(tables.rows_of(word, _column("words"))), None)


def _frequency(word: str, part: str) -> float:
    row = _row(word)
    return 0.0 if row is None else float(_column("frequencies")[PARTS.index(part), row])


def _noun_row(noun: str) -> int | None:
    """A plural with an entry of its own, such as "scissors", keeps it."""
    headword = noun if _frequency(noun, "noun") else lemma(noun, "noun")
    return _row(headword) if _frequency(headword, "noun") else None


def _lemmas(word: str, part: str) -> dict[str, float]:
    """Each lemma that the word can be a form of, and how often it is."""
    rows = tables.rows_of(f"{word} {part}", _column("irregular_forms"))
    stems = [_column("words")[_column("irregular_lemmas")[row]].decode() for row in rows] or _stems(word, part)
    frequencies = {stem: _frequency(stem, part) * _INFLECTED_SHARE for stem in stems} | {word: _frequency(word, part)}
    return {stem: frequency for stem, frequency in frequencies.items() if frequency}


def _stems(word: str, part: str) -> list[str]:
    stems = []
    for ending, replacement in _ENDINGS[part]:
        if word.endswith(ending) and not word.endswith("ss"):
            stem = word.removesuffix(ending) + replacement
            would_double = ending[0] in "ei" and not replacement and _DOUBLES_ITS_END.fullmatch(stem)
            if len(stem) > 1 and not would_double:
                stems.append(stem)
    return stems


@lru_cache(maxsize=_REMEMBERED)
def kinds_above(noun: str) -> dict[int, int]:
    """The synsets at and above a noun's commonest physical senses, with the steps up to each."""
    row = _noun_row(noun)
    level = [] if row is None else _column("senses")[:, row].tolist()
    kinds: dict[int, int] = {}
    steps = 0
    while level:
        level = [kind for kind in level if kind and kind not in kinds]
        kinds |= dict.fromkeys(level, steps)
        level = [parent for kind in level for parent in _column("parents")[:, kind].tolist()]
        steps += 1
    return kinds


@lru_cache(maxsize=_REMEMBERED)
def _common_respelling(word: str, edits: int) -> str | None:
    letters, theirs = np.uint32(letter_set(word)), _column("common_letters")
    is_alike = (np.bitwise_count(theirs & ~letters) <= edits) & (np.bitwise_count(letters & ~theirs) <= edits)
    is_alike &= np.abs(_common_lengths() - len(word)) <= edits
    alike = _column("common_words")[is_alike]
    if edits > 1:  # the first letter is seldom wrong, and hardly ever along with another
        starts = np.strings.startswith(alike, word[0].encode()) | np.strings.startswith(alike, word[1].encode())
        alike = alike[starts]
    pairs = [" ".join(halves) for halves in _halves(word) if min(map(_count, halves)) >= _RAREST_HALF]
    return _likeliest(word, [meant.decode() for meant in alike.tolist()] + pairs, edits)


@cache
def _common_lengths() -> NDArray[np.int8]:
    return np.strings.str_len(_column("common_words")).astype(np.int8)


def _halves(word: str) -> list[tuple[str, str]]:
    return [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]


def _likeliest(word: str, candidates: Iterable[str], edits: int) -> str | None:
    scores = {}
    for meant in sorted(candidates):
        cost = slip_cost(word, meant, edits)
        if math.isfinite(cost):
            cost += 0.2 * (meant[0] != word[0]) + 0.3 * (" " in meant)
            scores[meant] = math.log1p(min(map(_count, meant.split(" ")))) - _LOG_ODDS_OF_AN_EDIT * cost
    return max(scores, key=scores.__getitem__, default=None)


def _count(word: str) -> int:
    return sum(int(_column("common_counts")[row]) for row in tables.rows_of(word, _column("common_words")))


# The caches that hold users' words.
REMEMBERING = (uses, lemma, thingness, link, is_kind_of, first_sense, _row, kinds_above, _common_respelling)
