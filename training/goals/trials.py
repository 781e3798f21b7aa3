"""Commands whose end position is known, and what whichone makes of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

import whichone
from training.corpora import Case, cases_of, key_of
from training.reader.examples import Example, as_rows
from training.reader.labelled import labelled_sentences
from whichone.core.meaning import Meaning
from whichone.core.scene import Scene
from whichone.dialogue.commands.plan import Destination, Plan
from whichone.dialogue.single_turn import commanded
from whichone.dialogue.state import State
from whichone.language.reader.building import meaning_of
from whichone.language.reader.graph import NOWHERE, Graph
from whichone.language.reader.sentence import Sentence
from whichone.language.reader.words import words_in
from whichone.listener.context import Context

# How near a position must be to count as right, in widths of the thing, as each corpus is scored.
TOLERANCE = {"patterns": 1.0, "blocks": 0.5}


@dataclass(frozen=True)
class Trial:
    case: Case
    goals: tuple[Destination, ...] = ()
    is_theme_right: bool = False
    is_place_right: bool = False
    is_ready: bool = False
    landmarks_chance: float = 0

    @property
    def is_right(self) -> bool:
        return self.is_theme_right and self.is_place_right

    @property
    def tests_the_goal(self) -> bool:
        """Then nothing but the placing can have gone wrong."""
        is_placed = bool(self.goals) and all(goal.position for goal in self.goals)
        return is_placed and self.is_theme_right and self.landmarks_chance > 0.8


def cases_with_places(corpus: str, data: Path) -> list[Case]:
    """Blank blocks cannot be told apart well enough for their places to be scored."""
    return [one for one in cases_of(corpus, data) if "position" in one.fields and one.fields.get("kind") != "blank"]


def labelled_trials(corpus: str, data: Path) -> Iterator[Trial]:
    """With the model-labelled meaning in place of the reader's, and none that is set aside."""
    examples = dict(_examples(data))
    for case in cases_with_places(corpus, data):
        if not case.is_set_aside and (example := examples.pop(key_of(case.text), None)):
            yield trial_of(case, _meaning(case, example))


def trial_of(case: Case, meaning: Meaning | None = None, renaming: Mapping[str, str] | None = None) -> Trial:
    scene = _scene(case.scene)
    if renaming:
        entities = (replace(one, label=renaming.get(one.label, one.label)) for one in scene.entities)
        scene = replace(scene, entities=tuple(entities))
    plan = commanded(meaning or case.text, State(Context(scene, None, {})))[0].last
    if not isinstance(plan, Plan):
        return Trial(case)
    theme = next((entity.id for move in plan.orders for role in move.themes for entity in role.best), None)
    goals = tuple(move.goal for move in plan.orders if move.goal)
    references = [role.reference for goal in goals for role in goal.landmarks if role.reference]
    chance = float(np.prod([one.referral.resolution.probabilities["found"] for one in references]))
    is_there = bool(goals) and _is_right(goals[-1], case, scene)
    return Trial(case, goals, theme == case.fields["theme"], is_there, plan.is_ready, chance)


def _is_right(goal: Destination, case: Case, scene: Scene) -> bool:
    size = scene.by_id[case.fields["theme"]].size
    if goal.position is None or size is None:
        return False
    off = np.subtract(goal.position[:2], case.fields["position"][:2])
    return bool(np.linalg.norm(off) <= TOLERANCE[case.corpus] * size[0])


def _meaning(case: Case, example: Example) -> Meaning:
    words, tags, heads, same = zip(*as_rows(example), strict=True)
    graph = Graph(words, tuple(one[0] for one in tags), tuple(max(head, NOWHERE) for head in heads), same)
    return meaning_of(Sentence(case.text, words_in(case.text), graph, Context(_scene(case.scene), None, {}).names))


@cache
def _examples(data: Path) -> dict[str, Example]:
    """Those in the earlier scheme leave some tags open."""
    exact = (one for one in labelled_sentences(data) if all(len(token.tags) <= 2 for token in one.example))
    return {one.key: one.example for one in exact if one.corpus in TOLERANCE}


@cache
def _scene(path: Path) -> Scene:
    return whichone.look(path)
