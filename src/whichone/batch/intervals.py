"""95% intervals for a measure over cases, where the cases of one scene stand or fall together."""

from collections.abc import Callable

import numpy as np
from scipy import special

from whichone.core.boxes import Floats

Measure = Callable[[Floats], float]  # of how often each case counts

RESAMPLES = 1000
LEAST_SCENES = 8
TAIL = 0.025
UNKNOWN = 0.0, 1.0


def effective_scenes(scene_of_case: np.ndarray) -> float:
    """Kish's count: ten scenes, one of which has nearly all the cases, are worth little more than one."""
    sizes = np.bincount(scene_of_case).astype(float)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def interval(measure: Measure, scene_of_case: np.ndarray, scenes: float, trials: int | None) -> tuple[float, float]:
    """`scenes` is the effective number that bear on it. `trials` is the number of cases, if the measure is a share."""
    if scenes < LEAST_SCENES:
        return UNKNOWN
    low, high = _resampled(measure, scene_of_case, scenes)
    if trials is None:
        return UNKNOWN if np.isclose(low, high) else (low, high)
    # Scenes that happen to score alike do not make a share certain. If all cases agree, nothing shows how far those
    # of one scene go together, so each scene is one trial.
    share = measure(np.ones(len(scene_of_case)))
    least, most = _binomial(share, scenes if share in (0, 1) else trials)
    return min(low, least), max(high, most)


def _resampled(measure: Measure, scene_of_case: np.ndarray, scenes: float) -> tuple[float, float]:
    """Plain percentiles are too narrow for few scenes, so they are moved out by Student's t."""
    random, count = np.random.default_rng(0), scene_of_case.max() + 1
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    values = [measure(counts[scene_of_case].astype(float)) for counts in draws]
    tail = special.ndtr(np.sqrt(scenes / (scenes - 1)) * special.stdtrit(scenes - 1, TAIL))
    low, high = np.nanquantile(values, (tail, 1 - tail))
    return float(low), float(high)


def _binomial(share: float, trials: float) -> tuple[float, float]:
    """Wilson's interval."""
    z = -special.ndtri(TAIL)
    middle, reach = share + z**2 / (2 * trials), z * np.sqrt((share * (1 - share) + z**2 / (4 * trials)) / trials)
    low, high = np.clip(np.array([middle - reach, middle + reach]) / (1 + z**2 / trials), 0, 1)
    return float(low), float(high)
