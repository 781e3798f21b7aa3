"""Point or protest: resolve a description in a scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from whichone.core.description import Description
from whichone.core.outcome import OUTCOMES, Outcome
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.context import Context
from whichone.listener.counting import at_least, outcome_probabilities
from whichone.listener.evidence.gestures import as_pointed, with_gesture
from whichone.listener.evidence.matching import match
from whichone.listener.evidence.relations import presence_of
from whichone.listener.fit import Evidence
from whichone.listener.match import Match
from whichone.listener.odds import log, logit, sigmoid
from whichone.listener.recalibration import Signs
from whichone.listener.rooms.matching import match_in_room

PLAUSIBLE = 0.01  # a candidate that fits worse is listed only for want of a better one
# What is left of the probability of a find for each stretch that was not understood. A scan is known to omit much.
HEARD_ENOUGH, HEARD_ENOUGH_OF_A_SCAN = 0.75, 0.98
OVERLOOKED_AND_POINTED_AT = 0.2  # that a thing that nobody saw also lies where a gesture goes
MOST_OVERLOOKED = 0.45  # below a half, so that a thing that nobody saw never decides an outcome alone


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
    overlooked: Evidence | None
    unheard: tuple[str, ...] = ()  # the stretches of the request that had no part in this
    boxed: Evidence | None = None  # that the best candidate's box is right, where perception has drawn it

    @property
    def description(self) -> Description:
        return self.match.description

    def outcome(self, caution: float = 0) -> Outcome:
        """The likeliest outcome; but the likelier protest if `found` is less likely than `caution`."""
        possible = [outcome for outcome in OUTCOMES if outcome != "found" or self.probabilities[outcome] >= caution]
        if len(self.candidates) < self.description.determiner.least:
            return "missing"
        return max(possible, key=self.probabilities.__getitem__)

    def referents(self, outcome: Outcome) -> list[Entity]:
        """The best candidates: what the phrase denotes, or the contenders."""
        return [entity for entity, _ in self.candidates[: self._count_referents(outcome)]]

    def _count_referents(self, outcome: Outcome) -> int:
        determiner = self.description.determiner
        if outcome == "missing":
            return 0
        if outcome == "found" and determiner.take:
            return determiner.take
        fewest = determiner.least if outcome == "found" else (determiner.most or 0) + 1
        return max(fewest, sum(fit >= 0.5 for _, fit in self.candidates))

    def shortfall(self) -> Shortfall:
        return Shortfall(
            tuple(compress(self.match.found.entities, self.match.kind_fit >= 0.5)),
            int((self.match.found.fit.value >= 0.5).sum()),
            _absent_landmark(self.match),
        )


def resolve(readings: Sequence[Description], context: Context) -> Resolution:
    """Resolve the likeliest reading of a phrase, or a later one if only that finds something."""
    return _calibrated(_best_reading(readings, context), context)


def _calibrated(resolution: Resolution, context: Context) -> Resolution:
    """What the user has picked from some options is no guess of ours."""
    if not (context.calibration and resolution.candidates) or resolution.description.among is not None:
        return resolution
    signs = Signs.of(resolution.probabilities, resolution.candidates, resolution.unheard, context.scene)
    return replace(resolution, probabilities=signs.probabilities(context.calibration))


def _best_reading(readings: Sequence[Description], context: Context) -> Resolution:
    first = _resolve(readings[0], context)
    if first.outcome() == "found":
        return first
    if context.scene.is_room and context.room.is_partial:  # there the other ways to attach are already weighed
        others = [reading for reading in readings[1:] if reading.type != readings[0].type]
        return _resolve(others[0], context) if others and first.outcome() == "missing" else first
    later = (_resolve(reading, context) for reading in readings[1:])
    found = next((resolution for resolution in later if resolution.outcome() == "found"), None)
    return found or _without_misheard(first, context)


def _without_misheard(resolution: Resolution, context: Context) -> Resolution:
    """A landmark that was only half understood is no reason to say that a thing is missing."""
    description = resolution.description
    misheard = {one.description.words for one in resolution.match.landmarks if _unheard(one)}
    kept = tuple(one for one in description.relations if misheard.isdisjoint(part.words for part in one.landmarks))
    if resolution.outcome() != "missing" or kept == description.relations:
        return resolution
    retried = _resolve(replace(description, relations=kept, unheard=resolution.unheard, words=""), context)
    return _as_a_question(retried) if resolution.unheard else resolution


def _as_a_question(resolution: Resolution) -> Resolution:
    chances = resolution.probabilities
    return replace(resolution, probabilities=chances | {"found": 0, "ambiguous": 1 - chances["missing"]})


def resolution_of(matched: Match, overlooked: Evidence | None = None, overlooked_chance: float = 0) -> Resolution:
    """Count the fits. Whatever was not understood then makes a find less sure, but never makes a thing absent."""
    description = matched.description
    fits, contending = matched.found.fit.value, matched.contending
    least, most = description.determiner.least + matched.nth - 1, description.determiner.most
    if matched.presence is None:
        fits = np.append(fits, overlooked_chance)
        as_rival = (not description.ranks) * (1 if matched.astray is None else OVERLOOKED_AND_POINTED_AT)
        contending = np.append(contending, overlooked_chance * as_rival)
        counted = outcome_probabilities(fits[fits > 0], least, most, contending[contending > 0])
        found, missing, ambiguous = map(float, counted)
    else:
        odds = float(matched.choice.contention[fits > 0].sum())  # of all candidates, against the best
        sure = min(1 / max(odds, 1), matched.choice.surest) if most else 1
        found, missing, ambiguous = matched.presence * sure, 1 - matched.presence, matched.presence * (1 - sure)
    unheard = _unheard(matched)
    sureness = (HEARD_ENOUGH if matched.presence is None else HEARD_ENOUGH_OF_A_SCAN) ** len(unheard)
    if description.unheard and not (description.type or description.proform or description.among):
        sureness = 0  # it is the very noun that was not understood
    says_which = description.type or description.is_modified or description.use or description.among
    is_elliptical = description.proform != "thing" and matched.astray is None  # "bring me one", and no gesture
    if not says_which and (unheard or is_elliptical):
        sureness = 0
    if description.number is not None and any(map(ENGLISH.qualities.numbers_in, unheard)):
        sureness = 0  # "bins 1 and 2"
    sureness *= matched.found.sureness * (1 - (matched.astray or 0))
    chances = found * sureness, missing, ambiguous + found * (1 - sureness)
    probabilities = dict(zip(OUTCOMES, map(float, chances), strict=True))
    return Resolution(matched, probabilities, _ranked(matched), overlooked, unheard)


def match_in_scene(description: Description, context: Context) -> Match:
    return match_in_room(description, context.room) if context.scene.is_room else match(description, context)


def _resolve(description: Description, context: Context) -> Resolution:
    description = as_pointed(description) if context.gesture else description
    matched = match_in_scene(description, context)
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
    if not context.is_perceived or matched.description.among is not None:
        return resolution_of(matched)
    overlooked = _overlooked(matched, context)
    counted = resolution_of(matched, overlooked, MOST_OVERLOOKED * sigmoid(overlooked.scores(context.weights)).item())
    return _with_box_in_doubt(counted, context) if counted.candidates else counted


def _with_box_in_doubt(counted: Resolution, context: Context) -> Resolution:
    """That one thing fits is of no use to a robot unless it is the one in the box. Otherwise it had better ask."""
    (best, fit), chances = counted.candidates[0], counted.probabilities
    size = log(context.frame.area_shares(np.array(best.box))) / 2
    features = {
        "count": logit(chances["found"]),
        "fit": logit(fit) / 3,
        "searched": counted.match.found.searched,
        "taught": counted.description.type in context.lessons,
        "modified": counted.description.is_modified,
        "unlisted": best.id not in context.scene.by_id,
        "size": size,
        "speck": min(size + 2.5, 0),
        "rivals": np.log(len(counted.candidates)),
    }
    boxed = Evidence(judges.BOXED, np.zeros(1, dtype=np.intp), features)
    doubt = chances["found"] * (1 - sigmoid(boxed.scores(context.weights)).item())
    doubted: dict[Outcome, float] = {
        **chances,
        "found": chances["found"] - doubt,
        "ambiguous": chances["ambiguous"] + doubt,
    }
    resolution = replace(counted, probabilities=doubted, boxed=boxed)
    return resolution if counted.outcome() == "missing" else _not_missing(resolution)


def _unheard(matched: Match) -> tuple[str, ...]:
    own = [words for words in matched.description.unheard if words not in matched.heard]
    of_landmarks = [
        words for one in matched.landmarks if one.contending.max(initial=0) >= 0.5 for words in _unheard(one)
    ]
    return tuple(dict.fromkeys([*own, *matched.unused, *of_landmarks]))


def _overlooked(matched: Match, context: Context) -> Evidence:
    """The evidence for one more fitting thing that perception has missed."""
    features = {
        "searched": matched.found.searched,
        "taught": matched.description.type in context.lessons,
        "modified": matched.description.is_modified,
        "seen": float(at_least(matched.kind_fit, 1)),
        "glimpsed": min(len(matched.kind_fit), 4) / 2,
    }
    return Evidence(judges.OVERLOOKED, np.zeros(1, dtype=np.intp), features)


def _ranked(matched: Match) -> list[tuple[Entity, float]]:
    fit, choice = matched.found.fit.value, matched.choice
    hint = np.zeros(len(fit)) if choice.hint is None else choice.hint
    order = np.lexsort((-hint, -fit, -choice.standing))
    # Nothing is reported as likelier than a candidate that is preferred to it.
    own = matched.contending if matched.presence is None else matched.presence * choice.contention
    chances = np.minimum.accumulate(own[order])
    kept = (fit[order] >= PLAUSIBLE * (matched.presence is None or fit.max())) | (
        (np.arange(len(order)) == 0) & (fit[order] > 0)
    )
    return [
        (matched.found.entities[row], float(chance)) for row, chance in zip(order[kept], chances[kept], strict=True)
    ]


def _absent_landmark(matched: Match) -> Description | None:
    for landmark in matched.landmarks:
        if presence_of(landmark.as_landmark()) < 0.5:
            return _absent_landmark(landmark) or landmark.description
    return None
