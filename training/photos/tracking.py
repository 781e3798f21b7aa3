"""Refit the judges that follow things into a new photo: `python -m training.photos.tracking DATA`.

They are fitted to the development pairs alone. `python -m benchmarks.recognising DATA` measures on the others.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from training.photos.remembering import VECTORS, RememberingModels
from training.photos.views import Fate, Pair, edited, from_one_place, real_pairs, retaken, with_another_room
from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.logistic import fit_logistic
from whichone.dialogue.views import tracking
from whichone.dialogue.views.tracking_features import Comparison
from whichone.formats.files import write_json
from whichone.listener.fit import Evidence
from whichone.listener.judges import Judge
from whichone.listener.weights import Weights, weights_file
from whichone.vision.models import Models

RIGHT_BOX = 0.4  # IoU. NYU's boxes are round the visible pixels, and the searcher's round the whole
PART = 0.6  # a box that lies this far inside the right one, or round it, is neither right nor wrong
FIRMNESS = 1  # of the prior that each weight is zero


@dataclass(frozen=True)
class Labelled:
    evidence: Evidence
    truth: np.ndarray  # for each of its rows
    is_clear: np.ndarray


def searched_pairs(real: Sequence[Pair]) -> Iterator[Pair]:
    """The searcher has to see each edited photo, so there are few of those."""
    random = Random(0)
    yield from real
    yield from (with_another_room(pair, real) for pair in real[::2])
    yield from (edited(pair, real, random) for pair in real[::4])
    yield from (retaken(edited(from_one_place(pair), real, random), random, True) for pair in real[2::6])


def steady_pairs(real: Sequence[Pair]) -> Iterator[Pair]:
    random = Random(1)
    for number, pair in enumerate(real):
        yield retaken(edited(from_one_place(pair), real, random), random, is_shaken=number % 3 == 0)


def labelled_searches(pair: Pair, models: Models) -> Iterator[Labelled]:
    comparison = Comparison(pair.before, pair.after, models)
    for fate in pair.fates:
        box = np.array(fate.before, dtype=float)
        sought = comparison.search(box, box, box_math.stack([]))
        yield from (Labelled(evidence, *_truth(fate, sought.boxes)) for evidence in (sought.same, sought.alike))


def labelled_places(pair: Pair, models: Models) -> Iterator[Labelled]:
    comparison = Comparison(pair.before, pair.after, models)
    for fate in pair.fates:
        if place := comparison.in_its_place(np.array(fate.before, dtype=float)):
            yield Labelled(place.unmoved, np.array([fate.after is not None]), np.array([True]))


def fit(examples: Iterable[Labelled]) -> Weights:
    by_judge: dict[Judge, list[Labelled]] = defaultdict(list)
    for labelled in examples:
        by_judge[labelled.evidence.judge].append(labelled)
    return {judge.name: _regress(judge, own) for judge, own in by_judge.items()}


def _truth(fate: Fate, boxes: Floats) -> tuple[np.ndarray, np.ndarray]:
    if fate.after is None:
        return np.zeros(len(boxes), dtype=bool), np.ones(len(boxes), dtype=bool)
    right = box_math.stack([fate.after])
    (overlaps,), (shared,) = box_math.iou(right, boxes), box_math.shared_areas(right, boxes)
    is_part = (shared >= PART * np.minimum(box_math.areas(boxes), box_math.areas(right))) & (overlaps >= RIGHT_BOX / 4)
    return overlaps >= RIGHT_BOX, (overlaps >= RIGHT_BOX) | ~is_part


def _regress(judge: Judge, examples: Sequence[Labelled]) -> dict[str, float]:
    columns = [np.concatenate([one.evidence.features[name] for one in examples]) for name in judge.features]
    truth = np.concatenate([one.truth for one in examples])
    is_clear = np.concatenate([one.is_clear for one in examples])
    features = np.column_stack([np.ones(len(truth)), *columns])
    values = fit_logistic(features[is_clear], truth[is_clear], np.zeros(features.shape[1]), FIRMNESS)
    return dict(zip(judge.weight_names, values.round(3).tolist(), strict=True))


def _examples(real: Sequence[Pair], models: Models) -> Iterator[Labelled]:
    for pair in tqdm(searched_pairs(real), "Searching", disable=None):
        yield from labelled_searches(pair, models)
    for pair in tqdm(steady_pairs(real), "Overlaying", disable=None):
        yield from labelled_places(pair, models)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.photos.tracking", description="Refit the tracker.")
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--cases", type=Path, default=Path("cases/views.jsonl"), help="the labelled pairs")
    parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
    parser.add_argument("--out", type=Path, default=tracking.SHIPPED)
    arguments = parser.parse_args()
    development = [pair for pair in real_pairs(arguments.data, arguments.cases) if pair.part == "development"]
    write_json(arguments.out, weights_file(fit(_examples(development, RememberingModels(arguments.vectors)))))
