"""Any picture file, PIL image or array to upright 8-bit sRGB."""

import io
import math
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.core.scene import Photo
from whichone.formats.confining import opened
from whichone.formats.files import StrPath, is_gzipped, naming, read_bytes, replacing
from whichone.formats.pixels import eight_bits, in_srgb

Picture = StrPath | Image.Image | np.ndarray

HELD_PIXELS = 3_000_000  # more than any network here is shown, with room for crops
SUFFIXES = frozenset(
    (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".ppm",
     ".heic", ".heif", ".avif", ".jp2")
)  # fmt: skip
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM", "HEIF", "AVIF", "JPEG2000")


def read_photo(path: Path) -> Photo:
    with naming(path), io.BytesIO(read_bytes(path)) if is_gzipped(path) else opened(path) as file:
        return photo_in(file, path.absolute())


def photo_in(file: BinaryIO, path: Path | None = None) -> Photo:
    """The format is told from the content, whatever the extension says."""
    import pi_heif

    pi_heif.register_heif_opener()
    with warnings.catch_warnings():
        if not file.read(1):
            raise InputError("the file is empty")
        file.seek(0)
        warnings.simplefilter("ignore")  # of odd EXIF data, and of sizes that we check ourselves
        try:
            image = Image.open(file, formats=_FORMATS)
            size = _checked(image.size)
            image.draft(None, _held_size(size))  # a JPEG decodes straight to a fraction of its size
            return _photo(image, size, path)
        except InputError:
            raise
        except UnidentifiedImageError as error:
            raise InputError("this is not a photo (JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF)") from error
        except Image.DecompressionBombError as error:
            raise InputError(f"the photo has more pixels than the limit of {limits.PIXELS:,}") from error
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
            raise InputError(f"the photo is cut off or damaged ({str(error).strip()})") from error


def photo_of(picture: Picture) -> Photo:
    if isinstance(picture, Image.Image):
        return photo_of_image(picture)
    return photo_of_array(picture) if isinstance(picture, np.ndarray) else read_photo(Path(picture))


def photo_of_image(image: Image.Image) -> Photo:
    with naming("the image"):
        return _photo(image, _checked(image.size), None)


def photo_of_array(array: np.ndarray) -> Photo:
    """Rows, columns and, optionally, RGB or RGBA channels. Floats run from 0 to 1, or to 255."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or array.dtype.kind not in "buif":
        raise InputError(f"an array must hold numbers as (height, width, RGB), not {array.dtype} as {array.shape}")
    _checked((array.shape[1], array.shape[0]))
    return photo_of_image(Image.fromarray(eight_bits(array)))


def write_picture(picture: Image.Image, path: Path) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp", ".pdf"):
        raise InputError(f"{path}: a picture's name must end in .png, .jpg, .webp or .pdf")
    with replacing(path) as draft:
        picture.save(draft, quality=92)


def _checked(size: tuple[int, int]) -> tuple[int, int]:
    if not 0 < size[0] * size[1] <= limits.PIXELS:
        raise InputError(f"the photo has {size[0]} x {size[1]} pixels; the limit is 1 to {limits.PIXELS:,}")
    return size


def _held_size(size: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, math.sqrt(HELD_PIXELS / (size[0] * size[1])))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _photo(image: Image.Image, size: tuple[int, int], path: Path | None) -> Photo:
    image = ImageOps.exif_transpose(image)
    stated, is_grey = image.info, Image.getmodebase(image.mode) == "L"
    if (image.width > image.height) != (size[0] > size[1]):
        size = size[1], size[0]
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion clips these at 255
        image = Image.fromarray(eight_bits(np.asarray(image)))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    if image.mode != "CMYK" or "icc_profile" not in stated:  # a profile for print needs the inks themselves
        image = image if image.mode == "RGB" else image.convert("RGB")
    held = image.resize(_held_size(size), Image.Resampling.BILINEAR)
    return Photo(np.asarray(in_srgb(held.convert("L") if is_grey else held, stated)), size, path)
