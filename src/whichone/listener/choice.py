"""Choose within the set that fits: exactly, for superlatives and ordinals, or as people do, by what stands out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import SIZES, Description, Rank
from whichone.listener.context import Candidates, Context
from whichone.listener.factors import Evidence, behind_best, log, sigmoid

TIE = 0.01  # of the frame, or of a size: a smaller difference tells two things apart for nobody
TIE_OF_A_SIDE = 0.25  # but in a very wide scene, this share of a thing's own side is enough


@dataclass(frozen=True)
class Choice:
    standing: Floats  # orders the candidates: higher is likelier to be meant
    contention: Floats  # how far each is still in the running, given that it fits
    evidence: tuple[Evidence, ...] = ()


def scale_of(rank: Rank, found: Candidates, context: Context) -> Floats:
    """Each candidate's position on the rank's scale. Higher is more so; a unit is the frame, or a factor e in size."""
    frame = np.array(context.scene.frame, dtype=float)
    extent = box_math.sides(frame)
    x, y = ((box_math.centres(found.boxes) - frame[:2]) / extent).T
    width, height = np.log(box_math.sides(found.boxes)).T
    # A nearer thing stands lower in the picture and, in a photo, looks larger.
    nearness = (found.boxes[:, 3] - frame[1]) / extent[1] + (width + height) / 12 * (context.looking is not None)
    scales = {
        **{"left": -x, "right": x, "top": -y, "bottom": y, "front": nearness, "back": -nearness},
        **{"big": (width + height) / 2, "small": -(width + height) / 2, "tall": height, "short": -height},
        **{"wide": width, "narrow": -width, "long": np.maximum(width, height)},
    }
    return np.asarray(_middleness(x, y, extent, found.fit.value) if rank.key == "middle" else scales[rank.key])


def _middleness(x: Floats, y: Floats, extent: Floats, fit: Floats) -> Floats:
    """Closeness to the middle one of a row or column of three or more, and else to the middle of the frame."""
    likely = fit >= fit.max() / 2
    if likely.sum() < 3:
        return np.asarray(-np.hypot(x - 0.5, (y - 0.5) / 2))
    spread = np.array([np.ptp(x[likely]), np.ptp(y[likely])]) * extent
    across, down = spread / max(spread.max(), 1e-9)
    return np.asarray(-np.hypot(across * (x - np.median(x[likely])), down * (y - np.median(y[likely]))))


def better_half(rank: Rank, scale: Floats, fit: Floats) -> np.ndarray:
    """Which candidates a rank applies to when it filters and does not choose, as in "the cups on the left"."""
    if rank.key in ("left", "right", "top", "bottom"):
        return np.asarray(scale >= (0.5 if rank.key in ("right", "bottom") else -0.5))
    likely = scale[fit >= fit.max() / 2]
    return np.asarray(scale >= (likely.min() + likely.max()) / 2 - TIE)


def tie_among(found: Candidates, context: Context) -> float:
    side = np.median(box_math.sides(found.boxes) / box_math.sides(np.array(context.scene.frame)), axis=0).min()
    return min(TIE, TIE_OF_A_SIDE * float(side))


def choose_exactly(scale: Floats, fit: Floats, nth: int, take: int, tie: float) -> Choice:
    """The `take` candidates from the nth place on. Only those that tie with them stay in contention."""
    standing = fit * _chance_of_places(scale, fit, nth - 1, nth - 1 + take)
    chosen = scale[np.argsort(-standing, kind="stable")[:take]]
    contention = (scale >= chosen.min() - tie) & (scale <= chosen.max() + tie)
    return Choice(
        np.maximum(standing, fit * contention * standing.max() / max(fit.max(), 1e-9) * 0.999), contention * 1.0
    )


def _chance_of_places(scale: Floats, fit: Floats, first: int, end: int) -> Floats:
    """For each candidate, the probability that `first` to `end` - 1 fitting ones come before it. One sweep."""
    chances = np.zeros(len(fit))
    counts = np.zeros(min(end, len(fit) + 1))
    counts[0] = 1
    for row in np.argsort(-scale, kind="stable"):
        chances[row] = counts[first:].sum()
        counts[1:] += (counts[:-1] - counts[1:]) * fit[row]
        counts[0] *= 1 - fit[row]
    return chances


def choose_by_prominence(
    description: Description,
    ranks: Sequence[tuple[Rank, Floats]],
    cues: Mapping[str, Floats],
    found: Candidates,
    kind_fit: Floats,
    context: Context,
) -> Choice:
    """People mean the clearly best fit even when others fit loosely. `cues` are shortfalls on earlier evidence."""
    fit, rows = found.fit.value, np.arange(len(found.entities))
    size = behind_best(log(context.area_shares(found.boxes)) / 2, found.prior)
    features: dict[str, Floats] = {
        "kind": log(kind_fit),
        "modifiers": log(fit / np.maximum(kind_fit, 1e-9)),
        "size": size * (not any(rank.key in (*SIZES, "back") for rank, _ in ranks)),
        "speck": np.minimum(size + 0.7, 0),
        "central": -np.abs(scale_of(Rank("right"), found, context) - 0.5) * (not ranks),
        **cues,
    }
    for rank, scale in ranks:
        group = "size" if rank.key in SIZES else "depth" if rank.key in ("front", "back") else "place"
        group = "middle" if rank.key == "middle" else group
        place = log(_chance_of_places(scale, fit * np.exp(size) ** 0.5, 0, 1) + 0.02)
        features[f"{group}_scale"] = features.get(f"{group}_scale", 0) + 5 * behind_best(scale, found.prior)
        features["extreme"] = features.get("extreme", 0) + place / len(ranks)
        if group == "middle":
            features["middle_of_frame"] = -5 * np.abs(scale_of(Rank("right"), found, context) - 0.5)
    prominence = Evidence("prominence", rows, features)
    standing = prominence.scores(context.weights)

    others = rows[rows != standing.argmax()]
    gap = (standing.max() - standing[others]).clip(max=8)
    rivalry = Evidence(
        "rivalry",
        others,
        {
            "gap": gap,
            "ranked": bool(ranks),
            "terse": description.terse,
            "modifiers": min(len(description.colours + description.attributes + description.relations), 3),
            "near": "closeness" in cues,
            "colour_only": bool(description.colours) and not (description.attributes or description.relations),
        },
    )
    contention = np.ones(len(rows))
    contention[others] = sigmoid(rivalry.scores(context.weights))
    return Choice(standing, contention, (prominence, rivalry))
