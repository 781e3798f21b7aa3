"""How the scene weighs the readings of a command."""

import tomllib
from importlib.resources import files

_TUNING = tomllib.loads(files(__package__).joinpath("tuning.toml").read_text("utf-8"))
COSTS: dict[str, float] = _TUNING["costs"]
SURENESS: dict[str, float] = _TUNING["sureness"]
