"""The geometry of solids in a room."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIDES, Anchor, Rank, Relation
from whichone.core.scene import Entity
from whichone.listener.geometry.bodies import WAYS, Bodies, Outlook, Pairing
from whichone.listener.geometry.views import views_for
from whichone.listener.room import Room
from whichone.space import room as solid_relations
from whichone.space.layout import View
from whichone.space.relations import RELATIONS
from whichone.space.room import Bearings
from whichone.space.room_scales import scale_of, tie_among
from whichone.space.solids import Solids, dot, norm, to_the_left, unit
from whichone.space.tuning import ROOM

AS_A_DIAGRAM = 0.7  # how true "on top of" is of a like thing just beyond the landmark, where nothing rests on it
ITS_OWN_HALF = 0.75  # how true "in front of the table" is of a thing on the front half of it
_ANYWHERE = View(np.zeros(2), np.ones(2))  # for the scales that are the same from everywhere
_TURNED = {"front": "back", "back": "front"}


@dataclass(frozen=True)
class InRoom:
    room: Room

    @cached_property
    def cues(self) -> tuple[str, ...]:
        is_viewed, are_points = self.room.stated_view(None) is not None, self.room.solids.is_point.mean() > 0.5
        is_whole = not self.room.is_partial
        return "viewed room" if is_viewed else "unviewed room", *["points"] * bool(are_points), *["closed"] * is_whole

    def bodies(self, entities: Sequence[Entity]) -> Bodies:
        """A thing without a position is put anywhere. The matcher refuses to go by that."""
        somewhere = tuple(self.frame.centre[0]) if not all(entity.centre for entity in entities) else None
        placed = [one if one.centre else Entity(one.id, one.label, centre=somewhere) for one in entities]
        return Bodies(entities, Solids.of(placed))

    @cached_property
    def frame(self) -> Solids:
        layout, everything = self.room.layout, self.room.solids
        low, high = everything.bottom.min(), everything.top.max()
        half = [(layout.bounds[0] + layout.bounds[1]) / 2, (layout.bounds[2] + layout.bounds[3]) / 2, (high - low) / 2]
        yaw = np.arctan2(layout.directions[0, 1], layout.directions[0, 0])
        return Solids(np.array([[*layout.centre, (low + high) / 2]]), np.array([half]), np.array([yaw]))

    def own_measures(self, things: Bodies) -> dict[str, Floats]:
        room, solids, rows = self.room, things.solids, self._rows(things)
        gaps, length = room.layout.wall_gaps(solids), float(np.median(solids.size))
        along, across = gaps[:, :2].min(1), gaps[:, 2:].min(1)
        touching, load = (np.log1p(counts[rows]) * (rows >= 0) for counts in room.company)
        measures = {
            "on_floor": ROOM.ramp("on_floor", solids.bottom - room.layout.floor),
            "at_wall": ROOM.ramp("at_wall", np.minimum(along, across)),
            "wall_gap": 1.5 * np.log(np.minimum(along, across) + length / 4),
            "corner_gap": 2 * np.log(np.hypot(along, across) + length / 3),
            "clutter": touching,
            "load": load,
        }
        if view := room.stated_view(None):
            measures["remoteness"] = 2 * np.log(view.distance(solids) + length)
            measures["off_view"] = np.abs(np.arctan2(view.rightwards(solids), view.ahead(solids)))
        return measures

    def scales(self, rank: Rank, things: Bodies, counted: np.ndarray, outlook: Outlook, is_flat: bool) -> list[Floats]:
        solids, layout = things.solids, self.room.layout
        if rank.key not in SIDES:
            plain = scale_of(rank.key, solids, layout, _ANYWHERE, counted)
            if rank.key == "middle":
                from_the_mean = norm(solids.centre - solids.centre[counted].mean(0))
                return [plain, -norm(solids.centre[:, :2] - layout.centre), -from_the_mean]
            return [plain, -layout.wall_gaps(solids).min(1), plain] if rank.key == "end" else [plain] * WAYS
        views = self._views(solids[counted], outlook, rank.anchor)
        is_turned = outlook.convention.is_front_far and not (rank.anchor or rank.strict)
        key = _TURNED.get(rank.key, rank.key) if is_turned else rank.key
        plain, *others = (scale_of(key, solids, layout, view, counted) for view in views)
        if not views[0].is_stated or key not in ("top", "bottom", "front", "back"):
            return [plain, *others]
        ahead = views[0].ahead(solids) * (1 if key in ("top", "back") else -1)
        if key in ("front", "back"):
            return [ahead, plain, others[0]] if is_flat else [plain, ahead, others[0]]
        is_on_one_surface = is_flat and not self.room.is_partial and not outlook.standpoint.is_set
        upwards = solids.centre[:, 2] * (1 if key == "top" else -1)
        return [ahead if is_on_one_surface else plain, ahead if is_flat else plain, upwards]

    def tie(self, key: str, things: Bodies) -> float:
        return tie_among(key, things.solids)

    def axes(self, things: Bodies, outlook: Outlook, anchor: Anchor | None = None) -> Floats:
        forward = self._views(things.solids, outlook, anchor)[0].forward
        return np.array([(*-to_the_left(forward), 0), (*-forward, 0)])

    def degrees(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> Floats | None:
        name, pairs = relation.name, pairing.pairs
        if name == "facing":
            return solid_relations.looks_at(pairs, self.fronts(pairing.things)[:, None])
        left, front = (way[pairing.columns] for way in self._bearings(relation, pairing, outlook))
        degrees = RELATIONS[name].in_room(pairs, Bearings(left, front))
        if name in ("left", "right", "before", "behind"):  # on a table, its left is its own left half
            towards = {"left": left, "right": -left, "before": front, "behind": -front}[name]
            is_that_half = dot(pairs.offset[..., :2], towards) > pairs.landmarks.reach(towards) / 8
            is_on_it = solid_relations.rests_on(pairs) * (
                pairs.landmarks.footprint > ROOM["surface"] * pairs.things.footprint
            )
            return np.asarray(np.maximum(degrees, ITS_OWN_HALF * is_on_it * is_that_half))
        if name in ("above", "under", "on") and self._is_a_diagram(degrees, pairing):
            ahead = self._views(pairing.things.solids, outlook, relation.anchor)[0].forward * (
                -1 if name == "under" else 1
            )
            beyond = solid_relations.before(pairs, Bearings(left, ahead)) * solid_relations.are_level(pairs)
            return np.asarray(beyond * AS_A_DIAGRAM * solid_relations.are_alike(pairs) if name == "on" else beyond)
        return degrees

    def ways(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> list[Floats]:
        """As it is likeliest meant; as seen from the middle of the room; and as the things lie."""
        room, landmarks, name = self.room, pairing.landmarks.solids, relation.name
        left, front = self._bearings(relation, pairing, outlook)
        is_guessed = not (outlook.standpoint.is_set or room.stated_view(None) or relation.anchor == "it")
        views = self._views(Solids.joined([pairing.things.solids, landmarks]), outlook, relation.anchor)
        outwards = unit(landmarks.centre[:, :2] - room.layout.centre) if is_guessed else views[1].forward + 0 * left
        across = views[0 if is_guessed else 2].forward + 0 * left
        if name in ("above", "under"):
            upwards, flat = np.tile((0.0, 0.0, 1.0), (len(left), 1)), _level(across) * views[0].is_stated
            is_flat = self._is_a_diagram(RELATIONS[name].in_room(pairing.pairs, Bearings(left, front)), pairing)
            return [way * (1 if name == "above" else -1) for way in (flat if is_flat else upwards, upwards, flat)]
        sides = (
            [left, to_the_left(outwards), to_the_left(across)]
            if name in ("left", "right")
            else [front, -outwards, -across]
        )
        return [_level(side) * (1 if name in ("left", "before") else -1) for side in sides]

    def fronts(self, things: Bodies) -> Floats:
        rows = self._rows(things)
        return self.room.fronts[rows] if (rows >= 0).all() else self.room.layout.fronts(things.solids)

    def is_settled(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> bool:
        has_own_front = relation.name in ("before", "behind") and self._have_fronts(pairing.landmarks).all()
        return not outlook.standpoint.is_set and bool(self.room.stated_view(None) or has_own_front)

    def _is_a_diagram(self, upright: Floats, pairing: Pairing) -> bool:
        """Where nothing is really above the landmark, people talk of a table top as of a page."""
        is_other = norm(pairing.pairs.offset) > 0
        return self.room.stated_view(None) is not None and not (upright * is_other > 0.5).any()

    def _bearings(self, relation: Relation, pairing: Pairing, outlook: Outlook) -> tuple[Floats, Floats]:
        """Each landmark's left and front. Its left is the onlooker's, unless said to be its own. A front is its own."""
        fronts, has_front = self.fronts(pairing.landmarks), self._have_fronts(pairing.landmarks)[:, None]
        is_set, anchor = outlook.standpoint.is_set, relation.anchor
        is_viewed = is_set or self.room.stated_view(None) is not None
        forward = self._views(pairing.things.solids, outlook, anchor)[0].forward + 0 * fronts if is_viewed else -fronts
        left = to_the_left(np.where(has_front & (anchor == "it"), fronts, forward))
        is_own_front = has_front | (relation.name not in ("left", "right", "before", "behind")) | is_set
        return left, np.where(is_own_front, fronts, forward if outlook.convention.is_front_far else -forward)

    def _views(self, focus: Solids, outlook: Outlook, anchor: Anchor | None) -> list[View]:
        return views_for(focus, outlook.standpoint, outlook.convention.anchor(anchor), self.room)

    def _have_fronts(self, things: Bodies) -> np.ndarray:
        rows = self._rows(things)
        return np.asarray(self.room.has_front[rows] & (rows >= 0))

    def _rows(self, things: Bodies) -> np.ndarray:
        """In the room; -1 for a group, or for what a search has found."""
        return np.array([self.room.row_of.get(entity.id, -1) for entity in things.entities], dtype=int)


def _level(directions: Floats) -> Floats:
    return np.column_stack([directions, np.zeros(len(directions))])
