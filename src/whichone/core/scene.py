"""A scene and the entities in it."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property, singledispatch
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whichone.core.boxes import Box
from whichone.core.depth import Depth
from whichone.core.errors import InputError
from whichone.core.jsonable import jsonable
from whichone.core.masks import Mask, carried, grip_of
from whichone.core.pose import Point, Pose, as_pose
from whichone.core.source import DETECTED, Source
from whichone.core.spoken_names import distinct, spoken_names, spoken_values

Pixels = NDArray[np.uint8]

SCENE_VERSION = 3
UNNAMED = "object"  # the label of an entity whose kind nobody has stated
UNSTATED = Source()


@dataclass(frozen=True)
class Entity:
    """One thing in a scene.

    Args:
        id: Unique in its scene.
        label: What kind of thing it is.
        xyxy: Left, top, right and bottom, in pixels. A thing with a `centre` needs none, unless there is a photo.
        attributes: Anything that can be said of it, such as its colour.
        score: The probability that it exists.
        data: Anything else. It passes untouched into answers.
        class_scores: The built-in detector's raw score for each class, which the listener calibrates.
        centre: x, y and z in metres. Axes are right-handed with z up, as in ROS.
        size: Its extent along its own x, y and z. Without one it is a point.
        yaw: How far it is turned about z, in radians. Its front faces along its own x.
        aliases: Other words for it.
        mask: Its outline, in COCO's run-length form: {"size": [height, width], "counts": text}.
        seen_xyxy: Where the photo still shows it, if it has been moved since. A conversation sets this.

    Example:
        Entity("c1", "cup", (10, 20, 60, 90), {"colour": "red"})
        Entity("c2", "cup", centre=(1.7, 0.5, 0.75), size=(0.08, 0.08, 0.1))
    """

    id: str
    label: str
    xyxy: Box | None = None
    attributes: Mapping[str, Any] = field(default_factory=dict, hash=False)
    score: float = 1.0
    data: Any = field(default=None, hash=False)
    class_scores: Mapping[str, float] = field(default_factory=dict, hash=False, repr=False)
    _: KW_ONLY
    centre: Point | None = None
    size: Point | None = None
    yaw: float | None = None
    aliases: tuple[str, ...] = ()
    mask: Mask | None = field(default=None, hash=False, repr=False)
    seen_xyxy: Box | None = field(default=None, repr=False)

    @property
    def grip(self) -> tuple[int, int] | None:
        """The x and y of a pixel well inside its mask, if it has one."""
        return None if self.mask is None else grip_of(self.mask)

    @property
    def box(self) -> Box:
        """Its `xyxy`, for work in the picture plane."""
        if self.xyxy is None:
            raise InputError(f'the entity "{self.id}" has no "xyxy", which this needs')
        return self.xyxy

    @property
    def seen_box(self) -> Box:
        """Where its pixels are."""
        return self.seen_xyxy or self.box

    @property
    def as_seen(self) -> "Entity":
        """With the box and the mask that it has in the photo."""
        if self.seen_xyxy is None:
            return self
        mask = self.mask and carried(self.mask, self.box, self.seen_xyxy)
        return replace(self, xyxy=self.seen_xyxy, mask=mask, seen_xyxy=None)

    @property
    def placement(self) -> dict[str, Any]:
        """Those of `xyxy`, `centre` and `size` that it has."""
        stated = {"xyxy": self.xyxy, "centre": self.centre, "size": self.size}
        return {key: list(numbers) for key, numbers in stated.items() if numbers is not None}

    def to_dict(self) -> dict[str, Any]:
        """Return the entity as a scene file lists it.

        Example:
            Entity("c1", "cup", (10, 20, 60, 90)).to_dict()["label"]
        """
        optional = {
            "yaw": self.yaw,
            "aliases": list(self.aliases) or None,
            "mask": self.mask,
            "seen_xyxy": self.seen_xyxy and list(self.seen_xyxy),
            "attributes": jsonable(dict(self.attributes)) or None,
            "score": None if self.score == 1 else self.score,
            "data": jsonable(self.data),
            "class_scores": dict(self.class_scores) or None,
        }
        stated = {key: value for key, value in optional.items() if value is not None}
        return {"id": self.id, "label": self.label, **self.placement, **stated}


@dataclass(frozen=True, eq=False)
class Photo:
    """RGB pixels as a person sees them. A large photo is held reduced; `size` and all boxes keep its full scale."""

    pixels: Pixels = field(repr=False)
    size: tuple[int, int]
    path: Path | None = None
    # What the encoder has made of parts of this photo, so that no part is encoded twice.
    memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    depth: Depth | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Scene:
    """What there is to talk about.

    Args:
        entities: The things in it.
        photo: Its pixels, from a scene that `look` has given.
        closed: A closed scene holds nothing but its entities. The photo of an open one may be searched. An open one
            with centres and no photo is an incomplete list: what it does not mention counts against nothing.
        faint: Detections too unsure to list. They still count towards the probabilities.
        source: Where the entities came from. Pass on that of another scene, or leave it out.
        viewpoint: The robot's `Pose`, or its dictionary: for "left" and "nearest you".
        speaker: The person's, for "my left" and "nearest me". Without it they share the viewpoint.

    Example:
        Scene([Entity("c1", "cup", (10, 20, 60, 90))])
    """

    entities: tuple[Entity, ...]
    photo: Photo | None = None
    closed: bool = True
    faint: tuple[Entity, ...] = field(default=(), repr=False)
    source: Source = field(default_factory=lambda: UNSTATED, repr=False)
    viewpoint: Pose | None = None
    speaker: Pose | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "entities", tuple(self.entities))  # a program may give a list, and change it later
        if not all(isinstance(entity, Entity) for entity in self.entities):
            raise InputError("a Scene holds Entity values; a dictionary goes in a scene file")
        if len(self.by_id) < len(self.entities):
            twice, _ = Counter(entity.id for entity in self.entities).most_common(1)[0]
            raise InputError(f'the id "{twice}" is used twice')
        object.__setattr__(self, "viewpoint", as_pose(self.viewpoint, "viewpoint"))
        object.__setattr__(self, "speaker", as_pose(self.speaker, "speaker"))
        if self.source is UNSTATED:
            object.__setattr__(self, "source", implied_source(self))
        elif self.source.is_partial and (self.closed or self.photo):  # the source was passed on from another scene
            object.__setattr__(self, "source", replace(self.source, is_partial=False))

    @cached_property
    def labels(self) -> frozenset[str]:
        """Those of its entities."""
        return frozenset(entity.label for entity in self.entities)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words with which to prompt a recogniser: labels, aliases, and then attributes, the commonest first.

        Example:
            ", ".join(look("examples/table.json").words[:50])
        """
        labels = spoken_names(entity.label for entity in self.entities if entity.label != UNNAMED)
        aliases = spoken_names(alias for entity in self.entities for alias in entity.aliases)
        return distinct([*labels, *aliases, *spoken_values(entity.attributes for entity in self.entities)])

    @cached_property
    def by_id(self) -> Mapping[str, Entity]:
        """Its entities, under their ids."""
        return {entity.id: entity for entity in self.entities}

    @cached_property
    def is_room(self) -> bool:
        """Whether its things are placed in metres, and not in a picture."""
        if self.photo is not None:
            return False
        if not self.entities:
            return self.viewpoint is not None
        return all(entity.centre for entity in self.entities) or not all(entity.xyxy for entity in self.entities)

    @cached_property
    def by_size(self) -> tuple[Entity, ...]:
        """Largest first, and then from the left. Ties fall this way, so the order of listing decides nothing."""

        def place(entity: Entity) -> tuple[object, ...]:
            if entity.xyxy is None:
                return -math.prod(entity.size or (0,)), entity.centre or (), entity.label, entity.id
            left, top, right, bottom = entity.xyxy
            return -(right - left) * (bottom - top), (left, top), entity.label, entity.id

        return tuple(sorted(self.entities, key=place))

    @cached_property
    def frame(self) -> Box:
        """The photo's edges or, without one, the smallest box round all entities."""
        if self.photo is not None:
            return 0, 0, *self.photo.size
        lefts, tops, rights, bottoms = zip(
            *[entity.xyxy for entity in self.entities if entity.xyxy] or [(0, 0, 1, 1)], strict=True
        )
        return min(lefts), min(tops), max(rights), max(bottoms)

    def _repr_png_(self) -> bytes | None:
        return as_png(self)

    def to_dict(self) -> dict[str, Any]:
        """Return the scene as a scene file. It names its photo by absolute path, so it loads from any folder.

        Example:
            json.dumps(look("desk.jpg").to_dict())
        """
        image = {"image": str(self.photo.path)} if self.photo and self.photo.path else {}
        faint = {"faint": [entity.to_dict() for entity in self.faint]} if self.faint else {}
        source = {} if self.source == implied_source(self, is_file=True) else {"source": self.source.to_dict()}
        entities = [entity.to_dict() for entity in self.entities]
        heading = {"version": SCENE_VERSION, **image, "closed": self.closed, **poses_of(self)}
        return {**heading, "entities": entities, **faint, **source}


