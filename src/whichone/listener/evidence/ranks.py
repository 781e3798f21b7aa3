"""The parts of a description that rank things: "left", "biggest", "second from the top"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIDES, SIZES, Rank
from whichone.listener.evidence.measurements import Part, contrast
from whichone.listener.geometry.bodies import WAYS, Bodies, Geometry, Outlook
from whichone.listener.odds import likely

_CORNERED = ({"left", "right"}, {"top", "bottom", "front", "back"})


@dataclass(frozen=True)
class Scale:
    """Where each candidate lies on a rank's scale, in each of the ways to take it. A unit is a clear lead."""

    rank: Rank
    ways: Sequence[Floats]
    sides: Sequence[Floats] | None = None  # from -1 to 1: how far it is on that side of the whole scene
    related: Part | None = None  # for a rank by distance: the thing and its landmark
    is_stated: bool = False  # by the scene's own attributes, so that there is nothing to weigh


def strength(rank: Rank) -> tuple[int, bool, bool, bool]:
    """An ordinal outranks a distance, that a superlative, and that a place."""
    is_size = rank.key in SIZES
    return rank.nth, rank.landmark is not None, rank.counted or (rank.strict and is_size), not is_size


def names_a_corner(ranks: Sequence[Rank]) -> bool:
    keys = {rank.key for rank in ranks}
    return not keys.isdisjoint(("corner", "end")) or all(keys & sides for sides in _CORNERED)


def scale_for(
    rank: Rank, things: Bodies, weights: Floats, geometry: Geometry, outlook: Outlook, is_flat: bool
) -> Scale:
    """`weights` say how far each candidate is still in the running."""
    counted = likely(weights)
    if rank.key in ("first", "last"):  # along whichever way they lie, as one reads
        along = things.solids.centre @ geometry.axes(things[np.flatnonzero(counted)], outlook).T
        across, down = (along / (0.1 * float(np.median(things.solids.size)))).T * (1 if rank.key == "last" else -1)
        return Scale(rank, [across if np.ptp(across[counted]) >= np.ptp(down[counted]) else down, across, down])
    tie = geometry.tie(rank.key, things)
    ways = [scale / tie for scale in geometry.scales(rank, things, counted, outlook, is_flat)]
    if rank.key not in ("left", "right", "top", "bottom"):
        return Scale(rank, ways)
    across, down = geometry.axes(things[np.flatnonzero(counted)], outlook, rank.anchor)
    towards, frame = {"left": -across, "right": across, "top": -down, "bottom": down}[rank.key], geometry.frame
    reach = float(frame.reach(towards[:2])[0] + frame.half[0, 2] * abs(towards[2]))
    return Scale(rank, ways, [((things.solids.centre - frame.centre) @ towards / max(reach, 1e-6)).clip(-1, 1)] * WAYS)


def jointly(scales: Sequence[Scale]) -> Scale:
    """Of "top left", as one."""
    first = scales[0]
    if len(scales) == 1:
        return first
    ways = [np.sum(own, axis=0) for own in zip(*(scale.ways for scale in scales), strict=True)]
    sides = [scale.sides[0] for scale in scales if scale.sides]
    return replace(
        first, ways=ways, sides=[np.min(sides, axis=0)] * WAYS if sides else None, related=None, is_stated=False
    )


def better_half(scale: Scale, weights: Floats) -> Floats:
    """Which things a rank applies to when it filters and does not choose, as in "the cups on the left"."""
    values = scale.ways[0]
    counted = values[likely(weights)]
    return np.asarray(values >= (counted.min() + counted.max()) / 2 - 1e-6, dtype=float)


def part_of_rank(scale: Scale, weights: Floats, sizes: Floats, sets: np.ndarray, role: str, outlook: Outlook) -> Part:
    """Each thing is ranked among those of its own set. `role` says whether the rank chooses, filters or is a half."""
    rank, features = scale.rank, dict(scale.related.features if scale.related else {})
    truth = better_half(scale, weights)
    for rows in (np.flatnonzero(sets == one) for one in np.unique(sets)):
        own = weights[rows] / weights[rows].max() if weights[rows].any() else np.ones(len(rows))
        for name, values in _standings(scale, rows, own, sizes[rows]).items():
            features.setdefault(name, np.zeros(len(weights)))[rows] = values
    if role != "filters":
        off_its_place = -features["place_0"]
        least_off = off_its_place[likely(weights)].min() * (rank.nth == 1)  # the first may be level with others
        truth = np.clip(1.5 - 2 * (off_its_place - least_off), 0, 1)
    group = "size" if rank.key in SIZES else "side" if rank.key in ("left", "right") else rank.key
    cues = [f"rank {group}", "rank", f"rank that {role}", f"rank {rank.key} itself" * (group == "size")]
    cues += ["rank ordinal" * (rank.nth > 1), "rank strict" * rank.strict, "rank anchored" * bool(rank.anchor)]
    if rank.key in SIDES and outlook.standpoint.is_set:
        cues.append(f"rank {group} facing" if outlook.standpoint.facing is not None else f"rank {group} from")
    return Part([*filter(None, cues)], features, truth, scale.ways[0])


def _standings(scale: Scale, rows: np.ndarray, weights: Floats, sizes: Floats) -> dict[str, Floats]:
    rank, counts, features = scale.rank, np.minimum(2 * weights, 1) ** 2, {}
    for way, values in enumerate(own[rows] for own in scale.ways):
        features[f"place_{way}"] = -np.minimum(np.abs(_count_ahead(values, counts) - (rank.nth - 1)), 3)
        if rank.nth == 1:
            features[f"lead_{way}"] = contrast(values, weights / weights.sum(), 2)
            features[f"behind_{way}"] = np.tanh((values - values[likely(weights)].max()) / 12)
            features[f"side_{way}"] = scale.sides[way][rows] if scale.sides else 0 * values
    prominence = np.minimum(1.5 * sizes / sizes[likely(weights)].max(), 1) ** 2
    features["prominent_place"] = -np.minimum(
        np.abs(_count_ahead(scale.ways[0][rows], counts * prominence) - (rank.nth - 1)), 3
    )
    return features


def _count_ahead(scale: Floats, counts: Floats) -> Floats:
    """How many others are further along the scale. One that is level counts half."""
    order = np.argsort(scale)
    beyond = np.append(np.cumsum(counts[order][::-1])[::-1], 0)
    level, clear = (beyond[np.searchsorted(scale[order], scale + margin)] for margin in (-0.5, 0.5))
    return np.asarray((level - counts + clear) / 2)
