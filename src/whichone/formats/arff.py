"""Weka's table format."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from whichone.core.boxes import Floats
from whichone.formats.files import replacing

_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t", "%": "\\%"})


def write_arff(path: Path, names: Sequence[str], categories: Mapping[str, Sequence[str]], values: Floats) -> None:
    """`values` has a column for each name. NaN is missing, and a category is its place in `categories`."""
    spelt = [[_quoted(category) for category in categories.get(name, ())] for name in names]
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.write(f"@relation {_quoted(path.stem)}\n\n")
        for name, listed in zip(names, spelt, strict=True):
            file.write(f"@attribute {_quoted(name)} {'{' + ','.join(listed) + '}' if listed else 'numeric'}\n")
        file.write("\n@data\n")
        for row in values:
            pairs = zip(row.tolist(), spelt, strict=True)
            file.write(",".join(_cell(value, listed) for value, listed in pairs) + "\n")


def _cell(value: float, categories: Sequence[str]) -> str:
    return "?" if math.isnan(value) else categories[int(value)] if categories else repr(value).removesuffix(".0")


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z][\w+]*", text, re.ASCII) else f"'{text.translate(_ESCAPES)}'"
