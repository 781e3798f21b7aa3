"""A reading of a line, word by word."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

ROOT, NOWHERE = -1, -2  # heads that are no word: what the line asks for hangs on the first


@dataclass(frozen=True)
class Graph:
    """Each word has a tag and a head. `same` is the earlier word that it repeats or stands for, or NOWHERE."""

    words: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int, ...]
    same: tuple[int, ...]

    def under(self, head: int, tags: Collection[str] | None = None) -> list[int]:
        """The words that hang on this one, from left to right."""
        return [word for word in self._children[head] if tags is None or self.tags[word] in tags]

    def tagged(self, tags: Collection[str]) -> list[int]:
        return [word for word, tag in enumerate(self.tags) if tag in tags]

    def family(self, head: int) -> list[int]:
        """The word and all that hangs on it, at any depth, from left to right."""
        found, waiting = {head}, [head]
        while waiting:
            new = [word for word in self._children[waiting.pop()] if word not in found]
            found.update(new)
            waiting += new
        return sorted(found)

    def relabelled(self, labels: Mapping[int, tuple[str, int]]) -> "Graph":
        """With a new tag and head for some words."""
        if not labels:
            return self
        own = [labels.get(word, old) for word, old in enumerate(zip(self.tags, self.heads, strict=True))]
        return replace(self, tags=tuple(tag for tag, _ in own), heads=tuple(head for _, head in own))

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children = defaultdict(list)
        for word, head in enumerate(self.heads):
            children[head].append(word)
        return children


BestGraph = Callable[[tuple[str, ...]], Graph]  # reads some words, and gives their likeliest graph
