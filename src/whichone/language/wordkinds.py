"""Sort words by what they contribute to a content pattern."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from whichone.language.english.lexicon import senses

LANGUAGES = ("en", "de")
UNKNOWN = "unknown"

_WORD = re.compile(r"o'clock|[^\W_]+|,")


class WordKinds:
    """A language's word lists, with a corpus's own names for types and other attributes."""

    def __init__(self, language: str, types: Iterable[str] = (), others: Iterable[str] = ()) -> None:
        self._prefixes, self._endings, listed = _lists(language)
        own = {" ".join(split(name)): kind for kind, names in (("other", others), ("type", types)) for name in names}
        self._types = {name for name, kind in own.items() if kind == "type"}
        # The language's function words, colours and places outrank a value such as the orientation "left".
        self._kinds = own | {word: kind for word, kind in listed.items() if word not in self._types or len(word) < 2}
        self._longest = max(len(words.split()) for words in self._kinds)

    def of(self, text: str) -> list[str]:
        """The kind of each word, or run of words, in the text."""
        words, kinds, position = split(text), [], 0
        while position < len(words):
            ends = range(min(position + self._longest, len(words)), position, -1)
            end = next((end for end in ends if " ".join(words[position:end]) in self._kinds), None)
            kinds.append(self._kinds[" ".join(words[position:end])] if end else self._inflected(words[position]))
            position = end or position + 1
        return kinds

    def _inflected(self, word: str) -> str:
        if word.isdecimal():
            return "silent"
        if re.fullmatch(r"\d+(st|nd|rd|th)", word):
            return "place"
        stems = [word, *(word.removeprefix(prefix) for prefix in self._prefixes if word.startswith(prefix))]
        stems += [stem.removesuffix(ending) for stem in stems for ending in self._endings if stem.endswith(ending)]
        for stem in stems:
            if senses(stem) & self._types:
                return "type"
            if len(stem) > 2 and stem in self._kinds:
                return self._kinds[stem]
        return UNKNOWN


def split(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@cache
def _lists(language: str) -> tuple[list[str], list[str], dict[str, str]]:
    lists = tomllib.loads((files(__package__) / "words" / f"content-{language}.toml").read_text("utf-8"))
    prefixes, endings = lists.pop("prefixes"), lists.pop("endings")
    return prefixes, endings, {word: kind for kind, words in lists.items() for word in words}
