"""Moves in a scene without metres, where a goal is the free pixel on which a thing is to be set down."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core import masks
from whichone.core.boxes import Box, Floats
from whichone.core.description import REGIONS, Relation
from whichone.core.gesture import Pixel
from whichone.core.pose import Point
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.proposals.unlisted import faint_of
from whichone.space import patches, picture, picture_wishes
from whichone.space.patches import SETTING_DOWN, Footing, Patch, Wish, size_of
from whichone.space.picture_wishes import WAYS

Place = tuple[Relation, Sequence[Entity]]
Outlining = Callable[[Entity], Entity]

_ONTO = ("on", "in")
_MOST_OF = 0.7  # of a box, or of a scene's things
_MUCH_LARGER = 4  # times the area
_MOST_COMPARED = 200  # boxes, each with each


def pixel_for(
    thing: Entity,
    places: Sequence[Place],
    scene: Scene,
    clear_of: Collection[str] = (),
    pointed: Pixel | None = None,
    outlined: Outlining | None = None,
) -> tuple[int, int] | None:
    """The free pixel that suits the places best, each of which comes with its landmarks. None if there is none.

    A table's box also holds things that nobody has listed, and what lies behind it. `outlined` shows its bare top.
    """
    others = [entity for entity in scene.entities if entity.xyxy and entity.id != thing.id]
    search = _Search(thing, places, scene, others, clear_of, pointed, outlined)
    if pointed is not None and search.is_free(pointed):
        return round(pointed.x), round(pointed.y)
    footings = [footing for patch in search.patches() if (footing := search.footing_on(patch))]
    if not footings and outlined:  # the outline may be that of something on the surface
        return pixel_for(thing, places, scene, clear_of, pointed)
    return min(footings, key=lambda footing: footing.cost).at if footings else None


def foot_of(thing: Entity) -> tuple[int, int]:
    """The pixel on which it stands."""
    return patches.foot_of_box(thing.box)


def moved_in_picture(thing: Entity, at: tuple[int, int], scene: Scene) -> Entity:
    """With its foot on that pixel."""
    if tuple(at) == foot_of(thing):
        return thing
    return _in_box(thing, patches.boxes_at(thing.seen_box, np.array([at]))[0], scene)


def moved_in_depth(thing: Entity, position: Point, scene: Scene) -> Entity:
    """With its centre at that position. Its box follows, if the scene's photo has a camera that sees the place."""
    moved, depth = replace(thing, centre=position), scene.photo.depth if scene.photo else None
    if depth is None or thing.centre is None or thing.xyxy is None:
        return moved
    pixels, ahead = depth.pixels_of(np.array([thing.centre, position]))
    if ahead.min() <= 0:
        return moved
    corners = (np.reshape(thing.box, (2, 2)) - pixels[0]) * ahead[0] / ahead[1] + pixels[1]
    return _in_box(moved, corners.ravel(), scene)


def _in_box(thing: Entity, corners: Floats, scene: Scene) -> Entity:
    """In a photo it remembers where its pixels are, until it is put back there."""
    if scene.photo is not None and np.abs(corners - thing.seen_box).max() < 1:
        return thing.as_seen
    box = box_math.as_box(corners if scene.photo is None else _within(corners, scene.photo.size))
    mask = thing.mask and masks.carried(thing.mask, thing.box, box)
    return replace(thing, xyxy=box, mask=mask, seen_xyxy=thing.seen_box if scene.photo else None)


def _within(corners: Floats, size: tuple[int, int]) -> Box:
    """What sticks out at one side is cut off at both, so that its foot stays where it is."""
    left, top, right, bottom = corners
    middle, bottom = np.clip([(left + right) / 2, bottom], (0.25, 1), (size[0] - 0.25, size[1]))
    half = min((right - left) / 2, middle, size[0] - middle)
    return middle - half, np.clip(top, 0, bottom - 1), middle + half, bottom


