"""A part of a description, measured against the candidates."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from whichone.core.boxes import Floats
from whichone.listener.rooms.model import COLUMN, FEATURES, RoomModel

UNKNOWN_RELIABILITY = 0.8
UNSTATED = 0.02  # the odds of a thing that lacks what another is stated to have


@dataclass
class Part:
    sort: str  # which has a reliability of its own: "colour", "rank", "relation"
    cues: list[str]
    features: Mapping[str, Floats]
    words: str = ""  # for saying that it could not be used
    truth: Floats | None = None  # by exact geometry or by what is listed. None if the scene does not say
    contradicted: Floats | None = None  # where the scene flatly says otherwise, even if it is scanned and incomplete
    is_flat: bool = False  # it is true or false, and not truer of one thing than of another
    rarity: float = 0  # how seldom it holds by chance: 1 for "on the desk", less for "by it", 0 for "on the floor"
    is_denied: bool = False
    boost: float = 1  # a frame that is stated leaves less doubt than those that the model was fitted to
    matrix: Floats = field(init=False, repr=False)

    def with_own(self, own: Floats) -> "Part":
        """Lay the features out, after those of the things themselves."""
        self.matrix = np.zeros((len(own), len(FEATURES)))
        self.matrix[:, : own.shape[1]] = own
        for name, values in self.features.items():
            self.matrix[:, COLUMN[name]] = values
        return self

    def log_odds(self, prior: Floats, model: RoomModel) -> Floats:
        """How much likelier this part makes each candidate. It may be misheard or wrong, so it cannot veto."""
        if self.sort == "listed" and self.truth is not None:
            return np.log(np.maximum(1 - self.truth if self.is_denied else self.truth, UNSTATED))
        scores = self.matrix @ model.weights_for(self.cues) * self.boost * (-1 if self.is_denied else 1)
        ratios = np.exp(scores - scores.max())
        ratios /= ratios @ prior
        reliability = model.reliability.get(self.name, UNKNOWN_RELIABILITY) ** (1 / self.boost)
        return np.asarray(np.log(reliability * ratios + 1 - reliability))

    def tells_apart(self, best: int, second: int) -> bool:
        if self.truth is None:
            return True
        if not self.is_flat:  # but two cups of the very same blue are level, whatever else blue things tend to be
            measures = (np.broadcast_to(values, len(self.truth)) for values in (self.truth, *self.features.values()))
            return any(values[best] != values[second] for values in measures)
        lead = self.truth[best] - self.truth[second]
        return bool((-lead if self.is_denied else lead) > 0.1)

    @property
    def name(self) -> str:
        return "denial" if self.is_denied else self.sort


def contrast(values: Floats, weights: Floats, least_spread: float | Floats) -> Floats:
    """How far each value lies from the mean, in spreads. A spread that nobody could see counts as none."""
    centred = values - weights @ values
    return np.asarray(np.tanh(centred / (2 * np.sqrt(weights @ centred**2 + least_spread**2))) * 2)
