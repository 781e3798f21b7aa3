"""The three ways in which a reference can end."""

from typing import Literal

Outcome = Literal["found", "missing", "ambiguous"]
OUTCOMES: tuple[Outcome, ...] = ("found", "missing", "ambiguous")
