"""Sound cases from public sets, and the same cases with faults planted in them."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from training.corpora import cases_of
from training.parts import is_set_aside
from whichone.agent.agent import Agent
from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.scene import Entity, Scene
from whichone.formats.cases import Case, read_cases
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import read_photo
from whichone.formats.scenes import read_scene
from whichone.language import ENGLISH

SURE_DETECTION = 0.9


@dataclass(frozen=True)
class Pairing:
    """A phrase, and the thing that a data set says it means."""

    phrase: str
    target: Entity
    scene: Scene


def moved(pairing: Pairing, chance: random.Random) -> Pairing | None:
    """With another thing of its kind for a target."""
    others = _others_of_its_kind(pairing)
    return replace(pairing, target=chance.choice(others)) if others else None


def vague(pairing: Pairing) -> Pairing | None:
    """With nothing but its noun, where that fits several."""
    bare = f"the {ENGLISH.nouns.name_of(pairing.target.label)}"
    return replace(pairing, phrase=bare) if _others_of_its_kind(pairing) else None


def foreign(pairing: Pairing, everything: Sequence[Pairing], chance: random.Random) -> Pairing | None:
    """With the phrase for a thing of another kind, as when rows have slipped."""
    other = chance.choice(everything)
    return None if other.target.label == pairing.target.label else replace(pairing, phrase=other.phrase)


def _others_of_its_kind(pairing: Pairing) -> list[Entity]:
    return [one for one in pairing.scene.entities if one.label == pairing.target.label and one != pairing.target]


def nr3d(data: Path, set_aside: bool) -> list[Pairing]:
    cases, scene_at = [case for case in cases_of("nr3d", data) if case.is_set_aside == set_aside], cache(read_scene)
    scenes = (scene_at(case.scene) for case in cases)
    return [
        Pairing(case.text, scene.by_id[case.fields["referent"]], scene)
        for case, scene in zip(cases, scenes, strict=True)
    ]


def refcoco(scenes: Path, agent: Agent, set_aside: bool) -> Iterator[Pairing]:
    """RefCOCO on its own boxes, which are COCO's.

    Where COCO's annotations of a photo are not at hand, it has the boxes of its cases, with the detector's labels,
    and the detector's sure boxes for all else.
    """
    coco, by_photo = CocoBoxes(scenes / "coco-train" / "instances.json"), defaultdict[Path, list[Case]](list)
    annotated = {file.name for file in coco.photos_in(scenes)}
    for case in read_cases(scenes / "refcoco.jsonl"):
        if is_set_aside(case.image) == set_aside:
            by_photo[case.image].append(case)
    for file, cases in by_photo.items():
        if file.name in annotated:
            scene = coco.scene(read_photo(file), file)
        else:
            scene = _labelled(sorted({case.boxes[0] for case in cases}), agent.look(file))
        yield from (Pairing(case.phrase, _nearest(case.boxes[0], scene.entities), scene) for case in cases)


def _labelled(boxes: Sequence[Box], seen: Scene) -> Scene:
    detections = [_nearest(box, (*seen.entities, *seen.faint)) for box in boxes]
    rest = [one for one in seen.entities if one.score >= SURE_DETECTION and not _is_among(one.box, boxes)]
    things = [*zip(detections, boxes, strict=True), *((one, one.box) for one in rest)]
    return Scene(tuple(Entity(str(number), one.label, box) for number, (one, box) in enumerate(things)), seen.photo)


def _is_among(box: Box, boxes: Sequence[Box]) -> bool:
    return bool(box_math.iou(box_math.stack([box]), box_math.stack(boxes)).max() >= box_math.SAME_THING_IOU)


def _nearest(box: Box, entities: Sequence[Entity]) -> Entity:
    return entities[int(box_math.iou(box_math.stack([box]), box_math.stack(one.box for one in entities)).argmax())]
