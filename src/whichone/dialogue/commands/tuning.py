"""How the scene weighs the readings of a command."""

import tomllib
from importlib.resources import files

_TUNING = tomllib.loads(files(__package__).joinpath("tuning.toml").read_text("utf-8"))
PLAUSIBILITY: dict[str, float] = _TUNING["plausibility"]
SURENESS: dict[str, float] = _TUNING["sureness"]
AS_A_PAGE: dict[str, float] = _TUNING["as_a_page"]
