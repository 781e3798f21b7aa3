"""The thing that is to move and the landmarks of its goal, as solids in a room."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Anchor, Description, Relation, Stance
from whichone.core.gesture import Ray
from whichone.core.scene import Entity
from whichone.dialogue.commands.bans.enforcement import kept_away
from whichone.dialogue.commands.plan import Role, Task
from whichone.dialogue.commands.planned_scene import PlannedScene, pointed_things
from whichone.language import ENGLISH
from whichone.listener.geometry.bodies import Standpoint
from whichone.listener.geometry.views import views_for
from whichone.listener.resolution import resolve
from whichone.listener.room import Room
from whichone.space.placing import Ground, Site, are_alike
from whichone.space.solids import Pairs, Solids, to_the_left
from whichone.space.stacks import NOTHING
from whichone.space.tuning import ROOM
from whichone.space.wishes import PLACING

_TURNS = {"left": 1, "right": -1}


class Packing(Enum):
    """How things go onto a surface or into a container, in the order in which that is tried for several."""

    CENTRED = auto()
    FROM_A_CORNER = auto()
    HEAPED = auto()  # in the middle, and on top of what is there if need be


@dataclass(frozen=True)
class Landmark:
    """One thing, a group as one solid, or a person."""

    solid: Solids
    members: Solids
    rows: tuple[int, ...] = ()
    front: Floats | None = None  # if it has one of its own
    is_person: bool = False

    @property
    def centre(self) -> Floats:
        return np.asarray(self.solid.centre[0, :2])


@dataclass(frozen=True)
class Setting:
    roles: Mapping[Description, Role]
    themes: tuple[Role, ...]  # none if it is the robot that moves
    stage: PlannedScene
    thing: Entity | None  # the one of them that is being placed
    pointed: Floats | None = None  # the very spot
    packing: Packing = Packing.HEAPED

    @property
    def room(self) -> Room:
        return self.stage.state.context.room

    @cached_property
    def legs(self) -> list[Task]:
        """The earlier steps that have moved the same thing."""
        tasks = [task for task in self.stage.tasks if task.goal and not task.act.forbidden]
        if self.thing is None:
            return [task for task in tasks if task.act.action == "go"]
        return [task for task in tasks if any(one.id == self.thing.id for role in task.themes for one in role.best)]

    @cached_property
    def site(self) -> Site:
        room, is_other = self.room, self.room.is_placed.copy()
        if self.thing is None:
            return Site(self._standing_at(self._robots_place), room.solids[is_other], np.zeros(is_other.sum(), bool))
        is_other[[self._row, *self._rows_of(self.stage.lifted)]] = False
        half, bears = room.solids.half.copy(), self._is_piece.copy()
        half[self._rows_of(self.stage.shunned - self._named_holders), :2] += PLACING["berth"]
        named = {one for role in self.roles.values() for one in role.ids}
        half[self._rows_of(kept_away(self.stage.state.memory) - named), :2] += PLACING["away"]
        bears[self._rows_of(self.stage.shunned | pointed_things(self.stage))] = False
        site = Site(room.solids[np.array([self._row])], replace(room.solids, half=half)[is_other], bears[is_other])
        return replace(site, climbing=PLACING["climb_stacked"]) if self.has_stacks and site.is_on_a_grid else site

    def _rows_of(self, ids: Collection[str]) -> list[int]:
        return [self.room.row_of[one] for one in ids if one in self.room.row_of]

    @property
    def _named_holders(self) -> set[str]:
        """What bears the thing or a landmark cannot be kept clear of."""
        things = [self.thing, *(entity for role in self.roles.values() for entity in role.best)]
        return {below for one in things if one for below in self.stage.beneath(one.id)}

    @cached_property
    def pieces(self) -> int:
        """How many other things have the footprint of the one that moves, as the pieces of a game do."""
        return max(int(self._is_piece.sum()) - 1, 0)

    @cached_property
    def has_stacks(self) -> bool:
        """Whether any of those stands on another, or did before it was lifted."""
        pieces = {entity.id for entity in self.room.things(np.flatnonzero(self._is_piece))}
        return any({one, below} <= pieces for one, below in self.stage.origins.items())

    def landmarks(self, place: Relation) -> list[Landmark]:
        return [landmark for said in place.landmarks if (landmark := self._landmarks.get(said))]

    def whole(self, place: Relation) -> Landmark | None:
        """All of its landmarks as one."""
        landmarks = self.landmarks(place)
        rows = [row for landmark in landmarks for row in landmark.rows]
        return self._of_rows(rows) if len(landmarks) > 1 and rows else next(iter(landmarks), None)

    @property
    def is_measurable(self) -> bool:
        """Whether every part has a position."""
        is_placed = self.thing.centre and self.thing.id in self.room.row_of if self.thing else not self.themes
        return bool(is_placed) and all(self._landmarks.values())

    def forward(self, anchor: Anchor | None) -> Floats:
        """The way that is looked by the one whose left is meant."""
        if self.thing is None and anchor != "i" and not self._standpoint.is_set and self.room.viewpoint:
            return self._robots_heading
        solids = [self.room.solids[np.array(one.rows)] for one in self._landmarks.values() if one and one.rows]
        focus = Solids.joined(solids) if solids else self.site.thing
        return views_for(focus, self._standpoint, anchor, self.room)[0].forward

    @property
    def is_viewed(self) -> bool:
        return self._standpoint.is_set or self.room.stated_view(None) is not None

    @property
    def has_stance(self) -> bool:
        return self._standpoint.is_set

    def person(self, who: Anchor) -> Landmark | None:
        """The viewpoint stands in for a speaker whom the scene does not place, unless the robot is to go there."""
        room = self.room
        pose = (room.speaker or (room.viewpoint if self.thing else None)) if who == "i" else room.viewpoint
        if pose is None:
            return None
        solid = self._standing_at(np.array(pose.position[:2]))
        return Landmark(solid, solid, front=room.layout.view_from(pose).forward, is_person=True)

    def pointed_at(self, surface: Solids) -> Floats | None:
        """Where the gesture meets the top of the surface, if it does."""
        if self.pointed is not None:
            return self.pointed
        gestures = (role.reference.read_in.context.gesture for role in self.roles.values() if role.reference)
        ray = next((gesture for gesture in gestures if isinstance(gesture, Ray)), None)
        if ray is None or not ray.direction[2]:
            return None
        origin, direction = np.array(ray.origin), np.array(ray.direction)
        along = (surface.top[0] - origin[2]) / direction[2]
        hit = Solids((origin + along * direction)[None], np.full((1, 3), 1e-3), np.zeros(1))
        return hit.centre[0, :2] if along > 0 and Pairs(hit, surface).level_gap[0] == 0 else None

    @cached_property
    def own_ground(self) -> Ground:
        return self._ground_under(self._row) if self.thing else self.floor

    @cached_property
    def base_ground(self) -> Ground:
        """The table, for a thing on a tray that is on it."""
        return self._outermost(self._row) if self.thing else self.floor

    @property
    def own_grounds(self) -> list[Ground]:
        """What it stands on, and as a second choice what that stands on."""
        holder = self._surface_under(self._row)
        if holder is None or not self.is_on_furniture(holder):
            return [self.own_ground]
        return [self.own_ground, replace(self.base_ground, cost=PLACING["lesser_ground"])]

    def is_on_furniture(self, row: int) -> bool:
        """True of a tray on a table, and not of the table."""
        room = self.room
        below = self._surface_under(row) if room.supports[row] == NOTHING else int(room.supports[row])
        return below is not None and not (
            room.is_structure[below] or ENGLISH.nouns.is_furniture(room.entities[row].label)
        )

    def _outermost(self, row: int) -> Ground:
        while (holder := self._surface_under(row)) is not None and self.is_on_furniture(holder):
            row = holder
        return self._ground_under(row)

    @cached_property
    def floor(self) -> Ground:
        layout = self.room.layout
        half = [(layout.bounds[0] + layout.bounds[1]) / 2, (layout.bounds[2] + layout.bounds[3]) / 2, 1e-3]
        yaw = np.arctan2(layout.directions[0, 1], layout.directions[0, 0])
        surface = Solids(np.array([[*layout.centre, layout.floor - 1e-3]]), np.array([half]), np.array([yaw]))
        return Ground(layout.floor, surface)

    @property
    def walkable(self) -> Ground:
        """Where no wall is listed, the floor may go on past the things that are."""
        return self.floor if self.room.layout.is_wall.any() else Ground(self.floor.level)

    def grounds_by(self, landmark: Landmark) -> list[Ground]:
        """On which a thing may stand beside it. The robot stays on the floor."""
        if self.thing is None:
            return [self.walkable]
        if landmark.is_person:
            return self._grounds_in_reach(landmark)
        row = min(landmark.rows, key=lambda one: self.room.solids.bottom[one])
        ground, holder = self._ground_under(row), self._surface_under(row)
        if holder is None or not self.is_on_furniture(holder):
            return [ground]
        if self.room.entities[holder].id in self.stage.shunned or ground.surface is None:
            return [self._outermost(row)]
        outer = replace(self._outermost(row), cost=PLACING["lesser_ground"])  # beside the bowl that it is in
        return [ground, outer] if self.site.is_surface(ground.surface) else [outer]

    def _grounds_in_reach(self, person: Landmark) -> list[Ground]:
        """What is off the floor stays off it, if there is a surface near enough that is seen to carry things."""
        room, own = self.room, self.base_ground
        is_near = (Pairs(person.solid, room.solids).level_gap < PLACING["arm"]) & room.is_placed & ~room.is_structure
        is_on_top = np.abs(room.solids.bottom - room.solids.top[room.supports]) <= ROOM["least_tolerance"]
        rows = np.intersect1d(np.flatnonzero(is_near), room.supports[is_on_top])
        surfaces = [solid for row in rows if self.site.is_surface(solid := room.solids[np.array([row])])]
        if own.level <= self.floor.level + ROOM["least_tolerance"]:
            return [own]
        return [own, *map(self.site.top_of, surfaces), replace(self.floor, cost=PLACING["lesser_ground"])]

    def _ground_under(self, row: int) -> Ground:
        """The surface that its stack stands on, or that it is held over."""
        bottom, below = float(self.room.solids.bottom[self.room.column_under(row)[-1]]), self._surface_under(row)
        if below is not None and self.room.layout.is_wall[below]:  # it hangs there
            return self.floor
        if below is None:
            return self.floor if self.room.entities[row].id in self.stage.held else Ground(bottom)
        surface = self.room.solids[np.array([below])]
        is_held = self.room.entities[row].id in self.stage.held
        is_inside = not is_held and self.room.bearers[row] == below != self.room.supports[row]
        return self.site.bottom_of(surface) if is_inside else self.site.top_of(surface, bottom)

    def _surface_under(self, row: int) -> int | None:
        room = self.room
        foot = room.column_under(row)[-1]
        if (below := int(room.bearers[foot])) != NOTHING and room.entities[foot].id not in self.stage.held:
            return below
        own = room.solids[np.array([foot])]
        is_below = (Pairs(own, room.solids).shares[:, :2].min(1) > 0.5) & (
            room.solids.top <= own.bottom + ROOM["least_tolerance"]
        )
        surfaces = np.flatnonzero(is_below & room.is_placed & (room.solids.footprint > ROOM["surface"] * own.footprint))
        if len(surfaces):
            return int(surfaces[room.solids.top[surfaces].argmax()])
        table = self.stage.state.context.table
        return room.row_of[table] if table and table != room.entities[foot].id else None

    @property
    def _row(self) -> int:
        assert self.thing is not None
        return self.room.row_of[self.thing.id]

    @cached_property
    def _is_piece(self) -> np.ndarray:
        room = self.room
        if self.thing is None:
            return np.zeros(len(room.entities), bool)
        return np.asarray(are_alike(room.solids[np.array([self._row])], room.solids) & room.is_placed)

    @cached_property
    def _landmarks(self) -> dict[Description, Landmark | None]:
        return {said: self._of_role(role) for said, role in self.roles.items()}

    def _of_role(self, role: Role) -> Landmark | None:
        if role.said.person and not any(entity.centre for entity in role.best):
            return self.person(role.said.person)
        if not role.best or not all(entity.centre and entity.id in self.room.row_of for entity in role.best):
            return None
        rows = [self.room.row_of[entity.id] for entity in role.best]
        landmark = self._of_rows([row for row in rows if not self.thing or row != self._row] or rows)
        posed = role.said.person and self.person(role.said.person)
        return replace(landmark, front=posed.front, is_person=True) if posed else landmark

    def _of_rows(self, rows: Sequence[int]) -> Landmark:
        room, members = self.room, self.room.solids[np.array(rows)]
        if len(rows) == 1:
            return Landmark(members, members, tuple(rows), room.fronts[rows[0]] if room.has_front[rows[0]] else None)
        axes = np.array([members.heading[0], to_the_left(members.heading[0])])
        middles = np.column_stack([members.centre[:, :2] @ axes.T, members.centre[:, 2]])
        halves = np.column_stack([*(members.reach(axis) for axis in axes), members.half[:, 2]])
        low, high = (middles - halves).min(0), (middles + halves).max(0)
        centre = np.append((low + high)[:2] / 2 @ axes, (low + high)[2] / 2)
        return Landmark(Solids(centre[None], (high - low)[None] / 2, members.yaw[:1]), members, tuple(rows))

    @cached_property
    def _standpoint(self) -> Standpoint:
        stances = (role.said.stance for role in (*self.roles.values(), *self.themes))
        stance = next(filter(None, stances), Stance())
        return Standpoint(facing=self._rows(stance.facing), at=self._rows(stance.at), turned_away=stance.turned_away)

    def _rows(self, said: Description | None) -> np.ndarray | None:
        found = resolve(said, self.stage.state.context).candidates[:1] if said else ()
        rows = [self.room.row_of[entity.id] for entity, _ in found if entity.centre and entity.id in self.room.row_of]
        return np.array(rows) if rows else None

    def _standing_at(self, place: Floats) -> Solids:
        half = np.full((1, 3), ROOM["robot"] / 2)
        return Solids(np.array([[*place, self.room.layout.floor + half[0, 2]]]), half, np.zeros(1))

    @property
    def _robots_place(self) -> Floats:
        pose = self.room.viewpoint
        reached = [task.goal.position for task in self.legs if task.goal and task.goal.position]
        return np.array((reached[-1] if reached else pose.position if pose else self.room.layout.centre)[:2])

    @property
    def _robots_heading(self) -> Floats:
        """After the turns of the earlier steps."""
        assert self.room.viewpoint is not None
        x, y = self.room.layout.view_from(self.room.viewpoint).forward
        angle = np.arctan2(y, x)
        for task in (task for task in self.stage.tasks if task.act.action == "go" and not task.act.forbidden):
            angle += np.pi * (task.act.particle == "around")
            for place in task.act.goal if task.goal and not task.goal.position else ():
                is_in_degrees = place.distance is not None and place.distance.unit == "degree"
                degrees = place.distance.amount if place.distance and is_in_degrees else 90
                angle += np.radians(degrees) * _TURNS.get(place.name, 0)
        return np.array([np.cos(angle), np.sin(angle)])
