"""The cases that the weights are fitted to and measured on, each with its scene."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from training.parts import is_set_aside
from training.photos import nyu
from whichone.core.lessons import Lessons
from whichone.core.outcome import OUTCOMES
from whichone.core.scene import UNNAMED, Scene
from whichone.formats.cases import Case, read_cases
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import read_photo
from whichone.vision.detector import detect
from whichone.vision.encoder import Encoder

COCO, INDOORS, NYU = "coco-val", "indoors", "nyu"
REFCOCO_WEIGHT = 0.35  # its cases are all `found`
UNCLEAR_WEIGHT = 0.3  # of NYU's things that are tiny, cut off or named by a guess
NYU_PHRASES_WEIGHT = 0.5  # all are `found`, and their left and right are inconsistent
ONLY_REPORTED = 0.0
MOST_UNLABELLED = 6  # boxes in a photo: each costs a crop


@dataclass(frozen=True)
class Trial:
    case_set: str
    case: Case
    scene: Scene  # if it is the detector's, all that it proposes: what is listed depends on the weights
    weight: float = 1  # of the case's outcome; its referent always counts once
    lessons: Lessons | None = None
    room: Path | None = None  # the first photo of it, where several show one room
    is_by_the_detector_alone: bool = False

    @property
    def is_set_aside(self) -> bool:
        return is_set_aside(self.room or self.case.image)

    @property
    def is_detected(self) -> bool:
        return self.scene.source.detector is not None

    @property
    def noun(self) -> str:
        """What a case of the form "the cup" asks for."""
        return self.case.phrase.removeprefix("the ")


def photo_trials(data: Path, own_cases: Path, encoder: Encoder) -> list[Trial]:
    scenes, look = data / "scenes", cache(lambda path: detect(read_photo(path), encoder.models))
    cases = tqdm(list(_weighted_cases(scenes, own_cases)), "Detecting", disable=None)
    trials = [Trial(case_set, case, look(case.image), weight) for case_set, case, weight in cases]
    in_rooms = list(_in_rooms(data / "nyu", look))
    coco = [trial for trial in trials if trial.case_set == COCO]
    return [
        *trials,
        *in_rooms,
        *_by_the_detector_alone([*coco, *(trial for trial in in_rooms if trial.case_set == NYU)]),
        *_with_unlabelled_boxes(coco, CocoBoxes(scenes / COCO / "instances.json")),
    ]


def _in_rooms(folder: Path, look: Callable[[Path], Scene]) -> Iterator[Trial]:
    """Of the rooms that the searcher's refiner has not seen."""
    uses = nyu.uses(folder)
    rooms, nouns = nyu.rooms(uses), read_cases(folder / "nouns.jsonl")
    cases = [
        *_evened(NYU, [case for case in nouns if case.row.get("clear", True)]),
        *((f"{NYU}, unclear", case, UNCLEAR_WEIGHT) for case in nouns if not case.row.get("clear", True)),
        *((f"{NYU}, phrases", case, NYU_PHRASES_WEIGHT) for case in read_cases(folder / "phrases.jsonl")),
    ]
    for case_set, case, weight in tqdm(cases, "Detecting in rooms", disable=None):
        if uses[case.image] is not nyu.Use.SEARCHER:
            yield Trial(case_set, case, look(case.image), weight, room=rooms[case.image])


def _by_the_detector_alone(trials: Sequence[Trial]) -> Iterator[Trial]:
    """What a scene lists is decided without a search, so the detector's judge has to learn doubtful scores too."""
    for trial in trials:
        if trial.noun in trial.scene.source.vocabulary:
            yield replace(trial, case_set=f"{trial.case_set}, detector alone", is_by_the_detector_alone=True)


def _weighted_cases(scenes: Path, own_cases: Path) -> Iterator[tuple[str, Case, float]]:
    yield from _evened(COCO, read_cases(scenes / f"{COCO}.jsonl"))
    yield from _evened(INDOORS, read_cases(own_cases / "indoors.jsonl", photos=scenes))
    for case in read_cases(scenes / "refcoco.jsonl"):
        yield "refcoco", case, REFCOCO_WEIGHT
    for case in read_cases(own_cases / "requests.jsonl", photos=scenes):
        yield "requests", case, 1
    for case_set in ("everyday", "refcocos"):
        for case in read_cases(scenes / f"{case_set}.jsonl"):
            yield case_set, case, ONLY_REPORTED


def _evened(case_set: str, cases: Sequence[Case]) -> Iterator[tuple[str, Case, float]]:
    """So that each outcome weighs the same."""
    cases_with = Counter(case.outcome for case in cases)
    return ((case_set, case, len(cases) / len(OUTCOMES) / cases_with[case.outcome]) for case in cases)


def _with_unlabelled_boxes(coco: Sequence[Trial], truth: CocoBoxes) -> Iterator[Trial]:
    """COCO's own boxes without their labels teach the listener to name a box from its pixels."""
    for trial in coco:
        photo = trial.scene.photo
        assert photo is not None
        entities = truth.entities(photo, trial.case.image)
        if len(entities) <= MOST_UNLABELLED:
            unlabelled = tuple(replace(entity, label=UNNAMED) for entity in entities)
            yield Trial(f"{COCO}, unlabelled boxes", trial.case, Scene(unlabelled, photo))
