"""Point or protest: resolve a description in a scene."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description
from whichone.core.outcome import OUTCOMES, Outcome
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import perception_doubt
from whichone.listener.clicks.choosing import match_by_click
from whichone.listener.context import Context
from whichone.listener.conventions import WORTH_ASKING, Convention, open_directions
from whichone.listener.counting import outcome_probabilities
from whichone.listener.evidence.gestures import as_pointed, with_gesture
from whichone.listener.fit import Evidence
from whichone.listener.geometry.bodies import Outlook
from whichone.listener.match import Match
from whichone.listener.matching import match
from whichone.listener.odds import sigmoid
from whichone.listener.recalibration import Signs

PLAUSIBLE = 0.01  # a candidate that fits worse is listed only for want of a better one
HEARD_ENOUGH = 0.8  # what is left of the probability of a find for each stretch that the reader could not place
LOOSELY_MEANT = 0.08  # how plausible words are that nothing in the scene bears out, beside words that are plainly true
NEARLY_AS_LIKELY = 0.8  # as a share of the best candidate's probability
BY_AN_UNSEEN_LANDMARK = 0.45  # what is left of the probability of a find, which makes it a question


@dataclass(frozen=True)
class Shortfall:
    """Why too few fit: the things that the noun found, how many fit altogether, and any landmark that is absent."""

    of_the_kind: tuple[Entity, ...]
    fitting: int
    absent_landmark: Description | None


@dataclass(frozen=True)
class Resolution:
    match: Match
    probabilities: dict[Outcome, float]
    candidates: list[tuple[Entity, float]]  # best first, each with its fit
    unheard: tuple[str, ...] = ()  # the stretches of the request that had no part in this
    boxed: Evidence | None = None  # that the best candidate's box is right, where perception has drawn it
    absent: Evidence | None = None  # that the thing is absent, where perception has found none that fits
    must_ask: bool = False  # however likely the best is, a person could not tell from the words that it is meant
    denoted: int | None = None  # how many things a find denotes, if it is a group
    by_convention: Mapping[Convention, tuple[str, ...]] = field(default_factory=dict)  # the best under each

    @property
    def description(self) -> Description:
        return self.match.description

    def outcome(self, caution: float = 0) -> Outcome:
        """The likeliest outcome; but the likelier protest if `found` is less likely than `caution`."""
        if len(self.candidates) < self.description.determiner.least:
            return "missing"
        chances = self.probabilities
        must_be_likely = self.match.presence is not None or self.boxed is not None
        is_there = must_be_likely and chances["missing"] <= 0.5
        likeliest = max((one for one in OUTCOMES if one != "missing" or not is_there), key=chances.__getitem__)
        least = max(caution, 0.5) if must_be_likely else caution
        if likeliest != "found" or not (self.must_ask or chances["found"] < least):
            return likeliest
        is_rather_missing = chances["missing"] > chances["ambiguous"] and not (must_be_likely or self.must_ask)
        return "missing" if is_rather_missing else "ambiguous"

    @property
    def best_ids(self) -> tuple[str, ...]:
        return tuple(entity.id for entity in self.referents("found"))

    @property
    def plausibility(self) -> float:
        """That somebody would put it so, of a thing in this scene."""
        return LOOSELY_MEANT + (1 - LOOSELY_MEANT) * (1 - self.probabilities["missing"]) * self.match.support

    def is_as_true_of(self, ids: Collection[str]) -> bool:
        """Whether the words suit these things about as plainly as any other candidate."""
        truths, found = self.match.truths, self.match.found
        if truths is None:
            return True
        least = truths[found.fit.value > 0].max() / 2
        return all(truth >= least for thing, truth in zip(found.entities, truths, strict=True) if thing.id in ids)

    def doubted(self, sureness: float, outcome: Outcome = "found") -> "Resolution":
        """With a share of the probability of a find, or of an absence, turned into a question."""
        chances = self.probabilities
        doubt = chances[outcome] * (1 - sureness)
        shifted: dict[Outcome, float] = {outcome: chances[outcome] - doubt, "ambiguous": chances["ambiguous"] + doubt}
        return replace(self, probabilities=chances | shifted)

    def referents(self, outcome: Outcome) -> list[Entity]:
        """The best candidates: what the phrase denotes, or the contenders."""
        return [entity for entity, _ in self.candidates[: self._count_referents(outcome)]]

    def _count_referents(self, outcome: Outcome) -> int:
        determiner = self.description.determiner
        if outcome == "missing":
            return 0
        if outcome == "found" and (count := self.denoted or determiner.take):
            return count
        fewest = determiner.least if outcome == "found" else (determiner.most or 0) + 1
        return max(fewest, sum(fit >= 0.5 for _, fit in self.candidates))

    def shortfall(self) -> Shortfall:
        matched = self.match
        of_the_kind = () if matched.members else tuple(compress(matched.found.entities, matched.kind_fit >= 0.5))
        are_elsewhere = matched.presence is not None and matched.nth <= len(of_the_kind) and matched.presence < 0.5
        fitting = 0 if are_elsewhere else int((matched.found.fit.value >= 0.5).sum())
        return Shortfall(of_the_kind, fitting, matched.absent_landmark or matched.unseen_landmark)


def resolve(description: Description, context: Context) -> Resolution:
    """Under each convention that could matter, weighed by how likely it is and how well the scene bears it out."""
    description = as_pointed(description) if context.gesture else description
    if clicked := match_by_click(description, context):
        return resolution_of(clicked)
    conventions = context.habits.conventions(context.scene, open_directions(description))
    resolutions = [_resolve(description, context, convention) for convention, _ in conventions]
    weights = [chance * one.plausibility for (_, chance), one in zip(conventions, resolutions, strict=True)]
    resolution = _mixed(resolutions, np.array(weights) / sum(weights)) if len(resolutions) > 1 else resolutions[0]
    by_convention = {convention: one.best_ids for (convention, _), one in zip(conventions, resolutions, strict=True)}
    return _calibrated(replace(resolution, by_convention=by_convention), context)


def _mixed(resolutions: Sequence[Resolution], weights: Floats) -> Resolution:
    """The likeliest, less sure by as much as the others pick other things. Those are then offered too."""
    first = resolutions[int(weights.argmax())]
    if not first.candidates:
        return first
    others = [(one, weight) for one, weight in zip(resolutions, weights, strict=True) if one.best_ids != first.best_ids]
    against = float(sum(weight for one, weight in others if one.outcome() != "missing"))
    rivals = [one.candidates[0] for one, weight in others if weight >= WORTH_ASKING and one.outcome() != "missing"]
    count = len(first.best_ids)
    offered = (
        {entity.id: (entity, max(fit, 0.5)) for entity, fit in (*first.candidates[:count], *rivals)} if rivals else {}
    )
    candidates = [*offered.values(), *(pair for pair in first.candidates if pair[0].id not in offered)]
    return replace(first.doubted(1 - against), candidates=candidates, must_ask=first.must_ask or bool(rivals))


def _calibrated(resolution: Resolution, context: Context) -> Resolution:
    """What the user has picked from some options is no guess of ours."""
    if not (context.calibration and resolution.candidates) or resolution.description.among is not None:
        return resolution
    signs = Signs.of(resolution.probabilities, resolution.candidates, resolution.unheard, context.scene)
    return replace(resolution, probabilities=signs.probabilities(context.calibration))


def resolution_of(matched: Match) -> Resolution:
    """Count the fits. Whatever was not understood then makes a find less sure, but never makes a thing absent."""
    description, unheard = matched.description, _unheard(matched)
    found, missing, ambiguous = _counts(matched)
    says_which = (
        description.type or description.is_modified or description.use or description.among or description.shape
    )
    is_elliptical = description.proform != "thing" and matched.astray is None  # "bring me one", and no gesture
    sureness = HEARD_ENOUGH ** len(description.unheard) if says_which or not (unheard or is_elliptical) else 0
    sureness *= matched.found.sureness * (1 - (matched.astray or 0))
    chances = found * sureness, missing, ambiguous + found * (1 - sureness)
    probabilities = dict(zip(OUTCOMES, map(float, chances), strict=True))
    may_be_reversed = any(map(ENGLISH.qualities.denies, description.unheard))
    is_unchecked = matched.unseen_landmark is not None or (bool(unheard) and description.determiner.take != 1)
    must_ask = matched.must_ask or may_be_reversed or is_unchecked
    resolution = Resolution(matched, probabilities, _ranked(matched), unheard, must_ask=must_ask)
    return _by_members(resolution, matched.members) if matched.members else resolution


def _is_a_toss_up(matched: Match) -> bool:
    """Of two doubtful things just one may well be there, but that does not say which."""
    if matched.presence is not None or matched.description.determiner.most != 1 or len(matched.contending) < 2:
        return False
    second, best = np.sort(matched.contending)[-2:]
    return bool(second > NEARLY_AS_LIKELY * best)


def _counts(matched: Match) -> tuple[float, float, float]:
    """The probabilities of found, missing and ambiguous."""
    description, fits = matched.description, matched.found.fit.value
    least, most = description.determiner.least + matched.nth - 1, description.determiner.most
    if matched.presence is not None:
        odds = float(matched.choice.contention[fits > 0].sum())  # of all candidates, against the best
        sure = min(1 / max(odds, 1), matched.choice.surest) if most else matched.choice.surest
        return matched.presence * sure, 1 - matched.presence, matched.presence * (1 - sure)
    contending = matched.contending
    found, missing, ambiguous = map(
        float, outcome_probabilities(fits[fits > 0], least, most, contending[contending > 0])
    )
    if (presence := matched.found.presence) and missing > 1 - presence and matched.kind_fit.max(initial=1) < 1:
        doubt = (missing - 1 + presence) * (np.count_nonzero(fits) >= least)  # of the kind, which is no absence
        return found, missing - doubt, ambiguous + doubt
    return found, missing, ambiguous


def _by_members(resolution: Resolution, members: Mapping[str, tuple[Entity, ...]]) -> Resolution:
    """A group that is found denotes its members. One that only contends goes by its topmost."""
    chosen = len(resolution.referents("found")) if resolution.outcome() == "found" else 0
    groups = [(members[group.id], fit) for group, fit in resolution.candidates]
    own = [(thing, fit) for things, fit in groups[:chosen] for thing in things]
    candidates = {
        thing.id: (thing, fit) for thing, fit in reversed([*own, *((things[0], fit) for things, fit in groups)])
    }
    in_order = dict.fromkeys(thing.id for thing in (*(thing for thing, _ in own), *(things[0] for things, _ in groups)))
    return replace(
        resolution, candidates=[candidates[one] for one in in_order], denoted=len({one.id for one, _ in own}) or None
    )


def _resolve(description: Description, context: Context, convention: Convention) -> Resolution:
    matched = match(description, context, Outlook(convention))
    by_words = _counted(matched, context)
    if context.gesture is None:
        return by_words
    pointed = _counted(with_gesture(matched, context.gesture, context), context)
    return pointed if by_words.outcome() == "missing" else _not_missing(pointed)


def _not_missing(resolution: Resolution) -> Resolution:
    """Doubt about which thing is meant splits the case for there being one, and must not lose it."""
    chances = resolution.probabilities.copy()
    chances["missing"] = min(chances["missing"], 0.99 * max(chances["found"], chances["ambiguous"]))
    total = sum(chances.values())
    return replace(resolution, probabilities={outcome: chance / total for outcome, chance in chances.items()})


def _counted(matched: Match, context: Context) -> Resolution:
    counted = resolution_of(matched)
    if not counted.candidates or matched.description.among is not None:
        return counted
    if not context.is_perceived:
        return replace(counted, must_ask=True) if counted.outcome() == "found" and _is_a_toss_up(matched) else counted
    doubted = _with_box_in_doubt(counted, context)
    return _with_absence_in_doubt(doubted, context) if counted.outcome() == "missing" else _not_missing(doubted)


def _with_box_in_doubt(counted: Resolution, context: Context) -> Resolution:
    """That one thing fits is of no use to a robot unless it is the one in the box. Otherwise it had better ask."""
    boxed = perception_doubt.for_the_box(counted.match, counted.candidates, counted.probabilities["found"], context)
    sureness = _chance(boxed, context) * (BY_AN_UNSEEN_LANDMARK if counted.match.unseen_landmark else 1)
    return replace(counted.doubted(sureness), boxed=boxed)


def _with_absence_in_doubt(counted: Resolution, context: Context) -> Resolution:
    """That nothing fits may be the fault of perception. A question costs less than a false "I don't see it"."""
    missing = counted.probabilities["missing"]
    absent = perception_doubt.for_absence(counted.match, missing, context)
    sureness = min(_chance(absent, context) / missing, 1) if missing else 1
    return replace(counted.doubted(sureness, "missing"), absent=absent)


def _chance(evidence: Evidence, context: Context) -> float:
    return float(sigmoid(evidence.scores(context.weights)).item())


def _unheard(matched: Match) -> tuple[str, ...]:
    of_landmarks = [
        words for one in matched.landmarks if one.contending.max(initial=0) >= 0.5 for words in _unheard(one)
    ]
    return tuple(dict.fromkeys([*matched.description.unheard, *matched.unused, *of_landmarks]))


def _ranked(matched: Match) -> list[tuple[Entity, float]]:
    fit, choice = matched.found.fit.value, matched.choice
    hint = np.zeros(len(fit)) if choice.hint is None else choice.hint
    order = np.lexsort((-hint, -fit, -choice.standing))
    # Nothing is reported as likelier than a candidate that is preferred to it.
    chances = np.minimum.accumulate(matched.contending[order])
    kept = (fit[order] >= PLAUSIBLE * (matched.presence is None or fit.max())) | (
        (np.arange(len(order)) == 0) & (fit[order] > 0)
    )
    return [
        (matched.found.entities[row], float(chance)) for row, chance in zip(order[kept], chances[kept], strict=True)
    ]
