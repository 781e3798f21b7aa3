"""From the network's scores to the few likeliest graphs."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, ROOT, Graph
from whichone.language.reader.network import Scores

MOST_GRAPHS = 8
_LEAST_RATIO = 0.02  # of another choice for one word, against the best
_MOST_COMBINED = 5  # other choices that are also tried two at a time
_NEVER = -1e9

_MAY_HANG = np.array([[head in tags.HEADS[tag] for head in tags.TAGS] for tag in tags.TAGS])
_MAY_STAND = np.array([[tag in (*tags.HEADLESS, *tags.THINGS), tag in tags.ON_THE_ROOT] for tag in tags.TAGS])
_MAY_REPEAT = np.array([tag in (*tags.THINGS, *tags.PLACES, *tags.ACTS, "receiver") for tag in tags.TAGS])


class Choice(NamedTuple):
    """That a word has this tag, head or antecedent."""

    table: Literal["tags", "heads", "same"]
    word: int
    column: int
    odds: float  # against the best choice for that word


@dataclass(frozen=True)
class _Decoded:
    tags: np.ndarray
    heads: np.ndarray
    same: np.ndarray
    allowed: Scores  # the scores, less what these tags rule out
    score: float


def likeliest_graphs(words: tuple[str, ...], scores: Scores) -> list[tuple[Graph, float]]:
    """The best graph, and those that differ from it in one or two doubtful choices, each with its log probability."""
    best = _decoded(scores, ())
    doubts = _doubtful(best)[:MOST_GRAPHS]
    pairs = [
        (first, second)
        for first, second in combinations(doubts[:_MOST_COMBINED], 2)
        if first[:2] != second[:2] and first.odds * second.odds > _LEAST_RATIO
    ]
    tried = [best, *(_decoded(scores, forced) for forced in (*zip(doubts), *pairs))]
    graphs = {_graph(words, one): one.score for one in sorted(tried, key=lambda one: one.score)}
    return sorted(graphs.items(), key=lambda pair: -pair[1])[:MOST_GRAPHS]


def _decoded(scores: Scores, forced: tuple[Choice, ...]) -> _Decoded:
    """Each word takes its best tag, and then the best head that the tags allow."""
    count, rows = len(scores.tags), np.arange(len(scores.tags))

    def best_of(table: str, allowed: np.ndarray) -> np.ndarray:
        columns = allowed.argmax(1)
        for choice in forced:
            if choice.table == table and allowed[choice.word, choice.column] > _NEVER:
                columns[choice.word] = choice.column
        return np.asarray(columns)

    own = best_of("tags", scores.tags)
    may_hang = np.hstack([_MAY_HANG[own[:, None], own] & ~np.eye(count, dtype=bool), _MAY_STAND[own]])
    may_hang[~may_hang.any(1), NOWHERE] = True  # it then finds no use, and is unheard
    may_repeat = np.zeros_like(may_hang)
    may_repeat[:, :count] = _MAY_REPEAT[own, None] & (own > 0) & ~np.eye(count, dtype=bool)
    may_repeat[:, NOWHERE] = True
    allowed = Scores(scores.tags, np.where(may_hang, scores.heads, _NEVER), np.where(may_repeat, scores.same, _NEVER))
    heads, same = _without_loops(best_of("heads", allowed.heads), allowed.heads), best_of("same", allowed.same)
    # Where a tag leaves only one way to hang, the pointer repeats what the tag has said, and must not count twice.
    has_choice, may_refer = may_hang.sum(1) > 1, _MAY_REPEAT[own]
    score = scores.tags[rows, own].sum() + scores.heads[rows, heads] @ has_choice + scores.same[rows, same] @ may_refer
    return _Decoded(own, heads, same, allowed, float(score))


def _without_loops(heads: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """In each loop, the word that loses least takes its best head outside all that hangs on the loop."""
    count = len(heads)
    while True:
        above = heads.copy()
        for _ in range(count.bit_length()):
            above = np.where(above < count, above[above.clip(max=count - 1)], above)
        is_adrift = above < count
        if not is_adrift.any():
            return heads
        looped = np.unique(above[is_adrift])
        outside = np.where(np.append(is_adrift, [False, False]), 2 * _NEVER, allowed[looped])
        outside[:, NOWHERE] = np.maximum(outside[:, NOWHERE], _NEVER / 2)
        cheapest = (allowed[looped, heads[looped]] - outside.max(1)).argmin()
        heads[looped[cheapest]] = outside[cheapest].argmax()


def _doubtful(best: _Decoded) -> list[Choice]:
    """The other choices that are nearly as likely, the likeliest first."""
    others: list[Choice] = []
    for table in ("tags", "heads", "same"):
        allowed, chosen = getattr(best.allowed, table), getattr(best, table)
        odds = np.exp((allowed - allowed[np.arange(len(chosen)), chosen][:, None]).clip(max=0))
        for word, column in np.argwhere(odds > _LEAST_RATIO).tolist():
            if column != chosen[word]:
                others.append(Choice(table, word, column, odds[word, column]))
    return sorted(others, key=lambda choice: -choice.odds)


def _graph(words: tuple[str, ...], decoded: _Decoded) -> Graph:
    def pointers(columns: np.ndarray) -> tuple[int, ...]:
        beyond = {len(words): NOWHERE, len(words) + 1: ROOT}
        return tuple(beyond.get(column, column) for column in columns.tolist())

    return Graph(words, tuple(tags.TAGS[tag] for tag in decoded.tags), pointers(decoded.heads), pointers(decoded.same))
