"""sensor_msgs: Image, CompressedImage and CameraInfo."""

import io
import struct
from typing import Any

import numpy as np

from whichone.core.depth import Intrinsics
from whichone.core.errors import InputError
from whichone.formats.depth import values_in
from whichone.formats.photos import photo_in
from whichone.formats.ros.messages import check_kind

# An encoding's type of number, its count of channels, and which are red, green and blue. A camera's alpha is padding.
_COLOURS = {
    "rgb8": ("u1", 3, [0, 1, 2]),
    "bgr8": ("u1", 3, [2, 1, 0]),
    "rgba8": ("u1", 4, [0, 1, 2]),
    "bgra8": ("u1", 4, [2, 1, 0]),
    "mono8": ("u1", 1, [0, 0, 0]),
    "8UC1": ("u1", 1, [0, 0, 0]),
    "mono16": ("u2", 1, [0, 0, 0]),
}
_DEPTHS = {"16UC1": "u2", "mono16": "u2", "32FC1": "f4", "64FC1": "f8"}  # millimetres or metres, as in REP 118
_DEPTH_HEADER = struct.Struct("<iff")  # of compressed_depth_image_transport: a format, and two terms of inverse depth
_IMAGE = "sensor_msgs Image or CompressedImage"


def rgb_of(image: Any) -> np.ndarray:
    if hasattr(image, "format"):
        return _decompressed(image)
    check_kind(image, _IMAGE, "encoding", "data")
    if image.encoding not in _COLOURS:
        raise InputError(f'its encoding is "{image.encoding}"; a photo has one of {", ".join(_COLOURS)}')
    number, channels, order = _COLOURS[image.encoding]
    return _array(image, number, channels)[..., order]


def depth_values_of(image: Any) -> np.ndarray:
    """Whole millimetres, or metres as floats."""
    if hasattr(image, "format"):
        return _decompressed_depth(image)
    check_kind(image, _IMAGE, "encoding", "data")
    if image.encoding not in _DEPTHS:
        raise InputError(f'its encoding is "{image.encoding}"; depth has one of {", ".join(_DEPTHS)}')
    return _array(image, _DEPTHS[image.encoding], 1)[..., 0]


def intrinsics_of(info: Any, size: tuple[int, int]) -> Intrinsics:
    """For images of this size, after any cropping and binning that the message states."""
    check_kind(info, "sensor_msgs CameraInfo", "binning_x", "roi")
    fx, _, cx, _, fy, cy, *_ = map(float, info.k if hasattr(info, "k") else info.K)
    if not fx:
        raise InputError('its "k" is zero, so the camera is not calibrated')
    across, down, roi = info.binning_x or 1, info.binning_y or 1, info.roi
    stated = (roi.width or info.width) // across, (roi.height or info.height) // down
    if any(stated) and stated != size:
        raise InputError(f"it is for images of {stated[0]} x {stated[1]}, and this one is {size[0]} x {size[1]}")
    return fx / across, fy / down, (cx - roi.x_offset) / across, (cy - roi.y_offset) / down


def _array(image: Any, number: str, channels: int) -> np.ndarray:
    dtype, data = np.dtype((">" if image.is_bigendian else "<") + number), np.frombuffer(bytes(image.data), np.uint8)
    height, width, step = int(image.height), int(image.width), int(image.step)
    row = width * channels * dtype.itemsize
    if not (height and width) or step < row or len(data) != step * height:
        raise InputError(
            f"{len(data):,} bytes in steps of {step:,} are not {width} x {height} pixels of {image.encoding}"
        )
    unpadded = np.ascontiguousarray(data.reshape(height, step)[:, :row])
    return unpadded.view(dtype).reshape(height, width, channels).astype(number)


def _decompressed(image: Any) -> np.ndarray:
    check_kind(image, _IMAGE, "data")
    if "compressedDepth" in image.format:
        raise InputError(f'its format is "{image.format}", which is depth and no photo')
    photo = photo_in(io.BytesIO(bytes(image.data)))
    # image_transport hands its pixels to OpenCV, which takes them for BGR, and names their true order last.
    pixels = photo.pixels[..., ::-1] if "compressed rgb" in image.format else photo.pixels
    columns, rows = (np.arange(full) * held // full for full, held in zip(photo.size, pixels.shape[1::-1], strict=True))
    return np.asarray(pixels[rows[:, None], columns])  # a large photo is held reduced, and boxes are at its full scale


def _decompressed_depth(image: Any) -> np.ndarray:
    check_kind(image, _IMAGE, "data")
    data = bytes(image.data)
    if "rvl" in image.format:
        raise InputError("it is compressed as RVL; set the transport's format to png, or take the raw image")
    if "compressedDepth" not in image.format:
        return values_in(data)
    values = values_in(data[_DEPTH_HEADER.size :])
    if not image.format.startswith("32FC1"):
        return values
    _, factor, offset = _DEPTH_HEADER.unpack_from(data)
    return np.asarray(factor / np.where(values > 0, values - offset, np.nan))
