"""What `whichone calibrate` has learned from a user's own cases, and where that holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from whichone.core.scene import Scene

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
    kinds: tuple[str, ...] | None = None  # of scene, that the promise holds for. None until it has been tested
    excuse: str | None = None  # a sentence that says why the promise does not hold

    @classmethod
    def void(cls, made: str) -> Self:
        """One that always asks, since it was made in this way, such as "with other weights"."""
        return cls(threshold=NEVER, excuse=f"My calibration was made {made}, so I have to ask.")

    def for_scene(self, scene: Scene) -> Self:
        if self.kinds is None or (kind := kind_of(scene)) in self.kinds:
            return self
        return self.void(f"for {' and '.join(self.kinds)}, not for {kind}")


def kind_of(scene: Scene) -> str:
    """Scenes of one kind are judged by the same evidence. Saved calibrations hold these names."""
    if scene.is_room:
        return "partly listed rooms" if scene.source.is_partial else "fully listed rooms"
    if scene.photo is None:
        return "boxes without a photo"
    has_depth = scene.photo.depth is not None or any(entity.centre for entity in scene.entities)
    photos = "depth photos" if has_depth else "photos"
    if scene.source.detector:
        return photos
    return f"{photos} with given boxes" if scene.closed or scene.source.exact_boxes else f"{photos} with own detections"
