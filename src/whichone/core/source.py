"""Where a scene's entities came from, and so how far they can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from whichone.core.classes import COCO_CLASSES


@dataclass(frozen=True)
class Source:
    """What is known of whoever listed the entities. The default is a program that knows its world."""

    # The built-in detector, if the entities' `class_scores` are its raw scores. Other scores are taken as they are.
    detector: str | None = None
    # The class number of each label that the source could have given.
    vocabulary: Mapping[str, int] = field(default_factory=dict, hash=False)
    # Perceived boxes are loose, and some things have none.
    exact_boxes: bool = True
    # The list leaves things and attributes out, and there is no photo to search: silence counts against nothing.
    is_partial: bool = False
    # Ids that only number the things of this view. Any other id means the same thing in the next view.
    temporary_ids: frozenset[str] = frozenset()
    # The number that a tracker gave to an entity, by the entity's id.
    tracks: Mapping[str, int] = field(default_factory=dict, hash=False)
    # In a conversation, the things that are remembered from earlier views, since a partial one does not list them.
    out_of_view: frozenset[str] = frozenset()

    def to_dict(self) -> dict[str, Any]:
        return {
            "detector": self.detector,
            "vocabulary": dict(self.vocabulary),
            "exact_boxes": self.exact_boxes,
            "is_partial": self.is_partial,
            "temporary_ids": sorted(self.temporary_ids),
            "tracks": dict(self.tracks),
            **({"out_of_view": sorted(self.out_of_view)} if self.out_of_view else {}),
        }


DETECTED = Source("detr", {label: number for number, label in enumerate(COCO_CLASSES)}, exact_boxes=False)
