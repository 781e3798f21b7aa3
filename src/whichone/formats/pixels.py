"""What a picture's numbers mean: the range that they run over, and their colour space."""

import io
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from PIL import Image, ImageCms

from whichone.core.errors import InputError

_WHITES = (1, 255, 1023, 4095, 65535)  # cameras put 10 or 12 bits in 16
_RINGING = 0.5  # of the range: how far cubic or Lanczos resizing overshoots at the hardest corner
_MEAN_RINGING = 0.05  # only edges ring, so little of a picture lies below zero
_DIMMEST_WHITE = 16  # fractions that peak between 1 and this are more likely standard scores than a black photo

# The x and y of red, green and blue, by their number in ITU-T H.273. All three have the white D65.
_SRGB = ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060))
_WIDE_PRIMARIES = {
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
_D65 = (0.3127, 0.3290)


def eight_bits(array: np.ndarray) -> np.ndarray:
    """Scale by the smallest usual range that holds the values. NaN is black."""
    if array.dtype == np.uint8:
        return array
    values = np.nan_to_num(array.astype(np.float32), copy=False, posinf=np.inf, neginf=-np.inf)
    low, peak = float(values.min()), float(values.max())
    may_ring = array.dtype.kind == "f" or low < 0
    reach = {white: white * (1 + _RINGING if may_ring and white <= 255 else 1.001) for white in _WHITES}
    white = next((white for white in _WHITES if peak <= reach[white]), peak)

    contrast = max(peak, 1 / 255)
    is_centred = low < 0 and (-low > _RINGING * contrast or -values.clip(max=0).mean() > _MEAN_RINGING * contrast)
    is_between = white == 255 and peak < _DIMMEST_WHITE and bool((values % 1).any())
    if is_centred or is_between or peak == np.inf:
        raise InputError(
            f"the pixels run from {low:.3g} to {peak:.3g}, so black and white cannot be told; "
            "undo any normalisation, and give values from 0 to 1 or from 0 to 255"
        )
    values *= 255 / white
    return values.clip(0, 255, out=values).round(out=values).astype(np.uint8)


def in_srgb(image: Image.Image, stated: Mapping[Any, Any]) -> Image.Image:
    """A grey, RGB or CMYK image in sRGB. `stated` is the `info` that Pillow read from its file."""
    if profile := stated.get("icc_profile"):
        # As in a viewer, a profile that is broken, or is for another kind of image, is passed over.
        with suppress(ImageCms.PyCMSError, TypeError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    image = image if image.mode == "RGB" else image.convert("RGB")
    primaries = _WIDE_PRIMARIES.get(stated.get("nclx_profile", {}).get("color_primaries"))
    return _from_primaries(image, primaries) if primaries else image


def _from_primaries(image: Image.Image, primaries: tuple[tuple[float, float], ...]) -> Image.Image:
    """A HEIC file may name its primaries in place of a profile. Its tone curve is taken to be that of sRGB."""
    levels = np.linspace(0, 1, 256, dtype=np.float32)
    light_of = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    mixing = np.linalg.solve(_to_xyz(_SRGB), _to_xyz(primaries)).astype(np.float32)
    light = light_of[np.asarray(image)] @ mixing.T
    nearest_level = np.searchsorted((light_of[:-1] + light_of[1:]) / 2, light)
    return Image.fromarray(nearest_level.astype(np.uint8))


def _to_xyz(primaries: tuple[tuple[float, float], ...]) -> np.ndarray:
    """The matrix from linear RGB to CIE XYZ: each primary, as strong as makes their sum white."""
    colours = np.array([(x / y, 1, (1 - x - y) / y) for x, y in (*primaries, _D65)]).T
    rgb, white = colours[:, :3], colours[:, 3]
    return np.asarray(rgb * np.linalg.solve(rgb, white))
