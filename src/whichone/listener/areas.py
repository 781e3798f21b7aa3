"""The rooms and other areas of a scene, and what is in each.

A scene may list an area as an entity, or only name it in its things' attributes. Both kinds are entities here.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.pose import Point
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener.attributes.areas import (
    area_entries,
    area_entries_in,
    is_a_room,
    is_area,
    is_called,
    names_an_area,
)
from whichone.listener.attributes.entries import WORDS, Entry, words_of
from whichone.listener.room import room_of
from whichone.space.solids import Solids

NOUNS = ENGLISH.nouns

_STOREY = 2.5  # metres: how far up a flat patch reaches
_FLAT = 0.3  # metres: an area that is lower is such a patch
_SLACK = 0.02  # metres


def relocated(thing: Entity, landmark: Entity | None, scene: Scene) -> Entity:
    """The thing, with the area attributes that it has once it is on or by the landmark, or in it if that is an area.

    Give it with its new centre. Without a landmark, it changes area only if the scene's boxes show that it does.
    """
    areas = areas_in(scene)
    own = _area_attributes(thing)
    if not (own or areas.named):
        return thing
    bare = replace(thing, attributes={key: value for key, value in thing.attributes.items() if key not in own})
    around = areas.around(bare) if thing.centre else []
    there = [*around, *areas.of(landmark), *[landmark] * areas.has(landmark)] if landmark else around
    if not (there or (landmark and own)):
        return thing
    stated = {key: value for area in reversed(there) for key, value in areas.stated_as(area).items()}
    return replace(bare, attributes={**bare.attributes, **stated})


class Areas:
    """Each part is worked out when it is first needed."""

    def __init__(self, scene: Scene) -> None:
        self._owner = ref(scene)  # what is kept for a scene must not keep it alive
        self._of: dict[str, tuple[Entity, ...]] = {}

    @property
    def _scene(self) -> Scene:
        scene = self._owner()
        assert scene is not None
        return scene

    @cached_property
    def listed(self) -> list[Entity]:
        """Those that are entities of the scene, the smallest first."""
        return sorted(filter(is_area, self._scene.entities), key=_extent)

    @cached_property
    def named(self) -> list[Entity]:
        """Those that only attributes name. Each has the box round its things, if they have places."""
        return list({area.id: area for area in self._by_entry.values() if area.id not in self._scene.by_id}.values())

    @cached_property
    def by_id(self) -> dict[str, Entity]:
        return {area.id: area for area in (*self.listed, *self.named)}

    def has(self, entity: Entity) -> bool:
        return entity.id in self.by_id

    def is_outlined(self, area_id: str) -> bool:
        """Whether the scene gives it a box."""
        area = self._scene.by_id.get(area_id)
        return area is not None and bool(area.size or area.xyxy)

    def has_contents(self, area_id: str) -> bool:
        """Whether the scene says what is in it."""
        return self.is_outlined(area_id) or area_id in self._population

    def of(self, thing: Entity) -> tuple[Entity, ...]:
        if not self.by_id:
            return ()
        if self._scene.by_id.get(thing.id) is not thing:
            return self._find(thing)
        if thing.id not in self._of:
            self._of[thing.id] = self._find(thing)
        return self._of[thing.id]

    def within(self, ids: Iterable[str]) -> list[Entity]:
        """The scene's entities that are in any of these areas."""
        wanted = self.by_id.keys() & set(ids)
        return [one for one in self._scene.entities if wanted and any(area.id in wanted for area in self.of(one))]

    def around(self, thing: Entity) -> list[Entity]:
        """The listed areas whose boxes hold it."""
        return [area for area in self.listed if _holds(area, thing)]

    def called(self, noun: str) -> list[Entity]:
        """Those that the noun names. "The bedroom" is a guest bedroom only where there is no plain one."""
        if not (noun and self.by_id):
            return []
        fitting = [area for area in self.by_id.values() if any(_is_true_of(noun, one) for one in self._names(area))]
        exact = [area for area in fitting if NOUNS.name_of(self.name_of(area)) == noun]
        return fitting if noun in WORDS["spaces"] else exact or fitting or self.ending(noun)

    def ending(self, noun: str) -> list[Entity]:
        """Those whose names only end the noun, as "bedroom" does "guest bedroom"."""
        return [area for area in self.by_id.values() if noun.endswith(f" {self.name_of(area)}")]

    def name_of(self, area: Entity) -> str:
        """What to call it: "bedroom", also where the label is "room" and its name or id says more."""
        own = [str(area.attributes.get("name") or ""), area.label]
        is_generic = NOUNS.spelt(area.label) in WORDS["spaces"]
        names = [*own[:1], *area.aliases, area.id * names_an_area(area.id), area.label] if is_generic else own[::-1]
        return " ".join(words_of(next(filter(None, names)))) or area.label

    def stated_as(self, area: Entity) -> dict[str, Any]:
        """The attributes by which the scene says that a thing is in the area. None, if it never does so."""
        for thing in self._scene.entities:
            for key, value in _area_attributes(thing).items():
                if any(self._by_entry.get(entry) is area for entry in area_entries_in(key, value)):
                    return {key: value}
        keys = Counter(key for thing in self._scene.entities for key in _area_attributes(thing))
        return {key: self.name_of(area) for key, _ in keys.most_common(1) if area.id in self._scene.by_id}

    def _find(self, thing: Entity) -> tuple[Entity, ...]:
        found = [*self._stated(thing), *self.around(thing)]
        if not found and self.named:
            found = next(filter(None, map(self._stated, self._under(thing))), [])
        outer = [one for area in found for one in (*self._stated(area), *self.around(area))]
        distinct = {area.id: area for area in (*found, *outer) if area.id != thing.id}
        return tuple(sorted(distinct.values(), key=self._breadth))

    def _stated(self, thing: Entity) -> list[Entity]:
        return [area for entry in area_entries(thing) if (area := self._by_entry.get(entry))]

    def _under(self, thing: Entity) -> Iterable[Entity]:
        """A mug is in the room of the desk that it stands on."""
        is_in_place = self._scene.is_room and self._scene.by_id.get(thing.id) is thing
        return room_of(self._scene).under(thing) if is_in_place else ()

    def _breadth(self, area: Entity) -> tuple[float, int]:
        return _extent(area), self._population[area.id]

    @cached_property
    def _population(self) -> Counter[str]:
        return Counter(area.id for thing in self._scene.entities for area in self._stated(thing))

    @cached_property
    def _by_entry(self) -> dict[Entry, Entity]:
        """The area that each attribute names. `{"location": "shelf"}` names none, if the scene has a shelf."""
        members: dict[Entry, list[Entity]] = {}
        for thing in self._scene.entities:
            for entry in area_entries(thing):
                members.setdefault(entry, []).append(thing)
        areas, spellings = {}, dict[str, list[Entry]]()
        things = {NOUNS.spelt(label) for label in self._scene.labels} if members else set()
        for entry in members:
            if listed := self._listed_as(entry):
                areas[entry] = listed
            elif entry.text not in self._scene.by_id and NOUNS.spelt(entry.text) not in things:
                spellings.setdefault(_label(entry), []).append(entry)
        for label, entries in spellings.items():
            area = _round([thing for entry in entries for thing in members[entry]], _id(entries[0], label), label)
            areas |= dict.fromkeys(entries, area)
        return areas

    def _listed_as(self, entry: Entry) -> Entity | None:
        by_id = [area for area in self.listed if area.id == entry.text]
        by_name = (area for area in self.listed if NOUNS.spelt(_label(entry)) == NOUNS.spelt(self.name_of(area)))
        return next(iter(by_id), None) or next(by_name, None)

    def _names(self, area: Entity) -> list[Entry]:
        own = [Entry((), name) for name in (self.name_of(area), area.label, *area.aliases)]
        return own + [entry for entry, named in self._by_entry.items() if named is area]


