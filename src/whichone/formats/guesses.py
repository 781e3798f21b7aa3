"""A recogniser's guesses at one line, the best first."""

from collections.abc import Sequence
from typing import Any

from whichone.core import limits
from whichone.core.errors import InputError

Guesses = tuple[str, ...]  # at least two, and all different


def guesses_of(given: Sequence[Any], what: str) -> str | Guesses:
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
