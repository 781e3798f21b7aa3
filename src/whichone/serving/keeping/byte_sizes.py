"""Sizes as people say them."""

_UNITS = {"GB": 1 << 30, "MB": 1 << 20, "KB": 1 << 10}


def in_units(size: int) -> str:
    """For a number of bytes: "50 MB", "1.5 KB", "300 bytes"."""
    for unit, scale in _UNITS.items():
        if size >= scale:
            return f"{round(size / scale, 1):g} {unit}"
    return f"{size} bytes"
