"""What counting leaves out where the boxes come from perception: boxes that are wrong, and absences that are not real.

Each function gives the evidence for one judge.
"""

import numpy as np
from numpy.typing import ArrayLike

from whichone.core.description import Relation
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.context import Context
from whichone.listener.counting import at_least
from whichone.listener.fit import Evidence
from whichone.listener.match import Match
from whichone.listener.odds import log, logit
from whichone.space.relations import RELATIONS

_ONE_ROW = np.zeros(1, dtype=np.intp)


def for_the_box(matched: Match, candidates: list[tuple[Entity, float]], found: float, context: Context) -> Evidence:
    """That the best candidate is the thing, in the right box. `found` is the chance that just one thing fits."""
    best, fit = candidates[0]
    size = log(context.frame.area_shares(np.array(best.box))) / 2
    is_a_listed_guess = matched.found.searched and not context.is_detected(best)  # as a conversation lists them
    features = {
        "count": logit(found),
        "fit": logit(fit) / 3,
        "searched": matched.found.searched,
        "taught": matched.description.type in context.lessons,
        "modified": matched.description.is_modified,
        "related": bool(matched.landmarks),
        "unlisted": best.id not in context.scene.by_id or is_a_listed_guess,
        "size": size,
        "speck": min(size + 2.5, 0),
        "rivals": np.log(len(candidates)),
    }
    return Evidence(judges.BOXED, _ONE_ROW, features)


def for_absence(matched: Match, missing: float, context: Context) -> Evidence:
    """That the thing is really absent. `missing` is the chance that too few candidates fit."""
    description = matched.description
    kind = float(at_least(matched.kind_fit, 1))
    may_be_misjudged = kind**0.5  # a quality or a place is beside the point where nothing is of the kind
    loose = [RELATIONS[one.name] for one in description.relations if _is_judged_loosely(one, matched)]
    features: dict[str, ArrayLike] = {
        "count": logit(missing).clip(max=5),
        "kind": kind,
        "unfamiliar": 1 - matched.found.familiarity,
        "taught": description.type in context.lessons,
        "coloured": may_be_misjudged * bool(description.colours),
        "qualified": may_be_misjudged * bool(description.attributes),
        "related": may_be_misjudged * bool(loose),
        "plainly_related": may_be_misjudged * any(one.is_plain for one in loose),
        "ranked": may_be_misjudged * bool(description.ranks),
        "terse": description.terse,
    }
    return Evidence(judges.ABSENT, _ONE_ROW, features)


def _is_judged_loosely(relation: Relation, matched: Match) -> bool:
    """Metres leave little doubt of a place, and the rival brands little of "a can of Pepsi"."""
    if relation.name not in RELATIONS or (RELATIONS[relation.name].is_metric and matched.found.is_placed.all()):
        return False
    return not (relation.name == "of" and any(ENGLISH.nouns.brands_in(one.type or "") for one in relation.landmarks))
