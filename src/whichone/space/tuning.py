"""The tuned numbers of picture.toml."""

import tomllib
from importlib.resources import files

import numpy as np

from whichone.core.boxes import Floats

_PICTURE = tomllib.loads((files(__package__) / "picture.toml").read_text("utf-8"))
NUMBERS: dict[str, float] = _PICTURE["numbers"]
PLAIN: dict[str, float] = _PICTURE["plain"]


def ramp(name: str, measure: Floats) -> Floats:
    """A degree of truth from 0 to 1."""
    false, true = _PICTURE["ramps"][name]
    return np.asarray(np.clip((measure - false) / (true - false), 0, 1))
