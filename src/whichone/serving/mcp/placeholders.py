"""What clients send for an argument that they do not use, since many must fill in every one."""

import json
from typing import Any

_NO_POSITION = ({0}, {-1})  # the only number of a list such as [0, 0]


def is_placeholder(value: Any) -> bool:
    """Null, blank text, zero, or a list with nothing else. Some clients send each value as its JSON text."""
    if isinstance(value, str):
        return not value.strip() or _is_empty(_decoded(value))
    return _is_empty(value)


def _is_empty(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return value in (None, "", 0)
    items = [inner for item in value for inner in (item if isinstance(item, list) else [item])]  # a ray has two parts
    stated = [_decoded(item) if isinstance(item, str) else item for item in items if item not in (None, "")]
    are_numbers = all(isinstance(item, int | float) for item in stated)
    return not stated or (are_numbers and set(stated) in _NO_POSITION)


def _decoded(text: str) -> Any:
    """The value of its JSON, or its numbers as in "0,0" or "(0 0)". Any other text is returned as it is."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        parts = text.strip("[]() ").replace(",", " ").split()
    try:
        return [float(part) for part in parts]
    except ValueError:
        return text