@dataclass(frozen=True)
class _Search:
    thing: Entity
    places: Sequence[Place]
    scene: Scene
    others: Sequence[Entity]
    clear_of: Collection[str]
    pointed: Pixel | None
    outlined: Outlining | None

    def patches(self) -> Iterator[Patch]:
        """The surface that is named, or else each that the landmark stands on."""
        if self.named:
            yield from map(self._top_of, self.named)
        elif bearers := self._bearers_of(self.anchor):
            yield from map(self._top_of, bearers)
        else:
            yield patches.ground(self.bounds, [self.anchor[3]])

    def footing_on(self, patch: Patch) -> Footing | None:
        in_the_way = self._in_the_way(patch.owner)
        shunned = [one for one in in_the_way if one.id in self.clear_of]
        wishes = [*self._wishes(patch), *self._looks(patch, in_the_way)]
        footing = patches.best_footing(self.thing.box, patch, wishes, in_the_way, shunned)
        if footing is None and self._is_filled(patch.owner):  # an apple goes in a bowl on top of the others
            return patches.best_footing(self.thing.box, patch, wishes, (), shunned)
        return footing

    def is_free(self, pixel: Pixel) -> bool:
        """Whether somebody who points there may be taken at their word."""
        foot = np.array([[pixel.x, pixel.y]])
        if not _holds(self.bounds, foot[0]) or not all(_holds(one.box, foot[0]) for one in self.named):
            return False
        surfaces = self.named or self._bearers_of(self.anchor)
        in_the_way = self._in_the_way(surfaces[0] if surfaces else None)
        shunned = box_math.stack(one.box for one in in_the_way if one.id in self.clear_of)
        touches = (box_math.gaps(patches.boxes_at(self.thing.box, foot), shunned) == 0).any()
        return len(patches.bare_feet(foot, in_the_way)) > 0 and not touches

    @cached_property
    def named(self) -> list[Entity]:
        """The landmarks that it is to go on or in."""
        onto = [one for place, landmarks in self.places if place.name in _ONTO for one in landmarks]
        return onto or [one for place, landmarks in self.places for one in landmarks if self._is_part(place, one)]

    @cached_property
    def anchor(self) -> Box:
        """What shows the surface, where none is named: the gesture, a landmark, or else the thing itself."""
        if self.pointed is not None:
            return self.pointed.x, self.pointed.y, self.pointed.x, self.pointed.y
        landmarks = (one for place, landmarks in self.places if place.name != "far" for one in landmarks)
        return next(landmarks, self.thing).box

    @cached_property
    def bounds(self) -> Box:
        """Boxes without a photo have no frame, so there is always room beyond them."""
        if self.scene.photo:
            return self.scene.frame
        frame, margin = np.array(self.scene.frame), 3 * box_math.sides(np.array(self.thing.box)).max()
        return box_math.as_box([*np.maximum(frame[:2] - margin, np.minimum(frame[:2], 0)), *(frame[2:] + margin)])

    @cached_property
    def is_side_view(self) -> bool:
        """True of a diagram whose things stand on one line, or on each other."""
        boxes = box_math.stack(one.box for one in [self.thing, *self.others[:_MOST_COMPARED]])
        slack = SETTING_DOWN["level"] * box_math.sides(boxes)[:, 1:]
        levels = [np.median(boxes[:, 3]), boxes[:, 3].max(), *boxes[:, 1]]
        is_over = np.pad(box_math.overlaps(boxes, boxes)[..., 0] > 0, ((0, 0), (2, 0)), constant_values=True)
        stands = ((np.abs(boxes[:, 3:] - levels) <= slack) & is_over).any(1)
        return self.scene.photo is None and bool(stands.mean() >= _MOST_OF)

    def _is_part(self, place: Relation, landmark: Entity) -> bool:
        """True of "in the middle of the table", and of "to the left of the table" for what is on it."""
        if place.name in REGIONS:
            return all(len(landmarks) == 1 for other, landmarks in self.places if other is place)
        is_surface = _is_surface(landmark) and _area(landmark.box) > _MUCH_LARGER * _area(self.thing.box)
        if place.name in ("to", "above"):
            return is_surface
        return place.name in WAYS and place.name != "under" and landmark in self._bearers_of(self.thing.box)

    def _is_filled(self, owner: Entity | None) -> bool:
        return any(place.name == "in" and owner in landmarks for place, landmarks in self.places)

    def _bearers_of(self, box: Box) -> list[Entity]:
        """The surfaces that it stands on, smallest first."""
        foot = np.array(patches.foot_of_box(box), float)

        def bears(one: Entity) -> bool:
            if not _is_surface(one) or _area(one.box) <= _area(box):
                return False
            return bool(picture.on(np.array([box]), np.array([one.box])) > 0.5) if _area(box) else _holds(one.box, foot)

        return sorted(filter(bears, self.others), key=lambda one: _area(one.box))

    def _top_of(self, owner: Entity) -> Patch:
        if self.is_side_view and not self._is_filled(owner):
            return patches.upper_edge(owner)
        if self.outlined and _is_surface(owner):
            owner = self.outlined(owner)
        _, top, _, bottom = owner.box
        if ENGLISH.nouns.is_floor(owner.label) or self.scene.photo is None:
            return patches.top_of(owner, 1)
        if not ENGLISH.nouns.is_furniture(owner.label):
            return patches.top_of(owner, SETTING_DOWN["top_of_a_thing"])
        if ENGLISH.nouns.is_kin("seat", owner.label):
            return patches.top_of(owner, SETTING_DOWN["seat"], SETTING_DOWN["back_of_a_seat"])
        if bottom >= self.scene.frame[3] - SETTING_DOWN["level"] * (bottom - top):
            return patches.top_of(owner, SETTING_DOWN["top_when_cut_off"])
        borne = [one for one in (self.thing, *self.others) if _is_standing_on(one, owner)]
        lowest = max(((one.box[3] - top) / (bottom - top) for one in borne), default=0)
        return patches.top_of(owner, min(1, max(SETTING_DOWN["top_of_furniture"], lowest)))

    def _in_the_way(self, owner: Entity | None) -> list[Entity]:
        """All but the surface, and what lies under or behind the whole of it."""

        def is_backdrop(one: Entity) -> bool:
            if owner is None:
                is_roof = any(place.name == "under" and one in landmarks for place, landmarks in self.places)
                return ENGLISH.nouns.is_floor(one.label) or (is_roof and _is_surface(one))
            shared = box_math.shared_areas(np.array([one.box]), np.array([owner.box])).item()
            least = _area(owner.box) * (1 if _is_surface(one) else _MUCH_LARGER)
            return one.id == owner.id or (shared >= _MOST_OF * _area(owner.box) and _area(one.box) >= least)

        return [one for one in self.others if not is_backdrop(one)]

    def _wishes(self, patch: Patch) -> Iterator[Wish]:
        thing, size = self.thing.box, size_of(self.thing.box)
        whole = box_math.as_box([*patch.feet.min(0), *patch.feet.max(0)]) if patch.owner else self.scene.frame
        has_region = bool(self.named) or any(place.name in REGIONS for place, _ in self.places)
        steps = []
        for place, all_landmarks in self.places:
            landmarks = [one for one in all_landmarks if one not in self.named]
            if landmarks:
                yield from self._by_landmarks(place, landmarks)
            elif place.name in REGIONS or (place.name in WAYS and has_region):
                yield picture_wishes.in_region(whole, place.name)
            elif place.name in WAYS:
                steps.append((place.name, _widths(place) or 1))
        if steps:
            yield picture_wishes.shifted(thing, steps)
        if self.pointed is not None:
            yield picture_wishes.close_to((self.pointed.x, self.pointed.y), size / SETTING_DOWN["near_the_shunned"])
        elif patch.owner is None:
            off = SETTING_DOWN["off_the_line" if self.is_side_view else "off_the_level"]
            yield picture_wishes.level_with(self.anchor[3], size / off)
            yield picture_wishes.no_higher_than(self.anchor[3], size / SETTING_DOWN["up_a_wall"])
        if self.scene.photo:
            yield picture_wishes.in_frame(thing, self.scene.frame)
        if self.named:
            yield picture_wishes.close_to(box_math.centres(np.array(whole)).tolist(), max(size, size_of(whole)))
        else:
            yield picture_wishes.close_to(foot_of(self.thing), size / SETTING_DOWN["travel"])

    def _by_landmarks(self, place: Relation, landmarks: Sequence[Entity]) -> Iterator[Wish]:
        thing, boxes = self.thing.box, box_math.stack(one.box for one in landmarks)
        whole = box_math.as_box([*boxes[:, :2].min(0), *boxes[:, 2:].max(0)])
        if place.name in ("between", "among", "middle") and len(landmarks) > 1:
            yield picture_wishes.between(thing, [one.box for one in landmarks])
        elif place.name == "under" and all(map(_is_surface, landmarks)):
            yield picture_wishes.close_to(patches.foot_of_box(whole), size_of(thing))
        elif place.name in WAYS:
            yield picture_wishes.to_one_side(thing, whole, place.name)
        elif place.name in ("far", "opposite"):
            yield from (picture_wishes.away_from(thing, one.box) for one in landmarks)
        else:
            gap = 0 if place.name == "touching" else SETTING_DOWN["beside"]
            yield from (picture_wishes.beside(thing, one.box, gap) for one in landmarks)

    def _looks(self, patch: Patch, in_the_way: Sequence[Entity]) -> Iterator[Wish]:
        """The ground has no box, so its colour is taken from round the foot of what stands on it."""
        sample, size = patches.bare_feet(patch.feet, in_the_way), size_of(self.thing.box)
        if patch.owner is None:
            reach = max(size, self.anchor[2] - self.anchor[0])
            sample = sample[np.linalg.norm(sample - patches.foot_of_box(self.anchor), axis=1) <= reach]
        if self.scene.photo and len(sample):
            yield patches.looks_bare(self.scene.photo, sample, size)
        doubtful = [one.box for one in faint_of(self.scene) if not _is_surface(one)]
        yield picture_wishes.off(box_math.stack(doubtful), SETTING_DOWN["on_a_faint_thing"])


def _is_surface(entity: Entity) -> bool:
    nouns = ENGLISH.nouns
    return nouns.is_support(entity.label) or nouns.is_floor(entity.label)


def _is_standing_on(one: Entity, furniture: Entity) -> bool:
    is_small = _MUCH_LARGER * _area(one.box) < _area(furniture.box) and not ENGLISH.nouns.is_furniture(one.label)
    return is_small and bool(picture.on(np.array([one.box]), np.array([furniture.box])) > 0.5)


def _widths(place: Relation) -> float | None:
    return place.distance.amount if place.distance and place.distance.unit == "width" else None


def _area(box: Box) -> float:
    return float(box_math.areas(np.array(box)))


def _holds(box: Box, pixel: np.ndarray) -> bool:
    return bool(((pixel >= box[:2]) & (pixel <= box[2:])).all())
