"""The three ways in which a reference can end."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Literal

Outcome = Literal["found", "missing", "ambiguous"]
OUTCOMES: tuple[Outcome, ...] = ("found", "missing", "ambiguous")


def all_of(parts: Sequence[Mapping[Outcome, float]]) -> dict[Outcome, float]:
    """The probabilities for independent parts together: found if each is, and missing if any is."""
    found = prod(part["found"] for part in parts)
    missing = 1 - prod(1 - part["missing"] for part in parts)
    return {"found": found, "missing": missing, "ambiguous": max(1 - found - missing, 0)}
