"""Narrow the candidates by their ranks. It comes last, since a rank is among the things that fit the rest."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from whichone.core.description import SIZES, Description, Measure, Rank, Relation
from whichone.language import ENGLISH
from whichone.listener import attributes
from whichone.listener.evidence import ranks
from whichone.listener.evidence.ranks import Scale
from whichone.listener.evidence.selection import choose_exactly
from whichone.listener.geometry.bodies import WAYS
from whichone.listener.geometry.picture import InPicture
from whichone.listener.narrowing.relations import doubt_if_faint, exclude_landmark, without_landmark
from whichone.listener.narrowing.shortlist import Shortlist
from whichone.listener.odds import likely
from whichone.space.tuning import ROOM

REALISE = ENGLISH.realise

_FROM_THE_VIEWER = {"closest": "front", "farthest": "back"}
_IN_METRES = (*SIZES, *_FROM_THE_VIEWER, "front", "back", "ahead", "astern")
_WITHOUT_A_SIDE = ("corner", "end", "middle")


def by_ranks(shortlist: Shortlist) -> None:
    """One rank chooses, together with its equals ("top left"); the others filter ("the biggest cup on the left")."""
    description = shortlist.description
    is_flat = ranks.names_a_corner(description.ranks)
    said: list[tuple[Rank, Measure | None]] = [(rank, None) for rank in description.ranks]
    said += [(Rank("big", one.nth, strict=True), one) for one in description.measures if not (one.value or one.than)]
    said.sort(key=lambda pair: ranks.strength(pair[0]))
    levels = [list(equals) for _, equals in groupby(said, key=lambda pair: ranks.strength(pair[0]))]
    for equals in levels:
        scales = [scale for pair in equals if shortlist.has_any and (scale := _scale(shortlist, *pair, is_flat))]
        if scales and shortlist.has_any:
            _apply(shortlist, scales, chooses=equals is levels[-1] and description.determiner.take is not None)
        shortlist.note(*(measure or rank for rank, measure in equals))


def _apply(shortlist: Shortlist, scales: list[Scale], chooses: bool) -> None:
    sided = [scale for scale in scales if scale.rank.key not in _WITHOUT_A_SIDE]
    joint, weights, fit = ranks.jointly(sided if len(sided) > 1 else scales), shortlist.weights, shortlist.found.fit
    if chooses:
        shortlist.result.nth = joint.rank.nth
    is_exact = joint.is_stated or (shortlist.context.is_perceived and joint.rank.strict)
    if shortlist.is_weighed and not is_exact:
        roles = [(scale, "filters") for scale in scales if len(scales) > 1 or not chooses]
        if chooses:
            roles.append((joint, "joins" if len(scales) > 1 else "chooses"))
        sizes = shortlist.bodies().solids.size
        for scale, role in roles:
            shortlist.weigh(ranks.part_of_rank(scale, weights, sizes, shortlist.sets, role, shortlist.outlook))
    elif chooses and (take := shortlist.description.determiner.take):
        standing = fit.value * likely(weights) if shortlist.result.parts else fit.value
        shortlist.result.choice = choose_exactly(joint.ways[0], standing, joint.rank.nth, take)
    else:
        for scale in scales:
            fit.require(ranks.better_half(scale, weights))


def _scale(shortlist: Shortlist, rank: Rank, measure: Measure | None, is_flat: bool) -> Scale | None:
    """By the scene's own attributes where they tell, and else by geometry."""
    if (measure or rank.key in SIZES) and (stated := _stated_scale(shortlist, rank, measure)):
        return stated
    if measure:
        shortlist.pass_over(REALISE.measure(measure), [f"word {word}" for word in measure.scale.split()])
        return None
    if rank.landmark is not None:
        return _scale_of_distance(shortlist, rank, rank.landmark)
    return _scale_of_place(shortlist, rank, is_flat)


def _stated_scale(shortlist: Shortlist, rank: Rank, measure: Measure | None) -> Scale | None:
    measure = measure or REALISE.as_measure(rank)
    values = attributes.scale_of(measure, shortlist.things)
    if values is None:
        return None
    is_unknown = np.isnan(values)
    if rank.strict and (is_unknown & likely(shortlist.weights)).any():
        shortlist.pass_over(rank.words or REALISE.measure(measure))
    _, steps = np.unique(np.where(is_unknown, -np.inf, values), return_inverse=True)
    return Scale(rank, [2.0 * steps] * WAYS, is_stated=True)


def _scale_of_place(shortlist: Shortlist, rank: Rank, is_flat: bool) -> Scale | None:
    if shortlist.is_beyond_measure():
        shortlist.pass_over(REALISE.rank(rank))
        return None
    geometry = shortlist.geometry(is_metric=rank.key in _IN_METRES, needs_view=rank.key not in SIZES)
    bodies = shortlist.bodies(geometry, REALISE.rank(rank))
    rank = replace(rank, key=_FROM_THE_VIEWER.get(rank.key, rank.key))
    have_no_size = rank.key in SIZES and bodies.solids.is_point.all()
    if have_no_size or (rank.key == "astern" and isinstance(geometry, InPicture)):
        shortlist.pass_over(REALISE.rank(rank))
        return None
    if rank.key == "astern":
        bearings = geometry.scales(rank, bodies, likely(shortlist.weights), shortlist.outlook, False)[0]
        shortlist.found.fit.require(bearings > -np.pi / 2)
    if not shortlist.has_any:
        return None
    return ranks.scale_for(rank, bodies, shortlist.weights, geometry, shortlist.outlook, is_flat)


def _scale_of_distance(shortlist: Shortlist, rank: Rank, part: Description) -> Scale | None:
    words = REALISE.rank(rank)
    relation = Relation("near" if rank.key == "closest" else "far", (part,), words=words)
    landmark = shortlist.landmark(part)
    if landmark is None:
        without_landmark(shortlist, relation, part, words, is_only=True)
        return None
    if shortlist.is_beyond_measure([landmark]):
        shortlist.pass_over(words)
        return None
    relating = shortlist.relating(relation, [landmark], is_metric=True, words=REALISE.relation(relation))
    doubt_if_faint(shortlist, relation, part, landmark)
    presence = 1 if shortlist.context.is_perceived else min(1, landmark.presence / 0.5)
    shortlist.found.fit.require(np.isfinite(relating.distance) * presence)
    if part.type not in (None, shortlist.description.type):
        exclude_landmark(shortlist, relating)
    tie = ROOM["tie"] * float(np.median(relating.things.solids.size))
    scale = np.nan_to_num(relating.distance, posinf=0) / tie * (-1 if rank.key == "closest" else 1)
    return Scale(rank, [scale] * WAYS, related=relating.part(shortlist.prior, [], is_by_distance=True))
