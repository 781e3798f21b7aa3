"""The tuned numbers of picture.toml and room.toml."""

import tomllib
from importlib.resources import files

import numpy as np

from whichone.core.boxes import Floats


class Tuning:
    def __init__(self, name: str) -> None:
        self.tables = tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))

    def __getitem__(self, name: str) -> float:
        return float(self.tables["numbers"][name])

    def ramp(self, name: str, measure: Floats) -> Floats:
        """A degree of truth from 0 to 1."""
        false, true = self.tables["ramps"][name]
        return np.asarray(np.minimum(np.maximum((measure - false) / (true - false), 0), 1))


NUMBERS, ROOM = Tuning("picture"), Tuning("room")
PLAIN: dict[str, float] = NUMBERS.tables["plain"]
ramp = NUMBERS.ramp
