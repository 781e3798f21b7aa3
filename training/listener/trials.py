"""What the listener learns from: a description, a scene, and the thing that was meant, or none."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from training.corpora import Case, cases_of
from whichone.agent.functions import look
from whichone.core.description import THE, Description, Relation
from whichone.core.meaning import Meaning, Reading
from whichone.core.scene import Scene
from whichone.language import Names
from whichone.listener.context import Context

# The corpora, and the most cases that each gives, so that none outweighs the rest.
CORPORA = {
    "nr3d": 4500,
    "sr3d": 1000,
    "scanrefer": 3600,
    "boxes": 5000,
    "patterns": 3600,
    "blocks": 1900,
    "alfred": 900,
}
REMOVED = 0.12  # the share of cases that are also tried without their target

Read = Callable[[str, Names], list[Reading]]

scene_at = lru_cache(maxsize=1 << 13)(look)


@dataclass(frozen=True)
class Trial:
    corpus: str
    description: Description
    scene: Scene
    target: str | None  # None where it has been taken out
    fold: int = 0


def trials_of(corpus: str, data: Path, read: Read) -> Iterator[Trial]:
    draw = random.Random(0)
    for case in drawn_cases(corpus, data):
        scene, target = scene_at(case.scene), target_of(case)
        meaning = read(case.text, Context(scene, None, {}).names)[0].meaning
        if description := _first_thing(meaning):
            trial = Trial(corpus, description, scene, target, fold=sum(case.scene.stem[:9].encode()))
            yield trial
            if draw.random() < REMOVED:
                rest = tuple(entity for entity in scene.entities if entity.id != target)
                yield replace(trial, scene=replace(scene, entities=rest), target=None)


def drawn_cases(corpus: str, data: Path) -> list[Case]:
    """Those where the thing has rivals of its kind come first, since only they teach how to choose."""
    cases = [case for case in cases_of(corpus, data) if not case.is_set_aside]
    random.Random(0).shuffle(cases)

    def has_rivals(case: Case) -> bool:
        scene = scene_at(case.scene)
        label = scene.by_id[target_of(case)].label
        return sum(entity.label == label for entity in scene.entities) > 1

    with_rivals = [case for case in cases if has_rivals(case)][: CORPORA[corpus]]
    return with_rivals + [case for case in cases if not has_rivals(case)][: CORPORA[corpus] // 8]


def target_of(case: Case) -> str:
    return str(case.fields.get("referent") or case.fields["theme"])


def _first_thing(meaning: Meaning) -> Description | None:
    """Whatever its article, the answer is one particular thing."""
    themes = ((theme, act.source) for act in meaning.orders for theme in act.themes)
    thing, source = next(themes, None) or (next(meaning.descriptions(), None), None)
    if thing is None or thing.determiner.take != 1 or thing.person:
        return None
    thing = replace(thing, determiner=THE, type=None if thing.type in ("it", "him", "her") else thing.type)
    return thing.plus(Description(relations=(Relation("from", (source,)),))) if source else thing
