"""A conditional logit: one of the things under a click is meant, or else none, whose score is zero."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from training.clicks.trials import Trial
from whichone.core.boxes import Floats

FIRMNESS = 1.0  # the precision of a Gaussian prior round zero


def fitted(trials: Sequence[Trial]) -> dict[str, float]:
    names = list(trials[0].features)
    features = np.vstack([np.column_stack([trial.features[name] for name in names]) for trial in trials])
    is_right = np.concatenate([trial.is_right for trial in trials])
    trial_of = np.repeat(np.arange(len(trials)), [len(trial.is_right) for trial in trials])
    none_is_right = np.bincount(trial_of, is_right) == 0

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(features @ weights)
        of_all, of_right = 1 + np.bincount(trial_of, odds), none_is_right + np.bincount(trial_of, odds * is_right)
        surplus = odds / of_all[trial_of] - odds * is_right / of_right[trial_of]
        loss = np.log(of_all / of_right).sum() + FIRMNESS * weights @ weights / 2
        return float(loss), features.T @ surplus + FIRMNESS * weights

    weights = minimize(loss_and_slope, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}
