"""Scenes to and from supervision's Detections, and from whatever else a user's own detector returns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.errors import InputError
from whichone.core.masks import sampled
from whichone.core.scene import UNNAMED, Entity, Photo, Pixels, Scene
from whichone.core.source import Source
from whichone.formats.classnames import Labels, names_by_number
from whichone.formats.entities import as_listed, entities_from, made_up_ids
from whichone.formats.extras import needing
from whichone.formats.files import naming
from whichone.formats.masks import rescaled

UNTRACKED = -1  # what trackers give a detection that is not yet part of a track


class Detector(Protocol):
    """Any function from a picture to what is in it, for an `Agent` to use in place of the built-in detector.

    Args:
        rgb: An array of shape (height, width, 3), from 0 to 255. A large photo comes reduced.

    Returns:
        Entities, their dictionaries, or supervision's Detections, with boxes in the pixels of `rgb`.

    Example:
        >>> def one_cup(rgb):
        ...     return [{"label": "cup", "xyxy": [10, 10, 60, 80], "score": 0.9}]
        >>> agent = Agent(detector=one_cup)
    """

    def __call__(self, rgb: Pixels, /) -> Iterable[Any]: ...


class Finder(Protocol):
    """Any function from a picture and nouns to the things that they name, for an `Agent` to find all things with.

    Args:
        rgb: An array of shape (height, width, 3), from 0 to 255. A large photo comes reduced.
        nouns: Singular and in lower case.

    Returns:
        What a `Detector` returns. Each label is one of the nouns, and each score a probability.

    Example:
        >>> def all_on_the_left(rgb, nouns):
        ...     return [{"label": noun, "xyxy": [0, 0, 50, 50], "score": 0.9} for noun in nouns if noun == "cup"]
        >>> agent = Agent(finder=all_on_the_left)
    """

    def __call__(self, rgb: Pixels, nouns: list[str], /) -> Iterable[Any]: ...


def found_by(finder: Finder, photo: Photo, nouns: Sequence[str]) -> Scene:
    """An open scene. Where one noun was asked for, things need no label."""
    found = finder(photo.pixels.copy(), list(nouns))
    with naming("the finder's result"):
        return _scene_in(found, photo, nouns)


def detected_by(detector: Detector, photo: Photo) -> Scene:
    """An open scene."""
    found = detector(photo.pixels.copy())
    with naming("the detector's result"):
        return _scene_in(found, photo)


def _scene_in(found: Any, photo: Photo, nouns: Sequence[str] | None = None) -> Scene:
    """The function has seen a large photo reduced, so its boxes and masks are scaled back."""
    height, width, _ = photo.pixels.shape
    if not isinstance(found, Iterable) or isinstance(found, str | Mapping):
        raise InputError(f"it must list entities, and not be {type(found).__name__}")
    if hasattr(found, "class_id"):
        seen = scene_of(found, (width, height), None if "class_name" in getattr(found, "data", {}) else nouns)
    else:
        items = [*map(as_listed, found)]
        entities = entities_from(items, (width, height), skip_empty=True)
        seen = Scene(entities, source=Source(temporary_ids=made_up_ids(items)))
    scale = np.tile(np.divide(photo.size, (width, height)), 2)
    entities = tuple(
        replace(entity, xyxy=box_math.as_box(entity.box * scale), mask=rescaled(entity.mask, photo.size))
        for entity in seen.entities
    )
    implied = Scene(entities, photo, closed=False).source  # the function may wrap the built-in detector
    source = replace(
        seen.source,
        detector=implied.detector if entities else None,
        exact_boxes=False,
        temporary_ids=seen.source.temporary_ids | implied.temporary_ids,
    )
    return Scene(entities, photo, closed=False, source=source)


def scene_of(detections: Any, size: tuple[int, int] | None, labels: Labels | None = None) -> Scene:
    """`size` is that of the photo. `labels` names the class ids, where the detections carry no `class_name`."""
    if not hasattr(detections, "class_id"):
        raise InputError(f"these must be supervision's Detections, not {type(detections).__name__}")
    count = len(detections.xyxy)
    names, vocabulary = _names(detections, labels)
    tracks = [UNTRACKED] * count if detections.tracker_id is None else detections.tracker_id.tolist()
    ids = detections.data.get("id", [None if track == UNTRACKED else track for track in tracks])
    items = [
        {
            "id": ids[row].item() if isinstance(ids[row], np.generic) else ids[row],
            "label": names[row],
            "xyxy": detections.xyxy[row].tolist(),
            "score": None if detections.confidence is None else float(detections.confidence[row]),
            "mask": None if getattr(detections, "mask", None) is None else np.asarray(detections.mask[row]),
        }
        for row in range(count)
    ]
    entities = entities_from(items, size, skip_empty=True)
    tracked = {str(item["id"]): track for item, track in zip(items, tracks, strict=True) if track != UNTRACKED}
    return Scene(entities, source=Source(vocabulary=vocabulary, temporary_ids=made_up_ids(items), tracks=tracked))


def detections_of(entities: Sequence[Entity], confidences: Sequence[float], scene: Scene) -> Any:
    """With the class numbers of the scene's source. Any other label gets a number past those."""
    if boxless := next((entity for entity in entities if entity.xyxy is None), None):
        raise InputError(
            f'Detections are boxes in a picture, and "{boxless.id}" has no "xyxy"; use its centre and size'
        )
    with needing("supervision"):
        from supervision import Detections

    source, names = scene.source, [entity.label for entity in entities]
    others = [label for label in dict.fromkeys([*sorted(scene.labels), *names]) if label not in source.vocabulary]
    first_free = max(source.vocabulary.values(), default=-1) + 1
    numbers = {**source.vocabulary, **{label: number for number, label in enumerate(others, first_free)}}
    tracks = [source.tracks.get(entity.id, UNTRACKED) for entity in entities]
    return Detections(
        box_math.stack(entity.box for entity in entities),
        mask=_mask_arrays(entities),
        confidence=np.array(confidences, dtype=float),
        class_id=np.array([numbers[name] for name in names], dtype=int),
        tracker_id=np.array(tracks, dtype=int) if source.tracks else None,
        data={"class_name": np.array(names, dtype=str), "id": np.array([entity.id for entity in entities], dtype=str)},
    )


def _mask_arrays(entities: Sequence[Entity]) -> np.ndarray | None:
    """Detections have a mask for every thing, or for none."""
    masks = [entity.mask for entity in entities if entity.mask is not None]
    if not masks or len(masks) < len(entities):
        return None
    height, width = masks[0]["size"]
    return np.array([sampled(mask, (0, 0, width, height), (width, height)) for mask in masks])


def _names(detections: Any, labels: Labels | None) -> tuple[list[str], dict[str, int]]:
    """The label of each detection, and the class number of each label."""
    numbers = None if detections.class_id is None else [int(number) for number in detections.class_id]
    if labels is not None and numbers is not None:
        by_number = names_by_number(labels)
        if stray := sorted(set(numbers) - by_number.keys()):
            raise InputError(f"the labels have no name for class {stray[0]}")
        named = [*by_number, *numbers]  # of two classes with one name, the one that was detected counts
        return [str(by_number[number]) for number in numbers], {str(by_number[n]).strip(): int(n) for n in named}
    if "class_name" in detections.data:
        names = [UNNAMED if name is None else str(name).strip() or UNNAMED for name in detections.data["class_name"]]
        return names, dict(zip(names, numbers or (), strict=False))
    if numbers:
        raise InputError(
            'the detections have class ids but no names; give data["class_name"], labels, or labels="coco"'
        )
    return [UNNAMED] * len(detections.xyxy), {}
