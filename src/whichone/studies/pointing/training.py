"""Train a listener on reference acts."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from autograd import grad
from tqdm import trange

from whichone.studies.pointing.differentiable import Weights
from whichone.studies.pointing.listeners import Listener
from whichone.studies.pointing.optimisers import OPTIMISERS
from whichone.studies.pointing.sequences import Responses, Sequences
from whichone.studies.pointing.settings import Setting

_BLOCK = 1024  # acts that are answered at once


@dataclass(frozen=True)
class Trained:
    listener: Listener
    weights: Weights
    curve: list[float]  # accuracy on validation after each epoch
    epochs: int  # after which the kept weights were taken

    @property
    def validation(self) -> float:
        return self.curve[self.epochs - 1]

    def respond(self, acts: Sequences) -> Responses:
        return _responses(self.listener, self.weights, acts)


def train(
    name: str,
    listener: Listener,
    acts: Sequences,
    validation: Sequences,
    setting: Setting,
    epochs: int,
    random: np.random.Generator,
) -> Trained:
    """`random` gives the first weights, the order of the acts and the dropout."""
    weights = deepcopy(listener.initial_weights(random))  # they may include the word vectors, which others share
    optimiser, gradients = OPTIMISERS[setting.optimiser](weights, setting), grad(listener.loss)
    curve: list[float] = []
    kept_listener, kept_weights, kept_epoch = listener, weights, 0
    for epoch in trange(1, epochs + 1, desc=name, unit="epoch", leave=False, disable=None):
        order = random.permutation(len(acts))
        for start in range(0, len(acts), setting.batch):
            batch = acts[order[start : start + setting.batch]]
            optimiser.step(gradients(weights, batch, random))
        tuned = listener.tuned(weights, validation)
        curve.append(validation.accuracies(_responses(tuned, weights, validation))["total"])
        if setting.patience is None or curve[-1] > max(curve[:-1], default=-1):
            kept_listener, kept_weights, kept_epoch = tuned, deepcopy(weights), epoch
        elif epoch - kept_epoch >= setting.patience:
            break
    return Trained(kept_listener, kept_weights, curve, kept_epoch)


def _responses(listener: Listener, weights: Weights, acts: Sequences) -> Responses:
    blocks = (acts[start : start + _BLOCK] for start in range(0, len(acts), _BLOCK))
    return np.vstack([listener.respond(weights, block) for block in blocks])
