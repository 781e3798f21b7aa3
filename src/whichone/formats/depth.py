"""Depth frames, from PNG files and arrays, in metres."""

import io
import logging
import math
import os
import warnings
from collections.abc import Sequence
from numbers import Real
from pathlib import Path

import numpy as np
from PIL import Image

from whichone.core.boxes import Floats
from whichone.core.depth import Depth, Intrinsics
from whichone.core.errors import InputError
from whichone.formats.files import naming, read_bytes
from whichone.formats.numbers import finite_numbers
from whichone.formats.photos import Picture

IntrinsicsLike = Sequence[float] | np.ndarray | str

_STATE_THE_SCALE = "give the metres for each unit as depth_scale, or --depth-scale"
# What the median reading of a frame may be, in metres: for whole numbers, for floats, and with a stated scale.
_USUAL_IF_WHOLE, _USUAL_IF_FLOAT, _USUAL_IF_STATED = (0.1, 30), (0.02, 50), (0.02, 100)
_SATURATED = 65_535  # some cameras' mark for "too far"
_FAR_PLANE_METRES, _FAR_PLANE_SHARE = 5, 0.1  # a nearer or smaller patch of one depth may be a wall that is faced
_SAME_DEPTH = 0.999  # a depth buffer rounds
_SMALL_SHARE = 0.25  # of a range: about where things stand in a frame that is normalised to its far plane
_SHORTEST_FOCUS = 0.05  # of the longer side: a field of view of 169 degrees


def check_paired(depth: Picture | None, intrinsics: IntrinsicsLike | None, scale: float | None = None) -> None:
    if depth is not None and intrinsics is None:
        raise InputError("depth needs the camera's intrinsics: fx, fy, cx and cy, in pixels")
    if depth is None and intrinsics is not None:
        raise InputError("intrinsics go with a depth frame, and none was given")
    if scale is None:
        return
    if depth is None:
        raise InputError("a depth scale goes with a depth frame, and none was given")
    if isinstance(scale, bool) or not isinstance(scale, Real) or not 0 < float(scale) < math.inf:
        raise InputError(f"the depth scale is the metres for each unit, a number above zero, and not {scale!r:.40}")


def depth_of(source: Picture, intrinsics: IntrinsicsLike, size: tuple[int, int], scale: float | None = None) -> Depth:
    """`size` is that of the photo, with which the frame must be aligned. `scale` is the metres for each unit."""
    is_file = isinstance(source, str | os.PathLike)
    with naming(str(source) if is_file else "the depth"):
        if isinstance(source, str | os.PathLike):
            values = values_in(read_bytes(Path(source)))
        elif isinstance(source, np.ndarray | Image.Image):
            values = np.ma.filled(source, 0) if isinstance(source, np.ndarray) else np.asarray(source)
        else:
            raise InputError(
                f"it must be the path of a 16-bit PNG or .npy file, or an array, not {type(source).__name__}"
            )
        metres = _in_metres(_one_channel(values, size, scale), scale)
    return Depth(metres, _intrinsics(intrinsics, size))


def values_in(content: bytes) -> np.ndarray:
    """The numbers of a PNG, TIFF or .npy file, told by its content."""
    try:
        if content.startswith(np.lib.format.MAGIC_PREFIX):
            return np.asarray(np.load(io.BytesIO(content), allow_pickle=False))
        with warnings.catch_warnings(action="ignore"):  # of its size, which is checked against the photo's
            return np.asarray(Image.open(io.BytesIO(content), formats=("PNG", "TIFF")))
    except (OSError, ValueError, SyntaxError, EOFError, MemoryError, Image.DecompressionBombError) as error:
        raise InputError("this is not a whole 16-bit PNG, or a .npy file of numbers") from error


def _one_channel(values: np.ndarray, size: tuple[int, int], scale: float | None) -> np.ndarray:
    if values.ndim == 3 and values.shape[2] == 1:
        values = values[..., 0]
    if values.ndim != 2 or values.dtype.kind not in "uif" or (values.dtype.itemsize == 1 and scale is None):
        raise InputError(
            f"depth is one channel of 16-bit millimetres or float metres, not {values.dtype} as {values.shape}; "
            f"a picture of depth has lost its scale. If it is one grey channel, {_STATE_THE_SCALE}"
        )
    if values.shape[::-1] != size:
        raise InputError(
            f"it is {values.shape[1]} x {values.shape[0]} and the photo is {size[0]} x {size[1]}; "
            "align the depth with the photo"
        )
    return values


