"""Where a place is, in a scene with positions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import DIRECTIONS, REGIONS, Anchor, Description, Distance, Relation
from whichone.core.gesture import Ray
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.commands.plan import Destination, Role, Snag
from whichone.dialogue.commands.stage import Stage
from whichone.language import ENGLISH
from whichone.listener.room import Room
from whichone.space.placing import Site
from whichone.space.solids import Pairs, Solids, to_the_left, unit
from whichone.space.stacks import NOTHING
from whichone.space.tuning import ROOM

_SIDES = ("left", "right", "before", "behind", "opposite")


@dataclass(frozen=True)
class Place:
    relation: str
    sides: tuple[str, ...]
    distance: Distance | None
    anchor: Anchor | None


def destination(places: tuple[Relation, ...], roles: Mapping[Description, Role], themes: tuple[Role, ...], stage: Stage) -> Destination:
    """Without a theme, it is the robot that goes there."""
    goal = Destination(places, roles)
    landmarks = goal.landmarks
    ways = {"above": "forward", "under": "backward", "before": "backward", "behind": "forward"}
    sides = tuple(ways.get(one.name, one.name) for one in places if one.name in DIRECTIONS) if goal.place.name in REGIONS else ()
    place = Place(goal.relation, sides, goal.place.distance, goal.place.anchor)
    things = [entity for role in themes for entity in role.best]
    marks = [entity for role in landmarks for entity in role.best]
    if not stage.has_positions:
        is_measured = place.distance is not None or (goal.place.name in REGIONS and not landmarks)
        return replace(goal, snag=Snag.UNMEASURABLE if is_measured else None)
    if place.relation in ("corner", "edge") and len(place.sides) < 1 + (place.relation == "corner"):
        return replace(goal, snag=Snag.WHICH_REGION)
    is_unknown = (themes and not things) or not all(role.best for role in landmarks)
    room = stage.state.context.room
    if is_unknown or not all(entity.centre and entity.id in room.row_of for entity in (*things, *marks)):
        return goal
    if not landmarks and goal.place.name not in (*DIRECTIONS, *REGIONS, "on"):
        return replace(goal, snag=Snag.NO_GOAL)
    if not themes and not landmarks and not (place.distance and room.viewpoint):  # "turn left"
        return replace(goal, snag=Snag.UNMEASURABLE if place.distance else None)
    gesture = next((role.reference.read_in.context.gesture for role in landmarks if role.reference), None)
    position = _Locating(place, things[:1], marks, room, gesture if isinstance(gesture, Ray) else None).position()
    return replace(goal, snag=Snag.NO_ROOM) if position is None else replace(goal, position=_rounded(position))


def _rounded(position: Floats) -> Point:
    x, y, z = (round(float(value), 4) + 0.0 for value in position)
    return x, y, z


@dataclass
class _Locating:
    place: Place
    things: list[Entity]  # one, or none for the robot
    landmarks: list[Entity]
    room: Room
    ray: Ray | None

    def position(self) -> Floats | None:
        place, site = self.place, self._site
        if place.relation in (*REGIONS, "edge"):
            surface = self._solid(self.landmarks[0]) if self.landmarks else self._own_ground or self._floor
            return site.in_region(surface, [self._direction(side) for side in place.sides])
        if not self.landmarks:
            return site.at(site.thing.centre[0, :2], self._floor) if place.relation == "on" else self._shifted()
        first = self.landmarks[0]
        landmark, ground, relation = self._solid(first), self._ground_of(first), self._relation(first)
        if self._length and place.relation == "to":  # "10 cm towards the drill"
            way = unit((landmark.centre - site.thing.centre)[0, :2])
            return site.shifted(np.append(way, 0) * self._length, self._own_ground)
        if landmark.is_point[0] and relation not in (*_SIDES, "between"):
            return np.asarray(landmark.centre[0])
        if relation in ("on", "above"):
            pointed = self._pointed_at(landmark)
            return site.on(landmark) if pointed is None else site.at(pointed, landmark)
        if relation == "in":
            return site.inside(landmark)
        if relation == "under":
            return site.under(landmark, ground)
        if relation == "between" and len(self.landmarks) > 1:
            return site.between(landmark, self._solid(self.landmarks[-1]), ground)
        if relation not in _SIDES:
            return site.near(landmark, ground)
        if place.sides and site.is_surface(landmark):  # "on the left side of the table"
            return site.in_region(landmark, [self._direction(relation)])
        return site.beside(landmark, self._side_of(first, relation), ground, self._gap)

    def _relation(self, landmark: Entity) -> str:
        """What "to" comes to: onto what can carry the thing, and else next to it."""
        relation, solid = self.place.relation, self._solid(landmark)
        if not self.things:
            is_entered = relation in ("in", "on", "under") or ENGLISH.nouns.is_floor(landmark.label)
            return relation if is_entered or relation != "to" else "near"
        if relation != "to":
            return relation
        can_carry = self._site.is_surface(solid)
        return "on" if can_carry and not ENGLISH.nouns.is_person(landmark.label) else "near"

    def _shifted(self) -> Floats | None:
        relation, site = self.place.relation, self._site
        way = np.array([0, 0, 1 if relation == "up" else -1.0])
        if relation not in ("up", "down"):
            way = np.append(self._direction(relation), 0)
        return site.shifted(way * (self._length or site.width), self._own_ground)

    @cached_property
    def _site(self) -> Site:
        room, pose = self.room, self.room.viewpoint
        is_other = room.is_placed.copy()
        if self.things:
            is_other[room.row_of[self.things[0].id]] = False
            return Site(self._solid(self.things[0]), room.solids[is_other])
        half = np.full((1, 3), ROOM["robot"] / 2)
        where = pose.position[:2] if pose else room.layout.centre
        return Site(
            Solids(np.array([[*where, room.layout.floor + half[0, 2]]]), half, np.zeros(1)), room.solids[is_other]
        )

    @property
    def _length(self) -> float | None:
        distance = self.place.distance
        if distance is None:
            return None
        return distance.amount * (self._site.width if distance.unit == "width" else 1)

    @property
    def _gap(self) -> float | None:
        """One square to the left of a thing is flush against it; a metre to its left is a gap of a metre."""
        distance, length = self.place.distance, self._length
        return None if distance is None or length is None else length - self._site.width * (distance.unit == "width")

    def _direction(self, side: str) -> Floats:
        view = self.room.stated_view(self.place.anchor)
        forward = view.forward if view else self.room.layout.views_of(self._site.thing)[0].forward
        left = to_the_left(forward)
        return {"left": left, "right": -left, "forward": forward, "backward": -forward}[side]

    def _side_of(self, landmark: Entity, side: str) -> Floats:
        """As the listener has it: a thing's front is its own, but its left is the onlooker's."""
        room, row = self.room, self.room.row_of[landmark.id]
        view = room.stated_view(self.place.anchor)
        forward = view.forward if view else -room.fronts[row]
        is_own = room.has_front[row] and (self.place.anchor == "it" or side not in ("left", "right"))
        front = room.fronts[row] if is_own else -forward
        left = to_the_left(front if is_own else forward)
        return np.asarray({"left": left, "right": -left, "behind": -front}.get(side, front))

    def _pointed_at(self, surface: Solids) -> Floats | None:
        """Where the gesture meets the top of the surface, if it does."""
        if self.ray is None or not self.ray.direction[2] or not self._site.is_surface(surface):
            return None
        origin, direction = np.array(self.ray.origin), np.array(self.ray.direction)
        along = (surface.top[0] - origin[2]) / direction[2]
        hit = Solids((origin + along * direction)[None], np.full((1, 3), 1e-3), np.zeros(1))
        return hit.centre[0, :2] if along > 0 and Pairs(hit, surface).level_gap[0] == 0 else None

    def _solid(self, entity: Entity) -> Solids:
        return self.room.solids[np.array([self.room.row_of[entity.id]])]

    @cached_property
    def _own_ground(self) -> Solids | None:
        return self._ground_of(self.things[0]) if self.things else None

    def _ground_of(self, entity: Entity) -> Solids | None:
        """The surface that its stack stands on, or that it is held over. The robot stays on the floor."""
        if not self.things:
            return self._floor
        room = self.room
        foot = room.column_under(room.row_of[entity.id])[-1]
        if (below := room.supports[foot]) != NOTHING:
            return room.solids[np.array([below])]
        own = room.solids[np.array([foot])]
        is_below = (Pairs(own, room.solids).shares[:, :2].min(1) > 0.5) & (room.solids.top <= own.bottom)
        surfaces = np.flatnonzero(is_below & room.is_placed & (room.solids.footprint > ROOM["surface"] * own.footprint))
        return room.solids[surfaces[[room.solids.top[surfaces].argmax()]]] if len(surfaces) else None

    @property
    def _floor(self) -> Solids:
        layout = self.room.layout
        half = [(layout.bounds[0] + layout.bounds[1]) / 2, (layout.bounds[2] + layout.bounds[3]) / 2, 1e-3]
        yaw = np.arctan2(layout.directions[0, 1], layout.directions[0, 0])
        return Solids(np.array([[*layout.centre, layout.floor - 1e-3]]), np.array([half]), np.array([yaw]))
