"""The cases that the weights are fitted to and measured on, each with its scene."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from whichone.core.lessons import Lessons
from whichone.core.outcome import OUTCOMES
from whichone.core.scene import UNNAMED, Scene
from whichone.formats.cases import Case, read_cases
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import read_photo
from whichone.vision.detector import detect
from whichone.vision.encoder import Encoder

COCO = "coco-val"
REFCOCO_WEIGHT = 0.35  # its cases are all `found`
ONLY_REPORTED = 0.0
MOST_UNLABELLED = 6  # boxes in a photo: each costs a crop


@dataclass(frozen=True)
class Trial:
    case_set: str
    case: Case
    scene: Scene  # if it is the detector's, all that it proposes: what is listed depends on the weights
    weight: float = 1  # of the case's outcome; its referent always counts once
    lessons: Lessons | None = None

    @property
    def is_detected(self) -> bool:
        return self.scene.source.detector is not None

    @property
    def noun(self) -> str:
        """What a case of the form "the cup" asks for."""
        return self.case.phrase.removeprefix("the ")


def photo_trials(scenes: Path, requests: Path, encoder: Encoder) -> list[Trial]:
    look = cache(lambda path: detect(read_photo(path), encoder.models))
    cases = tqdm(list(_weighted_cases(scenes, requests)), "Detecting", disable=None)
    trials = [Trial(case_set, case, look(case.image), weight) for case_set, case, weight in cases]
    coco = [trial for trial in trials if trial.case_set == COCO]
    return [*trials, *_with_unlabelled_boxes(coco, CocoBoxes(scenes / COCO / "instances.json"))]


def _weighted_cases(scenes: Path, requests: Path) -> Iterator[tuple[str, Case, float]]:
    coco = read_cases(scenes / f"{COCO}.jsonl")
    cases_with = Counter(case.outcome for case in coco)
    even_share = len(coco) / len(OUTCOMES)
    for case in coco:
        yield COCO, case, even_share / cases_with[case.outcome]
    for case in read_cases(scenes / "refcoco.jsonl"):
        yield "refcoco", case, REFCOCO_WEIGHT
    for case in read_cases(requests, photos=scenes):
        yield "requests", case, 1
    for case_set in ("everyday", "refcocos"):
        for case in read_cases(scenes / f"{case_set}.jsonl"):
            yield case_set, case, ONLY_REPORTED


def _with_unlabelled_boxes(coco: Sequence[Trial], truth: CocoBoxes) -> Iterator[Trial]:
    """COCO's own boxes without their labels teach the listener to name a box from its pixels."""
    for trial in coco:
        photo = trial.scene.photo
        assert photo is not None
        entities = truth.entities(photo, trial.case.image)
        if len(entities) <= MOST_UNLABELLED:
            unlabelled = tuple(replace(entity, label=UNNAMED) for entity in entities)
            yield Trial(f"{COCO}, unlabelled boxes", trial.case, Scene(unlabelled, photo))
