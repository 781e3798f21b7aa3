"""Train a listener on reference acts."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from tqdm import trange

from whichone.studies.pointing.listeners import Listener
from whichone.studies.pointing.sequences import Responses, Sequences
from whichone.studies.pointing.settings import Setting

_BLOCK = 1024  # acts that are answered at once


@dataclass(frozen=True)
class Trained:
    listener: Listener
    curve: list[float]  # accuracy on validation after each epoch
    epochs: int  # after which the kept weights were taken

    @property
    def validation(self) -> float:
        return self.curve[self.epochs - 1]


def train(
    name: str, listener: Listener, acts: Sequences, validation: Sequences, setting: Setting, epochs: int
) -> Trained:
    """The order of the acts comes from torch's own generator, which the caller seeds."""
    rate, parameters = setting.learning_rate, listener.parameters()
    is_sgd = setting.optimiser == "sgd"
    optimiser = (
        torch.optim.SGD(parameters, rate, setting.momentum)
        if is_sgd
        else torch.optim.Adam(parameters, rate, fused=True)
    )
    decay = setting.decay if is_sgd else 0
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 / (1 + decay * step))
    curve: list[float] = []
    kept, kept_epoch = {}, 0
    for epoch in trange(1, epochs + 1, desc=name, unit="epoch", leave=False, disable=None):
        listener.train()
        for rows in torch.randperm(len(acts)).split(setting.batch):  # type: ignore[no-untyped-call]
            optimiser.zero_grad()
            torch.autograd.backward(listener.loss(acts[rows.numpy()]))
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            listener.eval().tune(validation)
        curve.append(validation.accuracies(responses(listener, validation))["total"])
        if setting.patience is None or curve[-1] > max(curve[:-1], default=-1):
            kept, kept_epoch = deepcopy(listener.state_dict()), epoch
        elif epoch - kept_epoch >= setting.patience:
            break
    listener.load_state_dict(kept)
    return Trained(listener, curve, kept_epoch)


def responses(listener: Listener, acts: Sequences) -> Responses:
    with torch.no_grad():
        return np.vstack([listener.respond(acts[start : start + _BLOCK]) for start in range(0, len(acts), _BLOCK)])
