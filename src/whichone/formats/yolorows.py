"""What a row of YOLO labels means.

After its class a row has a shape, and then perhaps a confidence, a track id, or both. Nothing marks where one ends,
so every reading is tried, and those that data.yaml or the other rows speak against are dropped.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from whichone.core.boxes import Box, Floats
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.classnames import Layout

Shape = Literal["box", "outline", "pose"]

_SHORTEST_OUTLINE = 6  # values: also those of a box with one keypoint
_MANY_ROWS = 10
_SLACK = 0.05  # a share of the photo, by which a box may leave it and a keypoint may leave its box
_MOST_CORNERS = 100  # that are tested for crossings


class Row(NamedTuple):
    category: int
    values: tuple[float, ...]
    ends_in_digits: bool  # "1" may be a track id, and "1.0" is not


@dataclass(frozen=True)
class Reading:
    shape: Shape
    coordinates: tuple[float, ...]
    per_keypoint: int = 0
    score: float | None = None
    track: int | None = None

    @property
    def box(self) -> Box:
        """In shares of the photo."""
        if self.shape == "outline":
            xs, ys = self.coordinates[::2], self.coordinates[1::2]
            return min(xs), min(ys), max(xs), max(ys)
        x, y, width, height = self.coordinates[:4]
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def parse_row(line: str) -> Row:
    kind, *cells = re.split(r",?\s+|;\s*" if re.search(r"[\s;]", line.strip()) else ",", line.strip())
    if not (category := re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", kind)):
        raise InputError(f'the class must be a whole number, not "{kind[:40]}"')
    values = tuple(fields.number(cell, "a coordinate") for cell in cells)
    return Row(int(category[1]), values, bool(cells) and cells[-1].isdecimal())


def reading_of(row: Row, layout: Callable[[], Layout], peers: Callable[[], "Peers"]) -> Reading:
    """The one reading that is left. `layout` and `peers` are called only for a row that needs them."""
    left = [*_readings(row)]
    if not left:
        raise InputError("expected a class, then centre x, centre y, width and height as shares of the photo")
    if len(row.values) == 4:
        return left[0]
    if not (left := _as_declared(left, layout())):
        raise InputError(f"{len(row.values)} values after the class do not fit what {layout().file} declares")
    if len({one.shape for one in left} & {"pose", "outline"}) == 2 and (shape := peers().shape):
        left = [one for one in left if one.shape in (shape, "box")]
    if len({one.track is None for one in left}) == 2 and (is_tracked := peers().is_tracked(row)) is not None:
        left = [one for one in left if (one.track is not None) == is_tracked]
    # A lone last 1 is a confidence or a track id, and the thing is the same either way.
    if len({(one.box, 1 if one.score is None else one.score) for one in left}) > 1:
        raise InputError(_ambiguity(left))
    return left[0]


class Peers:
    """Rows that one program wrote, and so have one layout."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    @cached_property
    def shape(self) -> Shape | None:
        """That of the rows longer than a box, if they show it."""
        long = [row for row in self._rows if len(row.values) >= _SHORTEST_OUTLINE]
        lengths = [len(row.values) for row in long]
        if max(lengths) - min(lengths) > 1:  # poses differ only by a track id
            return "outline"
        readings = [[*_readings(row)] for row in long]
        if any({one.shape for one in own} == {"pose"} for own in readings):
            return "pose"
        posed = sum(map(_may_be_a_pose, readings))
        # Among many outlines, some look like a pose by chance.
        is_chance = len(long) >= _MANY_ROWS and posed < 0.75 * len(long)
        return "outline" if is_chance or not posed else None

    def is_tracked(self, row: Row) -> bool | None:
        """Whether a last 0 or 1 is a track id, if the rows show it."""
        ends = self._last_values[len(row.values) % 2]
        if not all(end.is_integer() for end in ends):
            return False
        is_always_whole = len(ends) >= _MANY_ROWS and len(row.values) % 2 == 0  # else each may be a confidence of 1
        return True if max(ends) > 1 or is_always_whole else None

    @cached_property
    def _last_values(self) -> dict[int, list[float]]:
        """Of even and of odd rows apart, since a tracker leaves out the id of a thing that it does not follow yet."""
        longer = [row.values for row in self._rows if len(row.values) > 4]
        return {parity: [values[-1] for values in longer if len(values) % 2 == parity] for parity in (0, 1)}


