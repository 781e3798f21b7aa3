"""Choose within the set that fits: exactly, for superlatives and ordinals, or as people do, by what stands out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIZES, Description
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.fit import Evidence
from whichone.listener.odds import behind_best, log, sigmoid
from whichone.space.scales import scale_of


@dataclass(frozen=True)
class Choice:
    standing: Floats  # orders the candidates: higher is likelier to be meant
    contention: Floats  # how far each is still in the running, given that it fits
    evidence: tuple[Evidence, ...] = ()
    surest: float = 1  # the most that the best can be trusted, whatever its lead
    hint: Floats | None = None  # orders those that are level, on grounds too weak to count
    is_made: bool = False  # by an exact rank

    @classmethod
    def among(cls, count: int) -> "Choice":
        """Where nothing has been chosen, so that the candidates go by their fits."""
        return cls(np.zeros(count), np.ones(count))


def choose_exactly(scale: Floats, fit: Floats, nth: int, take: int) -> Choice:
    """The `take` candidates from the nth place on. Only those within a unit of them stay in contention."""
    standing = fit * _chance_of_places(scale, fit, nth - 1, nth - 1 + take)
    chosen = scale[np.argsort(-standing, kind="stable")[:take]]
    contention = (scale >= chosen.min() - 1) & (scale <= chosen.max() + 1)
    just_behind_the_best = 0.999 * standing.max() * fit / max(fit.max(), 1e-9)
    return Choice(np.maximum(standing, just_behind_the_best * contention), contention * 1.0, is_made=True)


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
    placed: Floats,
    cues: Mapping[str, Floats],
    found: Candidates,
    kind_fit: Floats,
    context: Context,
) -> Choice:
    """People mean the clearly best fit even when others fit loosely.

    `placed` are the log odds from where each thing is, and `cues` the shortfalls on what its pixels show.
    """
    fit, rows, ranks = found.fit.value, np.arange(len(found.entities)), description.ranks
    size = behind_best(log(context.frame.area_shares(found.boxes)) / 2, found.prior)
    off_centre = np.abs(scale_of("right", found.boxes, context.frame) - 0.5)
    features: dict[str, Floats] = {
        "kind": log(kind_fit),
        "modifiers": log(fit / np.maximum(kind_fit, 1e-9)),
        "size": size * (not any(rank.key in (*SIZES, "back") for rank in ranks)),
        "speck": np.minimum(size + 0.7, 0),
        "central": -off_centre * (not ranks),
        "placed": behind_best(placed, found.prior),
        **cues,
    }
    prominence = Evidence(judges.PROMINENCE, rows, features)
    standing = prominence.scores(context.weights)

    others = rows[rows != standing.argmax()]
    gap = (standing.max() - standing[others]).clip(max=8)
    rivalry = Evidence(
        judges.RIVALRY,
        others,
        {
            "gap": gap,
            "ranked": bool(ranks),
            "terse": description.terse,
            "modifiers": min(len(description.colours + description.attributes + description.relations), 3),
            "near": any(relation.name == "near" for relation in description.relations),
            "colour_only": bool(description.colours) and not (description.attributes or description.relations),
        },
    )
    contention = np.ones(len(rows))
    contention[others] = sigmoid(rivalry.scores(context.weights))
    return Choice(standing, contention, (prominence, rivalry))
