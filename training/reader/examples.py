"""A labelled sentence in a form that can be cut up and spliced: its words point at each other, and not at numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whichone.language.reader.graph import NOWHERE, Graph
from whichone.language.reader.tags import HARMLESS

UNKNOWN = -3  # a pointer that no label gives


@dataclass(eq=False)
class Token:
    text: str
    tags: tuple[str, ...] = (HARMLESS,)  # any of which is right. None at all where the sentence has no labels
    head: Token | int = NOWHERE
    same: Token | int = NOWHERE

    @property
    def tag(self) -> str:
        """The likeliest."""
        return self.tags[0] if self.tags else HARMLESS


Example = list[Token]
Rows = list[tuple[str, Sequence[str], int, int]]  # an example as plain values


def example_of(graph: Graph) -> Example:
    return from_rows(list(zip(graph.words, zip(graph.tags), graph.heads, graph.same, strict=True)))


def harmless(text: str) -> Example:
    return [Token(word) for word in text.split()]


def copied(tokens: Example) -> Example:
    return from_rows(as_rows(tokens))


def as_rows(tokens: Example) -> Rows:
    """A pointer to a word that is no longer there becomes unknown."""
    numbers: dict[Any, int] = {token: number for number, token in enumerate(tokens)}

    def number_of(pointer: Token | int) -> int:
        return pointer if isinstance(pointer, int) else numbers.get(pointer, UNKNOWN)

    return [(token.text, token.tags, number_of(token.head), number_of(token.same)) for token in tokens]


def hangs_on(token: Token, head: Token) -> bool:
    """At any depth. A word hangs on itself."""
    above: Token | int = token
    for _ in range(32):
        if above is head or isinstance(above, int):
            break
        above = above.head
    return above is head


def from_rows(rows: Rows) -> Example:
    tokens = [Token(text, tuple(tags)) for text, tags, _, _ in rows]
    for token, (_, _, head, same) in zip(tokens, rows, strict=True):
        token.head, token.same = (tokens[pointer] if pointer >= 0 else pointer for pointer in (head, same))
    return tokens
