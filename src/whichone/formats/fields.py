"""Check the values in users' JSON and tables."""

import json
import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from whichone.core import limits
from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.pose import Point
from whichone.core.scene import UNNAMED, Entity

_FARTHEST = 1e9  # pixels, or whatever unit a scene without a photo uses


YES = ("1", "true", "yes", "y", "x", "ja", "wahr")
NO = ("0", "false", "no", "n", "nein", "falsch")


def key_of(name: object) -> str:
    """A key or column name without its letter case and spacing."""
    return re.sub(r"[\s_-]+", "_", folded(name).strip())


def folded(value: object) -> str:
    """The same however its letters are cased or its accents composed."""
    return unicodedata.normalize("NFKC", str(value)).lower()


class Spellings:
    """One spelling for each value that users group by, however they have cased, spaced or composed it."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def first(self, value: object) -> str:
        """As it was first written. 2.0 is 2 too, since pandas writes that in a column with gaps."""
        written = " ".join(str(value).split())
        key = re.sub(r"^(-?\d+)[.,]0+$", r"\1", folded(written).casefold())
        return self._first.setdefault(key, written)


def record(value: Any, what: str) -> dict[str, Any]:
    """A JSON object with plain keys. A null is an absent key."""
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be an object, not {shown(value)}")
    return {key_of(key): item for key, item in value.items() if item is not None}


def required(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise InputError(f'no "{key}" (found: {", ".join(fields) or "nothing"})')
    return fields[key]


def listed(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f'"{what}" must be a list, not {shown(value)}')
    return value


def name(value: Any, what: str) -> str:
    """Text that is not blank. A whole number counts as its digits."""
    if isinstance(value, float) and value.is_integer():  # as pandas writes ids
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f'"{what}" must be text, not {shown(value)}')
    if not str(value).strip():
        raise InputError(f'"{what}" is empty')
    return str(value).strip()


def label(value: Any, what: str) -> str:
    """A detector leaves the label blank where it has found a thing and no name for it."""
    return UNNAMED if isinstance(value, str) and not value.strip() else name(value, what)


def number(value: Any, what: str) -> float:
    try:
        parsed = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        parsed = math.nan
    if isinstance(value, bool) or not abs(parsed) < _FARTHEST:
        raise InputError(f'"{what}" must be a number between -1e9 and 1e9, not {shown(value)}')
    return parsed


def whole(value: Any, what: str) -> int:
    if not (parsed := number(value, what)).is_integer():
        raise InputError(f'"{what}" must be a whole number, not {shown(value)}')
    return int(parsed)


def truth(value: Any, what: str) -> bool:
    if (spelt := str(value).strip().lower()) not in YES + NO:
        raise InputError(f'"{what}" must be yes or no, true or false, or 1 or 0, not {shown(value)}')
    return spelt in YES


def one_of(choices: Collection[str], value: Any, what: str) -> str:
    if (chosen := str(value).strip().lower()) not in choices:
        raise InputError(f'{what} must be one of {", ".join(choices)}, not "{str(value)[:60]}"')
    return chosen


def attributes(value: Any) -> dict[str, Any]:
    return {"colour" if key == "color" else key: item for key, item in record(value, '"attributes"').items()}


def probability(value: Any, what: str) -> float:
    if not 0 <= (parsed := number(value, what)) <= 1:
        raise InputError(f'"{what}" must be between 0 and 1, not {parsed:g}')
    return parsed


def cell_of_numbers(value: Any) -> Any:
    """A table's "[10, 20, 60, 90]", "10 20 60 90" or "10,5; 20; 60; 90" as a list. What is not text stays as it is."""
    if not isinstance(value, str):
        return value
    cell = value.strip("[]() ")
    return re.split(r",?\s+|;\s*", cell) if re.search(r"[\s;]", cell) else cell.split(",")


def cell_of_ids(value: Any) -> Any:
    """A table's ["c1", "c2"], or ['c1', 'c2'] as pandas writes it, as a list. Anything else stays as it is."""
    if not (isinstance(value, str) and value.startswith("[") and value.endswith("]")):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        return [part.strip(" '") for part in value[1:-1].split(",")]


def four_numbers(value: Any, what: str) -> Box:
    value = cell_of_numbers(value)
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise InputError(f'"{what}" must be four numbers, not {shown(value)}')
    first, second, third, fourth = (number(corner, what) for corner in value)
    return first, second, third, fourth


def are_shares(boxes: Iterable[Iterable[float]]) -> bool:
    """Whether these run from 0 to 1, as no boxes in pixels do."""
    values = [value for box in boxes for value in box]
    return all(value <= 1 for value in values) and any(0 < value < 1 for value in values)


def three_numbers(value: Any, what: str) -> Point:
    parts = plain(value)
    if not isinstance(parts, list | tuple) or len(parts) != 3:
        raise InputError(f'"{what}" must be three numbers, [x, y, z], not {shown(parts)}')
    if any(isinstance(part, float) and not math.isfinite(part) for part in parts):
        raise InputError(f'"{what}" must be finite, not {shown(parts)}')
    x, y, z = (number(part, what) for part in parts)
    return x, y, z


def plain(value: Any) -> Any:
    """With lists and numbers for an array, a tensor or their scalars. Anything else is returned as the same object."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple) and any(hasattr(item, "tolist") for item in value):
        return [item.tolist() if hasattr(item, "tolist") else item for item in value]
    return value


def box_within(box: Box, size: tuple[int, int] | None) -> Box:
    """The box, clipped to a photo of this size."""
    left, top, right, bottom = box
    spelt = "[" + ", ".join(f"{corner:g}" for corner in box) + "]"
    if right <= left or bottom <= top:
        raise InputError(f"the box {spelt} has no area; boxes are [left, top, right, bottom]")
    if size is None:
        return box
    if right <= 0 or bottom <= 0 or left >= size[0] or top >= size[1]:
        raise InputError(f"the box {spelt} is wholly outside the photo, which is {size[0]} x {size[1]}")
    return max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1])


def check_version(fields: Mapping[str, Any], newest: int, what: str) -> int:
    """Returns the version, which is 1 if none is stated."""
    if number(version := fields.get("version", 1), "version") not in range(1, newest + 1):
        raise InputError(f"this whichone reads {what} of version {newest}, not {version}; upgrade it")
    return whole(version, "version")


def check_keys(fields: Mapping[str, Any], known: Collection[str]) -> None:
    """A misspelt key would otherwise be ignored without a word."""
    if stray := [key for key in fields if key not in known]:
        raise InputError(f'unknown key "{stray[0]}"; the keys are {", ".join(known)}')


def check_count(count: int) -> None:
    if count > limits.ENTITIES:
        raise InputError(f"{count:,} entities; the limit is {limits.ENTITIES:,}")


def distinct(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    by_id: dict[str, Entity] = {}
    for entity in entities:
        if by_id.setdefault(entity.id, entity) is not entity:
            raise InputError(f'the id "{entity.id}" is used twice')
    return tuple(by_id.values())


def shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
