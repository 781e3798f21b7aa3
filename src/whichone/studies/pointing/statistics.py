"""The supplement's statistics on a data set: its Table 1, and the repeated and shared sequences of its section 3."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from whichone.render.tables import Table, as_text
from whichone.studies.pointing.sequences import NONE, Sequences

_COMBINATIONS = {
    "O": ("names",),
    "O+I": ("names", "pictures"),
    "O+A": ("names", "attributes"),
    "O+A+I": ("names", "attributes", "pictures"),
}


@dataclass(frozen=True)
class Statistics:
    """O is an object's name, A its attribute and I its image."""

    combinations: Mapping[str, tuple[float, float, float]]  # mean frequency in training, in the test, and % unseen
    repeated: Mapping[str, int]  # sequences that occur more than once in a part
    shared: Mapping[str, int]  # sequences that occur in both of two parts

    def __str__(self) -> str:
        return "\n".join([as_text(self.table()), *self.duplicates()])

    def table(self) -> Table:
        rows = [
            [name, f"{in_training:.1f}", f"{in_test:.1f}", f"{unseen:.1f}%"]
            for name, (in_training, in_test, unseen) in self.combinations.items()
        ]
        return [["Of", "train frequency", "test frequency", "unseen in test"], *rows]

    def duplicates(self) -> list[str]:
        return [
            f"{title} sequences: " + ", ".join(f"{count:,} in {part}" for part, count in counts.items())
            for title, counts in (("repeated", self.repeated), ("shared", self.shared))
        ]


def statistics(train: Sequences, validation: Sequences, test: Sequences) -> Statistics:
    table = {}
    for name, columns in _COMBINATIONS.items():
        if "attributes" not in columns or (train.attributes != NONE).any():
            seen, tested = (_occurrences(part, columns) for part in (train, test))
            unseen = 100 * len(tested.keys() - seen.keys()) / len(tested)
            table[name] = seen.total() / len(seen), tested.total() / len(tested), unseen
    parts = {"train": _whole(train), "validation": _whole(validation), "test": _whole(test)}
    return Statistics(
        table,
        {name: sum(count > 1 for count in counts.values()) for name, counts in parts.items()},
        {f"{one} and {other}": len(parts[one].keys() & parts[other].keys()) for one, other in combinations(parts, 2)},
    )


def _occurrences(sequences: Sequences, columns: tuple[str, ...]) -> Counter[tuple[int, ...]]:
    return Counter(zip(*(getattr(sequences, column)[sequences.present].tolist() for column in columns), strict=True))


def _whole(sequences: Sequences) -> Counter[bytes]:
    rows = np.column_stack([sequences.pictures, sequences.attributes, sequences.query, sequences.query_attribute])
    return Counter(row.tobytes() for row in rows)
