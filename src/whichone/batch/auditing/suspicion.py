"""How likely it is that a case is wrong, and why."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from whichone.agent.answer import Answer
from whichone.agent.order import Order
from whichone.batch.auditing.features import Signs, signs_of
from whichone.batch.auditing.gaps import Gaps, gaps_in
from whichone.batch.judging import Verdict
from whichone.core import boxes as box_math
from whichone.core.errors import InputError
from whichone.core.explanation import Explanation
from whichone.core.scene import Entity, Scene
from whichone.dialogue import State
from whichone.dialogue.explanations import explanation_within_a_kind
from whichone.dialogue.single_turn import pointed_at
from whichone.dialogue.state import LineReader
from whichone.formats.cases import Case
from whichone.listener.context import Context

SHIPPED = Path(__file__).with_name("weights.json")

# Before a case is read: a data set is taken to have a fault in about a tenth of its cases.
PRIOR_ODDS = {"moved": 0.07, "vague": 0.02, "foreign": 0.02}
BLAMED = 0.3  # the least suspicion at which a reason blames the data
# Where nothing is fitted: how often an answer of 100% is taken to be whichone's own error.
FALLIBLE_IF_STATED, FALLIBLE_IF_JUDGED = 0.01, 0.1


class Reason(StrEnum):
    ANOTHER = "fits another thing better"
    SEVERAL = "fits several"
    NOTHING = "fits nothing"
    LANDMARK = "a landmark is not annotated"
    UNHEARD = "not understood"
    SOUND = "fits"


BLAMING = {"found": Reason.ANOTHER, "ambiguous": Reason.SEVERAL, "missing": Reason.NOTHING}  # by what was answered


@dataclass(frozen=True)
class Doubt:
    suspicion: float
    reason: Reason
    ranking: tuple[Entity, ...] = ()  # what the phrase may mean, the best first
    gaps: Gaps = Gaps()  # noqa: RUF009 (it is frozen)
    explanation: Explanation | None = None  # of the ranking, if the second look made it


def doubt_about(verdict: Verdict, answer: Answer | Order, context: Context, reader: LineReader | None = None) -> Doubt:
    """Only the first three reasons blame the data, and only they come with a suspicion of `BLAMED` or more."""
    doubt = _at_second_look(verdict, answer, context, reader) or _by_the_answer(verdict, answer, context, reader)
    has_failed = doubt.gaps.may_mislead or _was_overlooked(verdict.case, context.scene)
    if doubt.suspicion >= BLAMED and not (verdict.is_right or has_failed):
        return doubt
    if verdict.is_right or (verdict.best_guess_is_right and not has_failed):
        reason = Reason.SOUND
    else:
        reason = Reason.LANDMARK if doubt.gaps.landmark else Reason.UNHEARD
    is_excused = has_failed or verdict.is_right
    return replace(doubt, suspicion=_short_of_blame(doubt.suspicion) if is_excused else doubt.suspicion, reason=reason)


def targets_of(case: Case, scene: Scene) -> list[Entity | None]:
    """The scene's entity for each referent of the case. A box may have none."""
    if not case.boxes:
        return [scene.by_id.get(one) for one in case.referents]
    overlaps = box_math.iou(box_math.stack(case.boxes), box_math.stack(entity.box for entity in scene.entities))
    return [
        scene.entities[int(row.argmax())] if row.max(initial=0) >= box_math.SAME_THING_IOU else None for row in overlaps
    ]


def theme_of(order: Order) -> Answer | None:
    """Of its first step that is not forbidden."""
    return next((step.theme for step in order.steps if step.theme and not step.forbidden), None)


def setting_of(scene: Scene) -> str | None:
    """Which weights hold. None is for a scene that states all there is, and so leaves nothing to weigh."""
    if scene.photo is not None:
        return "photo"
    return "room" if scene.is_room and scene.source.is_partial else None


