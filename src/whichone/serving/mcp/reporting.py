"""The agent's values as the tools' results, each with what the assistant should do about it."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from whichone.agent.answer import Answer, Candidate
from whichone.agent.done_replies import Report
from whichone.agent.order import Order, Step
from whichone.agent.turns import Turn, View
from whichone.core.meaning import ROLES
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.serving.mcp import results

Replied = TypeVar("Replied", bound=results.Replied)

MOST_LISTED = 50
_MOST_WARNINGS = 5
_LONGEST_FIELD = 500  # characters of JSON, for a thing's attributes and for its data

_ADVICE: dict[Outcome, str] = {
    "ambiguous": "Do not pick one yourself. Ask the user the question in the reply.",
    "missing": "Tell the user the reply. Do not use another thing in its place.",
}
_PARTLY_HEARD = "The words in `unheard` played no part. If they could matter, check with the user before you act."
_READY = "Once the steps have been carried out, or have failed, call done."
_NOT_READY = "Carry out nothing. Tell the user the reply, and wait for the answer if it asks something."


def listing(scene: Scene, offset: int = 0) -> dict[str, Any]:
    """The fields of a `Listing`."""
    total, end = len(scene.entities), offset + MOST_LISTED
    return {
        "photo_size": scene.photo and scene.photo.size,
        "total": total,
        "counts": dict(Counter(entity.label for entity in scene.entities).most_common(MOST_LISTED)),
        "things": [_listed(entity, scene) for entity in scene.entities[offset:end]],
        "next_offset": end if end < total else None,
    }


def of_answer(answer: Answer) -> results.Answer:
    return results.Answer(**_reference(answer), **_replied(answer, _advice(answer)), probability=_probability(answer))


def of_order(order: Order) -> results.Order:
    return results.Order(
        **_replied(order, None if order.ready else _NOT_READY),
        ready=order.ready,
        outcome=order.outcome,
        probability=_probability(order),
        steps=[*map(_step, order.steps)],
    )


def of_turn(turn: Turn) -> results.Turn:
    """An unclear line has no outcome: it is not that anything is missing."""
    named = {} if turn.kind == "unclear" else {**_reference(turn), "probability": _probability(turn)}
    replied, steps = _replied(turn, _advice_on_turn(turn)), [*map(_step, turn.steps)]
    return results.Turn(**replied, **named, kind=turn.kind, ready=turn.ready, steps=steps)


def with_guess(result: Replied, said: object, taken: str) -> Replied:
    return result.model_copy(update={"guess": taken}) if isinstance(said, list) else result


def of_view(view: View) -> results.View:
    return results.View(
        reply=view.reply,
        kept=len(view.kept),
        new=[_listed(view.scene.by_id[name], view.scene) for name in view.new[:MOST_LISTED]],
        gone=list(view.gone[:MOST_LISTED]),
        more_changes=len(view.new[MOST_LISTED:]) + len(view.gone[MOST_LISTED:]),
    )


def of_report(report: Report) -> results.Report:
    moved = [*map(_thing, report.moved[:MOST_LISTED])]
    return results.Report(reply=report.reply, moved=moved, more_changes=len(report.moved) - len(moved))


@contextmanager
def logged_warnings() -> Iterator[list[str]]:
    """Such as that class names had to be assumed. Nobody reads the log of an assistant's tools."""
    warnings: list[str] = []

    def note(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and len(warnings) < _MOST_WARNINGS:
            warnings.append(record.getMessage())
        return True

    log = logging.getLogger("whichone")
    log.addFilter(note)
    try:
        yield warnings
    finally:
        log.removeFilter(note)


def _advice(answer: Answer) -> str | None:
    """None if the referents can be taken as they are."""
    if answer.outcome == "found":
        return _PARTLY_HEARD if answer.unheard else None
    return _ADVICE[answer.outcome]


def _advice_on_turn(turn: Turn) -> str | None:
    if turn.ready:
        return _READY
    return _NOT_READY if turn.steps or turn.kind == "unclear" else _advice(turn)


def _replied(result: Answer | Order, advice: str | None) -> dict[str, Any]:
    return {"reply": result.reply, "advice": advice, "unheard": result.unheard}


def _probability(result: Answer | Order) -> float:
    return round(result.probabilities[result.outcome], 2)


def _step(step: Step) -> results.Step:
    roles = {role: {"phrase": one.phrase, **_reference(one)} for role in ROLES if (one := getattr(step, role))}
    if step.goal:
        roles["goal"] |= {"relation": step.goal.relation, "position": step.goal.position}
    verb = " ".join(filter(None, (step.verb, step.particle)))
    moves = [move.to_dict() for move in step.moves]  # all of them, since a part of an order is another order
    fields = {"action": step.action, "verb": verb, "forbidden": step.forbidden, "moves": moves}
    return results.Step.model_validate(fields | roles)


def _reference(answer: Answer) -> dict[str, Any]:
    """Contenders come in the order of the question."""
    numbers = {name: number for number, ids in enumerate(answer.options, 1) for name in ids}
    ordered = sorted(answer.referents, key=lambda one: numbers.get(one.id, len(numbers) + 1))
    referents = [_referent(one, numbers.get(one.id)) for one in ordered[:MOST_LISTED]]
    return {"outcome": answer.outcome, "referents": referents, "more_referents": len(ordered) - len(referents)}


def _referent(one: Candidate, option: int | None) -> results.Thing:
    probability = round(one.probability, 2)
    return _thing(one, option=option, probability=probability, in_view=one.in_view, grip=one.grip, data=one.data)


def _listed(entity: Entity, scene: Scene) -> results.Thing:
    probability = None if entity.score == 1 else round(entity.score, 2)
    in_view = entity.id not in scene.source.out_of_view
    return _thing(entity, probability=probability, in_view=in_view, attributes=dict(entity.attributes))


def _thing(entity: Entity, **more: Any) -> results.Thing:
    too_long = [name for name, value in more.items() if len(json.dumps(value, ensure_ascii=False)) > _LONGEST_FIELD]
    short = {name: value for name, value in more.items() if name not in too_long}
    return results.Thing(id=entity.id, label=entity.label, **entity.placement, **short, too_long=too_long)
