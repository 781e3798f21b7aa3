"""Numerals, ordinals and lengths, which have exact answers."""

import re
from collections.abc import Sequence
from fractions import Fraction

from text_to_num import alpha2digit

from whichone.language.english.lexicon import GRAMMAR

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+|/[1-9]\d*)?")
_MOST_DIGITS = 12


def with_digits(text: str) -> str:
    """ "Twenty five" becomes 25, and "third" 3rd."""
    return str(alpha2digit(text, "en", threshold=0))


def whole_number(words: Sequence[str]) -> int | None:
    """Of a numeral or an ordinal. None unless the words are exactly one."""
    match = re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)?", with_digits(" ".join(words)).replace(",", ""))
    return int(match[1]) if match else None


def amount_of(words: Sequence[str]) -> float | None:
    """Such as "two", "1.5", "a", "two and a half" or "three quarters". None if the words have no number."""
    fractions = GRAMMAR["fractions"]
    total, is_stated, before = 0.0, False, 0.0
    for word in with_digits(" ".join(words)).split():
        if part := fractions.get(word.removesuffix("s")):
            counts_parts = word.endswith("s") and before
            total += before * (part - 1) if counts_parts else part
            is_stated = True
        elif _NUMBER.fullmatch(word) and len(word) <= _MOST_DIGITS:
            before = float(Fraction(word.replace(",", "")))
            total, is_stated = total + before, True
        elif word in GRAMMAR["counts"]:
            total, is_stated = (total or 1) * GRAMMAR["counts"][word], True
    return total if is_stated else 1.0 if set(words) & {"a", "an", "single"} else None
