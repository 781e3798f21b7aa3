"""One case as the review page's script reads it."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from whichone.batch.auditing.findings import Finding
from whichone.batch.auditing.grounds import Grounds
from whichone.batch.auditing.stages import Stage, thing_of
from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.scene import Entity
from whichone.language import ENGLISH

Sheet = dict[str, Any]

MOST_OPTIONS = 9  # one for each digit


def sheet_of(finding: Finding, grounds: Grounds, stage: Stage) -> Sheet:
    """A thing is given by its place in the scene's list, which the case's `unlisted` things continue."""
    case, doubt, things = finding.verdict.case, finding.doubt, _Things(stage)
    boxes: Sequence[Box | None] = case.boxes or [None] * len(finding.targets)
    found = (*grounds.picked, *doubt.ranking)
    meant = [one or _found_at(box, found) for one, box in zip(finding.targets, boxes, strict=True)]
    targets = [things.number(one) if one else things.add({"xyxy": box}) for one, box in zip(meant, boxes, strict=True)]
    picked = grounds.picked if finding.verdict.stated == "found" else grounds.picked[: MOST_OPTIONS - 1]
    options = _options(finding, meant, picked)
    judged = {one.id: one for one in (*options, *filter(None, meant))}.values()
    return {
        "id": str(case.id),
        "phrase": case.phrase,
        "isCommand": case.command is not None,
        "expected": case.outcome,
        "targets": targets,
        "boxes": case.boxes,
        "options": list(dict.fromkeys((*things.numbers(options), *targets)))[:MOST_OPTIONS],
        "suspicion": doubt.suspicion,
        "reason": doubt.reason.value,
        "answered": finding.verdict.stated,
        "reply": finding.answer["reply"],
        "picked": things.numbers(picked),
        "bestOfTheKind": grounds.best_of_the_kind and things.number(grounds.best_of_the_kind),
        "checked": grounds.checked,
        "failures": {things.number(one): grounds.failures_of(one) for one in judged},
        "colours": {things.number(one): grounds.colours[one.id] for one in judged if one.id in grounds.colours},
        "landmarks": [[words, things.numbers(found)] for words, found in grounds.landmarks.items()],
        "unannotated": doubt.gaps.landmark,
        "unheard": grounds.unheard,
        "unlisted": things.unlisted,
        # Each cell is JSON text, which the script passes on unread: it would round a long id.
        "row": {name: json.dumps(cell) for name, cell in ({"id": case.id} | dict(case.row)).items()},
    }


def _found_at(box: Box | None, found: Sequence[Entity]) -> Entity | None:
    """A search may have found a target that the scene does not list. The first of the `found` is the best."""
    overlaps = box_math.iou(box_math.stack([box]), box_math.stack(one.box for one in found))[0] if box else ()
    return next((one for one, iou in zip(found, overlaps, strict=False) if iou >= box_math.SAME_THING_IOU), None)


def _options(finding: Finding, targets: Sequence[Entity | None], picked: Iterable[Entity]) -> list[Entity]:
    """The things that get a number, the best fit first.

    The targets and whichone's pick are among them, however many things fit better. A floor or a wall is among them
    only if the target is one.
    """
    needed = {one.id: one for one in (finding.better, *targets, *picked) if one}
    in_order = {one.id: one for one in (finding.better, *finding.doubt.ranking, *picked, *targets) if one}
    if not any(one and ENGLISH.nouns.is_structure(one.label) for one in targets):
        in_order = {one: thing for one, thing in in_order.items() if not ENGLISH.nouns.is_structure(thing.label)}
    room = max(MOST_OPTIONS - len(needed) - targets.count(None), 0)
    others = [one for one in in_order if one not in needed][:room]
    return [thing for one, thing in in_order.items() if one in needed or one in others]


class _Things:
    """Numbers the things of one case."""

    def __init__(self, stage: Stage) -> None:
        self._listed, self._added = stage.numbers, dict[str, int]()
        self.unlisted: list[dict[str, Any]] = []

    def numbers(self, entities: Iterable[Entity]) -> list[int]:
        return [self.number(entity) for entity in entities]

    def number(self, entity: Entity) -> int:
        """What a search has found has no id that a case file could name."""
        if entity.id in self._listed:
            return self._listed[entity.id]
        if entity.id not in self._added:
            self._added[entity.id] = self.add({key: value for key, value in thing_of(entity).items() if key != "id"})
        return self._added[entity.id]

    def add(self, thing: dict[str, Any]) -> int:
        self.unlisted.append(thing)
        return len(self._listed) + len(self.unlisted) - 1
