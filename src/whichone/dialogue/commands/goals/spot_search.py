"""From the places of a goal, taken in one sense, to the spot that suits them all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import DIRECTIONS, REGIONS, Distance, Relation
from whichone.dialogue.commands.goals.senses import Sense, could_be_level
from whichone.dialogue.commands.goals.solids import Landmark, Packing, Setting
from whichone.language import ENGLISH, Cue
from whichone.space import wishes as wish
from whichone.space.placing import Ground, Site, Spot
from whichone.space.solids import Pairs, Solids, norm, to_the_left, unit
from whichone.space.tuning import ROOM
from whichone.space.wishes import PLACING, Wish, axes_of, reach_of

_HOLDING = ("on", "in", "over", "beneath")  # what "above" and "under" come to where they are meant upright
_OPPOSITE = {"left": "right", "above": "under", "before": "behind"}
_NO_LEGS = 3  # the breach of a spot under what lies flat
_ROOM_FOR_TWO = 2  # footprints
_SEVERAL = 3  # pieces
_FAR_ENOUGH = 8  # widths


@dataclass(frozen=True)
class SpotSearch:
    said: tuple[Relation, ...]
    setting: Setting
    sense: Sense

    def spot(self) -> Spot | None:
        site, holder = self._site, self._holder
        rise = sum(self._rise(place) for place in self.places if not place.landmarks)
        if holder is None:
            return self._lifted(rise) if rise else self._best(self._grounds())
        name, landmark = holder
        if landmark.solid.is_point[0]:
            return Spot(landmark.solid.centre[0])
        if name == "beneath":
            return self._beneath(landmark)
        top = landmark.members[np.array([landmark.members.top.argmax()])]
        if name == "in" and not site.is_like(top) and site.bottom_of(top).level < top.top[0]:
            return self._inside(top)
        if site.is_surface(top):
            return self._best([site.top_of(top)])
        on_all = site.stacked_on(top)
        is_bare = on_all[2] <= site.at(site.start, float(top.top[0]))[2] + ROOM["least_tolerance"] / 10
        is_a_stack = top.footprint[0] < _ROOM_FOR_TWO * site.thing.footprint[0]
        return self._fixed(on_all) if is_bare or is_a_stack else self._best([site.top_of(top)])

    def _inside(self, container: Solids) -> Spot | None:
        """On its bottom, or else on what is there already. One with equal sides may well be round."""
        site, ground = self._site, self._site.bottom_of(container)
        is_round = bool(np.isclose(*container.half[0, :2]))
        within = [wish.InCircle(site.thing, ground.surface or container)] * is_round
        if (spot := self._best([ground], None, *within)) and not any(
            one.is_crossed_at(spot.position) for one in within
        ):
            return spot
        if self.setting.packing is not Packing.HEAPED:
            return None
        heaped = site.heaped_in(container)
        return self._best([ground]) if heaped is None else self._fixed(heaped)

    @cached_property
    def places(self) -> list[Relation]:
        """With what each comes to in this sense and this scene."""
        return [replace(place, name=self._name(place), distance=self._distance(place)) for place in self.said]

    def _distance(self, place: Relation) -> Distance | None:
        """Half a space from a thing is a gap, unless another place keeps the two from overlapping."""
        distance = place.distance
        if distance is None or not place.landmarks or not _is_short(distance):
            return distance
        if place.name == "aligned":
            return None
        others = [one for one in self.said if one != place and one.landmarks == place.landmarks]
        is_kept_apart = any(one.name in DIRECTIONS and not (one.distance and _is_short(one.distance)) for one in others)
        return distance if is_kept_apart else replace(distance, is_gap=True)

    def _name(self, place: Relation) -> str:
        name, setting, landmark = place.name, self.setting, self.setting.whole(place)
        if name == "on" and self.sense.is_page and could_be_level(place, setting):
            return "above"
        if name in ("above", "under") and not self.sense.is_page:
            return "over" if name == "above" else "beneath"
        if landmark is None:
            return name
        is_person = landmark.is_person or any(
            ENGLISH.nouns.is_person(one.label) for one in setting.room.things(landmark.rows)
        )
        if name in ("on", "in") and landmark.is_person:
            return "near"
        if name == "middle" and len(landmark.members) > 1:
            return "between"
        if name not in ("to", "there") or place.distance:
            return name
        if setting.thing is None:
            return (
                "on" if any(ENGLISH.nouns.is_floor(one.label) for one in setting.room.things(landmark.rows)) else "near"
            )
        labels = [one.label for one in setting.room.things(landmark.rows)]
        is_roomy = landmark.solid.footprint[0] > _ROOM_FOR_TWO * self._site.thing.footprint[0]
        if is_roomy and len(labels) == 1 and ENGLISH.nouns.is_container(labels[0]):
            return "in"
        can_carry = self._site.is_surface(landmark.members) or (
            setting.has_stacks and self._site.is_like(landmark.members)
        )
        return "on" if can_carry and not is_person else "near"

    @cached_property
    def _holder(self) -> tuple[str, Landmark] | None:
        """What the thing is to be on, in or under: the smallest, if there are several."""
        named = [(place, landmark) for place in self.places if (landmark := self.setting.whole(place))]
        holders = [(place.name, landmark) for place, landmark in named if place.name in _HOLDING]
        holders += [("on", landmark) for place, landmark in named if self._is_a_part(place, landmark)]
        points = [("on", landmark) for place, landmark in named if place.name == "near" and landmark.solid.is_point[0]]
        return min(holders or points, key=lambda one: one[1].solid.footprint[0], default=None)

    def _is_a_part(self, place: Relation, landmark: Landmark) -> bool:
        """True of "the corner of the table" and "the left side of the table"."""
        if self.setting.thing is None or landmark.is_person or not self._site.is_surface(landmark.members):
            return False
        if place.name not in DIRECTIONS:
            return place.name in REGIONS
        own = self.setting.base_ground.surface
        is_on_it = own is not None and bool((own.centre == landmark.solid.centre).all())
        is_to_be_on_it = any(
            one.name in ("on", "in", *REGIONS) and one.landmarks == place.landmarks for one in self.places
        )
        bears = any(ENGLISH.nouns.is_support(one.label) for one in self.setting.room.things(landmark.rows))
        is_furniture = bears and not any(map(self.setting.is_on_furniture, landmark.rows))
        return is_on_it or is_to_be_on_it or (is_furniture and ENGLISH.has_cue(place, "part"))

    def _grounds(self) -> list[Ground]:
        setting = self.setting
        if any(place.name == "on" and not place.landmarks for place in self.places):
            if setting.pointed is not None:
                return [setting.walkable]
            return [setting.floor, replace(setting.own_ground, cost=10 * PLACING["lesser_ground"])]
        if landmark := next(filter(None, map(setting.whole, self.places)), None):
            return setting.grounds_by(landmark)
        if self._has_region:
            return [setting.base_ground if setting.base_ground.surface else setting.floor]
        if setting.thing is None:
            return [setting.walkable]
        return setting.own_grounds

    def _best(self, grounds: list[Ground], site: Site | None = None, *more: Wish) -> Spot | None:
        forward = self._forward(self.places[0])
        axes = np.array([forward, to_the_left(forward)])
        return (site or self._site).best([*self._wishes(grounds[0]), *more], grounds, axes, self._step)

    def _fixed(self, position: Floats) -> Spot:
        """The other places only say how well that fits."""
        wishes = list(self._wishes(self.setting.own_ground)) if len(self.places) > 1 else []
        breach = wish.misfit_of(wishes, position[None, :2], self._step)[0]
        return Spot(position, float(breach[0]), cost=min(float(breach[0]), 1))

    def _lifted(self, rise: float) -> Spot | None:
        """It stays in the air, and cannot sink into what it stands on."""
        site = self._site
        is_only_lifted = all(self._rise(place) for place in self.places)
        spot = Spot(site.thing.centre[0]) if is_only_lifted else self._best(self._grounds())
        if spot is None or site.thing.bottom[0] + rise < self.setting.own_ground.level - ROOM["least_tolerance"]:
            return None
        return replace(spot, position=np.append(spot.position[:2], site.thing.centre[0, 2] + rise))

    def _rise(self, place: Relation) -> float:
        length = self._length(place.distance) if place.distance else self._site.width
        return length * {"over": 1, "beneath": -1}.get(place.name, 0)

    def _beneath(self, landmark: Landmark) -> Spot | None:
        """Between its legs, if it is tall enough. Anything else would have to be lifted first."""
        site, grounds = self._site, self.setting.grounds_by(landmark)[:1]
        is_other = ~(site.others.centre[:, None] == landmark.members.centre).all(-1).any(1)
        without = replace(site, others=site.others[is_other], is_piece=site.is_piece[is_other])
        spot = self._best(grounds, without, wish.Within(landmark.solid), wish.At(landmark.centre))
        is_clear = landmark.solid.bottom[0] > grounds[0].level + site.thing.half[0, 2]
        has_legs = site.is_surface(landmark.solid) and landmark.solid.half[0, 2] > site.thing.half[0, 2]
        return (
            spot
            if spot is None or is_clear or has_legs
            else replace(spot, breach=spot.breach + _NO_LEGS, cost=spot.cost + 1)
        )

    def _wishes(self, ground: Ground) -> Iterator[Wish]:
        setting, surface = self.setting, ground.surface
        regional = [place for place in self.places if surface is not None and self._is_regional(place)]
        rest = [place for place in self.places if place not in regional and place.name not in _HOLDING]
        related = [(place, landmark) for place in rest if (landmark := setting.whole(place))]
        ways = [place for place in rest if not place.landmarks and place.name in (*DIRECTIONS, "near", "far")]
        if surface is not None and regional:
            yield from self._in_region(regional, surface, is_alone=not related)
        for place, landmark in related:
            yield from self._by(place, landmark, related)
        if ways:
            yield from self._going(ways, is_alone=not (related or regional))
        elif setting.legs and setting.thing and related:
            forward = self._forward(self.places[0])
            yield wish.Straight(self._site.start, np.array([forward, to_the_left(forward)]), PLACING["swerve_later"])
        pointed = setting.pointed_at(surface) if self._holder and surface is not None else setting.pointed
        if pointed is not None:
            yield wish.At(pointed)
        elif (
            setting.packing is Packing.FROM_A_CORNER
            and self._holder
            and surface is not None
            and not (regional or related)
        ):
            corner = surface.centre[0, :2] - surface.half[0, :2] @ axes_of(surface)
            yield from (wish.Level(corner, axis, weight) for axis, weight in zip(axes_of(surface), (1, 2), strict=True))
        elif not (regional or related or ways):
            yield wish.At(self._holder[1].centre if self._holder else self._site.start, PLACING["askew"])

    @property
    def _has_region(self) -> bool:
        return any(place.name in REGIONS and self._is_regional(place) for place in self.places)

    def _is_regional(self, place: Relation) -> bool:
        """Whether it says which part of the ground is meant. A gap with no landmark is one to the ground's edge."""
        if landmark := self.setting.whole(place):
            return self._is_a_part(place, landmark)
        if place.name in REGIONS or (place.distance and place.distance.is_gap and place.name in DIRECTIONS):
            return True
        is_on_a_surface = self._holder is not None and self._site.is_surface(self._holder[1].members)
        is_a_side = place.name in (*DIRECTIONS, "near", "far")
        return is_a_side and (self._has_region or (is_on_a_surface and not place.distance))

    def _in_region(self, places: list[Relation], surface: Solids, is_alone: bool) -> Iterator[Wish]:
        """As far as the surface goes to each side. Along an edge it is the nearest spot, unless the middle is said."""
        axes, middle, leeway = axes_of(surface), surface.centre[0, :2], self._site.leeway_on(surface)
        names, free = {place.name for place in places}, {0, 1}
        is_at_the_rim = not names.isdisjoint(("corner", "end", "middle")) or leeway.max() < 2 * self._site.width
        for place in (place for place in places if place.name not in REGIONS):
            direction = self._side(place, self._holder[1] if self._holder else None)
            axis = int(np.abs(axes @ direction).argmax())
            outwards = axes[axis] * np.sign(axes[axis] @ direction)
            inset = self._gap(place.distance) if place.distance else 0 if is_at_the_rim else leeway[axis] / 3
            point = middle + outwards * (leeway[axis] - inset)
            yield wish.Level(
                point, outwards, None if place.distance else PLACING["cornered" if "corner" in names else "out_of_line"]
            )
            yield wish.Past(middle, outwards, 0)
            free.discard(axis)
        rims = [
            tuple(wish.Level(middle + sign * leeway[axis] * axes[axis], axes[axis], 1) for sign in (1, -1))
            for axis in free
        ]
        if "corner" in names:
            yield from map(wish.Either, rims)
        elif "middle" in names or (is_alone and "end" not in names):
            yield from (wish.Level(middle, axes[axis], 1 if is_alone else PLACING["askew"]) for axis in free)
        elif len(free) == 2:
            yield wish.Either(rims[0] + rims[1])

    def _going(self, ways: list[Relation], is_alone: bool) -> Iterator[Wish]:
        """Of directions without a landmark, which say how the thing moves from where it is."""
        start, directions = self._site.start, np.array([self._way(place) for place in ways])
        lengths = np.array([self._length(one.distance) if one.distance else self._site.width for one in ways])
        end = start + lengths @ directions
        for place, direction in zip(ways, directions, strict=True):
            if place.distance:
                yield wish.Level(end, direction)
            else:
                yield wish.Past(end, direction) if is_alone else wish.Heading(start, direction)
        if np.abs(directions @ to_the_left(directions[0])).max() > 0.5:
            return
        if is_alone:
            yield wish.Level(start, to_the_left(directions[0]))
        else:
            yield wish.Straight(start, directions, PLACING["swerve_later" if self.setting.legs else "swerve"])

    def _by(self, place: Relation, landmark: Landmark, related: list[tuple[Relation, Landmark]]) -> Iterator[Wish]:
        site, name, parts = self._site, place.name, self.setting.landmarks(place)
        if name in (*DIRECTIONS, "opposite"):
            sides = [
                self._side(one, other)
                for one, other in related
                if one.name in DIRECTIONS and other.rows == landmark.rows
            ]
            yield from self._beside(place, landmark, sides)
            facing = (other for one, other in related if one.name == _OPPOSITE.get(name) and not one.distance)
            if not place.distance and (other := next(facing, None)):  # left of one thing and right of another
                yield wish.Level((landmark.centre + other.centre) / 2, self._side(place, landmark), PLACING["askew"])
        elif name == "between" and len(landmark.members) > 1:
            ends = np.array([one.centre for one in parts]) if len(parts) > 1 else landmark.members.centre[:, :2]
            yield wish.Between(ends[0], ends[1]) if len(ends) == 2 else wish.At(ends.mean(0))
        elif name == "between":  # each of the two may have a relation of its own
            others = [other.centre for one, other in related if one.name == name and other.rows != landmark.rows]
            yield wish.Between(landmark.centre, others[0]) if others else self._near(landmark)
        elif name == "aligned":
            yield from self._in_line(place, landmark)
        elif place.distance and self._is_a_push(place, landmark):
            way = unit(landmark.centre - site.start) * (-1 if name == "far" else 1)
            end = site.start + way * self._length(place.distance)
            yield from (wish.Level(end, way), wish.Level(end, to_the_left(way)))
        elif ENGLISH.has_cue(place, "nearer") and len(self.places) == 1 and self.setting.thing:
            yield from self._nearer(landmark)
        elif place.distance:
            yield wish.Apart(site.thing, landmark.solid, self._gap(place.distance))
        elif name == "far":
            enough = max(_FAR_ENOUGH * site.width, 1.5 * float(norm(landmark.centre - site.start)))
            yield wish.Away(landmark.centre, enough + float(landmark.solid.half[0, :2].max()))
        elif len(parts) > 1 and name != "touching":
            yield from map(self._near, parts)
        elif name == "corner":
            corners = wish.Apart(site.thing, landmark.solid, site.clearance(landmark.solid)).marks()[4:]
            yield wish.Either(tuple(map(wish.At, corners)))
        elif name == "touching":
            yield from (wish.Apart(site.thing, one.solid, 0, site.clearance(one.solid)) for one in parts)
        else:
            yield self._near(landmark)
            if site.is_like(landmark.solid) and self.setting.is_viewed:
                yield wish.Level(landmark.centre, self._forward(place), PLACING["end_on"])

    def _is_a_push(self, place: Relation, landmark: Landmark) -> bool:
        """True of "10 cm towards the drill", and of "10 cm away from" what the thing is next to."""
        pairs = Pairs(self._site.thing, landmark.solid)
        is_pushed_off = place.name == "far" and len(self.places) == 1 and pairs.level_gap[0] < pairs.scale[0]
        return place.name == "to" or ENGLISH.has_cue(place, "nearer") or bool(is_pushed_off)

    def _nearer(self, landmark: Landmark) -> Iterator[Wish]:
        site, way = self._site, unit(landmark.centre - self._site.start)
        gap = float(Pairs(site.thing, landmark.solid).level_gap[0])
        length = min(gap / 2, max(PLACING["nudge"], 2 * site.width))
        yield from (wish.At(site.start + length * way), wish.Past(site.start + length / 4 * way, way, 0))

    def _near(self, landmark: Landmark) -> Wish:
        site = self._site
        scale = max(float(landmark.solid.size[0]), site.width)
        leeway = np.inf if landmark.is_person else 2 * scale
        return wish.Apart(site.thing, landmark.solid, site.clearance(landmark.solid), leeway)

    def _beside(self, place: Relation, landmark: Landmark, sides: list[Floats]) -> Iterator[Wish]:
        """`sides` are all those of this landmark that the goal names. Two make a diagonal."""
        site, direction = self._site, self._side(place, landmark)
        is_facing = place.name == "opposite" and (landmark.front is not None or self.setting.thing is None)
        usual = site.width if is_facing else site.clearance(landmark.members)
        gap = self._gap(place.distance) if place.distance else usual
        point = landmark.centre + direction * (reach_of(site.thing, landmark.solid, direction) + gap)
        yield wish.Level(point, direction) if place.distance else wish.Past(point, direction, stride=site.pitch)
        across = to_the_left(direction)
        if all(abs(side @ across) < 0.5 for side in sides):
            yield wish.Level(landmark.centre, across, PLACING["out_of_line"])
            yield from [wish.Fan(landmark.centre, direction)] * landmark.is_person
        elif site.is_like(landmark.solid) and not any(one.distance for one in self.places):
            diagonal = unit(np.sum(sides, axis=0))
            yield wish.Level(landmark.centre, to_the_left(diagonal), PLACING["out_of_line"] / 2)

    def _in_line(self, place: Relation, landmark: Landmark) -> Iterator[Wish]:
        """Things that make a line are lined up with as one. Others each give a row or a column."""
        forward, width = self._forward(place), self._site.width
        points = np.unique(landmark.members.centre[:, :2].round(4), axis=0)
        both: dict[Cue, Floats] = {"row": forward, "column": to_the_left(forward)}
        axes = [axis for cue, axis in both.items() if ENGLISH.has_cue(place, cue)]
        spread = np.ptp(points @ np.array([*both.values()]).T, axis=0)
        if len(points) > 2 or (len(points) == 2 and (spread.min() < width / 2 or spread.max() < 3 * width or axes)):
            yield wish.InLine(points, width)
            return
        for point in points:
            yield wish.Either(tuple(wish.Level(point, axis) for axis in axes or both.values()))
        if place.distance:
            yield wish.Apart(self._site.thing, landmark.solid, self._gap(place.distance))

    def _side(self, place: Relation, landmark: Landmark | None) -> Floats:
        """As the listener has it: a thing's front is its own, but its left is the onlooker's. A person's are theirs."""
        name, forward = place.name, self._forward(place)
        if name == "opposite" and landmark and self.setting.thing and landmark.front is None:  # "on the other side"
            away = unit(landmark.centre - self._site.start)
            return max((forward, -forward, to_the_left(forward), -to_the_left(forward)), key=lambda side: side @ away)
        own = landmark.front if landmark and not self.setting.has_stance else None
        if name in ("left", "right"):
            is_own = landmark is not None and (landmark.is_person or place.anchor == "it")
            return to_the_left(own if is_own and own is not None else forward) * (1 if name == "left" else -1)
        if name in ("above", "under", "far", "near"):
            return forward * (1 if name in ("above", "far") else -1)
        is_turned = self.sense.convention.is_front_far and not (place.anchor or ENGLISH.has_cue(place, "remote"))
        front = own if own is not None else forward if is_turned else -forward
        return -front if name == "behind" else front

    def _way(self, place: Relation) -> Floats:
        """To go forward is to go the way that is faced."""
        if place.name in ("before", "behind"):
            is_on_a_board = self.setting.pieces >= _SEVERAL and self._site.is_on_a_grid  # where a piece faces forward
            is_pushed_back = self.setting.thing is not None and ENGLISH.has_cue(place, "back") and not is_on_a_board
            is_away = place.name == "before" or ENGLISH.has_cue(place, "remote") or is_pushed_back
            return self._forward(place) * (1 if is_away else -1)
        return self._side(place, None)

    def _forward(self, place: Relation) -> Floats:
        """One place's point of view serves the others of the goal too."""
        anchors = (one.anchor for one in (place, *self.said) if one.anchor != "it")
        return self.setting.forward(self.sense.convention.anchor(next(filter(None, anchors), None)))

    def _length(self, distance: Distance) -> float:
        return distance.amount * (self._site.pitch if distance.unit == "width" else 1)

    def _gap(self, distance: Distance) -> float:
        """One square to the left of a thing is flush against it; a metre to its left is a gap of a metre."""
        if distance.unit != "width":
            return distance.amount
        return self._length(distance) + self._site.pitch * distance.is_gap - self._site.width

    @property
    def _step(self) -> float:
        """What counts as a short way. About a person, it is their own width."""
        is_by_a_person = any(one.is_person for place in self.said for one in self.setting.landmarks(place))
        return max(self._site.width, ROOM["robot"] * is_by_a_person)

    @property
    def _site(self) -> Site:
        return self.setting.site


def _is_short(distance: Distance) -> bool:
    return distance.unit == "width" and distance.amount < 1 and not distance.is_gap
