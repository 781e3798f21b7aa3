"""Where the words after a verb can be cut: before a place, between two things, and before a manner."""

from collections.abc import Iterator

from whichone.core.command import Place
from whichone.language.english import dictionary
from whichone.language.english.commands.phrases import PhraseReader, is_pronoun
from whichone.language.english.commands.places import read_place
from whichone.language.english.commands.vocabulary import (
    MANNER,
    OBJECTS,
    PLACES,
    word_at,
)
from whichone.language.english.lexicon import BASIC_COLOUR
from whichone.language.english.loose.words import ARTICLES, LOOSE, NEGATIONS, RANKS, RELATIONS


def goal_cuts(words: list[str], read: PhraseReader) -> list[tuple[int, Place]]:
    """Each point from which the rest is a place."""
    cuts = []
    for at in range(len(words)):
        if can_end_a_phrase(words, at) and (place := read_place(words[at:], read.of_goal, read.names)):
            cuts.append((at, place))
    return cuts


def can_end_a_phrase(words: list[str], at: int) -> bool:
    """Not so after "that is", "placed" or "next", which all call for more."""
    if at == 0:
        return True
    before = words[at - 1]
    if at == 1 and is_pronoun(words[:1]):
        return True
    is_linking = before in (
        *ARTICLES,
        *LOOSE["copulas"],
        *LOOSE["relatives"],
        *PLACES["leads"][:8],
        "of",
        "from",
        "and",
    )
    is_inflected = before.endswith(("ed", "ing")) and before not in BASIC_COLOUR and before not in OBJECTS
    is_participle = is_inflected and dictionary.uses(before).noun < 0.3
    is_adverb = before in (*PLACES["exactly"], "right") and word_at(words, at - 2) not in (*ARTICLES, "from")
    # After an article, "right" is a side, and no part of "right in front of".
    starts = (start for start in range(max(at - 4, 0), at) if words[max(start - 1, 0) : at] != ["the", "right"])
    is_split = any((found := RELATIONS.match(words, start)) and found[1] > at for start in starts)
    is_a_side = RANKS.match([before]) and words[at] in ("to", "of") and word_at(words, at - 2) not in ARTICLES
    is_half_a_place = RANKS.match([before]) and RANKS.match(words, at) and word_at(words, at - 2) in ARTICLES
    is_a_purpose = before.endswith("thing") and words[at] == "to" and dictionary.uses(word_at(words, at + 1)).verb > 0.3
    return not (
        is_half_a_place
        or is_a_purpose
        or is_linking
        or is_participle
        or is_adverb
        or is_split
        or is_a_side
        or NEGATIONS.match([before])
    )


def conjuncts(words: list[str], read: PhraseReader, is_forbidden: bool) -> Iterator[list[str]]:
    """Of "the cup, the plate and the laptop", but not of "the cup between the plate and the laptop"."""
    start = 0
    for at in range(1, len(words) - 1) if {"and", "or", "nor"} & set(words) else ():
        own, following = words[start:at], words[at + 1]
        if words[at] not in ("and", ",", "nor", "or") or not own or following in ("and", "or"):
            continue
        is_excepted = "but" in own or any(NEGATIONS.match([word]) for word in own)
        is_owed = own.count("between") > own.count("and") or is_excepted
        is_alternative = words[at] == "or" and not is_forbidden
        has_own_noun = following in ARTICLES or read.names.name_at(words, at + 1) or following in BASIC_COLOUR
        is_whole = read.mentions_a_thing(own) or own[-1] == "one" or (following in ARTICLES and own[-1] in BASIC_COLOUR)
        is_one_name = (own[-1] in BASIC_COLOUR and following not in ARTICLES) or (own[-1] == "," and words[at] == ",")
        is_a_landmark = following not in ARTICLES and any(RELATIONS.match([word]) for word in own)
        if has_own_noun and is_whole and not (is_owed or is_alternative or is_one_name or is_a_landmark):
            yield trimmed(own)
            start = at + 1
    if words[start:]:
        yield words[start:]


def without_manner(words: list[str]) -> list[str]:
    words = trimmed(words)
    for start in range(max(len(words) - 3, 0), len(words)):
        found = MANNER.match(words, start)
        is_adverb = (
            start == len(words) - 1 and words[start].endswith("ly") and dictionary.uses(words[start]).adverb > 0.5
        )
        is_named = word_at(words, start - 1) in ARTICLES - {"that", "this"} or word_at(words, start - 1) in ("to", "of")
        if (is_adverb or (found and found[1] == len(words))) and not is_named:
            return without_manner(words[:start])
    return [word for word in words if word != "please"]


def trimmed(words: list[str]) -> list[str]:
    while words and words[-1] in (",", ".", "and"):
        words = words[:-1]
    return words[1:] if words[:1] == [","] else words
