"""Make up the cases for one annotated photo: phrases that fit one thing, several, or none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from whichone.agent.agent import Agent, resources_of
from whichone.core import boxes as box_math
from whichone.core.description import Description
from whichone.core.dialogue import pattern_name
from whichone.core.errors import InputError
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import read_photo
from whichone.language import ENGLISH
from whichone.speaker.describing import Describer

TRIED = 4  # phrases for each that is wanted, so that there is a choice


@dataclass(frozen=True)
class Recipe:
    """The arguments of `describe_coco` that say which cases to make."""

    least_size: float
    phrasings: int
    places: bool
    missing: int
    ambiguous: int

    def __post_init__(self) -> None:
        if not (isinstance(self.least_size, int | float) and self.least_size >= 0):
            raise InputError(f"the least size must be 0 or more, not {self.least_size!r}")
        for name, least in (("phrasings", 1), ("missing", 0), ("ambiguous", 0)):
            if not (isinstance(count := getattr(self, name), int) and least <= count <= 100):
                raise InputError(f"{name} must be a whole number from {least} to 100, not {count!r}")


def cases_about(
    file: Path, boxes: CocoBoxes, recipe: Recipe, agent: Agent, left_out: Counter[str]
) -> Iterator[dict[str, Any]]:
    """It counts the objects that get no case in `left_out`, by cause."""
    photo, resources = read_photo(file), resources_of(agent)
    scene, crowds = Scene(boxes.entities(photo, file), photo), boxes.crowds(file)
    describer = resources.describer(resources.context(scene))
    visible = [one for one in scene.entities if np.sqrt(box_math.areas(np.array(one.box))) >= recipe.least_size]
    for entity in scene.entities:
        if entity.label in crowds:
            left_out["in_a_crowd"] += 1
        elif entity not in visible:
            left_out["too_small"] += 1
        elif descriptions := _descriptions(entity, describer, recipe):
            for number, description in enumerate(descriptions, 1):
                name = entity.id if number == 1 else f"{entity.id}-{number}"
                yield {**_case(description, "found"), "xyxy": entity.xyxy, "referent": entity.id, "id": name}
        else:
            left_out["not_distinguished"] += 1
    if recipe.missing:
        absent = _likely_but_absent(boxes.absent(file), scene)
        views = scene, agent.look(file)  # annotators overlook things, so the detector must not see one either
        yield from _protests("missing", absent, recipe.missing, views, agent)
    repeated = [label for label, count in Counter(one.label for one in visible).most_common() if count > 1]
    yield from _protests("ambiguous", repeated, recipe.ambiguous, [scene], agent)


def _descriptions(entity: Entity, describer: Describer, recipe: Recipe) -> list[Description]:
    """The speaker's own choice, then one of each other content pattern, then the rest."""
    first = describer.describe(entity)
    if not first.distinguishing:
        return []
    options = [first.description] if recipe.places or "relation" not in first.description.pattern else []
    if len(options) < recipe.phrasings:
        tried = islice(describer.alternatives(entity, recipe.places), TRIED * recipe.phrasings)
        options += filter(_is_natural, tried)
    distinct = list({ENGLISH.realise(option): option for option in options}.values())
    earlier_alike = {
        one: sum(other.pattern == one.pattern for other in distinct[:at]) for at, one in enumerate(distinct)
    }
    return sorted(distinct, key=earlier_alike.__getitem__)[: recipe.phrasings]


def _is_natural(description: Description) -> bool:
    """Counting things, or ranking them up the picture, is a last resort, and so no way to add variety."""
    return not any(rank.counted or (rank.strict and rank.key in ("top", "bottom")) for rank in description.ranks)


def _likely_but_absent(absent: set[str], scene: Scene) -> list[str]:
    """Those that go with the photo's things come first: a missing fork is a harder case than a missing giraffe."""
    nouns, present = ENGLISH.nouns, sorted(scene.labels)
    apart = [one for one in sorted(absent) if not any(nouns.is_kin(nouns.name_of(one), label) for label in present)]
    return sorted(apart, key=lambda one: -nouns.closeness(nouns.name_of(one), present).max()) if present else apart


def _protests(
    outcome: Outcome, labels: Sequence[str], most: int, views: Sequence[Scene], agent: Agent
) -> Iterator[dict[str, Any]]:
    """Bare nouns, for which the listener gives this outcome in each view of the photo."""
    cases = (_case(Description(type=ENGLISH.nouns.name_of(label)), outcome) for label in labels[: TRIED * most])
    agreed = (case for case in cases if all(agent.point(view, case["phrase"]).outcome == outcome for view in views))
    return islice(agreed, most)


def _case(description: Description, outcome: Outcome) -> dict[str, Any]:
    kind = pattern_name(description.pattern) if outcome == "found" else outcome
    return {"phrase": ENGLISH.realise(description), "outcome": outcome, "kind": kind}
