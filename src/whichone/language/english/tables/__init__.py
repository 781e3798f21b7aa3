"""The derived word tables, which `python -m training.words` makes. An array is read on first use."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(__file__).parent


@cache
def column(table: str, name: str) -> NDArray[Any]:
    with np.load(FOLDER / f"{table}.npz", allow_pickle=False) as arrays:
        return np.asarray(arrays[name])


def rows_of(word: str, words: NDArray[np.bytes_]) -> range:
    """Where a word stands in a sorted column."""
    key = word.encode("ascii", "replace")
    if len(key) > words.itemsize or b"\0" in key:  # NumPy would widen the whole column, or drop the NUL
        return range(0)
    return range(words.searchsorted(key), words.searchsorted(key, "right"))
