"""A line as it is given: text, a recogniser's guesses or a meaning."""

from collections.abc import Mapping, Sequence
from typing import Any

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning
from whichone.formats.meanings import meaning_of
from whichone.language import ENGLISH

Sayable = str | Sequence[str] | Meaning | Mapping[str, Any]
Guesses = tuple[str, ...]  # at least two, and all different


def line_of(given: Any, what: str) -> str | Meaning | Guesses:
    """Text as it is, since a conversation has a reply even to an empty line. `what` is its name in an error."""
    if isinstance(given, str):
        return given
    if isinstance(given, list | tuple):
        return _guesses_of(given, what)
    if isinstance(given, Meaning | Mapping):
        return meaning_of(given)
    kind = type(given).__name__
    raise InputError(f"a {what} is text, a list of guesses or a meaning, not {kind}; the scene comes first")


def checked_line(given: Any, what: str) -> str | Meaning | Guesses:
    """For a line that stands alone, which is refused if it is empty or too long."""
    line = line_of(given, what)
    if isinstance(line, str):
        ENGLISH.read.check(line, what)
    return line


def _guesses_of(given: Sequence[Any], what: str) -> str | Guesses:
    """Without the blank and the repeated ones. If no more than one is left, that is the line."""
    if not given:
        raise InputError(f"the {what} is an empty list; give a recogniser's guesses, the best first")
    if len(given) > limits.GUESSES:
        raise InputError(f"the {what} has {len(given):,} guesses; the limit is {limits.GUESSES}")
    distinct: dict[str, str] = {}
    for number, guess in enumerate(given, 1):
        if not isinstance(guess, str):
            raise InputError(f"guess {number} of the {what} must be text, not {type(guess).__name__}")
        if len(guess) > limits.PHRASE_CHARACTERS:
            limit = f"the limit is {limits.PHRASE_CHARACTERS:,}"
            raise InputError(f"guess {number} of the {what} has {len(guess):,} characters; {limit}")
        if guess.strip():
            distinct.setdefault(" ".join(guess.casefold().split()).rstrip(".,!"), guess)
    guesses = tuple(distinct.values()) or (given[0],)
    return guesses if len(guesses) > 1 else guesses[0]
