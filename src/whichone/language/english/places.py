"""Read the words that rank things by place or size: "on the far left", "second from the top", "biggest"."""

import re
from dataclasses import replace

from whichone.core.description import Rank
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, WORN, Phrases
from whichone.language.english.tokens import joined


def _graded(table: dict[str, list[list[str]]]) -> Phrases:
    return Phrases(
        {
            word: (key, bool(strict))
            for key, lists in table.items()
            for strict, words in enumerate(lists)
            for word in words
        }
    )


_PLACES, _SIZES = _graded(GRAMMAR["places"]), _graded(GRAMMAR["sizes"])
_LEADS, _TAILS, _EXTREMES = (Phrases(GRAMMAR[name]) for name in ("place_leads", "place_tails", "extremes"))
_FRAMES = frozenset(GRAMMAR["frames"])
_TO_FRAME = Phrases(["of", "in", "to", "from", "on", "away", "the", "this"])
_OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top", "front": "back", "back": "front"}
_OPPOSITE |= {"big": "small", "small": "big"}


def read_place(words: list[str], start: int) -> tuple[list[Rank], int] | None:
    """The ranks that a place phrase beginning at `start` states, and its end."""
    position = _LEADS.skip(words, start)
    ranks: list[Rank] = []
    extreme = False
    while position < len(words):
        marker = _EXTREMES.match(words, position)
        if marker and _PLACES.match(words, following := _LEADS.skip(words, marker[1])):
            extreme, position = True, following
        elif words[position] == "very" and _PLACES.match(words, position + 1):
            extreme, position = True, position + 1
        elif (place := _PLACES.match(words, position)) and not _is_noun(words, position):
            (key, strict), position = place
            ranks.append(Rank(key, strict=(strict or extreme) and key in ("left", "right", "top", "bottom")))
            position = _TAILS.skip(words, position)
        else:
            break
    noun = words[position] if position < len(words) else ""
    if not ranks or (words[start] in ("on", "in", "at", "near", "by") and noun in KNOWN_NOUNS - WORN - _FRAMES):
        return None  # in "on the left horse", the place is the horse's
    position = after_frame(words, position) or position + (words[position : position + 1] == ["away"])
    said, is_counted = joined(words[start:position]), words[start] == "from"
    return [replace(rank, counted=is_counted and rank.strict, words=said) for rank in ranks], position


def read_size(words: list[str], start: int) -> Rank | None:
    size = _SIZES.match(words, start)
    return Rank(size[0][0], strict=size[0][1], words=words[start]) if size else None


def read_ordinal(word: str) -> int | None:
    """1 for "first" or "1st", and so on; -1 for "last"."""
    if word in GRAMMAR["ordinals"]:
        return int(GRAMMAR["ordinals"].index(word)) + 1
    digits = re.fullmatch(r"([1-9][0-9]{0,3})(st|nd|rd|th)", word)
    return int(digits[1]) if digits else -1 if word == "last" else None


def after_frame(words: list[str], position: int) -> int | None:
    """Where "of the picture" or "to the camera" ends, if that is what comes next."""
    end = _TO_FRAME.skip(words, position)
    frame = words[end] if end < len(words) else ""
    return end + 1 if frame in _FRAMES and (end > position or frame in ("us", "me")) else None


def with_ordinal(ranks: list[Rank], ordinals: list[int]) -> list[Rank]:
    """Give the ordinal to the rank that it counts along: the one after "from", or else reading order."""
    if not ordinals:
        return ranks
    nth, from_end = max(*ordinals, 1), min(ordinals) < 0
    ranks = list(ranks)
    countable = [rank for rank in ranks if rank.key != "middle"]
    along = next((rank for rank in countable if rank.words.startswith("from")), countable[0] if countable else None)
    if along is None:
        along = Rank("left")
    else:
        ranks.remove(along)
    # "The last one on the left" is the leftmost; only "last from the left" counts to the other end.
    is_from = not along.words or along.words.startswith("from")
    key = _OPPOSITE.get(along.key, along.key) if from_end and is_from else along.key
    is_counted = key in GRAMMAR["places"] and (is_from or nth > 1)
    return [replace(along, key=key, nth=nth, strict=True, counted=is_counted), *ranks]


def _is_noun(words: list[str], position: int) -> bool:
    """Whether this "top" is a garment, or this "back" somebody's."""
    before = words[position - 1] if position else ""
    dressed = before in BASIC_COLOUR or before in WORN or before in GRAMMAR["adjectives"] or before == "a"
    ends_phrase = words[position + 1 : position + 2] not in (["left"], ["right"])
    if words[position] == "top":
        return dressed and ends_phrase
    return words[position] == "back" and before in ("his", "her", "its", "their", "with", "showing")
