"""What counting leaves out where the boxes come from perception: things that it overlooks, and boxes that are wrong.

Each function gives the evidence for one judge.
"""

import numpy as np
from numpy.typing import ArrayLike

from whichone.core.scene import Entity
from whichone.listener import judges
from whichone.listener.context import Context
from whichone.listener.counting import at_least
from whichone.listener.fit import Evidence
from whichone.listener.match import Match
from whichone.listener.odds import log, logit
from whichone.space.relations import RELATIONS

_ONE_ROW = np.zeros(1, dtype=np.intp)


def for_an_overlooked_thing(matched: Match, context: Context) -> Evidence:
    """That one more thing fits, which perception has missed."""
    features = {
        "searched": matched.found.searched,
        "taught": matched.description.type in context.lessons,
        "modified": matched.description.is_modified,
        "seen": float(at_least(matched.kind_fit, 1)),
        "glimpsed": min(len(matched.kind_fit), 4) / 2,
    }
    return Evidence(judges.OVERLOOKED, _ONE_ROW, features)


def for_the_box(matched: Match, candidates: list[tuple[Entity, float]], found: float, context: Context) -> Evidence:
    """That the best candidate is the thing, in the right box. `found` is the chance that just one thing fits."""
    best, fit = candidates[0]
    size = log(context.frame.area_shares(np.array(best.box))) / 2
    features = {
        "count": logit(found),
        "fit": logit(fit) / 3,
        "searched": matched.found.searched,
        "taught": matched.description.type in context.lessons,
        "modified": matched.description.is_modified,
        "related": bool(matched.landmarks),
        "unlisted": best.id not in context.scene.by_id,
        "size": size,
        "speck": min(size + 2.5, 0),
        "rivals": np.log(len(candidates)),
    }
    return Evidence(judges.BOXED, _ONE_ROW, features)


def for_absence(matched: Match, missing: float, context: Context) -> Evidence:
    """That the thing is really absent. `missing` is the chance that too few candidates fit."""
    description = matched.description
    are_plain = [RELATIONS[one.name].is_plain for one in description.relations if one.name in RELATIONS]
    features: dict[str, ArrayLike] = {
        "count": logit(missing).clip(max=5),
        "kind": float(at_least(matched.kind_fit, 1)),
        "unfamiliar": 1 - matched.found.familiarity,
        "taught": description.type in context.lessons,
        "coloured": bool(description.colours),
        "qualified": bool(description.attributes),
        "related": bool(are_plain),
        "plainly_related": any(are_plain),
        "ranked": bool(description.ranks),
        "terse": description.terse,
    }
    return Evidence(judges.ABSENT, _ONE_ROW, features)
