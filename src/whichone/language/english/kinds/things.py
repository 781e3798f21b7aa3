"""The facts about everyday things in `words/things.txt`, with what each thing takes over from its kinds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files

import numpy as np

from whichone.core.boxes import Floats
from whichone.language.english.associations import stored_vectors

_NEIGHBOURS = 6
_SHARPNESS = 10  # how fast a neighbour's say falls with its cosine, in log odds


@dataclass(frozen=True)
class Line:
    """What is written of one thing."""

    names: tuple[str, ...]
    loose: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    containers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()

    @property
    def is_brand(self) -> bool:
        return not self.names[0].islower()


@dataclass(frozen=True, eq=False)
class Thing:
    """All that follows. Names are given by their keys."""

    line: Line
    parents: tuple["Thing", ...]
    names: frozenset[str]
    kinds: frozenset[str]  # every name of every broader thing
    own_loose: frozenset[str]
    loose: frozenset[str]
    containers: tuple[str, ...]  # the commonest first
    words: frozenset[str]
    denied: frozenset[str]

    def is_a(self, key: str) -> bool:
        return key in self.names or key in self.kinds

    def lineage(self) -> list["Thing"]:
        return [self, *(above for parent in self.parents for above in parent.lineage())]

    @property
    def common_name(self) -> str:
        """A brand is known by its kind, since the word vectors take Sprite for an elf."""
        return self.parents[0].common_name if self.line.is_brand and self.parents else self.line.names[0].lower()


def key_of(name: str) -> str:
    """A spelling in which case, spaces and a plural's s do not count."""
    words = name.lower().replace("-", " ").split()
    return "".join(word if word.endswith("ss") else word.removesuffix("s") or word for word in words)


def written_lines() -> list[Line]:
    text = (files("whichone.language.english") / "words" / "things.txt").read_text("utf-8")
    return [line for row in text.splitlines() if row and row[0] != "#" for line in _lines_of(row)]


def _lines_of(row: str) -> Iterator[Line]:
    things, kinds, containers, said = row.split("|")
    words = tuple(word for word in said.split() if word[0] != "-")
    denied = tuple(word[1:] for word in said.split() if word[0] == "-")
    for listed in map(_items, things.split(";")):
        names = tuple(name for name in listed if name[0] != "~")
        loose = tuple(name[1:] for name in listed if name[0] == "~")
        line = Line(names, loose, _items(kinds), _items(containers), words, denied)
        brands = [] if line.is_brand else [name for name in names if not name.islower()]
        yield replace(line, names=tuple(name for name in names if name not in brands)) if brands else line
        yield from (Line((brand,), kinds=names[:1]) for brand in brands)


def _items(listed: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in listed.split(",") if item.strip())


class Things:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = list(lines)
        self._line_of = {key_of(name): line for line in reversed(self.lines) for name in line.names}
        self._line_of |= {key_of(line.names[0]): line for line in self.lines}
        self._resolved: dict[Line, Thing] = {}
        self.containers = {key_of(name) for line in self.lines for name in line.containers}
        self.vocabulary = {word for line in self.lines for word in (*line.words, *line.denied)}
        self.kinds_below = Counter(key_of(kind) for line in self.lines for kind in line.kinds)

    def named(self, key: str) -> Thing | None:
        return self.thing_of(self._line_of[key]) if key in self._line_of else None

    def thing_of(self, line: Line) -> Thing:
        if line not in self._resolved:
            parents = tuple(filter(None, (self.named(key_of(kind)) for kind in line.kinds)))
            words = {word for parent in parents for word in parent.words}.difference(line.denied).union(line.words)
            inherited = parents[0].containers if parents else ()
            self._resolved[line] = Thing(
                line,
                parents,
                names=frozenset(map(key_of, line.names)),
                kinds=frozenset(key for parent in parents for key in parent.names | parent.kinds),
                own_loose=frozenset(map(key_of, line.loose)),
                loose=frozenset(map(key_of, line.loose)).union(*(parent.loose for parent in parents)),
                containers=tuple(map(key_of, line.containers)) or inherited,
                words=frozenset(words),
                denied=frozenset(line.denied).union(*(parent.denied for parent in parents)) - words,
            )
        return self._resolved[line]

    def neighbours(self, vector: Floats) -> list[tuple[Thing, float]]:
        """The listed things that are most like one with this vector, each with its share of the say."""
        if not vector.any():
            return []
        cosines = self._vectors @ vector
        nearest = np.argpartition(-cosines, _NEIGHBOURS)[:_NEIGHBOURS]
        says = np.exp(_SHARPNESS * cosines[nearest])
        shares = (says / says.sum()).tolist()
        return [(self.thing_of(self.lines[row]), share) for row, share in zip(nearest, shares, strict=True)]

    @cached_property
    def spread(self) -> Counter[str]:
        """Of how many things each word is true."""
        return Counter(word for line in self.lines for word in self.thing_of(line).words)

    @cached_property
    def _vectors(self) -> Floats:
        return stored_vectors("noun", ["" if line.is_brand else line.names[0] for line in self.lines])
