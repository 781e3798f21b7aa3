"""Correct an answer's probabilities by a user's calibration. The same features serve to fit one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whichone.core.calibration import Calibration, Coefficients
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.listener.odds import logit, sigmoid

SURE_ODDS = 5.0  # the scale of the signs that may have to undo the log odds of a sure answer


@dataclass(frozen=True)
class Signs:
    """What an answer shows of how far it can be trusted."""

    of_presence: Coefficients
    of_rightness: Coefficients

    @classmethod
    def of(
        cls,
        chances: Mapping[Outcome, float],
        candidates: Sequence[tuple[Entity, float]],
        unheard: Sequence[str],
        scene: Scene,
    ) -> "Signs":
        """There is at least one candidate."""
        (best, fit), present = candidates[0], 1 - chances["missing"]
        of_rightness = {
            "bias": 1,
            "odds": float(logit(chances["found"] / max(present, 1e-9))),
            "best": float(logit(fit)) / 3,
            "second": SURE_ODDS * candidates[1][1] if candidates[1:] else 0,  # "a chair" is sure, though several fit
            "rivals": math.log(len(candidates)),
            "alone": SURE_ODDS * (len(candidates) == 1),
            "unheard": bool(unheard),
            "unlisted": best.id not in scene.by_id,
        }
        return cls({"bias": 1, "odds": float(logit(present))}, of_rightness)

    def probabilities(self, calibration: Calibration) -> dict[Outcome, float]:
        present, right = (
            _chance(self.of_presence, calibration.presence),
            _chance(self.of_rightness, calibration.rightness),
        )
        return {"found": present * right, "missing": 1 - present, "ambiguous": present * (1 - right)}


def _chance(signs: Coefficients, weights: Coefficients) -> float:
    return float(sigmoid(sum(weights[name] * sign for name, sign in signs.items())))
