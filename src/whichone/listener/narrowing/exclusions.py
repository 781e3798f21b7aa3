"""Narrow the candidates by what they are said not to be: "except the laptop", "that is not red"."""

from dataclasses import replace

import numpy as np

from whichone.core.description import PLURAL, THE, Description, Relation
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.evidence.measurements import Part
from whichone.listener.evidence.relations import Landmark
from whichone.listener.fit import Fit
from whichone.listener.narrowing.shortlist import Shortlist
from whichone.listener.odds import behind_best, log

NOUNS, REALISE = ENGLISH.nouns, ENGLISH.realise


def exclude(shortlist: Shortlist, excluded: Description) -> None:
    is_like_it = excluded.type is None or (
        excluded.is_modified and NOUNS.is_kin(excluded.type, shortlist.description.type or "?")
    )
    if excluded.among is not None or not is_like_it:
        _exclude_things(shortlist, excluded)
    elif shortlist.has_any:
        _deny(shortlist, excluded)


def _exclude_things(shortlist: Shortlist, excluded: Description) -> None:
    """An exception that names nothing in view may be misheard, which matters if it could have been a candidate."""
    is_picked_out = excluded.ranks or excluded.among
    matched = shortlist.match(excluded if is_picked_out else replace(excluded, determiner=PLURAL))
    kind = shortlist.description.type
    could_have_been_one = excluded.among is None and (kind is None or NOUNS.is_broad(kind))
    if matched.unused or (could_have_been_one and not matched.contending.any()):
        shortlist.pass_over(REALISE.denial(excluded))
    elif matched.contending.any():
        things = Landmark(matched.found.entities, matched.contending, matched.found.searched, matched.members)
        shortlist.found.fit.require(1 - shortlist.relating(Relation("near"), [things], is_metric=False).is_landmark)


def _deny(shortlist: Shortlist, excluded: Description) -> None:
    """Find which of the same candidates it is true of."""
    found, context = shortlist.found, shortlist.context
    labels = {thing.label for thing in shortlist.things}
    noun = labels.pop() if len(labels) == 1 else None
    determiner = excluded.determiner if excluded.ranks else PLURAL
    denied = shortlist.match(replace(excluded, type=noun, determiner=determiner), _those_left(shortlist))
    if not (excluded.is_modified or excluded.owner):
        return
    if denied.unused:
        shortlist.pass_over(REALISE.denial(excluded))
    elif context.is_perceived and not excluded.ranks:
        rest = log(1.02 - denied.contending)
        found.fit.judge(judges.NEGATION, found.rows, rest=rest, behind=behind_best(rest, found.prior))
    elif shortlist.is_weighed and context.scene.source.is_partial and (excluded.relations or excluded.ranks):
        _weigh_denial(shortlist, excluded)
    else:
        found.fit.require(1 - np.where(denied.contending > 0.5, 1, denied.contending))


def _weigh_denial(shortlist: Shortlist, excluded: Description) -> None:
    """In a scan, what a thing is not is as loosely meant as what it is."""
    denied = shortlist.match(replace(excluded, type=None, determiner=THE), _those_left(shortlist))
    for part in denied.parts:
        shortlist.weigh(Part(part.cues[:2], part.features, part.truth, part.order, is_denied=True))


def _those_left(shortlist: Shortlist) -> Candidates:
    left = replace(shortlist.found, fit=Fit(len(shortlist.things), shortlist.context.weights), leftover=())
    left.fit.require(shortlist.found.fit.value > 0)
    return left
