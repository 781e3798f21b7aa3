"""A scene's labels and attributes as a person would say them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

# In "RemoteControl", "TVStand" and "cup2", but not in "iPhone", "DVDs" or "mp3".
_WORD_BOUNDARY = re.compile(r"(?<=\w[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z][a-z]{2})(?=\d)")
# What programs append to a name: WordNet's sense ("cup.n.01"), a position ("Cup|+1.2|+0.9"), Unity's "(Clone)".
_ANNOTATION = re.compile(r"\.n\.\d+|\|[-+ ]?\d.*|\(Clone\)")
_WORDS = re.compile(r"[^\W\d_]+(?:['\u2019 -][^\W\d_]+)*")  # and so no code, measure, path or sentence
_STATES_NOTHING = ("yes", "no", "true", "false", "none", "null", "nan", "unknown")
_LONGEST = 40  # characters


def spaced(label: str) -> str:
    """A program's name for a thing with its words apart: "RemoteControl_2" gives "Remote Control 2"."""
    return _WORD_BOUNDARY.sub(" ", _ANNOTATION.sub("", label)).replace("_", " ")


def spoken_names(labels: Iterable[str]) -> list[str]:
    """Without the numbers that tell like things apart. The commonest come first."""
    counts = Counter[str]()
    for label, count in Counter(labels).items():
        counts[" ".join(word for word in spaced(label).lower().split() if not word.isdecimal())] += count
    return _commonest_first(counts)


def spoken_values(attributes: Iterable[Mapping[str, Any]]) -> list[str]:
    """Those that are words. The commonest come first, as rooms and owners tend to be."""
    values = (" ".join(spaced(value).split()) for own in attributes for value in _texts("", own))
    counts = Counter(value for value in values if _WORDS.fullmatch(value) and value.lower() not in _STATES_NOTHING)
    return _commonest_first(counts)


def distinct(words: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each."""
    firsts: dict[str, str] = {}
    for word in words:
        firsts.setdefault(word.casefold(), word)
    return tuple(firsts.values())


def _commonest_first(counts: Counter[str]) -> list[str]:
    return sorted((words for words in counts if 0 < len(words) <= _LONGEST), key=lambda words: (-counts[words], words))


def _texts(key: str, value: Any, depth: int = 3) -> Iterator[str]:
    """A yes or a no is said by its key: {"is_fragile": true} gives "fragile"."""
    if isinstance(value, bool):
        yield spaced(key).lower().removeprefix("is ")
    elif isinstance(value, str):
        yield value[: 2 * _LONGEST]
    elif depth and isinstance(value, Mapping):
        yield from (text for inner, own in value.items() for text in _texts(str(inner), own, depth - 1))
    elif depth and isinstance(value, list | tuple):
        yield from (text for item in value for text in _texts(key, item, depth - 1))
