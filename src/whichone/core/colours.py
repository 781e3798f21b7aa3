"""Which basic colours a hue, saturation and value can be called."""

import tomllib
from importlib.resources import files

import numpy as np

from whichone.core.boxes import Floats

REGIONS: dict[str, list[dict[str, list[float]]]] = tomllib.loads(
    (files(__package__) / "colours.toml").read_text("utf-8")
)


def has_colour(name: str, hue: Floats, saturation: Floats, value: Floats) -> np.ndarray:
    """Each of the three runs from 0 to 1."""
    return np.asarray(np.any([_within(region, hue, saturation, value) for region in REGIONS[name]], axis=0))


def _within(region: dict[str, list[float]], hue: Floats, saturation: Floats, value: Floats) -> np.ndarray:
    inside = np.ones(np.shape(hue), dtype=bool)
    if "hue" in region:
        first, last = region["hue"]
        inside &= (hue * 360 - first) % 360 <= (last - first) % 360
    for name, levels in (("saturation", saturation), ("value", value)):
        low, high = region.get(name, (-np.inf, np.inf))
        inside &= (low < levels) & (levels < high)
    return inside