def _readings(row: Row) -> Iterator[Reading]:
    for coordinates, score, track in _endings(row):
        count = len(coordinates)
        if count < 4 or not _are_shares(coordinates[:4]):
            continue
        if count == 4:
            yield Reading("box", coordinates, 0, score, track)
            continue
        if count % 2 == 0 and _are_shares(coordinates) and -1 not in coordinates:  # -1 marks what is absent
            yield Reading("outline", coordinates, 0, score, track)
        for step in (2, 3):
            if (count - 4) % step == 0 and _are_shares(coordinates[4::step] + coordinates[5::step]):
                yield Reading("pose", coordinates, step, score, track)


def _endings(row: Row) -> Iterator[tuple[tuple[float, ...], float | None, int | None]]:
    """Each way to divide a row into coordinates, confidence and track id."""
    values = row.values
    yield values, None, None
    if len(values) <= 4:
        return
    if 0 <= values[-1] <= 1:
        yield values[:-1], values[-1], None
    if values[-1].is_integer() and (row.ends_in_digits or values[-1] > 1 or values[-1] == -1):
        yield values[:-1], None, int(values[-1])
        if 0 < values[-2] <= 1:
            yield values[:-2], values[-2], int(values[-1])


def _are_shares(values: Sequence[float]) -> bool:
    """A shape may stick out of the photo. A 2 is no share: it says that a keypoint is visible, or is a track id."""
    return all(-1 <= value < 2 for value in values)


def _as_declared(readings: list[Reading], layout: Layout) -> list[Reading]:
    if layout.tracked is not None:
        readings = [one for one in readings if (one.track is not None) == layout.tracked] or readings
    boxes, outlines, poses = ([one for one in readings if one.shape == shape] for shape in ("box", "outline", "pose"))
    if layout.task == "segment":
        return outlines or boxes
    if layout.task == "obb":
        return [one for one in outlines if len(one.coordinates) == 8] or boxes
    if layout.keypoints:
        count, step = layout.keypoints
        return [one for one in poses if (one.per_keypoint, len(one.coordinates)) == (step, 4 + count * step)] or boxes
    if layout.task == "pose":
        return poses or boxes
    return boxes if boxes and layout.task == "detect" else readings


def _may_be_a_pose(readings: Sequence[Reading]) -> bool:
    if any(_is_drawn(np.reshape(one.coordinates, (-1, 2))) for one in readings if one.shape == "outline"):
        return False
    return any(_holds_its_keypoints(one) for one in readings if one.shape == "pose")


def _holds_its_keypoints(pose: Reading) -> bool:
    low, high = np.reshape(pose.box, (2, 2))
    points = np.reshape(pose.coordinates[4:], (-1, pose.per_keypoint))[:, :2]
    seen = points[(points > 0).any(1)]
    inside = ((seen >= low - _SLACK) & (seen <= high + _SLACK)).all(1)
    return bool(low.min() >= -_SLACK and high.max() <= 1 + _SLACK and 2 * inside.sum() >= len(seen))


def _is_drawn(corners: Floats) -> bool:
    """Whether these are too orderly to be a centre, a size and keypoints."""
    if len(corners) == 4:  # a turned box, whose diagonals halve each other
        return bool(np.allclose(corners[0] + corners[2], corners[1] + corners[3], atol=1e-3))
    if len(corners) < 6 or (corners <= 0).all(1).sum() > 1:  # keypoints that are not seen lie at the origin
        return False
    starts, ends = corners[:_MOST_CORNERS], np.roll(corners, -1, 0)[:_MOST_CORNERS]
    edges = (ends - starts)[:, None]

    def sides(points: Floats) -> Floats:
        """On which side of each edge each point lies."""
        offsets = points[None] - starts[:, None]
        return np.sign((edges[..., 0] * offsets[..., 1] - edges[..., 1] * offsets[..., 0]).round(9))

    if len(corners) < 10:  # so few may happen not to cross, but are hardly ever convex
        return len(set(sides(starts).flat) - {0}) == 1
    straddles = sides(starts) * sides(ends) < 0
    return not (straddles & straddles.T).any()


def _ambiguity(readings: Sequence[Reading]) -> str:
    steps = {one.per_keypoint for one in readings}
    if len(steps) == 1:
        doubt, fix = "may or may not end in a track id", '"tracked: true" or "tracked: false"'
    elif 0 in steps:
        doubt = "could be a box with keypoints, or an outline"
        fix = '"task: segment", "task: obb" or your "kpt_shape: [17, 3]"'
    else:
        doubt, fix = "could have two values a keypoint, or three", 'your "kpt_shape: [17, 3]"'
    return f"this row {doubt}; put {fix} in a data.yaml, beside the labels or named with --labels"