_areas = WeakKeyDictionary[Scene, Areas]()


def areas_in(scene: Scene) -> Areas:
    if (known := _areas.get(scene)) is None:
        known = _areas[scene] = Areas(scene)
    return known


def _is_true_of(noun: str, name: Entry) -> bool:
    """ "Room" is true of a kitchen and "zone" of zone C, but "guest" not of a guest room."""
    if noun in (*name.key, *name.words) and noun in (*WORDS["spaces"], *WORDS["areas"]):
        return True
    if noun == "room":
        return is_a_room(name.text)
    is_whole = noun.split()[-1:] == list(name.words[-1:]) or names_an_area(noun) or " " not in name.text
    return is_whole and is_called(name, noun)


def _area_attributes(thing: Entity) -> dict[str, Any]:
    return {key: value for key, value in thing.attributes.items() if area_entries_in(key, value)}


def _label(entry: Entry) -> str:
    """The value, with the key if it means little alone: "kitchen", "dining room", "zone c"."""
    value, key = " ".join(entry.words) or entry.text, entry.key[-1]
    if names_an_area(value) or key in entry.words:
        return value
    if len(value) <= 2 or any(map(str.isdigit, value)):
        return f"{key} {value}"
    return f"{value} {key}" if key in WORDS["spaces"] and is_a_room(f"{value} {key}") else value


