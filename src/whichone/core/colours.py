"""Which basic colours a hue, saturation and value can be called."""

import colorsys
import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

import numpy as np

from whichone.core.boxes import Floats

REGIONS: dict[str, list[dict[str, list[float]]]] = tomllib.loads(
    (files(__package__) / "colours.toml").read_text("utf-8")
)
_NEARBY = np.array(list(product((-0.02, 0, 0.02), (-0.1, 0, 0.1), (-0.1, 0, 0.1))))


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


def rgb_of(value: Any) -> tuple[float, float, float] | None:
    """Of "#rrggbb", "#rgb" or [r, g, b], each from 0 to 1. Numbers run to 255, unless they are fractions."""
    if isinstance(value, str) and (
        digits := re.fullmatch(r"#((?:[0-9a-f]{3}){1,2})|#([0-9a-f]{6})..", value.strip().lower())
    ):
        spelt = digits[1] or digits[2]
        value = list(bytes.fromhex(spelt if len(spelt) == 6 else "".join(2 * digit for digit in spelt)))
    if not (
        isinstance(value, list | tuple) and len(value) in (3, 4) and all(type(part) in (int, float) for part in value)
    ):
        return None
    top = 1 if max(value[:3]) <= 1 and any(isinstance(part, float) for part in value) else 255
    red, green, blue = (part / top for part in value[:3])
    return (red, green, blue) if all(0 <= part <= 1 for part in (red, green, blue)) else None


@lru_cache(maxsize=1 << 12)
def memberships(rgb: tuple[float, float, float]) -> dict[str, float]:
    """For each basic colour, the share of the nearby shades that have it."""
    hue, saturation, value = (np.array(colorsys.rgb_to_hsv(*rgb)) + _NEARBY).T
    shades = hue % 1, saturation.clip(0, 1), value.clip(0, 1)
    return {name: float(has_colour(name, *shades).mean()) for name in REGIONS}


def names_of(rgb: tuple[float, float, float]) -> list[str]:
    """The basic colours that it may be called, the best first."""
    shares = memberships(rgb)
    ranked = sorted(shares, key=lambda name: -shares[name])
    return [name for name in ranked if shares[name] >= 0.6 * shares[ranked[0]]]
