"""Entities to and from supervision's Detections, and whatever else a user's own detector returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Photo, Pixels
from whichone.formats.extras import needing
from whichone.formats.files import naming
from whichone.formats.scenes import as_listed, entities_from


class Detector(Protocol):
    """Any function from an RGB array to what is in it: entities, their dictionaries, or supervision's Detections."""

    def __call__(self, rgb: Pixels, /) -> Iterable[Any]: ...


def detected_by(detector: Detector, photo: Photo) -> tuple[Entity, ...]:
    """The detector sees a large photo reduced, so its boxes are scaled back."""
    height, width, _ = photo.pixels.shape
    found = detector(photo.pixels.copy())
    with naming("the detector's result"):
        if not isinstance(found, Iterable) or isinstance(found, str | Mapping):
            raise InputError(f"it must list entities, and not be {type(found).__name__}")
        items = items_of(found) if hasattr(found, "class_id") else [*map(as_listed, found)]
        entities = entities_from(items, (width, height))
    scale = np.tile(np.divide(photo.size, (width, height)), 2)
    return tuple(replace(entity, xyxy=box_math.as_box(entity.xyxy * scale)) for entity in entities)


def items_of(detections: Any, labels: Sequence[str] | Mapping[int, str] | None = None) -> list[dict[str, Any]]:
    """As a scene file would list them. `labels` names the class ids, where the detections carry no `class_name`."""
    if not hasattr(detections, "class_id"):
        raise InputError(f"these must be supervision's Detections, not {type(detections).__name__}")
    names, count = detections.data.get("class_name"), len(detections.xyxy)
    if labels is not None and detections.class_id is not None:
        by_id = labels if isinstance(labels, Mapping) else dict(enumerate(labels))
        if stray := sorted({int(number) for number in detections.class_id} - by_id.keys()):
            raise InputError(f"the labels have no name for class {stray[0]}")
        names = [by_id[int(number)] for number in detections.class_id]
    elif names is None and detections.class_id is not None and count:
        raise InputError('the detections have class ids but no names; give them as data["class_name"] or as labels')
    ids = detections.data.get("id", detections.tracker_id)
    return [
        {
            "id": None if ids is None else str(ids[row]),
            "label": UNNAMED if names is None else str(names[row]),
            "xyxy": detections.xyxy[row].tolist(),
            "score": None if detections.confidence is None else float(detections.confidence[row]),
        }
        for row in range(count)
    ]


def detections_of(entities: Sequence[Entity], confidences: Sequence[float]) -> Any:
    with needing("supervision"):
        from supervision import Detections

    names = np.array([entity.label for entity in entities], dtype=str)
    return Detections(
        box_math.stack(entity.xyxy for entity in entities),
        confidence=np.array(confidences, dtype=float),
        class_id=np.unique(names, return_inverse=True)[1],
        data={"class_name": names, "id": np.array([entity.id for entity in entities], dtype=str)},
    )
