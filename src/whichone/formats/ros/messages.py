"""What all messages share."""

from typing import Any

from whichone.core.errors import InputError


def check_kind(message: Any, kind: str, *fields: str) -> None:
    if not all(hasattr(message, field) for field in fields):
        raise InputError(f"this must be a {kind} message, not {type(message).__name__}")


def frame_of(message: Any) -> str:
    return str(getattr(getattr(message, "header", None), "frame_id", ""))
