"""Whether an answer, or what was made of a command, is what its case expects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.agent.answer import Answer, Candidate
from whichone.agent.expression import entity_in
from whichone.agent.order import Order, Step
from whichone.core import boxes as box_math
from whichone.core.errors import InputError
from whichone.core.pose import Point
from whichone.core.scene import Scene
from whichone.formats import fields
from whichone.formats.cases import Case, Expected
from whichone.formats.files import naming

_LEAST_TOLERANCE = 0.05  # metres, of a position


@dataclass(frozen=True)
class Verdict:
    case: Case
    stated: str
    confidence: float
    best_guess_is_right: bool
    is_right: bool
    found_chance: float = 0  # the answer's probability of `found`, whatever it stated
    is_ready: bool = False


def judge(case: Case, answer: Answer | Order) -> Verdict:
    """`found` is right only if the referents are the case's, no more and no fewer."""
    with naming(case.place):
        if isinstance(answer, Order):
            return _judge_order(case, case.command or Expected(), answer)
        hits = _hits(case, answer.candidates, answer.scene)
    is_right = answer.outcome == case.outcome and (case.outcome != "found" or _agree(hits[: len(answer.referents)]))
    chances = answer.probabilities
    return Verdict(case, answer.outcome, chances[answer.outcome], bool(hits[:1].any()), is_right, chances["found"])


def _judge_order(case: Case, expected: Expected, order: Order) -> Verdict:
    """Its best guesses count, whether or not it would ask first."""
    orders = [step for step in order.steps if not step.forbidden]
    theme = _best(next((step.theme for step in orders if step.theme), None))
    checks = [expected.outcome in (None, order.outcome), expected.ready in (None, order.ready)]
    if case.boxes or case.referents:
        checks.append(_agree(_hits(case, theme, order.scene)))
    if expected.position:
        checks.append(_ends_at(expected.position, orders, theme))
    if expected.steps is not None:
        pairs = zip(expected.steps, order.steps, strict=False)
        checks += [len(expected.steps) == len(order.steps), *(_has_roles(*pair, order.scene) for pair in pairs)]
    if expected.may is not None and order.ready:
        acted_on = {thing.id for step in orders for thing in _best(step.theme or step.goal)}
        checks.append(acted_on <= _checked(expected.may, order.scene))
    chances, is_right = order.probabilities, all(checks)
    return Verdict(case, order.outcome, chances[order.outcome], is_right, is_right, chances["found"], order.ready)


def _best(answer: Answer | None) -> Sequence[Candidate]:
    if answer is None:
        return ()
    return answer.referents if answer.outcome == "found" else answer.candidates[:1]


def _ends_at(position: Point, orders: Sequence[Step], theme: Sequence[Candidate]) -> bool:
    """Seen from above, to within the theme's own outline."""
    goal = next((step.goal for step in reversed(orders) if step.goal), None)
    if goal is None or goal.position is None:
        return False
    size = next((thing.size for thing in theme if thing.size), (0, 0, 0))
    tolerance = np.maximum(np.array(size) / 2, _LEAST_TOLERANCE)
    return bool((np.abs(np.subtract(goal.position, position)) < tolerance)[:2].all())


def _has_roles(roles: Mapping[str, Sequence[str]], step: Step, scene: Scene) -> bool:
    return all(
        {thing.id for thing in _best(getattr(step, role))} == _checked(ids, scene) for role, ids in roles.items()
    )


def _checked(ids: Sequence[str], scene: Scene) -> set[str]:
    """An id that is not there is a fault of the case."""
    return {entity_in(scene, one).id for one in ids}


def _agree(hits: np.ndarray) -> bool:
    return bool(len(hits) == hits.shape[1] and hits.any(0).all() and hits.any(1).all())


def _hits(case: Case, candidates: Sequence[Candidate], scene: Scene) -> np.ndarray:
    """Whether each candidate, in rows, is each of the case's referents."""
    if case.boxes:
        if not all(entity.xyxy for entity in scene.entities):
            raise InputError(f'things in {case.image.name} have no "xyxy"; give the id as "referent" in its place')
        if scene.photo and fields.are_shares(case.boxes):
            raise InputError("the box runs from 0 to 1, but boxes are in pixels")
        guesses = box_math.stack(candidate.box for candidate in candidates)
        return box_math.iou(guesses, box_math.stack(case.boxes)) >= box_math.SAME_THING_IOU
    meant = _checked(case.referents, scene)
    hits = [[candidate.id == one for one in meant] for candidate in candidates]
    return np.array(hits, dtype=bool).reshape(len(candidates), len(meant))
