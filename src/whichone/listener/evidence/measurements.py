"""A part of a description, measured against the candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from whichone.core.boxes import Floats
from whichone.listener.geometry_model import COLUMN, FEATURES, Model

TRUE, FALSE = 0.85, 0.15  # a degree of truth that is plainly so
_CLEAR_LEAD = 0.15  # in truth


@dataclass
class Part:
    cues: list[str]  # what the model knows it by: its sort first
    features: Mapping[str, Floats] = field(default_factory=dict)
    truth: Floats | None = None  # by plain geometry. None if the scene gives no way to tell
    order: Floats | None = (
        None  # by which it prefers one thing to another that it is as true of. A unit is a clear lead
    )
    contradicted: Floats | None = None  # where the scene flatly says otherwise, even if it is scanned and incomplete
    is_denied: bool = False
    is_by_nearness: bool = False  # so that a lower `order` is better
    matrix: Floats = field(init=False, repr=False)

    @property
    def fit(self) -> Floats | None:
        return 1 - self.truth if self.is_denied and self.truth is not None else self.truth

    @property
    def aptness(self) -> Floats:
        """To a literal speaker, a thing is not "next to" a landmark if another of its kind is clearly nearer."""
        fit = np.asarray(self.fit)
        if not (self.is_by_nearness and self.order is not None and fit.any()):
            return fit
        behind = self.order - self.order[fit >= fit.max() / 2].min()
        return np.asarray(fit * np.clip(2 - behind, 0.1, 1))

    def log_odds(self, own: Floats, setting: tuple[str, ...], model: Model) -> Floats:
        """`own` are the features of the things themselves, and `setting` the cues of the scene."""
        self.matrix = np.zeros((len(own), len(FEATURES)), np.float32)
        self.matrix[:, : own.shape[1]] = own
        for name, values in self.features.items():
            self.matrix[:, COLUMN[name]] = values
        if self.truth is not None:
            self.matrix[:, COLUMN["truth"]] = self.truth
            self.matrix[:, COLUMN["truth_lead"]] = self.truth - self.truth.max()
        self.matrix[:, COLUMN["crowd"]] = np.log(len(own)) / 2
        self.cues = [*self.cues, *setting, f"{self.cues[0]} in {setting[0]}", *(["denied"] if self.is_denied else [])]
        return model.log_odds(self.cues, self.matrix) * (-1 if self.is_denied else 1)

    def tells_apart(self, best: int, second: int) -> bool:
        """Whether a person could see by this part that the first is meant."""
        fit = self.fit
        if fit is not None and fit[best] - fit[second] > _CLEAR_LEAD:
            return True
        return self.order is not None and bool(np.abs(self.order[best] - self.order[second]).max() > 1)


def fit_of_all(parts: Sequence[Part], count: int) -> Floats:
    """Of each of so many candidates, by those parts that can be true or false."""
    return np.asarray(np.prod([np.ones(count), *(part.fit for part in parts if part.fit is not None)], axis=0))


def contrast(values: Floats, weights: Floats, least_spread: float | Floats) -> Floats:
    """How far each value lies from the mean, in spreads. A spread that nobody could see counts as none."""
    centred = values - weights @ values
    return np.asarray(np.tanh(centred / (2 * np.sqrt(weights @ centred**2 + least_spread**2))) * 2)
