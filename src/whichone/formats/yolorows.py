"""What a row of YOLO labels means.

After its class a row has a shape, and then perhaps a confidence, a track id, or both. Nothing marks where one ends,
so every reading is tried, and those that data.yaml or the other rows speak against are dropped.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.classnames import Layout
from whichone.formats.polygons import MANY_CORNERS, crossed_share, is_drawn

Shape = Literal["box", "outline", "pose"]

_SHORTEST_OUTLINE = 6  # values: also those of a box with one keypoint
_MANY_ROWS = 10
_SLACK = 0.05  # a share of the photo, by which a box may leave it and a keypoint may leave its box
# Shares of edges that cross. In COCO's outlines, with their pieces joined end to end, it stays under 0.4.
_UNTIDY, _TANGLED = 0.1, 0.5
_CLEAR_LEAD = 0.2  # in the share of keypoints that lie in their box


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
    if not re.fullmatch(r"\d{1,9}([.,]0*)?|\d\.\d*e\+0\d", kind):  # the latter is NumPy's way to save a table
        raise InputError(f'the class must be a whole number, not "{kind[:40]}"')
    values = tuple(fields.number(cell, "a coordinate") for cell in cells)
    return Row(fields.whole(kind, "the class"), values, bool(cells) and cells[-1].isdecimal())


def reading_of(row: Row, layout: Callable[[], Layout], peers: Callable[[], "Peers"]) -> Reading:
    """The one reading that is left. `layout` and `peers` are called only for a row that needs them."""
    if len(row.values) < 4 and (layout().task == "segment" or peers().shape == "outline"):
        return Reading("outline", (0, 0))  # a segmenter writes a row even for a mask that has no corners
    left = [*_readings(row)]
    if not left:
        raise InputError("expected a class, then centre x, centre y, width and height as shares of the photo")
    if len(row.values) == 4:
        return left[0]
    if not (left := _as_declared(left, layout())):
        raise InputError(f"{len(row.values)} values after the class do not fit what {layout().file} declares")
    if len({one.shape for one in left} & {"pose", "outline"}) == 2 and (shape := peers().shape):
        left = [one for one in left if one.shape in (shape, "box")]
    if {one.per_keypoint for one in left} == {2, 3} and (step := peers().per_keypoint):
        left = [one for one in left if one.per_keypoint == step]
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
        self._long = [row for row in rows if len(row.values) >= _SHORTEST_OUTLINE]

    @cached_property
    def shape(self) -> Shape | None:
        """That of the rows longer than a box, if they show it."""
        if not self._long:
            return None
        lengths = [len(row.values) for row in self._long]
        if max(lengths) - min(lengths) > 1:  # poses differ only by a track id
            return "outline"
        readings = [[*_readings(row)] for row in self._long]
        if any({one.shape for one in own} == {"pose"} for own in readings):
            return "pose"
        votes = Counter(map(_apparent_shape, readings))
        if votes["pose"] > votes["outline"]:
            return "pose"
        # Among many outlines, some could be poses by chance.
        enough = len(readings) / 4 if len(readings) >= _MANY_ROWS else len(readings)
        return "outline" if votes["outline"] >= enough else None

    @cached_property
    def per_keypoint(self) -> int | None:
        """Of poses: 2 or 3, if the boxes hold clearly more keypoints that way."""
        held = {step: np.mean([_most_held(_readings(row), step) for row in self._long]) for step in (2, 3)}
        return max(held, key=held.__getitem__) if abs(held[2] - held[3]) > _CLEAR_LEAD else None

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


def _apparent_shape(readings: Sequence[Reading]) -> Shape | None:
    """What one row looks like. Keypoints that are joined in their order cross each other's way."""
    outlines = [np.reshape(one.coordinates, (-1, 2)) for one in readings if one.shape == "outline"]
    if any(map(is_drawn, outlines)):
        return "outline"
    crossed = min((crossed_share(corners) for corners in outlines if len(corners) >= MANY_CORNERS), default=0)
    held = max(_most_held(readings, step) for step in (2, 3))
    if crossed >= _TANGLED:
        return "pose" if held >= 0.5 else None
    return "outline" if held == 0 or (held < 0.5 and crossed < _UNTIDY) else None


def _most_held(readings: Iterable[Reading], per_keypoint: int) -> float:
    return max((_held_share(one) for one in readings if one.per_keypoint == per_keypoint), default=0)


def _held_share(pose: Reading) -> float:
    """Of the keypoints that are seen, the share in the box. A box that leaves the photo holds none."""
    low, high = np.reshape(pose.box, (2, 2))
    if low.min() < -_SLACK or high.max() > 1 + _SLACK:
        return 0
    points = np.reshape(pose.coordinates[4:], (-1, pose.per_keypoint))[:, :2]
    seen = points[(points > 0).any(1)]
    return float(((seen >= low - _SLACK) & (seen <= high + _SLACK)).all(1).mean()) if len(seen) else 1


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
