"""Users' values as JSON can hold them."""

import math
from typing import Any


def jsonable(value: Any) -> Any:
    """The value with None in place of NaN and infinity, for which JSON has no spelling."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: jsonable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [jsonable(item) for item in value]
    return tuple(map(jsonable, value)) if isinstance(value, tuple) else value
