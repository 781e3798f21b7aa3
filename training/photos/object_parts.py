"""Fit the model that boxes a part within its whole."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.parts import FOLDS, fold_of, is_set_aside
from training.photos.remembering import VECTORS, RememberingModels
from whichone.core import boxes as box_math
from whichone.core.boxes import SAME_THING_IOU, Floats
from whichone.core.logistic import fit_logistic
from whichone.formats.cases import Case, read_cases
from whichone.formats.files import write_json
from whichone.formats.photos import read_photo
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.listener.object_parts.close_ups import CloseUp
from whichone.listener.object_parts.matching import LIKELY, WORTH_SHOWING, wholes_to_search
from whichone.listener.object_parts.model import SHIPPED, Example, PartModel, layouts, signs_of
from whichone.listener.object_parts.proposing import look_within
from whichone.listener.object_parts.splitting import split_off_whole
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.resolution import resolve
from whichone.listener.weights import fitted_models, shipped_weights
from whichone.vision.encoder import Encoder

FIRMNESS = 1  # the precision of the prior on each weight
STEPS, STEP = 15, 0.7  # of Newton's method
LEAST_INSIDE = 0.4  # of a part, within the whole that was found. With less, that is some other thing


@dataclass(frozen=True)
class Trial:
    case: Case
    seen: CloseUp

    def overlaps(self, boxes: Floats) -> Floats:
        """With the part. They are zero if it is not in view."""
        return np.asarray(box_math.iou(boxes, box_math.stack(self.case.boxes)).max(1, initial=0))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.photos.object_parts", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--cases", type=Path, default=Path("cases/parts.jsonl"), help="the phrases about parts")
    parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
    parser.add_argument("--all", action="store_true", help="also fit to the photos that are set aside")
    arguments = parser.parse_args()

    cases = read_cases(arguments.cases, photos=arguments.data / "scenes")
    cases = [case for case in cases if arguments.all or not is_set_aside(case.image)]
    trials = list(trials_of(cases, Encoder(RememberingModels(arguments.vectors))))
    held_out = list(_held_out(trials))
    signs = np.array([[*own.values()] for own, _ in held_out])
    are_right = np.array([is_right for _, is_right in held_out])
    weights = fit_logistic(signs, are_right, np.zeros(signs.shape[1]), FIRMNESS)
    _report(1 / (1 + np.exp(-signs @ weights)), are_right)

    model = fit_ranking(trials)
    stored = {
        "models": fitted_models(),
        "ranking": model.ranking,
        "sureness": dict(zip(held_out[0][0], weights.round(3).tolist(), strict=True)),
        "examples": [[one.noun, one.kind, *one.layout] for one in model.examples],
    }
    write_json(SHIPPED, stored)
    print(f"Wrote {SHIPPED}.", file=sys.stderr)


def trials_of(cases: Sequence[Case], encoder: Encoder) -> Iterator[Trial]:
    """Those cases that name a whole, each with a close-up of the best guess at it."""
    context_of = cache(lambda path: Context.of(perceive(read_photo(path), encoder), encoder, shipped_weights()))
    for case in tqdm(cases, "Zooming in", disable=None):
        context = context_of(case.image)
        description = next(ENGLISH.read(case.phrase, context.names)[0].meaning.descriptions(), None)
        split = description and split_off_whole(description, context)
        if split and (wholes := wholes_to_search(resolve(split.whole, context).match)):
            yield Trial(case, look_within(wholes[0][0], split, context))


def fit_ranking(trials: Sequence[Trial]) -> PartModel:
    """A softmax over each trial's boxes. A photo's own parts are no examples for it."""
    examples = [(trial.case.image, example) for trial in trials if (example := _example(trial))]
    tables, names = [], list[str]()
    for trial in trials:
        others = PartModel({}, {}, [one for image, one in examples if image != trial.case.image])
        features, overlaps = others.features(trial.seen), trial.overlaps(trial.seen.boxes)
        if overlaps.max(initial=0) >= SAME_THING_IOU:
            tables.append((np.column_stack([*features.values()]), (overlaps >= SAME_THING_IOU) * overlaps**4))
            names = [*features]
    weights = _fit_softmax(tables).round(3).tolist()
    return PartModel(dict(zip(names, weights, strict=True)), {}, [one for _, one in examples])


def _fit_softmax(tables: Sequence[tuple[Floats, Floats]]) -> Floats:
    """Each table has the features of some boxes, and the merit of each. Any one of the good boxes will do."""
    weights = np.zeros(tables[0][0].shape[1])
    for _ in range(STEPS):
        slope, curvature = FIRMNESS * weights, FIRMNESS * np.eye(len(weights))
        for features, merits in tables:
            scores = features @ weights
            chances = np.exp(scores - np.logaddexp.reduce(scores))
            wanted, expected = merits * np.sqrt(chances), chances @ features
            slope = slope + expected - wanted @ features / wanted.sum()
            curvature = curvature + (features.T * chances) @ features - np.outer(expected, expected)
        weights = weights - STEP * np.linalg.solve(curvature, slope)
    return weights


def _example(trial: Trial) -> Example | None:
    part, seen = box_math.stack(trial.case.boxes[:1]), trial.seen
    inside = box_math.shared_areas(part, box_math.stack([seen.whole]))[:, 0] / box_math.areas(part)
    if inside.max(initial=0) < LEAST_INSIDE:
        return None
    return Example(seen.noun, seen.kind, layouts(part, seen.whole)[0].round(2).tolist())


def _held_out(trials: Sequence[Trial]) -> Iterator[tuple[dict[str, float], bool]]:
    """The signs of each best guess, and whether it is right, under a ranking that was fitted to the other folds."""
    for fold in range(FOLDS):
        model = fit_ranking([trial for trial in trials if fold_of(trial.case.image) != fold])
        for trial in (trial for trial in trials if fold_of(trial.case.image) == fold):
            for best in model.instances(trial.seen)[:1]:
                yield signs_of(trial.seen, best), bool(trial.overlaps(box_math.stack([best.box]))[0] >= SAME_THING_IOU)


def _report(chances: Floats, are_right: np.ndarray) -> None:
    for least, most in ((0, WORTH_SHOWING), (WORTH_SHOWING, LIKELY), (LIKELY, 1)):
        own = are_right[(chances >= least) & (chances < most)]
        print(f"Best guesses with a chance from {least} to {most}: {own.sum()} of {len(own)} are right.")


if __name__ == "__main__":
    main()
