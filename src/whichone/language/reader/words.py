"""Cut a line into the words that the reader tags."""

import re
import unicodedata
from dataclasses import dataclass

_WORD = re.compile(
    r"""
    \d+(?:st|nd|rd|th)\b                      # an ordinal
    | \d+(?:[.,:/]\d+)*                       # a number, a time or a date, apart from any unit that follows
    | [^\W_]+n't\b                            # a denial stays whole
    | (?<=[^\W_])'(?:s|m|d|ll|re|ve)\b        # other contractions are two words
    | [^\W_]+
    | \.+
    | [^\s_]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc`\u00b4", "'''''")


@dataclass(frozen=True)
class Word:
    """`start` and `end` are places in the line, once that is `normalised`."""

    text: str
    start: int
    end: int

    @property
    def lower(self) -> str:
        return self.text.lower()


def normalised(line: str) -> str:
    """With one kind of apostrophe, and without wide or invisible letters."""
    visible = line if line.isascii() else "".join(letter for letter in line if unicodedata.category(letter) != "Cf")
    return unicodedata.normalize("NFKC", visible.translate(_APOSTROPHES))


def words_in(line: str) -> list[Word]:
    """Punctuation marks are words too."""
    return [Word(match[0], *match.span()) for match in _WORD.finditer(normalised(line))]
