"""The pixels of a sensor_msgs Image, in the encodings of image_encodings.hpp."""

from typing import Any

import numpy as np

from whichone.core.errors import InputError

_RGB, _BGR, _GREY = [0, 1, 2], [2, 1, 0], [0, 0, 0]
# An encoding's type of number, its count of channels, and which are red, green and blue. A camera's alpha is padding.
# cv_bridge names an OpenCV array by its type alone, as 8UC3, and such an array is in OpenCV's order.
_PLAIN = {
    name.format(bits): (number, channels, order)
    for bits, number in ((8, "u1"), (16, "u2"))
    for name, channels, order in (
        ("rgb{}", 3, _RGB),
        ("bgr{}", 3, _BGR),
        ("rgba{}", 4, _RGB),
        ("bgra{}", 4, _BGR),
        ("mono{}", 1, _GREY),
        ("{}UC3", 3, _BGR),
        ("{}UC4", 4, _BGR),
    )
} | {"8UC1": ("u1", 1, _GREY)}  # 16UC1 is depth
# The colours of the sensor's first two rows of two pixels, and its type of number.
_BAYER = {
    f"bayer_{pattern}{bits}": (pattern, number)
    for bits, number in ((8, "u1"), (16, "u2"))
    for pattern in ("rggb", "bggr", "gbrg", "grbg")
}
_PACKED = {"yuv422": 1, "uyvy": 1, "yuv422_yuy2": 0, "yuyv": 0}  # which of a pixel's two bytes is its brightness
# How many pixels, across and down, share a pair of colour bytes, and the order of that pair.
_PLANAR = {"nv12": (2, [0, 1]), "nv21": (2, [1, 0]), "nv24": (1, [0, 1])}

# ITU-R BT.601, with black at 16 and white at 235, as cv_bridge reads it.
_YUV_ZERO = np.array([16, 128, 128], np.float32)
_YUV_TO_RGB = np.array([[1.164, 0, 1.596], [1.164, -0.392, -0.813], [1.164, 2.017, 0]], np.float32)


def decoded(image: Any) -> np.ndarray:
    """Rows, columns and RGB, of 8 or 16 bits."""
    if image.encoding in _PLAIN:
        number, channels, order = _PLAIN[image.encoding]
        return channels_of(image, number, channels)[..., order]
    if image.encoding in _BAYER:
        pattern, number = _BAYER[image.encoding]
        return _demosaiced(channels_of(image, number, 1)[..., 0], pattern)
    if image.encoding in _PACKED:
        return _from_packed(image, _PACKED[image.encoding])
    if image.encoding in _PLANAR:
        return _from_planes(image, *_PLANAR[image.encoding])
    known = ", ".join([*_PLAIN, *_PACKED, *_PLANAR, *_BAYER])
    raise InputError(f'its encoding is "{image.encoding}"; a photo has one of {known}')


def channels_of(image: Any, number: str, channels: int) -> np.ndarray:
    """Rows, columns and channels, without the padding of each row."""
    dtype, data = np.dtype((">" if image.is_bigendian else "<") + number), np.frombuffer(bytes(image.data), np.uint8)
    height, width, step = int(image.height), int(image.width), int(image.step)
    row = width * channels * dtype.itemsize
    if not (height and width) or step < row or len(data) != step * height:
        raise _misfit(image)
    unpadded = np.ascontiguousarray(data.reshape(height, step)[:, :row])
    return unpadded.view(dtype).reshape(height, width, channels).astype(number)


def _from_packed(image: Any, brightness_at: int) -> np.ndarray:
    """Two pixels side by side share a U and a V."""
    pixels = channels_of(image, "u1", 2)
    if image.width % 2:
        raise _misfit(image)
    colour = pixels[..., 1 - brightness_at].reshape(len(pixels), -1, 2)
    return _from_yuv(pixels[..., brightness_at], colour.repeat(2, axis=1))


def _from_planes(image: Any, shared: int, order: list[int]) -> np.ndarray:
    """A plane of brightness, and then one of pairs of colour bytes."""
    data = np.frombuffer(bytes(image.data), np.uint8)
    height, width = int(image.height), int(image.width)
    step, rest = divmod(len(data), height + 2 * height // shared**2) if height else (0, 0)
    if not width or rest or step < width or height % shared or width % shared:
        raise _misfit(image)
    brightness = data[: height * step].reshape(height, step)[:, :width]
    pairs = data[height * step :].reshape(height // shared, -1)[:, : 2 * width // shared]
    colour = pairs.reshape(height // shared, -1, 2)[..., order]
    return _from_yuv(brightness, colour.repeat(shared, axis=0).repeat(shared, axis=1))


def _from_yuv(brightness: np.ndarray, colour: np.ndarray) -> np.ndarray:
    rgb = (np.dstack([brightness, colour]) - _YUV_ZERO) @ _YUV_TO_RGB.T
    return np.asarray(rgb.round().clip(0, 255), np.uint8)


def _demosaiced(mosaic: np.ndarray, pattern: str) -> np.ndarray:
    """Each colour is the weighted mean of the nearest pixels that measure it."""
    from scipy.ndimage import convolve

    rows, columns = np.indices(mosaic.shape)
    measured = np.array(list(pattern))[rows % 2 * 2 + columns % 2]
    nearness = np.outer([1, 2, 1], [1, 2, 1])
    planes = []
    for colour in "rgb":
        is_own = (measured == colour).astype(np.float32)
        planes.append(convolve(mosaic * is_own, nearness) / convolve(is_own, nearness).clip(min=1))
    return np.dstack(planes).round().astype(mosaic.dtype)


def _misfit(image: Any) -> InputError:
    return InputError(
        f"{len(image.data):,} bytes in steps of {image.step:,} are not "
        f"{image.width} x {image.height} pixels of {image.encoding}"
    )