def poses_of(scene: Scene) -> dict[str, Any]:
    """Those of `viewpoint` and `speaker` that it has, as a scene file states them."""
    poses = {"viewpoint": scene.viewpoint, "speaker": scene.speaker}
    return {key: pose.to_dict() for key, pose in poses.items() if pose is not None}


def implied_source(scene: Scene, is_file: bool = False) -> Source:
    """For a scene that states none. Only the built-in detector gives `class_scores`, and it numbers each photo anew."""
    is_perceived = scene.photo is not None and not scene.closed
    has_raw_scores = any(entity.class_scores for entity in (*scene.entities, *scene.faint))
    is_detected = has_raw_scores or (is_perceived and not scene.entities)
    temporary_ids = frozenset(entity.id for entity in scene.entities if is_perceived and entity.class_scores)
    may_be_partial = is_file or any(entity.centre is not None for entity in scene.entities)
    is_partial = may_be_partial and not (scene.closed or scene.photo)
    base = DETECTED if is_detected else Source()
    return replace(base, exact_boxes=not is_perceived, temporary_ids=temporary_ids, is_partial=is_partial)


@singledispatch
def as_png(value: object) -> bytes | None:
    """How a notebook shows a value. The renderer, which lies a layer above, registers itself."""
    return None


def id_from_box(box: Box) -> str:
    """The id of a thing that is not among a scene's entities."""
    return "x" + "-".join(str(round(corner)) for corner in box)
