"""Depth frames: 16-bit PNG files in millimetres, and arrays."""

import io
import logging
import os
import warnings
from collections.abc import Sequence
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

_UNITS = "whole numbers are read as millimetres, and floats as metres"
_NEAREST_MILLIMETRES, _FARTHEST_MILLIMETRES = 100, 30_000  # for the median of a frame
_NEAREST_METRES, _FARTHEST_METRES = 0.02, 50
_SATURATED = 65_535  # some cameras' mark for "too far"
_SHORTEST_FOCUS = 0.05  # of the longer side: a field of view of 169 degrees


def check_paired(depth: Picture | None, intrinsics: IntrinsicsLike | None) -> None:
    if depth is not None and intrinsics is None:
        raise InputError("depth needs the camera's intrinsics: fx, fy, cx and cy, in pixels")
    if depth is None and intrinsics is not None:
        raise InputError("intrinsics go with a depth frame, and none was given")


def depth_of(source: Picture, intrinsics: IntrinsicsLike, size: tuple[int, int]) -> Depth:
    """`size` is that of the photo, with which the frame must be aligned."""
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
        metres = _in_metres(_one_channel(values, size))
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


def _one_channel(values: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    if values.ndim == 3 and values.shape[2] == 1:
        values = values[..., 0]
    if values.ndim != 2 or values.dtype.kind not in "uif" or values.dtype.itemsize == 1:
        raise InputError(
            f"depth is one channel of 16-bit millimetres or float metres, not {values.dtype} as {values.shape}; "
            "a picture of depth has lost its scale"
        )
    if values.shape[::-1] != size:
        raise InputError(
            f"it is {values.shape[1]} x {values.shape[0]} and the photo is {size[0]} x {size[1]}; "
            "align the depth with the photo"
        )
    return values


def _in_metres(values: np.ndarray) -> Floats:
    is_whole = values.dtype.kind != "f"
    is_read = np.isfinite(values) & (values > 0) & ((values != _SATURATED) if is_whole else True)
    if is_read.any():
        _check_unit(float(np.median(values[is_read].astype(float))), is_whole)
    elif (np.isfinite(values) & (values < 0)).any():
        raise InputError("its readings are negative; depth is the distance ahead of the camera")
    else:
        logging.getLogger("whichone").warning("the depth frame has no readings, so nothing has a position")
    return np.where(is_read, values.astype(np.float32) / (1000 if is_whole else 1), np.float32("nan"))


def _check_unit(median: float, is_whole: bool) -> None:
    least, most = (_NEAREST_MILLIMETRES, _FARTHEST_MILLIMETRES) if is_whole else (_NEAREST_METRES, _FARTHEST_METRES)
    if not least <= median <= most:
        unit = "millimetres" if is_whole else "metres"
        raise InputError(f"its median reading is {median:g} {unit}, so it must be in another unit; {_UNITS}")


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
