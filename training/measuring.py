"""Score reader and listener together on the cases that are set aside: `python -m training.measuring DATA`."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import whichone
from training.corpora import Case, cases_of
from training.listener.trials import scene_at, target_of
from whichone import Answer, Order, Scene

BINS, SURE = 10, 0.8


@dataclass(frozen=True)
class Task:
    corpus: str
    kinds: tuple[str, ...] = ()  # of its cases; all, if none is named
    reach: float | None = None  # how far from the known position a thing may be put, if the place counts


TASKS = {
    "named blocks": Task("patterns", ("digit", "logo"), reach=0.1524),
    "blank blocks": Task("patterns", ("blank",)),
    "boxes": Task("boxes", ("place",)),
    "alfred": Task("alfred"),
    "scanrefer": Task("scanrefer", ("multiple",)),
    "nr3d": Task("nr3d"),
    "sr3d": Task("sr3d"),
    "house": Task("house"),
    "blocks": Task("blocks", reach=0.499),
}


@dataclass(frozen=True)
class Scores:
    """Each is a share of all the cases, except `wrong_of_ready`."""

    cases: int
    right: float
    wrongly_missing: float
    ready: float
    wrong_of_ready: float
    calibration_error: float


def cases_for(task: Task, data: Path, most: int | None = None, set_aside: bool = True) -> list[Case]:
    """A fixed sample."""
    cases = [case for case in cases_of(task.corpus, data) if case.is_set_aside == set_aside]
    cases = [case for case in cases if not task.kinds or case.fields["kind"] in task.kinds]
    random.Random(5).shuffle(cases)
    return cases[:most]


def scores_of(task: Task, cases: Sequence[Case]) -> Scores:
    results = [answered(case, scene_at(case.scene)) for case in cases]
    right = np.array([is_right(result, case, task) for result, case in zip(results, cases, strict=True)])
    ready = np.array([*map(_is_ready, results)])
    stated = np.array([result.probabilities["found"] for result in results])
    gaps = np.bincount(np.minimum(stated * BINS, BINS - 1).astype(int), stated - right)
    return Scores(
        len(cases),
        float(right.mean()),
        _share_missing(results),
        float(ready.mean()),
        float((ready & ~right).sum() / max(ready.sum(), 1)),
        float(np.abs(gaps).sum() / len(cases)),
    )


def missing_without_its_kind(cases: Sequence[Case]) -> float:
    """The share that are `missing` once every thing with the target's label has been taken out."""

    def without_it(case: Case) -> Scene:
        scene = scene_at(case.scene)
        label = scene.by_id[target_of(case)].label
        return replace(scene, entities=tuple(entity for entity in scene.entities if entity.label != label))

    return _share_missing(answered(case, without_it(case)) for case in cases)


def answered(case: Case, scene: Scene) -> Answer | Order:
    return whichone.point(scene, case.text) if "phrase" in case.fields else whichone.command(scene, case.text)


def is_right(result: Answer | Order, case: Case, task: Task) -> bool:
    """By the best guesses, whatever the outcome."""
    if isinstance(result, Answer):
        return [entity.id for entity in result.candidates[:1]] == [target_of(case)]
    if wanted := case.fields.get("steps"):
        return len(result.steps) == len(wanted) and all(
            _best_guess(getattr(step, role)) == [known[role]]
            for step, known in zip(result.steps, wanted, strict=True)
            for role in ("theme", "goal")
            if role in known
        )
    steps = [step for step in result.steps if not step.forbidden]
    if _best_guess(next((step.theme for step in steps if step.theme), None)) != [target_of(case)]:
        return False
    if task.reach is None or not case.fields.get("position"):
        return True
    position = next((step.goal.position for step in reversed(steps) if step.goal), None)
    return position is not None and np.abs(np.subtract(position, case.fields["position"])[:2]).max() <= task.reach


def _is_ready(result: Answer | Order) -> bool:
    """A phrase counts if it is found as surely as an order must be."""
    if isinstance(result, Order):
        return result.ready
    return result.outcome == "found" and result.probabilities["found"] >= SURE


def _best_guess(answer: Answer | None) -> list[str]:
    if answer is None:
        return []
    return [entity.id for entity in (answer.referents if answer.outcome == "found" else answer.candidates[:1])]


def _share_missing(results: Iterable[Answer | Order]) -> float:
    return float(np.mean([result.outcome == "missing" for result in results]))


def main(
    data: Path,
    tasks: Annotated[list[str] | None, typer.Argument(help="All, if none is named.")] = None,
    most: Annotated[int, typer.Option(help="Cases of each task.")] = 600,
) -> None:
    print("| task | cases | right | wrongly missing | ready | wrong, of those | calibration error |")
    for name in tasks or TASKS:
        scores = scores_of(TASKS[name], cases_for(TASKS[name], data, most))
        shares = (scores.right, scores.wrongly_missing, scores.ready, scores.wrong_of_ready)
        cells = [name, scores.cases, *(f"{share:.1%}" for share in shares), f"{scores.calibration_error:.3f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    for name in {"nr3d", "boxes"}.intersection(tasks or TASKS):
        share = missing_without_its_kind(cases_for(TASKS[name], data, most))
        print(f"{name}, without the target's kind: {share:.1%} missing")


if __name__ == "__main__":
    typer.run(main)
