import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from whichone import InputError
from whichone.agent.demo import sample_photo
from whichone.formats.photos import photo_of, read_photo

PIXELS = np.asarray(Image.open(sample_photo()).convert("RGB"))
D50 = (0.9642, 1, 0.8249)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def gamma(power):
    return b"curv" + struct.pack(">4xIH2x", 1, round(power * 256))


def profile(device, space, connection, tags):
    """The least that ICC version 2 asks for."""
    start, table, data = 132 + 12 * len(tags), b"", b""
    for name, tag in tags.items():
        table += name.encode() + struct.pack(">II", start + len(data), len(tag))
        data += tag
    header = struct.pack(">I4xI12s12x4s28x", start + len(data), 0x02100000, device + space + connection, b"acsp")
    return (header + fixed(*D50)).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


ADOBE_PRIMARIES = {"r": (0.60974, 0.31111, 0.01947), "g": (0.20528, 0.62567, 0.06087), "b": (0.14919, 0.06322, 0.74457)}
ADOBE = profile(
    b"mntr",
    b"RGB ",
    b"XYZ ",
    {f"{name}XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in ADOBE_PRIMARIES.items()}
    | {f"{name}TRC": gamma(2.2) for name in "rgb"},
)
LINEAR_GREY = profile(b"mntr", b"GRAY", b"XYZ ", {"kTRC": gamma(1)})
# A press on which only the black ink shows.
RAMP, CORNERS = bytes(range(256)), bytes([255, 128, 128, 0, 128, 128]) * 8
TABLE = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + RAMP * 4 + CORNERS + RAMP * 3
BLACK_INK = profile(b"prtr", b"CMYK", b"Lab ", {"A2B0": TABLE})


@pytest.mark.parametrize(
    ("name", "mode", "stored", "icc", "seen"),
    [
        *((f"adobe.{kind}", "RGB", (200, 100, 50), ADOBE, (227, 100, 42)) for kind in ("jpg", "png", "tif", "avif")),
        ("alpha.png", "RGBA", (200, 100, 50, 255), ADOBE, (227, 100, 42)),
        ("clear.png", "RGBA", (200, 100, 50, 0), ADOBE, (255, 255, 255)),
        ("grey.png", "L", 128, LINEAR_GREY, (188, 188, 188)),
        ("grey-alpha.png", "LA", (128, 255), LINEAR_GREY, (188, 188, 188)),
        ("grey-16.png", "I;16", 128 * 257, LINEAR_GREY, (188, 188, 188)),
        ("print.jpg", "CMYK", (255, 0, 0, 0), BLACK_INK, (255, 255, 255)),
        ("broken.jpg", "RGB", (200, 100, 50), ADOBE[:150], (200, 100, 50)),
        ("broken-print.jpg", "CMYK", (255, 0, 0, 0), b"nonsense", (0, 255, 255)),
        ("mismatched.png", "RGB", (200, 100, 50), BLACK_INK, (200, 100, 50)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sound_profile_is_applied_and_any_other_passed_over(name, mode, stored, icc, seen, tmp_path):
    Image.new(mode, (16, 16), stored).save(tmp_path / name, icc_profile=icc)
    with Image.open(tmp_path / name) as image:
        for picture in (tmp_path / name, image):
            assert photo_of(picture).pixels[8, 8].tolist() == pytest.approx(seen, abs=3)


def test_a_heic_file_that_names_display_p3_is_converted():
    photo = read_photo(Path(__file__).with_name("heic") / "display-p3.heic")  # it stores (200, 100, 50) here
    assert photo.pixels[16, 8].tolist() == pytest.approx((215, 93, 31), abs=3)


@pytest.mark.parametrize("white", [1, 255])
@pytest.mark.parametrize("method", [Image.Resampling.BICUBIC, Image.Resampling.LANCZOS])
def test_the_overshoot_of_resizing_is_clipped(white, method):
    sharp = (PIXELS[..., 0] > 128).astype(np.float32)
    resized = np.asarray(Image.fromarray(sharp * white).resize((900, 700), method))
    assert resized.min() < -0.1 * white and resized.max() > 1.1 * white
    assert np.abs(photo_of(resized).pixels[..., 0] - (resized / white).clip(0, 1) * 255).max() < 1


@pytest.mark.parametrize(
    "array",
    [
        (PIXELS / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225),
        PIXELS / 127.5 - 1,
        PIXELS / 255 - 0.5,
        PIXELS - 115.0,
        PIXELS / 100,
        np.full((4, 4), np.inf),
    ],
)
def test_values_of_no_known_range_are_refused(array):
    with pytest.raises(InputError, match="black and white cannot be told"):
        photo_of(array)
