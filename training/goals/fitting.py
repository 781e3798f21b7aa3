"""The weights of the signs that a goal's position is not the one that was meant."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from training.goals.trials import Trial
from whichone.dialogue.commands.goals.confidence import PLAIN, sureness_of

# What is believed before any answer is seen. The corpora have too few rooms to teach these.
_PRIOR = {"breach": -5.0, "climbs": -4.0, "unmeasured_move": -2.0, "unviewed": -2.0}
_FIRMNESS, _FIRMNESS_OF_PRIOR = 0.5, 10.0


def fitted(trials: Sequence[Trial]) -> dict[str, float]:
    """The last position is right if every leg is, so the legs' chances multiply."""
    goals = [goal for trial in trials for goal in trial.goals]
    names = sorted({sign for goal in goals for sign in goal.signs} | set(_PRIOR))
    signs = np.array([[goal.signs.get(name, 0) for name in names] for goal in goals])
    of_the_sense = np.log([goal.sureness / sureness_of(goal.signs) for goal in goals])
    trial_of = np.repeat(np.arange(len(trials)), [len(trial.goals) for trial in trials])
    is_right = np.array([trial.is_place_right for trial in trials])
    prior = np.array([_PRIOR.get(name, 0) for name in names])
    firmness = np.array([_FIRMNESS_OF_PRIOR if name in _PRIOR else _FIRMNESS for name in names])

    def loss(weights: np.ndarray) -> float:
        log_chances = np.bincount(trial_of, of_the_sense - np.logaddexp(0, -PLAIN - signs @ weights))
        likelihood = np.where(is_right, log_chances, np.log1p(-np.exp(log_chances).clip(max=1 - 1e-9))).sum()
        return float(firmness @ (weights - prior) ** 2 / 2 - likelihood)

    return dict(zip(names, minimize(loss, prior, method="L-BFGS-B").x.round(3).tolist(), strict=True))
