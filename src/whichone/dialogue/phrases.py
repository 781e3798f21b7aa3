"""The two ways in which a phrase is read: on its own, and within a conversation."""

from collections.abc import Collection
from dataclasses import replace

from whichone.core.description import Description
from whichone.dialogue.memory import Name
from whichone.language import ENGLISH, Line, Names
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution, resolve


def resolve_request(text: str, context: Context) -> Resolution:
    """What a request that stands alone denotes."""
    readings = ENGLISH.read(ENGLISH.lines.with_other_named(text), context.names)
    return as_typed(resolve(readings, context), text)


def as_typed(resolution: Resolution, text: str) -> Resolution:
    """With what was not understood spelt as the request had it."""
    return replace(resolution, unheard=tuple(ENGLISH.read.as_typed(words, text) for words in resolution.unheard))


def read_phrase(words: list[str], names: Names, line: Line | None = None) -> list[Description]:
    """The readings of a phrase of a conversation, likeliest first. `line` is the one that it is part of."""
    return ENGLISH.lines.readings(words, names, line)


def read_name(given: str, nouns: Collection[str]) -> Name:
    readings = read_phrase(ENGLISH.lines.words(given), Names({*nouns, ENGLISH.lines.bare_name(given)}))
    return Name(given, readings[0])
