"""Individuation: three ways from similarities to pointing or protesting."""

from abc import ABC, abstractmethod
from itertools import product
from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from whichone.core.boxes import Floats
from whichone.listener.counting import outcome_probabilities
from whichone.studies.pointing.sequences import DETERMINERS, NONE, Responses, Sequences
from whichone.studies.pointing.settings import Setting
from whichone.studies.pointing.similarity import Similarity

_ABSENT = -1e4  # the score of a slot past the end of a sequence
_GAIN = 12  # from a cosine to log odds


class Listener(nn.Module, ABC):
    def __init__(self, similarity: Similarity) -> None:
        super().__init__()
        self.similarity = similarity

    @abstractmethod
    def loss(self, acts: Sequences) -> Tensor: ...

    @abstractmethod
    def respond(self, acts: Sequences) -> Responses: ...

    def tune(self, validation: Sequences) -> None:
        """Set whatever is not learned by gradient descent."""


class PoP(Listener):
    """Point-or-Protest. The paper's text has the sigmoid on the anomaly score; its authors' code, on the sensors.

    With `quantifying`, the sensors also see the determiner, and the target is spread over all that fit.
    """

    def __init__(
        self, similarity: Similarity, setting: Setting, sigmoid: Literal["score", "sensors"], quantifying: bool = False
    ) -> None:
        super().__init__(similarity)
        self.sigmoid, self.quantifying = sigmoid, quantifying
        a_in = nn.Linear(2 + len(DETERMINERS) if quantifying else 2, setting.sensors)
        a_out = nn.Linear(setting.sensors, 1)
        # The text gives the sensors no nonlinearity. Without one, the score could not be high at both ends.
        layers = [a_in, nn.Sigmoid(), a_out] if sigmoid == "sensors" else [a_in, nn.ReLU(), a_out, nn.Sigmoid()]
        self.anomaly = nn.Sequential(*layers)

    def forward(self, acts: Sequences) -> Tensor:
        """A score for each slot, and last for the protest."""
        present = torch.from_numpy(acts.present)
        profile = self.similarity(acts).masked_fill(~present, _ABSENT)
        evidence = [profile.relu().sum(1, keepdim=True), present.sum(1, keepdim=True)]
        if self.quantifying:
            evidence.append(functional.one_hot(torch.from_numpy(acts.determiner), len(DETERMINERS)))
        return torch.cat([profile, self.anomaly(torch.cat(evidence, 1))], 1)

    def loss(self, acts: Sequences) -> Tensor:
        return functional.cross_entropy(self(acts), _targets(acts))

    def respond(self, acts: Sequences) -> Responses:
        chances = self(acts).softmax(1).numpy()
        slots, protest = chances[:, :-1], chances[:, -1]
        # Where several objects are meant they share the probability, so a protest has to outweigh them together.
        points = np.where(acts.determiner == 0, slots.max(1), slots.sum(1)) > protest
        return np.asarray(_chosen(acts, slots, slots >= slots.max(1, keepdims=True) / 20) & points[:, None])


class Pipeline(Listener):
    """Max-margin embeddings, and two thresholds: on the best cosine, and on its lead over the second."""

    def __init__(self, similarity: Similarity, setting: Setting) -> None:
        super().__init__(similarity)
        self.margin = setting.margin
        self.thresholds = nn.Buffer(torch.zeros(2))

    def loss(self, acts: Sequences) -> Tensor:
        """Over every pair of a matching and another object in each act."""
        cosines = self.similarity(acts)
        pairs = torch.from_numpy(acts.matches[:, :, None] & (acts.present & ~acts.matches)[:, None, :])
        shortfalls: Tensor = (self.margin - cosines[:, :, None] + cosines[:, None, :]).relu()
        return (shortfalls * pairs).sum() / len(acts)

    def respond(self, acts: Sequences) -> Responses:
        position, best, lead = self._best(acts)
        least, least_lead = self.thresholds.tolist()
        return acts.pointing_at(np.where((best >= least) & (lead >= least_lead), position, NONE))

    def tune(self, validation: Sequences) -> None:
        position, best, lead = self._best(validation)
        pointing_is_right = validation.are_right(validation.pointing_at(position))
        gain = np.select([pointing_is_right, validation.kinds != 0], [1.0, -1.0], 0.0)  # of pointing over protesting
        leasts, leads = np.arange(-1, 1, 0.01), np.arange(0, 1, 0.01)
        gain_by_least = np.where(best >= leasts[:, None], gain, 0)  # (leasts, acts)
        gains = gain_by_least @ (lead[:, None] >= leads)  # (leasts, leads)
        row, column = np.unravel_index(gains.argmax(), gains.shape)
        self.thresholds.copy_(torch.tensor([leasts[row], leads[column]]))

    def _best(self, acts: Sequences) -> tuple[np.ndarray, Floats, Floats]:
        cosines = np.where(acts.present, self.similarity(acts).numpy(), -1)
        second, best = np.sort(cosines)[:, -2:].T
        return cosines.argmax(1), best, best - second


