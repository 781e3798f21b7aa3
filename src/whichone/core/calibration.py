"""What `whichone calibrate` has learned from a user's own cases."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Coefficients = Mapping[str, float]

# Under these, no probability changes.
AS_PRESENT: Coefficients = {"bias": 0, "odds": 1}
AS_RIGHT: Coefficients = {"odds": 1} | dict.fromkeys(
    ("bias", "best", "second", "rivals", "alone", "unheard", "unlisted"), 0
)

NEVER = 2.0  # a threshold that no probability reaches


@dataclass(frozen=True)
class Calibration:
    presence: Coefficients = field(default_factory=lambda: AS_PRESENT, hash=False)  # that a thing that fits is there
    rightness: Coefficients = field(default_factory=lambda: AS_RIGHT, hash=False)  # that pointing is then right
    threshold: float = 0  # the probability below which a find becomes a question
