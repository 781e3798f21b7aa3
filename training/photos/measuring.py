"""Measure weights on photos that they were not fitted to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from training.parts import FOLDS, fold_of
from training.photos.recipe import Heard, hear, train
from training.photos.trials import Trial
from whichone.agent.answer import answer_of
from whichone.batch.judging import judge
from whichone.batch.scoring import Evaluation, summarise
from whichone.vision.encoder import Encoder


def cross_validate(trials: Sequence[Trial], encoder: Encoder) -> Iterator[Heard]:
    """Each trial, heard under weights that were fitted to the other folds."""
    for fold in range(FOLDS):
        held_out = [trial for trial in trials if fold_of(trial.case.image) == fold]
        others = [trial for trial in trials if fold_of(trial.case.image) != fold]
        yield from hear(held_out, encoder, train(others, encoder))


def evaluations(heard: Iterable[Heard]) -> dict[str, Evaluation]:
    """By case set."""
    verdicts = defaultdict(list)
    for one in heard:
        case, resolution = one.trial.case, one.resolution
        answer = answer_of(case.phrase, resolution, resolution.outcome(), "", one.scene)
        verdicts[one.trial.case_set].append(judge(case, answer))
    return {case_set: summarise(own) for case_set, own in verdicts.items()}
