"""Fit which mention is the target. No span is annotated: it is whichever names the kind of the right answer."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch

from whichone.calibration.rooms.optimising import group_log_softmax, group_sum, minimise
from whichone.calibration.rooms.trials import Trial
from whichone.core.description import Description
from whichone.language import ENGLISH, Names
from whichone.listener.context import Context

SHRINKAGE = 0.8
FEWEST_USES = 4  # of a cue
STYLE_WEIGHT = {"nr3d": 1, "sr3d": 0.2, "own": 6}  # our own few cases stand for all other ways of putting it
MARKED_WEIGHT = 6
# Some phrases are used a second time, with one of these for their noun.
STAND_INS = ("object", "", "one", "", "thing", "", "one", "")

Example = tuple[list[list[str]], list[bool], float]  # the cues of each mention, which are right, and the weight


def fit_targets(trials: Sequence[Trial], marked: Sequence[str]) -> dict[str, float]:
    """`marked` are requests without a scene, whose target is in square brackets. They are empty for a mere need."""
    examples = [example for number, trial in enumerate(trials) for example in _examples(trial, number)]
    examples += map(_marked_example, marked)
    examples = [example for example in examples if any(example[1]) and not all(example[1])]
    counts = Counter(cue for mentions, _, _ in examples for cues in mentions for cue in cues)
    columns = {cue: column for column, cue in enumerate(cue for cue in sorted(counts) if counts[cue] >= FEWEST_USES)}
    mentions = [(number, cues) for number, (own, _, _) in enumerate(examples) for cues in own]
    entries = [(row, columns[cue]) for row, (_, cues) in enumerate(mentions) for cue in cues if cue in columns]
    rows, cues = torch.tensor(entries).T
    example_of = torch.tensor([number for number, _ in mentions])
    is_right = torch.tensor([right for _, rights, _ in examples for right in rights])
    importance = torch.tensor([weight for _, _, weight in examples])

    def loss(weights: torch.Tensor) -> torch.Tensor:
        chances = group_log_softmax(group_sum(weights[cues], rows, len(mentions)), example_of).exp()
        right = group_sum(chances * is_right, example_of, len(examples))
        return -(importance * (right + 0.003).log()).sum() + SHRINKAGE * (weights**2).sum()

    fitted = minimise(loss, torch.zeros(len(columns)))
    return {
        cue: weight
        for cue, weight in zip(columns, np.round(fitted.astype(float), 2).tolist(), strict=True)
        if abs(weight) > 0.02
    }


def marked_accuracy(marked: Sequence[str], weights: Mapping[str, float]) -> float:
    def is_right(example: Example) -> bool:
        scores = [sum(weights.get(cue, 0) for cue in cues) for cues in example[0]]
        return bool(scores) and example[1][int(np.argmax(scores))]

    return float(np.mean([is_right(_marked_example(line)) for line in marked]))


def _marked_example(line: str) -> Example:
    marked = re.findall(r"\[(.*?)\]", line)[0].lower().split()
    mentions = ENGLISH.read.mentions(re.sub(r"[][]", "", line), Names(in_room=True))
    rights = [marked[-1] in thing.words.split() if marked else thing == Description() for thing, _ in mentions]
    return [cues for _, cues in mentions], rights, MARKED_WEIGHT


def _examples(trial: Trial, number: int) -> Iterator[Example]:
    names, weight = Context(trial.scene, None, {}).names, STYLE_WEIGHT[trial.source]
    yield (example := _example(trial.phrase, names, trial, trial.is_named, weight))
    name = ENGLISH.nouns.name_of(trial.target.label)
    stand_in = STAND_INS[number % len(STAND_INS)]
    unnamed, replaced = re.subn(rf"\b{re.escape(name)}\b", stand_in, trial.phrase, flags=re.IGNORECASE)
    if stand_in and replaced == 1 and sum(example[1]) == 1:
        mentions = ENGLISH.read.mentions(unnamed, names)
        yield [cues for _, cues in mentions], [stand_in in thing.words.split() for thing, _ in mentions], weight


def _example(phrase: str, names: Names, trial: Trial, is_named: bool, weight: float) -> Example:
    mentions = ENGLISH.read.mentions(phrase, names)
    rights = [_names(thing, trial.target.label) for thing, _ in mentions]
    if not (is_named and any(rights)):
        is_vague = [_is_vague(thing) for thing, _ in mentions]
        rights = is_vague if any(is_vague) or is_named else [thing.type is None for thing, _ in mentions]
    return [cues for _, cues in mentions], rights, weight


def _is_vague(thing: Description) -> bool:
    """A pronoun is not: where the target's noun went unrecognised, "it" would be taught to outrank any noun."""
    is_pronoun = thing.demonstrative and not thing.opener
    return (thing.proform == "thing" and not is_pronoun) or ENGLISH.nouns.is_broad(thing.type or "")


def _names(thing: Description, label: str) -> bool:
    if thing.type is None:
        return False
    resemblance = ENGLISH.nouns.resemblance(thing.type, label)
    return any(
        resemblance[way] for way in ("same", "head", "ending", "other_modifier", "synonym", "linked", "narrower")
    )
