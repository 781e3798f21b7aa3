"""The two ways in which a phrase is read: on its own, and within a conversation."""

from collections.abc import Collection

from whichone.core.description import Description
from whichone.dialogue.memory import Name
from whichone.language import ENGLISH, Line
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution, resolve


def resolve_request(text: str, context: Context) -> Resolution:
    """What a request that stands alone denotes."""
    return resolve(ENGLISH.read(text, context.nouns), context)


def read_phrase(words: list[str], nouns: Collection[str], line: Line | None = None) -> list[Description]:
    """The readings of a phrase of a conversation, likeliest first. `line` is the one that it is part of."""
    return ENGLISH.lines.readings(words, nouns, line)


def read_name(given: str, nouns: Collection[str]) -> Name:
    readings = read_phrase(ENGLISH.lines.words(given), {*nouns, ENGLISH.lines.bare_name(given)})
    return Name(given, readings[0])
