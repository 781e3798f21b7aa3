"""The order of things in a stack or a line, and the groups into which they are sorted."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import SIZES, Description, Measure
from whichone.core.meaning import Act
from whichone.core.scene import Entity
from whichone.dialogue.commands.moving.fitting import HinderedError
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Cause
from whichone.listener.attributes import scale_of
from whichone.listener.resolution import resolve
from whichone.speaker.properties import colours_of

_FROM_THE_LEAST = ("small", "short", "narrow")


def in_order(things: Sequence[Entity], act: Act, state: State) -> list[Entity]:
    """From the bottom, or from the left. Whatever the act leaves open stays as it is given."""
    things = list(things)
    if act.by and (amounts := amounts_by(act.by, things)) is not None:
        things = _by(things, amounts if act.kind == "stack" else -amounts)
    elif act.by:
        things = [one for group in groups_by(act.by, things, state).values() for one in group]
    for end, is_last in ((act.last, True), (act.first, False)):
        if end is not None:
            things = _starting_with(end, things[::-1], state)[::-1] if is_last else _starting_with(end, things, state)
    return things


def amounts_by(key: str, things: Sequence[Entity]) -> np.ndarray | None:
    """None unless it is something that each has more or less of."""
    listed = scale_of(Measure("more", key=key), things) if any(one.attributes for one in things) else None
    if listed is not None and not np.isnan(listed).any():
        return listed
    size = ENGLISH.arranging.size_for(key)
    return None if size is None else np.array([_extent(one, size) for one in things])


def groups_by(key: str, things: Sequence[Entity], state: State) -> dict[Hashable, list[Entity]]:
    groups: dict[Hashable, list[Entity]] = {}
    for thing in things:
        if not (value := value_of(key, thing, state)):
            raise HinderedError(Cause.NO_PLACE_OF_ITS_OWN, thing)
        groups.setdefault(value, []).append(thing)
    return groups


def value_of(key: str, thing: Entity, state: State) -> Hashable:
    if ENGLISH.arranging.is_colour(key):
        return tuple(name for colour in colours_of(thing, state.context) for name in colour.names)
    if key in thing.attributes:
        return str(thing.attributes[key]).lower()
    if size := ENGLISH.arranging.size_for(key):
        return f"{_extent(thing, size):.2g}"
    return ENGLISH.nouns.name_of(thing.label) if ENGLISH.arranging.is_kind(key) else None


def _starting_with(end: Description, things: list[Entity], state: State) -> list[Entity]:
    """A bare size orders them all. Any other thing only comes first."""
    sizes = [rank.key for rank in end.ranks if rank.key in SIZES]
    if sizes and not replace(end, ranks=()).is_modified:
        extents = np.array([_extent(one, sizes[0]) for one in things])
        return _by(things, -extents if sizes[0] in _FROM_THE_LEAST else extents)
    scale = scale_of(end.measures[0], things) if end.measures and not end.measures[0].value else None
    if scale is not None and not np.isnan(scale).any():
        return _by(things, scale)
    resolution = resolve(replace(end, among=frozenset(one.id for one in things)), state.context)
    if resolution.outcome() != "found" or resolution.unheard:
        raise HinderedError(Cause.UNORDERED)
    chosen = {one.id for one in resolution.referents("found")}
    return sorted(things, key=lambda one: one.id not in chosen)


def _by(things: list[Entity], amounts: np.ndarray) -> list[Entity]:
    """The most first."""
    return [things[row] for row in np.argsort(-amounts.round(9), kind="stable")]


def _extent(thing: Entity, size: str) -> float:
    if not (thing.size or thing.xyxy):
        raise HinderedError(Cause.UNORDERED)
    sides = thing.size or box_math.sides(np.array(thing.xyxy)).tolist()
    if size in ("tall", "short"):
        return float(sides[-1])
    return float(max(sides) if size == "long" else max(sides[:-1]) if size in ("wide", "narrow") else math.prod(sides))
