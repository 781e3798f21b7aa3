"""How the model does on trials that it was not fitted to."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from training.kinds.answers import Trial
from training.kinds.uses import Request
from whichone.language.english.kinds.model import KindModel, Names
from whichone.listener.kinds import Kinds, kinds_for

_OFFERED = 3  # things in a question


def noun_report(name: str, trials: Sequence[Trial], model: KindModel) -> str:
    def judged(trial: Trial) -> Kinds:
        return kinds_for(trial.noun, (), trial.names, trial.is_plural, model)

    found = [judged(trial) for trial in trials]
    ranks = [_rank(kinds, trial.names, trial.meant) for kinds, trial in zip(found, trials, strict=True)]
    shares = {
        "first": [rank == 0 for rank in ranks],
        "proposed": [rank < np.inf for rank in ranks],
        "wrongly missing": [kinds.presence < 0.5 for kinds in found],
        "missing without its label": [judged(trial.without(trial.meant)).presence < 0.5 for trial in trials],
        "without its kind": [judged(trial.without(_kind_of(trial, model))).presence < 0.5 for trial in trials],
    }
    return _line(name, shares)


def use_report(name: str, requests: Sequence[Request], model: KindModel) -> str:
    found = [kinds_for(None, one.words, one.names, model=model) for one in requests]
    ranks = [_rank(kinds, one.names, one.meant) for kinds, one in zip(found, requests, strict=True)]
    shares = {
        "first": [rank == 0 for rank in ranks],
        f"among {_OFFERED}": [rank < _OFFERED for rank in ranks],
        "wrongly missing": [kinds.presence < 0.5 for kinds in found],
    }
    return _line(name, shares)


def by_source(trials: Sequence[Trial]) -> Iterator[tuple[str, list[Trial]]]:
    for source in sorted({trial.source for trial in trials}):
        yield source, [trial for trial in trials if trial.source == source]


def _kind_of(trial: Trial, model: KindModel) -> frozenset[str]:
    """The label meant, and those that the noun is plainly true of: with an armchair left, a chair is not missing."""
    fits = model.noun_fits(trial.noun, trial.names)
    is_true = fits.is_same | fits.is_kind | fits.is_synonym
    return trial.meant.union(own[0] for own, it_is in zip(trial.names, is_true, strict=True) if it_is)


def _rank(kinds: Kinds, names: Names, meant: frozenset[str]) -> float:
    """How many labels are likelier than the one meant; infinite if it has no chance."""
    own = max(chance for chance, (label, *_) in zip(kinds.chances, names, strict=True) if label in meant)
    return float((kinds.chances > own).sum()) if own else np.inf


def _line(name: str, shares: dict[str, list[bool]]) -> str:
    count = len(next(iter(shares.values())))
    return f"{name} ({count}): " + ", ".join(f"{what} {fmean(truths):.1%}" for what, truths in shares.items())
