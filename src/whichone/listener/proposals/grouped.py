"""Candidates that are groups: "the stack of books", "the row of three red blocks"."""

from itertools import compress

import numpy as np

from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.listener import attributes
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence.listed import has_colour
from whichone.listener.geometry.bodies import Geometry, Outlook
from whichone.listener.groups import as_one_thing, groups_in
from whichone.listener.odds import likely

MIXED = 0.25  # that a group is called by the colours of only some of its things
_BACKDROP = 4  # times the usual thing's width: the table is no part of a row that stands on it


def as_groups(
    description: Description, found: Candidates, context: Context, geometry: Geometry, outlook: Outlook
) -> tuple[Candidates, dict[str, tuple[Entity, ...]]]:
    """The groups that the things of its kind make, and the members of each, from the top down."""
    shape = description.shape
    assert shape is not None
    things = [*compress(found.entities, likely(found.fit.value) & (found.is_placed | (not context.scene.is_room)))]
    if description.type is None and things:
        widths = geometry.bodies(things).solids.half.max(1)
        things = [*compress(things, widths < _BACKDROP * np.median(widths))]
    for words in description.attributes:
        truth = attributes.has_quality(words, things, context.scene.entities)
        things = [*compress(things, truth == 1)] or things
    has = np.array([has_colour(colour, things) == 1 for colour in description.colours])
    goes_by_colours = has.any() and not context.scene.source.is_partial
    is_named = np.asarray(has.any(0)) if goes_by_colours else np.ones(len(things), bool)
    is_counted = any(rank.counted or rank.key in ("left", "right", "top", "bottom") for rank in description.ranks)

    def proposed(rows: np.ndarray) -> dict[tuple[int, ...], float]:
        if not len(rows):
            return {}
        bodies = geometry.bodies([things[row] for row in rows])
        counts = is_counted and not description.members
        groups = groups_in(bodies, shape, description.members, geometry.axes(bodies, outlook), counts)
        return {tuple(rows[list(own)].tolist()): merit for own, merit in groups}

    merits = proposed(np.arange(len(things)))
    if not is_named.all():  # a whole group of those colours comes first, then a run of them, and last a mixed group
        whole = {rows: merit * (1 if is_named[list(rows)].all() else MIXED / 2) for rows, merit in merits.items()}
        runs = {
            rows: merit * (1 if rows in merits else 2 * MIXED)
            for rows, merit in proposed(np.flatnonzero(is_named)).items()
        }
        merits = {rows: merit for rows, merit in (whole | runs).items() if has[:, list(rows)].any(1).all()}
    best = max(merits.values(), default=1)
    kept = {rows: merit / best for rows, merit in merits.items() if merit >= best / 3}
    members = [tuple(things[row] for row in rows) for rows in kept]
    groups = [as_one_thing(own, shape) for own in members]
    candidates = Candidates.of(groups, context.weights, list(kept.values()))
    candidates.presence = found.chance_of_any(found.fit.value) if groups else 0
    candidates.fit.require(candidates.prior)
    return candidates, {group.id: own for group, own in zip(groups, members, strict=True)}
