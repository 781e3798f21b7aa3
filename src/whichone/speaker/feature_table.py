"""Situations as arrays. A pattern is a number here, with a bit for each attribute; 0 is no pattern."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whichone.core.boxes import Floats
from whichone.core.dialogue import ATTRIBUTES, PATTERNS, Pattern, pattern_name
from whichone.speaker.features import FEATURES, PRECEDENTS, Situation, Value

Codes = NDArray[np.integer]

BITS = {attribute: 1 << place for place, attribute in enumerate(ATTRIBUTES)}
CODE_OF = {pattern: sum(BITS[attribute] for attribute in pattern) for pattern in (frozenset[str](), *PATTERNS)}
PATTERN_OF: Mapping[int, Pattern] = {code: pattern for pattern, code in CODE_OF.items()}
CODES = np.arange(len(CODE_OF))
NAMES = np.array([pattern_name(PATTERN_OF[code]) for code in range(len(CODES))])
NO_YES = ("no", "yes")

_COLUMN = {name: column for column, name in enumerate(FEATURES)}


@dataclass(frozen=True)
class Table:
    """A row for each situation."""

    values: Floats  # a column for each feature. NaN is missing, and a category is its place in `categories`
    categories: Mapping[str, Sequence[str]]
    precedents: Codes  # a column for each of PRECEDENTS
    confusions: NDArray[np.bool_]  # a column for each pattern: does a distractor share just these attributes?
    heads: Codes

    @classmethod
    def of(cls, situations: Iterable[Situation]) -> "Table":
        rows, precedents, confusions, heads = [], [], [], []
        for situation in situations:
            rows.append(tuple(map(situation.features.get, FEATURES)))
            precedents.append([CODE_OF[situation.precedents.get(name, frozenset())] for name in PRECEDENTS])
            confusions.append([PATTERN_OF[code] in situation.confusions for code in range(len(CODES))])
            heads.append(BITS[situation.head])
        values, categories = np.empty((len(rows), len(FEATURES))), dict[str, Sequence[str]]()
        for column, name in enumerate(FEATURES):
            values[:, column], named = _coded([row[column] for row in rows])
            if named:
                categories[name] = named
        return cls(
            values,
            categories,
            np.array(precedents, dtype=np.int8).reshape(-1, len(PRECEDENTS)),
            np.array(confusions, dtype=bool).reshape(-1, len(CODES)),
            np.array(heads, dtype=np.int8),
        )

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: np.ndarray) -> "Table":
        return Table(self.values[rows], self.categories, self.precedents[rows], self.confusions[rows], self.heads[rows])

    def columns(self, names: Sequence[str]) -> Floats:
        return self.values[:, [_COLUMN[name] for name in names]]

    def precedent(self, name: str) -> Codes:
        return self.precedents[:, PRECEDENTS.index(name)]

    def distinguishes(self) -> NDArray[np.bool_]:
        """A column for each pattern: does it rule out every distractor?"""
        fails_against = includes(CODES[:, None], CODES)  # [what a distractor shares, pattern]
        return np.asarray(~(self.confusions @ fails_against))


def includes(whole: Codes, part: Codes | int) -> NDArray[np.bool_]:
    """Whether the one pattern has every attribute of the other."""
    return np.asarray((whole & part) == part)


def _coded(values: Sequence[Value]) -> tuple[Floats, Sequence[str]]:
    kinds = set(map(type, values)) - {type(None)}
    if str not in kinds:
        return np.array(values, dtype=float), NO_YES if kinds == {bool} else ()
    names = sorted({str(value) for value in values if value is not None})
    places = {name: place for place, name in enumerate(names)}
    return np.array([None if value is None else places[str(value)] for value in values], dtype=float), names
