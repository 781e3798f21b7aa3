"""A few numbers that a caller gives together: a pixel, a ray, a camera's intrinsics."""

from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError

_LARGEST = 1e9


def finite_numbers(value: Any, what: str, form: str, *shapes: tuple[int, ...]) -> Floats:
    """From nested lists, an array, or text such as "412,300". `form` shows the user what is wanted."""
    listed = value.strip("[]() ").replace(",", " ").split() if isinstance(value, str) else value
    try:
        numbers = np.array(listed, dtype=float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.zeros(0)
    if numbers.shape not in shapes or not (np.abs(numbers) < _LARGEST).all():
        shown = " ".join(repr(value).split())[:60]
        raise InputError(f'"{what}" must be {form}, as finite numbers, not {shown}')
    return numbers
