"""The cases that the weights are fitted to, each with its scene."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from whichone.core.lessons import Lessons
from whichone.core.scene import UNNAMED, Scene
from whichone.formats.cases import Case, read_cases
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import read_photo
from whichone.listener.proposals.perceiving import perceive
from whichone.vision.encoder import Encoder

MOST_UNLABELLED = 6  # boxes in a photo: each costs a crop


@dataclass(frozen=True)
class Trial:
    source: str
    case: Case
    scene: Scene
    weight: float  # 0 for a case that is only reported
    lessons: Lessons | None = None


def gather(scenes: Path, requests: Path, encoder: Encoder) -> list[Trial]:
    coco = read_cases(scenes / "coco-val.jsonl")
    outcomes = Counter(case.outcome for case in coco)
    # In COCO's cases the three outcomes weigh the same. RefCOCO's are all `found`, so they weigh less.
    weighted = [("coco-val", case, len(coco) / 3 / outcomes[case.outcome]) for case in coco]
    weighted += [("refcoco", case, 0.35) for case in read_cases(scenes / "refcoco.jsonl")]
    weighted += [("requests", case, 1) for case in read_cases(requests, photos=scenes)]
    weighted += [(name, case, 0) for name in ("everyday", "refcocos") for case in read_cases(scenes / f"{name}.jsonl")]
    look = cache(lambda path: perceive(read_photo(path), encoder))
    trials = [
        Trial(source, case, look(case.image), weight)
        for source, case, weight in tqdm(weighted, "Detecting", disable=None)
    ]

    # COCO's own boxes without their labels teach the listener to name a box from its pixels.
    boxes = CocoBoxes(scenes / "coco-val" / "instances.json")
    for case in coco:
        photo = look(case.image).photo
        assert photo is not None
        if len(entities := boxes.entities(photo, case.image)) <= MOST_UNLABELLED:
            scene = Scene(tuple(replace(entity, label=UNNAMED) for entity in entities), photo)
            trials.append(Trial("coco-val, unlabelled boxes", case, scene, 1))
    return trials
