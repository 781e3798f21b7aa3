"""Type for pictures."""

from functools import cache

from font_source_sans_pro import font_files_ttf
from PIL import ImageFont

_ENLARGED = 1.1  # this face is small for its size


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Source Sans: Pillow's own font has no accents, and systems differ in theirs."""
    return ImageFont.truetype(font_files_ttf["SourceSansProBold" if bold else "SourceSansPro"], size * _ENLARGED)


def wrapped(text: str, face: ImageFont.FreeTypeFont, width: float, most_lines: int) -> list[str]:
    """The text in lines of at most this width. The middle gives way first: requests end with their noun."""
    lines: list[str] = []
    for word in text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word if len(word) <= 32 else word[:31] + "\u2026")
    return lines if len(lines) <= most_lines else [lines[0] + " \u2026", *lines[1 - most_lines :]]
