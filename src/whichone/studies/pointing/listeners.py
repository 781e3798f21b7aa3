"""Individuation: three ways from similarities to pointing or protesting."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, Protocol, Self

import autograd.numpy as anp
import numpy as np
from numpy.random import Generator

from whichone.core.boxes import Floats
from whichone.listener.counting import outcome_probabilities
from whichone.studies.pointing.differentiable import (
    Array,
    Weights,
    log_softmax,
    one_hot,
    products,
    random_weights,
    relu,
    sigmoid,
)
from whichone.studies.pointing.sequences import DETERMINERS, NONE, Ints, Responses, Sequences
from whichone.studies.pointing.similarity import Similarity

_ABSENT = np.float32(-1e4)  # the score of a slot past the end of a sequence
_GAIN = 12  # from a cosine to log odds


class Listener(Protocol):
    """It never changes. What gradient descent learns is passed to it as `weights`."""

    def initial_weights(self, random: Generator) -> Weights: ...

    def loss(self, weights: Weights, acts: Sequences, dropout: Generator) -> Array: ...

    def respond(self, weights: Weights, acts: Sequences) -> Responses: ...

    def tuned(self, weights: Weights, validation: Sequences) -> Self:
        """With whatever is not learned by gradient descent set to suit these weights."""


@dataclass(frozen=True)
class PoP:
    """Point-or-Protest. The paper's text has the sigmoid on the anomaly score; its authors' code, on the sensors.

    With `quantifying`, the sensors also see the determiner, and the target is spread over all that fit.
    """

    similarity: Similarity
    sigmoid_on: Literal["score", "sensors"]
    quantifying: bool = False

    def initial_weights(self, random: Generator) -> Weights:
        cues = 2 + len(DETERMINERS) if self.quantifying else 2
        sensors = self.similarity.setting.sensors
        return {
            **self.similarity.initial_weights(random),
            "sensors": random_weights(random, cues, cues, sensors),
            "sensors_bias": random_weights(random, cues, sensors),
            "anomaly": random_weights(random, sensors, sensors, 1),
            "anomaly_bias": random_weights(random, sensors, 1),
        }

    def loss(self, weights: Weights, acts: Sequences, dropout: Generator) -> Array:
        return _cross_entropy(acts, self._log_chances(weights, acts, dropout))

    def respond(self, weights: Weights, acts: Sequences) -> Responses:
        chances = np.exp(self._log_chances(weights, acts))
        slots, protest = chances[:, :-1], chances[:, -1]
        # Where several objects are meant they share the probability, so a protest has to outweigh them together.
        points = np.where(acts.determiner == 0, slots.max(1), slots.sum(1)) > protest
        return np.asarray(_chosen(acts, slots, slots >= slots.max(1, keepdims=True) / 20) & points[:, None])

    def tuned(self, weights: Weights, validation: Sequences) -> Self:
        return self

    def _log_chances(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        """For each slot, and last for the protest."""
        profile = _masked(acts, self.similarity.products(weights, acts, dropout))
        cues = [relu(profile).sum(1, keepdims=True), _sizes(acts)]
        if self.quantifying:
            cues.append(one_hot(acts.determiner, len(DETERMINERS)))
        anomaly = self._anomaly(weights, anp.concatenate(cues, 1))
        return log_softmax(anp.concatenate([profile, anomaly], 1))

    def _anomaly(self, weights: Weights, cues: Array) -> Array:
        sensed = cues @ weights["sensors"] + weights["sensors_bias"]
        if self.sigmoid_on == "sensors":
            return sigmoid(sensed) @ weights["anomaly"] + weights["anomaly_bias"]
        # The text gives the sensors no nonlinearity. Without one, the score could not be high at both ends.
        return sigmoid(relu(sensed) @ weights["anomaly"] + weights["anomaly_bias"])


@dataclass(frozen=True)
class Pipeline:
    """Max-margin embeddings, and two thresholds: on the best cosine, and on its lead over the second."""

    similarity: Similarity
    least_best: float = 0
    least_lead: float = 0

    def initial_weights(self, random: Generator) -> Weights:
        return self.similarity.initial_weights(random)

    def loss(self, weights: Weights, acts: Sequences, dropout: Generator) -> Array:
        """Over every pair of a matching and another object in each act."""
        cosines = self.similarity.cosines(weights, acts, dropout)
        pairs = acts.matches[:, :, None] & (acts.present & ~acts.matches)[:, None, :]
        shortfalls = relu(self.similarity.setting.margin - cosines[:, :, None] + cosines[:, None, :])
        return (shortfalls * pairs).sum() / len(acts)

    def respond(self, weights: Weights, acts: Sequences) -> Responses:
        position, best, lead = self._best(weights, acts)
        return acts.pointing_at(np.where((best >= self.least_best) & (lead >= self.least_lead), position, NONE))

    def tuned(self, weights: Weights, validation: Sequences) -> Self:
        position, best, lead = self._best(weights, validation)
        pointing_is_right = validation.are_right(validation.pointing_at(position))
        gain = np.select([pointing_is_right, validation.kinds != 0], [1.0, -1.0], 0.0)  # of pointing over protesting
        leasts, leads = np.arange(-1, 1, 0.01), np.arange(0, 1, 0.01)
        gain_by_least = np.where(best >= leasts[:, None], gain, 0)  # (leasts, acts)
        gains = gain_by_least @ (lead[:, None] >= leads)  # (leasts, leads)
        row, column = np.unravel_index(gains.argmax(), gains.shape)
        return replace(self, least_best=float(leasts[row]), least_lead=float(leads[column]))

    def _best(self, weights: Weights, acts: Sequences) -> tuple[Ints, Floats, Floats]:
        cosines = np.where(acts.present, self.similarity.cosines(weights, acts), -1)
        second, best = np.sort(cosines)[:, -2:].T
        return cosines.argmax(1), best, best - second


@dataclass(frozen=True)
class Counting:
    """A probability of fitting for each object, and the counting layer of `point` on top. It learns from the same
    labels as PoP, so it is never told which kind of anomaly an act is.
    """

    similarity: Similarity
    heard: Ints  # the names that training queries, each once
    # Set on validation, since training pictures are too easy to calibrate on.
    scale: float = 1
    shift: float = 0

    def initial_weights(self, random: Generator) -> Weights:
        # Rivals give a cosine its zero point. Without them, fitting starts halfway between unrelated and the same:
        # from 0, all that shares a name or a verb would fit, and the bias takes hundreds of steps to leave there.
        bias = -0.5 if self.similarity.has_verbs else 0
        return {**self.similarity.initial_weights(random), "bias": np.array([bias], np.float32)}

    def loss(self, weights: Weights, acts: Sequences, dropout: Generator) -> Array:
        return _surprise(acts, self._evidence(weights, acts, dropout))

    def respond(self, weights: Weights, acts: Sequences) -> Responses:
        scores = _fit_scores(acts, self.scale * self._evidence(weights, acts) + self.shift)
        found = _found(acts, scores)
        # "The" is answered with its likeliest label: P(object i alone) is P(found) times i's share of the odds.
        best_share = np.exp(log_softmax(scores).max(1))
        sure = found * np.where(acts.determiner == 0, best_share, 1)
        fitting = scores >= np.minimum(scores.max(1, keepdims=True), 0)  # likelier than not, or else the best
        return np.asarray(_chosen(acts, scores, fitting) & (sure > 1 - found)[:, None])

    def tuned(self, weights: Weights, validation: Sequences) -> Self:
        raw = self._evidence(weights, validation)
        scale, shift = 1.0, 0.0
        for step in (1, 0.5, 0.25):  # the log loss is smooth, so a coarse search closes in on its least
            scales = scale * np.exp(step * np.array([-0.5, 0, 0.5]))
            shifts = shift + step * np.array([-1, 0, 1])
            pairs = product(scales.tolist(), shifts.tolist())
            scale, shift = min(pairs, key=lambda pair: _surprise(validation, pair[0] * raw + pair[1]))
        return replace(self, scale=scale, shift=shift)

    def _evidence(self, weights: Weights, acts: Sequences, dropout: Generator | None = None) -> Array:
        if self.similarity.has_verbs:
            return _GAIN * (self.similarity.cosines(weights, acts, dropout) + weights["bias"])
        # As in `point`, a name must beat its rivals: here, the other names that training has queried.
        likeness = _GAIN * self.similarity.cosines_with_every_name(weights, acts, dropout)
        asked = one_hot(acts.query, likeness.shape[-1])
        rivals = np.zeros_like(asked)
        rivals[:, self.heard] = 1 - asked[:, self.heard]
        typical = (products(anp.exp(likeness), rivals) + 1e-6) / np.maximum(rivals.sum(1, keepdims=True), 1)
        return products(likeness, asked) - anp.log(typical) + _GAIN * weights["bias"]


def _fit_scores(acts: Sequences, evidence: Array) -> Array:
    """Log odds of fitting. The speaker means something here, so among n objects each starts at odds of 1 to n."""
    return _masked(acts, evidence - np.log(_sizes(acts)))


def _found(acts: Sequences, scores: Array) -> Array:
    fits, found = sigmoid(scores), 0
    for number in np.unique(acts.determiner):
        determiner = DETERMINERS[number]
        with_this_one = outcome_probabilities(fits, determiner.least, determiner.most)[0]
        found = found + with_this_one * (acts.determiner == number)
    return found


def _surprise(acts: Sequences, evidence: Array) -> Array:
    scores = _fit_scores(acts, evidence)
    found = _found(acts, scores)[:, None]
    pointing, protest = anp.log(found + 1e-5) + log_softmax(scores), anp.log(1 - found + 1e-5)
    return _cross_entropy(acts, anp.concatenate([pointing, protest], 1))


def _cross_entropy(acts: Sequences, log_chances: Array) -> Array:
    """`log_chances` are those of the slots and, last, of the protest."""
    felicitous = (acts.kinds == 0)[:, None]
    wanted = np.hstack([acts.matches & felicitous, ~felicitous], dtype=np.float32)
    targets = wanted / wanted.sum(1, keepdims=True)
    return -(log_chances * targets).sum() / len(acts)


def _sizes(acts: Sequences) -> Floats:
    return np.asarray(acts.present.sum(1, keepdims=True), np.float32)


def _masked(acts: Sequences, scores: Array) -> Array:
    return scores * acts.present + _ABSENT * ~acts.present


def _chosen(acts: Sequences, scores: Floats, fitting: Responses) -> Responses:
    """As many of the best as the determiner takes, or else all that fit."""
    places = np.argsort(np.argsort(-scores, kind="stable"), kind="stable")
    return np.where(acts.takes[:, None] > 0, places < acts.takes[:, None], fitting)