class Counting(Listener):
    """A probability of fitting for each object, and the counting layer of `point` on top. It learns from the same
    labels as PoP, so it is never told which kind of anomaly an act is.
    """

    def __init__(self, similarity: Similarity) -> None:
        super().__init__(similarity)
        # Rivals give a cosine its zero point. Without them, fitting starts halfway between unrelated and the same:
        # from 0, all that shares a name or a verb would fit, and the bias takes hundreds of steps to leave there.
        self.bias = nn.Parameter(torch.tensor(0.0 if similarity.verbs is None else -0.5))
        self.calibration = nn.Buffer(torch.tensor([1.0, 0.0]))  # training pictures are too easy to calibrate on
        self.heard = nn.Buffer(torch.zeros(len(similarity.names), dtype=torch.bool))

    def loss(self, acts: Sequences) -> Tensor:
        self.heard[acts.query] = True
        return _surprise(acts, _fit_scores(acts, self._evidence(acts)))

    def respond(self, acts: Sequences) -> Responses:
        scale, shift = self.calibration
        scores = _fit_scores(acts, scale * self._evidence(acts) + shift)
        found = _found(acts, scores).numpy()
        # "The" is answered with its likeliest label: P(object i alone) is P(found) times i's share of the odds.
        sure = found * np.where(acts.determiner == 0, scores.softmax(1).amax(1).numpy(), 1)
        fitting = scores >= scores.amax(1, keepdim=True).clamp(max=0)  # likelier than not, or else the best
        chosen = _chosen(acts, scores.numpy(), fitting.numpy())
        return np.asarray(chosen & (sure > 1 - found)[:, None])

    def tune(self, validation: Sequences) -> None:
        raw = self._evidence(validation)
        scale, shift = 1.0, 0.0
        for step in (1, 0.5, 0.25):  # the log loss is smooth, so a coarse search closes in on its least
            scale, shift = min(
                product(scale * np.exp(step * np.array([-0.5, 0, 0.5])), shift + step * np.array([-1, 0, 1])),
                key=lambda pair: _surprise(validation, _fit_scores(validation, pair[0] * raw + pair[1])).item(),
            )
        self.calibration.copy_(torch.tensor([scale, shift]))

    def _evidence(self, acts: Sequences) -> Tensor:
        if self.similarity.verbs is not None:
            evidence: Tensor = _GAIN * (self.similarity(acts) + self.bias)
            return evidence
        # As in `point`, a name must beat its rivals: here, the other names that training has queried.
        likeness = _GAIN * self.similarity.with_every_name(acts)
        asked = functional.one_hot(torch.from_numpy(acts.query).long(), len(self.heard)).float()[:, :, None]
        rivals = self.heard[:, None] * (1 - asked)
        typical = (likeness.exp() @ rivals + 1e-6) / rivals.sum(1, keepdim=True).clamp(min=1)
        return (likeness @ asked - typical.log())[..., 0] + _GAIN * self.bias


def _fit_scores(acts: Sequences, evidence: Tensor) -> Tensor:
    """Log odds of fitting. The speaker means something here, so among n objects each starts at odds of 1 to n."""
    present = torch.from_numpy(acts.present)
    return (evidence - present.sum(1, keepdim=True).log()).masked_fill(~present, _ABSENT)


def _found(acts: Sequences, scores: Tensor) -> Tensor:
    found = torch.zeros(len(acts))
    for number in np.unique(acts.determiner):
        rows, determiner = torch.from_numpy(acts.determiner == number), DETERMINERS[number]
        found[rows] = outcome_probabilities(scores[rows].sigmoid(), determiner.least, determiner.most)[0]
    return found


def _surprise(acts: Sequences, scores: Tensor) -> Tensor:
    found = _found(acts, scores)[:, None]
    chances = torch.cat([(found + 1e-5).log() + scores.log_softmax(1), (1 - found + 1e-5).log()], 1)
    return -(chances * _targets(acts)).sum(1).mean()


def _targets(acts: Sequences) -> Tensor:
    """A distribution over the slots and, last, the protest."""
    felicitous = (acts.kinds == 0)[:, None]
    wanted = np.hstack([acts.matches & felicitous, ~felicitous])
    return torch.from_numpy(wanted / wanted.sum(1, keepdims=True)).float()


def _chosen(acts: Sequences, scores: Floats, fitting: Responses) -> Responses:
    """As many of the best as the determiner takes, or else all that fit."""
    places = np.argsort(np.argsort(-scores, kind="stable"), kind="stable")
    return np.where(acts.takes[:, None] > 0, places < acts.takes[:, None], fitting)
