"""Masks in COCO's run-length form: {"size": [height, width], "counts": text}.

The runs go down each column in turn, and begin with one that lies outside the thing. No function here needs an array
of the whole photo's size.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from whichone.core.boxes import Box

Mask = Mapping[str, Any]

# Each character holds five bits of a number, lowest first, and a sixth that says whether another follows.
_FIRST_CHARACTER, _BITS, _MORE, _NEGATIVE = 48, 5, 0x20, 0x10
_LONGEST_NUMBER = 40  # bits
_GRIP_CELLS = 96  # along a mask's longer side


def mask_of(inside: np.ndarray, corner: tuple[int, int], size: tuple[int, int]) -> Mask | None:
    """From the pixels of a part of a photo, whose top left is `corner`. None if it is empty."""
    width, height = size
    columns, rows = np.nonzero(np.diff(np.pad(inside.T.astype(bool), ((0, 0), (1, 1)))))
    edges, times = np.unique((columns + corner[0]) * height + rows + corner[1], return_counts=True)
    edges = edges[(times == 1) & (edges < width * height)]  # a run may go on at the top of the next column
    return mask_of_runs(np.diff([0, *edges, width * height]).tolist(), size) if len(edges) else None


def mask_of_runs(runs: Sequence[int], size: tuple[int, int]) -> Mask:
    characters = []
    for at, run in enumerate(runs):
        number, has_more = run - (runs[at - 2] if at > 2 else 0), True
        while has_more:
            number, bits = divmod(number, 1 << _BITS)
            has_more = number != (-1 if bits & _NEGATIVE else 0)
            characters.append(chr(_FIRST_CHARACTER + bits + _MORE * has_more))
    return {"size": [size[1], size[0]], "counts": "".join(characters)}


def runs_in(counts: str) -> list[int]:
    """Raises a ValueError for text that COCO's tools cannot have written."""
    runs: list[int] = []
    number = shift = 0
    for character in counts:
        bits = ord(character) - _FIRST_CHARACTER
        if not 0 <= bits < 2 * _MORE or shift > _LONGEST_NUMBER:
            raise ValueError(character)
        number, shift = number | (bits % _MORE) << shift, shift + _BITS
        if not bits & _MORE:
            number -= (1 << shift) if bits & _NEGATIVE else 0
            runs.append(number + (runs[-2] if len(runs) > 2 else 0))
            number = shift = 0
    return runs


def covers(mask: Mask, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Whether each of these pixels is part of the thing."""
    height, width = mask["size"]
    is_within = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    places = columns.astype(np.int64) * height + rows.astype(np.int64)
    return np.asarray(is_within & (np.searchsorted(_ends(mask["counts"]), places, "right") % 2 == 1))


def sampled(mask: Mask, box: Box, size: tuple[int, int]) -> np.ndarray:
    """The part inside the box, scaled to (width, height)."""
    across, down = _middles(box, size)
    return covers(mask, across[None], down[:, None])


def carried(mask: Mask, box: Box, to: Box) -> Mask | None:
    """As it would be if its thing went from the one box to the other. None if nothing of it stays in the picture."""
    height, width = mask["size"]
    old, new = np.reshape(box, (2, 2)), np.reshape(to, (2, 2))
    stretch = (new[1] - new[0]) / (old[1] - old[0])
    extent = (np.reshape(extent_of(mask), (2, 2)) - old[0]) * stretch + new[0]
    low, high = extent.round().clip(0, (width, height)).astype(int)
    if (high <= low).any():
        return None
    left, top, right, bottom = ((np.array([low, high]) - new[0]) / stretch + old[0]).ravel()
    return mask_of(sampled(mask, (left, top, right, bottom), tuple(high - low)), tuple(low), (width, height))


def extent_of(mask: Mask) -> Box:
    height, ends = mask["size"][0], _ends(mask["counts"])
    starts, stops = ends[:-1:2], ends[1::2]
    (left, top), (right, bottom) = (np.divmod(places[stops > starts], height) for places in (starts, stops - 1))
    if (right > left).any():
        return int(left.min()), 0, int(right.max()) + 1, height
    return int(left.min()), int(top.min()), int(right.max()) + 1, int(bottom.max()) + 1


def grip_of(mask: Mask) -> tuple[int, int]:
    """Of the pixels that are furthest from the outline, the one nearest to the middle."""
    box = left, top, right, bottom = extent_of(mask)
    cell = max(1, max(right - left, bottom - top) / _GRIP_CELLS)
    size = max(1, round((right - left) / cell)), max(1, round((bottom - top) / cell))
    core = whole = sampled(mask, box, size)
    if not whole.any():  # a wire has slipped between the samples
        ends = _ends(mask["counts"])
        longest = 2 * np.argmax(ends[1::2] - ends[:-1:2])
        return divmod(int(ends[longest] + ends[longest + 1] - 1) // 2, int(mask["size"][0]))
    while (inner := _peeled(core)).any():
        core = inner
    cells = np.argwhere(core)
    row, column = cells[np.linalg.norm(cells - np.argwhere(whole).mean(0), axis=1).argmin()]
    across, down = _middles(box, size)
    return int(across[column]), int(down[row])


@lru_cache(maxsize=64)
def _ends(counts: str) -> np.ndarray:
    return np.cumsum(runs_in(counts))


def _middles(box: Box, size: tuple[int, int]) -> list[np.ndarray]:
    """The pixel columns, and the rows, at the middles of the cells of a grid over the box."""
    steps = [(np.arange(count) + 0.5) / count for count in size]
    return [np.floor(box[axis] + steps[axis] * (box[axis + 2] - box[axis])) for axis in (0, 1)]


def _peeled(inside: np.ndarray) -> np.ndarray:
    padded = np.pad(inside, 1)
    return np.asarray(inside & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
