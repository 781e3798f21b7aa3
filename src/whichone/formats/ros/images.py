"""sensor_msgs: Image, CompressedImage and CameraInfo."""

import io
import struct
from typing import Any

import numpy as np

from whichone.core.depth import Intrinsics
from whichone.core.errors import InputError
from whichone.formats.depth import values_in
from whichone.formats.photos import photo_in
from whichone.formats.ros.encodings import channels_of, decoded
from whichone.formats.ros.messages import check_kind

# Millimetres or metres, as in REP 118, unless a scale is stated.
_DEPTHS = {
    "16UC1": "u2", "mono16": "u2", "16SC1": "i2", "32SC1": "i4", "32FC1": "f4", "64FC1": "f8",
    "8UC1": "u1", "mono8": "u1",
}  # fmt: skip
_DEPTH_HEADER = struct.Struct("<iff")  # of compressed_depth_image_transport: a format, and two terms of inverse depth
_IMAGE = "sensor_msgs Image or CompressedImage"


def rgb_of(image: Any) -> np.ndarray:
    if hasattr(image, "format"):
        return _decompressed(image)
    check_kind(image, _IMAGE, "encoding", "data")
    return decoded(image)


def depth_values_of(image: Any) -> np.ndarray:
    """In the unit of the message."""
    if hasattr(image, "format"):
        return _decompressed_depth(image)
    check_kind(image, _IMAGE, "encoding", "data")
    if image.encoding not in _DEPTHS:
        raise InputError(f'its encoding is "{image.encoding}"; depth has one of {", ".join(_DEPTHS)}')
    return channels_of(image, _DEPTHS[image.encoding], 1)[..., 0]


def intrinsics_of(info: Any, size: tuple[int, int]) -> Intrinsics:
    """For rectified images of this size, after any cropping and binning that the message states.

    Their camera is `P`. `K` is that of the distorted image, and serves only where a driver has left `P` empty.
    """
    check_kind(info, "sensor_msgs CameraInfo", "binning_x", "roi")
    fx, _, cx, _, _, fy, cy, *_ = map(float, _matrix(info, "p", 12))
    if not fx:
        fx, _, cx, _, fy, cy, *_ = map(float, _matrix(info, "k", 9))
    if not fx:
        raise InputError('its "p" and "k" are zero, so the camera is not calibrated')
    across, down, roi = info.binning_x or 1, info.binning_y or 1, info.roi
    stated = (roi.width or info.width) // across, (roi.height or info.height) // down
    if any(stated) and stated != size:
        raise InputError(f"it is for images of {stated[0]} x {stated[1]}, and this one is {size[0]} x {size[1]}")
    return fx / across, fy / down, (cx - roi.x_offset) / across, (cy - roi.y_offset) / down


def _matrix(info: Any, name: str, length: int) -> Any:
    """ROS 1 spells it with a capital."""
    return getattr(info, name, getattr(info, name.upper(), [0] * length))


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