def _in_metres(values: np.ndarray, scale: float | None) -> Floats:
    """Without a scale, whole numbers are millimetres and floats are metres, as in REP 118."""
    is_whole = values.dtype.kind != "f"
    unit, usual = (0.001, _USUAL_IF_WHOLE) if is_whole else (1.0, _USUAL_IF_FLOAT)
    if scale is not None:
        unit, usual = float(scale), _USUAL_IF_STATED
    metres = values.astype(float) * unit
    is_read = np.isfinite(metres) & (metres > 0) & ~_is_saturated(values, scale)
    if is_read.any():
        is_read &= ~_is_far_plane(metres, is_read, farthest=usual[1])
        _check_unit(metres[is_read], usual, is_whole, scale)
    elif (np.isfinite(values) & (values < 0)).any():
        raise InputError("its readings are negative; depth is the distance ahead of the camera")
    else:
        logging.getLogger("whichone").warning("the depth frame has no readings, so nothing has a position")
    return np.where(is_read, metres, np.nan).astype(np.float32)


def _is_saturated(values: np.ndarray, scale: float | None) -> np.ndarray:
    """At the top of its type of number, or of shares of a range."""
    if values.dtype.kind != "f":
        return np.asarray(values == min(np.iinfo(values.dtype).max, _SATURATED))
    are_shares = scale is not None and scale > 1 and not (np.isfinite(values) & (values > 1)).any()
    return np.asarray((values == 1) & are_shares)


def _is_far_plane(metres: Floats, is_read: np.ndarray, farthest: float) -> np.ndarray:
    """Where a simulator sees nothing it writes its greatest depth, the same in every such pixel."""
    greatest = metres[is_read].max()
    is_greatest = is_read & (metres >= _SAME_DEPTH * greatest)
    is_backdrop = greatest >= _FAR_PLANE_METRES and is_greatest.mean() >= _FAR_PLANE_SHARE
    has_nearer = (is_read & ~is_greatest).any()
    return np.asarray(is_greatest & (has_nearer and (is_backdrop or greatest > farthest)))


def _check_unit(readings: Floats, usual: tuple[float, float], is_whole: bool, scale: float | None) -> None:
    median = float(np.median(readings))
    if not usual[0] <= median <= usual[1]:
        if scale is not None:
            raise InputError(
                f"with a scale of {float(scale):g} its median reading is {median:g} metres; "
                "the scale is the metres for each unit, such as 0.001 for millimetres"
            )
        reading = f"{median * 1000:g} millimetres" if is_whole else f"{median:g} metres"
        raise InputError(f"its median reading is {reading}, so it must be in another unit; {_STATE_THE_SCALE}")
    below_one = readings[readings < 1]
    ends_at_one = scale is None and not is_whole and readings.max() == 1 and len(below_one) > 0
    if ends_at_one and np.median(below_one) < _SMALL_SHARE:
        raise InputError(f"its readings end at exactly 1, so they must be shares of a range; {_STATE_THE_SCALE}")


def _intrinsics(stated: IntrinsicsLike, size: tuple[int, int]) -> Intrinsics:
    numbers = finite_numbers(stated, "intrinsics", "fx, fy, cx and cy", (4,), (3, 3))
    fx, fy, cx, cy = (numbers if numbers.ndim == 1 else numbers[[0, 1, 0, 1], [0, 1, 2, 2]]).tolist()
    if min(fx, fy) < _SHORTEST_FOCUS * max(size):
        raise InputError(f"the intrinsics' fx and fy are focal lengths in pixels, which {fx:g} and {fy:g} cannot be")
    if not (0 < cx < size[0] and 0 < cy < size[1]):
        raise InputError(
            f"the intrinsics' cx and cy, ({cx:g}, {cy:g}), are not within the photo, of {size[0]} x {size[1]}; "
            "give fx, fy, cx and cy for this resolution"
        )
    return fx, fy, cx, cy
