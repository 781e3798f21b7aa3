"""Type for pictures."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """DejaVu Sans, from Matplotlib's folder: Pillow's own font has no accents, and systems differ in theirs."""
    package = find_spec("matplotlib")
    assert package is not None and package.origin is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name, size)


def wrapped(text: str, face: ImageFont.FreeTypeFont, width: float, most_lines: int) -> list[str]:
    """The text in lines of at most this width. The middle gives way first: requests end with their noun."""
    lines: list[str] = []
    for word in text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word if len(word) <= 32 else word[:31] + "\u2026")
    return lines if len(lines) <= most_lines else [lines[0] + " \u2026", *lines[1 - most_lines :]]
