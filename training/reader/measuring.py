"""How well tags and heads agree with the labels."""

from collections.abc import Callable, Iterable

from training.reader.examples import UNKNOWN, Example, as_rows
from whichone.language.reader.graph import Graph
from whichone.language.reader.tags import HARMLESS


def f1_of(examples: Iterable[Example], read: Callable[[tuple[str, ...]], Graph]) -> float:
    """Over the words that have a label, or are given one. Both the tag and the head must be right.

    Articles do not count, nor do words whose label allows that they are harmless.
    """
    right = labelled = given = 0
    for tokens in examples:
        graph = read(tuple(token.text for token in tokens))
        for (_, allowed, head, _), tag, own_head in zip(as_rows(tokens), graph.tags, graph.heads, strict=True):
            is_open = HARMLESS in allowed and tag in allowed
            if is_open or allowed[0] in ("any", "this"):
                continue
            labelled, given = labelled + (allowed[0] != HARMLESS), given + (tag != HARMLESS)
            right += tag in allowed and head in (own_head, UNKNOWN)
    return 2 * right / max(labelled + given, 1)