def _at_second_look(
    verdict: Verdict, answer: Answer | Order, context: Context, reader: LineReader | None
) -> Doubt | None:
    """For a phrase with one target, in a photo or a scanned room."""
    setting, targets = setting_of(context.scene), targets_of(verdict.case, context.scene)
    if setting and isinstance(answer, Answer) and len(targets) == 1 and targets[0]:
        with suppress(InputError):  # the answer may have needed only a part of the text, or of the scene
            signs = signs_of(verdict.case.phrase, targets[0], context, reader)
            return _weighed(signs, _weights()[setting], answer, context)
    return None


def _weighed(signs: Signs, weights: Mapping[str, Mapping[str, float]], answer: Answer, context: Context) -> Doubt:
    """The weights of each fault give its log likelihood ratio against a sound case."""
    odds = {}
    for fault, features in signs.of_faults.items():
        score = weights[fault]["bias"] + sum(weights[fault][name] * value for name, value in features.items())
        odds[fault] = PRIOR_ODDS[fault] * math.exp(score)
    suspicion, likeliest = _chance(sum(odds.values())), max(odds, key=odds.__getitem__)
    if likeliest != "foreign":
        reason = Reason.ANOTHER if likeliest == "moved" else Reason.SEVERAL
        return Doubt(suspicion, reason, signs.ranking, signs.gaps, explanation_within_a_kind(signs.resolution, context))
    if answer.outcome == "missing":
        return Doubt(suspicion, Reason.NOTHING, (), signs.gaps)
    return Doubt(suspicion, Reason.ANOTHER, answer.candidates, signs.gaps)


def _by_the_answer(verdict: Verdict, answer: Answer | Order, context: Context, reader: LineReader | None) -> Doubt:
    case, scene = verdict.case, context.scene
    if isinstance(answer, Order):
        is_understood = answer.steps or answer.outcome == "found"
        gaps = Gaps(answer.unheard if is_understood else answer.unheard or (case.phrase,))
        ranking = theme.candidates if (theme := theme_of(answer)) else ()
    else:
        gaps, ranking = _gaps_of(answer, context, reader), answer.candidates
    if gaps.may_mislead and not verdict.is_right:  # then the answer says nothing about the case
        return Doubt(_chance(sum(PRIOR_ODDS.values())), Reason.UNHEARD, tuple(ranking), gaps)
    if verdict.is_right:
        agreement = verdict.confidence
    else:  # with the right outcome, it is the referents that differ
        agreement = 1 - verdict.confidence if answer.outcome == case.outcome else answer.probabilities[case.outcome]
    fallible = FALLIBLE_IF_JUDGED if setting_of(scene) or case.command else FALLIBLE_IF_STATED
    ratio = (1 - agreement + fallible) / (agreement + fallible)
    return Doubt(_chance(sum(PRIOR_ODDS.values()) * ratio), BLAMING[answer.outcome], tuple(ranking), gaps)


def _gaps_of(answer: Answer, context: Context, reader: LineReader | None) -> Gaps:
    references, _, _ = pointed_at(answer.phrase, State(context, reader=reader))
    of_each = [gaps_in(reference.referral.resolution, context) for reference in references]
    if not references:
        return Gaps(answer.unheard or (answer.phrase,))
    return max(of_each, key=lambda gaps: (gaps.may_mislead, bool(gaps)))


def _was_overlooked(case: Case, scene: Scene) -> bool:
    """Whether perception has no box for a target, or may have none for one of the several that are expected."""
    is_perceived = scene.photo is not None and not scene.closed
    return is_perceived and (case.outcome == "ambiguous" or None in targets_of(case, scene))


def _short_of_blame(suspicion: float) -> float:
    """It keeps the order, and leaves a small suspicion much as it is."""
    highest = BLAMED - 0.01
    return round(suspicion * highest / (suspicion + highest * (1 - suspicion)), 4)


def _chance(odds: float) -> float:
    return round(odds / (1 + odds), 4)


@cache
def _weights() -> Mapping[str, Mapping[str, Mapping[str, float]]]:
    """By setting, fault and feature. `python -m training.auditing` fits them."""
    return dict(json.loads(SHIPPED.read_text()))
