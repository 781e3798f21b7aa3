"""The moves of one step while they are worked out, one thing after another."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import DIRECTIONS
from whichone.core.gesture import Pixel
from whichone.core.moves import Move
from whichone.core.pose import Point
from whichone.core.scene import Entity
from whichone.dialogue.commands.goals.destinations import rounded
from whichone.dialogue.commands.goals.pixels import foot_of, pixel_for
from whichone.dialogue.commands.goals.solids import Packing, Setting
from whichone.dialogue.commands.moving.fitting import HinderedError, bottom_of, check_hold, height_of, turned_to_fit
from whichone.dialogue.commands.plan import Destination, Hindrance, Snag, Task
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.commands.rooms import located
from whichone.dialogue.history import Placement
from whichone.dialogue.placements import placed, placement_of
from whichone.language import Cause
from whichone.listener.areas import areas_in, relocated
from whichone.listener.attributes import with_grip
from whichone.listener.clicks.outlines import with_outlines
from whichone.space.placing import Ground
from whichone.space.solids import Pairs, Solids
from whichone.space.tuning import ROOM
from whichone.space.wishes import At, Wish, axes_of

_FAR_ENOUGH = 0.8  # of the way that was asked for


class SnaggedError(Exception):
    """The goal itself says what is wrong."""

    def __init__(self, goal: Destination) -> None:
        self.goal = goal


class Rearrangement:
    """What is on a thing goes with it, unless it has a move of its own."""

    def __init__(self, task: Task, stage: PlannedScene, apart: Iterable[str]) -> None:
        self.task, self.start, self.stage = task, stage, stage
        self.goals: list[Destination] = []  # as they were placed
        self.doubt: Hindrance | None = None
        self._apart = frozenset(apart)
        self._moves: dict[str, Move] = {}
        self._ends: dict[str, Entity] = {}

    def finished(self) -> Task:
        task, moves = self.task, tuple(self._moves.values())
        if task.goal and moves:
            goal = self.goals[0] if len(self.goals) == len(task.things) == 1 else task.goal
            sureness = min((one.sureness for one in self.goals), default=1)
            task = replace(task, goal=replace(goal, position=moves[0].position, sureness=sureness))
        bearers = frozenset(below for one in self._ends for below in self.stage.beneath(one)) - self._ends.keys()
        task = replace(task, moves=moves, ends=tuple(self._ends.values()), bearers=bearers)
        return replace(task, snag=Snag.DOUBT, hindrance=self.doubt) if self.doubt else task

    def now(self, thing: Entity) -> Entity:
        return self.stage.things.get(thing.id, thing)

    def load_of(self, thing: Entity) -> list[Entity]:
        return [self.start.things[one] for one in self.start.load_of(thing.id, self._apart)]

    def lift(self, things: Iterable[Entity]) -> None:
        ids = {one.id for thing in things for one in (thing, *self.load_of(thing))}
        self.stage = replace(self.stage, lifted=self.stage.lifted | ids)

    def setting(self, thing: Entity, at_the_start: bool = False) -> Setting:
        stage = self.start if at_the_start else self.stage
        return Setting({}, self.task.themes, stage, stage.things.get(thing.id, thing))

    def trying(self, stand_in: Entity) -> "Rearrangement":
        """A copy to try things out on, in which this takes the place of the thing with its id."""
        return Rearrangement(self.task, self.stage.with_things([stand_in]), self._apart)

    def send(self, thing: Entity, goal: Destination, packing: Packing = Packing.HEAPED) -> None:
        """To where the words of the goal say."""
        holders = {one.id for place in goal.places if place.name in ("on", "in") for one in goal.things_of(place)}
        if carried := [one for one in self.load_of(thing) if one.id in holders]:
            raise HinderedError(Cause.IN_THE_WAY, thing, carried[0])
        if thing.id == self.start.state.context.table and not any(place.distance for place in goal.places):
            raise HinderedError(Cause.NO_SPACE, thing)
        self.lift([thing])
        thing = turned_to_fit(self.now(thing), goal, self.stage)
        if thing != self.now(thing):
            self.stage = self.stage.with_things([thing])
        found = self.spot_for(thing, goal, packing)
        self.goals.append(found)
        landmarks = [one for role in goal.landmarks for one in role.best]
        if found.position and _only_lifts(found):
            self.put(thing, found.position)
            self._ends[thing.id] = with_grip(self._ends[thing.id], self._bearer_of(thing) is None)
        elif found.position:
            self.put(thing, found.position, next(iter(landmarks), None))
            self._check_that_it_is_there(thing, goal)
        elif thing.xyxy and all(one.xyxy for one in landmarks) and not self.stage.state.scene.is_room:
            self.put_at(thing, self._pixel_for(thing, goal), next(iter(landmarks), None))
        else:
            self._hand_over(thing, landmarks)

    def spot_for(self, thing: Entity, goal: Destination, packing: Packing = Packing.HEAPED) -> Destination:
        found = located(goal, self.task.themes, self.stage, thing, packing)
        if found.snag:
            raise SnaggedError(found)
        return found

    def settle(self, thing: Entity, near: Floats, grounds: list[Ground], *wishes: Wish, climbs: bool = False) -> None:
        """On the free spot that is nearest to a point."""
        self.lift([thing])
        self.put(self.now(thing), self.nearest(thing, near, grounds, *wishes, climbs=climbs))

    def nearest(self, thing: Entity, near: Floats, grounds: list[Ground], *wishes: Wish, climbs: bool = False) -> Point:
        site = replace(self.setting(thing).site, climbing=0 if climbs else np.inf)
        spot = site.best([At(near), *wishes], grounds, axes_of(site.thing), site.width)
        if spot is None:
            raise HinderedError(Cause.NO_SPACE, thing)
        return rounded(spot.position)

    def leave(self, thing: Entity) -> None:
        """Where it is."""
        if thing.centre or thing.xyxy:
            self._set_down(thing, placement_of(thing))
        else:
            self._note(with_grip(thing, False), thing)

    def put(self, thing: Entity, position: Iterable[float], landmark: Entity | None = None) -> None:
        """Just there. `thing` has the size that it is to have."""
        self._set_down(thing, Placement(thing.id, rounded(np.array(position)), thing.size, thing.yaw), landmark)
        origin, end = self.start.things.get(thing.id, thing), self._ends[thing.id]
        if end.centre != origin.centre and (bearer := self._bearer_of(thing)):
            self.doubt = check_hold(end, bearer, self.stage) or self.doubt

    def put_at(self, thing: Entity, pixel: tuple[int, int], landmark: Entity | None = None) -> None:
        self._set_down(thing, Placement(thing.id, foot=pixel), landmark)

    def restore(self, thing: Entity, place: Placement) -> None:
        self._set_down(thing, place)
        self._ends[thing.id] = placed(with_grip(thing, False), place, self.stage)

    def _set_down(self, thing: Entity, place: Placement, landmark: Entity | None = None) -> None:
        origin = self.start.things.get(thing.id, thing)
        ends = [placed(with_grip(thing, False), place, self.stage)]
        ends += [placed(rider, _riding(rider, origin, place), self.stage) for rider in self.load_of(origin)]
        ids = {end.id for end in ends}
        self.stage = replace(self.stage.with_things(ends), lifted=self.stage.lifted - ids, held=self.stage.held - ids)
        if ends[0].placement != origin.placement:
            self.doubt = self.doubt or self._upset_by_lifting(origin)
        for end in ends:
            there = relocated(end, landmark or self._bearer_of(thing), self.start.state.scene)
            self._note(there, self.start.things.get(end.id, origin))

    def _check_that_it_is_there(self, thing: Entity, goal: Destination) -> None:
        """The best spot may still be short of a measured way, over a container's rim, or on a landmark's neighbour."""
        end, (place, *more) = self._ends[thing.id], goal.places
        landmarks, distance = goal.things_of(place), place.distance
        if more or not (thing.centre and end.centre):
            return
        if distance and distance.unit == "metre" and not place.landmarks and place.name in DIRECTIONS:
            is_short = math.dist(thing.centre, end.centre) < _FAR_ENOUGH * distance.amount
            self.doubt = self.doubt or (Hindrance(Cause.TOO_FAR, (thing,)) if is_short else None)
        holder = self.now(landmarks[0]) if place.name == "in" and len(landmarks) == 1 else None
        if holder and holder.size and (bearer := self._bearer_of(thing)) and bearer.id != holder.id:
            is_over_the_rim = bottom_of(end) > bottom_of(holder) + height_of(holder) + ROOM["least_tolerance"]
            self.doubt = self.doubt or (Hindrance(Cause.UNSTEADY, (thing, bearer)) if is_over_the_rim else None)
        if place.name == "on" and len(landmarks) == 1 and landmarks[0].id not in self.stage.beneath(thing.id):
            own, landmark = Solids.of([end]), Solids.of([self.now(landmarks[0])])
            is_over_it = Pairs(own, landmark).shares[0, :2].min() > 0.5
            if (
                is_over_it
                and own.bottom[0] > landmark.top[0] + ROOM["least_tolerance"]
                and not self._is_piled(landmarks[0])
            ):
                raise HinderedError(Cause.NO_SPACE, thing)

    def _is_piled(self, landmark: Entity) -> bool:
        return landmark.id in self.stage.supports.values()

    def _bearer_of(self, thing: Entity) -> Entity | None:
        return self.stage.things.get(self.stage.supports.get(thing.id, ""))

    def _upset_by_lifting(self, thing: Entity) -> Hindrance | None:
        """A tray is meant to go with what is on it. A block is not, unless the whole stack was asked for."""
        named = {one.id for one in self.task.things}
        on_it = [one for one in self.load_of(thing) if self.start.supports[one.id] == thing.id and one.id not in named]
        upset = [one for one in on_it if not self.start.carries(thing.id, one.id)]
        return Hindrance(Cause.LOADED, (thing, upset[0])) if upset else None

    def _note(self, end: Entity, origin: Entity) -> None:
        is_turned = (end.size, end.yaw) != (origin.size, origin.yaw)
        at = foot_of(end) if end.xyxy and not end.centre else None
        self._ends[end.id] = end
        self._moves[end.id] = Move(end.id, end.centre, at, *((end.size, end.yaw) if is_turned else ()))

    def _pixel_for(self, thing: Entity, goal: Destination) -> tuple[int, int]:
        stage = self.stage
        places = [(place, [*map(self.now, goal.things_of(place))]) for place in goal.places]
        staying = tuple(one for one in stage.things.values() if one.id == thing.id or one.id not in stage.lifted)
        pointed = goal.pointed if isinstance(goal.pointed, Pixel) else None
        scene, context = replace(stage.state.scene, entities=staying), stage.state.context
        outlined = (lambda surface: with_outlines([surface], context)[0]) if context.is_perceived else None
        pixel = pixel_for(thing, places, scene, stage.shunned, pointed, outlined)
        if pixel is None:
            raise HinderedError(Cause.NO_SPACE, thing)
        return pixel

    def _hand_over(self, thing: Entity, landmarks: list[Entity]) -> None:
        """Where the scene has no metres for it, as for a person or a room that is only named, the robot has to know."""
        scene = self.start.state.scene
        unplaced = [one for one in (thing, *landmarks) if not (one.centre or areas_in(scene).has(one))]
        if unplaced and self.stage.has_positions and self.task.act.action == "put":
            raise HinderedError(Cause.UNPLACED, unplaced[0])
        self._ends[thing.id] = relocated(with_grip(thing, False), next(iter(landmarks), None), scene)
        self._moves[thing.id] = Move(thing.id)


def _only_lifts(goal: Destination) -> bool:
    """After "10 cm up", it may still be in the air."""
    return not goal.roles and any(place.name in ("above", "under") for place in goal.places)


def _riding(rider: Entity, carrier: Entity, place: Placement) -> Placement:
    if place.centre and rider.centre and carrier.centre:
        centre = np.add(rider.centre, np.subtract(place.centre, carrier.centre))
        return Placement(rider.id, rounded(centre), rider.size, rider.yaw)
    x, y = np.add(foot_of(rider), np.subtract(place.foot or foot_of(carrier), foot_of(carrier))).tolist()
    return Placement(rider.id, foot=(x, y))
