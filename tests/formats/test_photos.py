import gzip
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scenery import overlap

import whichone
from whichone import InputError
from whichone.agent.demo import sample_photo
from whichone.formats.photos import photo_of_array, read_photo

TURNED_HEIC = Path(__file__).with_name("heic") / "turned.heic"  # orange left of blue, to be turned clockwise
ORIGINAL = Image.open(sample_photo()).convert("RGB")


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def turned(kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # "turn me clockwise"
    return saved(ORIGINAL.transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes())


COLOUR = {
    **{kind: lambda kind=kind: saved(ORIGINAL, kind) for kind in ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "AVIF", "BMP")},
    **{f"{kind} turned": lambda kind=kind: turned(kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF")},
    "gzipped": lambda: gzip.compress(saved(ORIGINAL, "PPM")),
    "CMYK": lambda: saved(ORIGINAL.convert("CMYK"), "JPEG"),
    "alpha": lambda: saved(ORIGINAL.convert("RGBA"), "PNG"),
}
GREY = {
    "grey": lambda: saved(ORIGINAL.convert("L"), "JPEG"),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(ORIGINAL.convert("L")).astype(np.uint16) * 257), "PNG"),
    "floats": lambda: saved(Image.fromarray(np.asarray(ORIGINAL.convert("L")) / np.float32(255)), "TIFF"),
}


@pytest.mark.parametrize("form", [*COLOUR, *GREY])
def test_every_form_gives_the_same_pixels_even_under_the_wrong_extension(form, write):
    photo = read_photo(write("photo.txt", (COLOUR | GREY)[form]()))
    wanted = np.asarray(ORIGINAL if form in COLOUR else ORIGINAL.convert("L").convert("RGB"), dtype=int)
    assert photo.size == ORIGINAL.size
    assert np.abs(photo.pixels - wanted).mean() < 6


@pytest.mark.models
@pytest.mark.parametrize("form", ["GIF", "JPEG turned", "16 bits"])
def test_every_form_gives_the_same_answer(form, write, coffee):
    (cup,) = whichone.point(write("photo.jpg", (COLOUR | GREY)[form]()), "the cup").referents
    assert overlap(cup.xyxy, whichone.point(coffee, "the cup").referents[0].xyxy) > 0.8


@pytest.mark.models
def test_boxes_on_48_megapixels_are_in_its_own_pixels(write, coffee):
    file = write("large.jpg", saved(ORIGINAL.resize((8490, 5660), Image.Resampling.BILINEAR), "JPEG"))
    (cup,) = whichone.point(file, "the red cup").referents
    assert overlap(np.divide(cup.xyxy, 14.15), whichone.point(coffee, "the cup").referents[0].xyxy) > 0.9


def test_a_heic_photo_is_read_upright_and_refused_when_cut_off(write):
    photo = read_photo(TURNED_HEIC)
    assert photo.size == (32, 64)
    assert np.abs(photo.pixels[[8, 56], 16] - [(200, 100, 50), (50, 100, 200)]).max() < 4
    with pytest.raises(InputError, match=r"cut off|not a photo"):
        read_photo(write("cut.heic", TURNED_HEIC.read_bytes()[:-60]))


def test_what_is_transparent_is_white(write):
    assert read_photo(write("clear.png", saved(Image.new("RGBA", (9, 9), (200, 0, 0, 0)), "PNG"))).pixels.min() == 255


def test_arrays_of_bytes_and_of_floats_agree():
    pixels = np.asarray(ORIGINAL)
    assert np.array_equal(photo_of_array(pixels / 255).pixels, photo_of_array(pixels).pixels)
    with pytest.raises(InputError, match=r"\(height, width, RGB\)"):
        photo_of_array(pixels.transpose(2, 0, 1))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "TIFF"])
def test_a_photo_that_is_cut_off_is_refused(kind, write):
    content = saved(ORIGINAL, kind)
    with pytest.raises(InputError, match=r"cut\.jpg: .*(cut off|not a photo)"):
        read_photo(write("cut.jpg", content[: len(content) // 2]))


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side, write):
    with pytest.raises(InputError, match="120,000,000"):
        read_photo(write("huge.ppm", f"P5 {side} {side} 255 ".encode()))