def _id(entry: Entry, label: str) -> str:
    """The value as the scene spells it, unless `{"floor": 2}` and `{"aisle": 2}` could share it."""
    return label if label.startswith(f"{entry.key[-1]} ") else entry.text


def _round(things: Sequence[Entity], area_id: str, label: str) -> Entity:
    """An area with the smallest box that holds the things."""
    placed, boxes = [one for one in things if one.centre], [one.xyxy for one in things if one.xyxy]
    area = Entity(area_id, label)
    if boxes:
        corners = box_math.stack(boxes)
        area = replace(area, xyxy=box_math.as_box(np.append(corners[:, :2].min(0), corners[:, 2:].max(0))))
    if not placed:
        return area
    solids = Solids.of(placed)
    halves = np.column_stack([*(solids.reach(axis) for axis in np.eye(2)), solids.half[:, 2]])
    low, high = (solids.centre - halves).min(0), (solids.centre + halves).max(0)
    return replace(area, centre=_point((low + high) / 2), size=_point(high - low))


def _point(values: Iterable[float]) -> Point:
    x, y, z = (round(float(value), 4) for value in values)
    return x, y, z


def _extent(area: Entity) -> float:
    if area.size:
        return area.size[0] * area.size[1]
    return float(box_math.areas(np.array(area.xyxy))) if area.xyxy else math.inf


def _holds(area: Entity, thing: Entity) -> bool:
    """Whether the thing's centre is in it. What is as large as the area, such as the whole floor, is not."""
    if area.id == thing.id or ((thing.size or thing.xyxy) and _extent(thing) >= _extent(area)):
        return False
    if area.centre and area.size and thing.centre:
        x, y, z = (own - middle for own, middle in zip(thing.centre, area.centre, strict=True))
        cos, sin = math.cos(area.yaw or 0), math.sin(area.yaw or 0)
        length, width, height = area.size
        top = height / 2 if height > _FLAT else _STOREY
        is_over = abs(x * cos + y * sin) <= length / 2 and abs(y * cos - x * sin) <= width / 2
        return is_over and -height / 2 - _SLACK <= z <= top + _SLACK
    if area.xyxy and thing.xyxy:
        (left, top, right, bottom), own = area.xyxy, thing.xyxy
        return left <= (own[0] + own[2]) / 2 <= right and top <= (own[1] + own[3]) / 2 <= bottom
    return False
