"""A speaker's models as named numbers, so that a stored one still loads when features or cues are added."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.formats.files import naming
from whichone.formats.speakers import NAME, Numbers, read_speaker, write_speaker
from whichone.speaker.feature_table import NAMES
from whichone.speaker.model import CUES, INPUTS, OPTIONS, PatternModel
from whichone.speaker.shortening import Shortening

SHIPPED = Path(__file__).parent  # written by `python -m training.speaker`

_ROWS = (*INPUTS, *(f"{name} is missing" for name in INPUTS))
_OF_TYPE = "patterns for "
_PATTERNS = tuple(map(str, NAMES[OPTIONS]))
_COLUMNS = {"patterns": _PATTERNS, "constant": CUES, **dict.fromkeys(_ROWS, ("mean", "spread", *CUES))}


@dataclass(frozen=True)
class Speaker:
    first: PatternModel
    later: PatternModel
    shortening: Shortening


@cache
def shipped_speaker() -> Speaker:
    return Speaker(**_parts_in(SHIPPED))


def load_speaker(folder: Path) -> Speaker:
    """The shipped speaker stands in for any part that the folder lacks."""
    return Speaker(**vars(shipped_speaker()) | _parts_in(folder))


def save_speaker(folder: Path, models: Mapping[str, PatternModel], shortening: Shortening | None = None) -> None:
    numbers = {name: _as_numbers(model) for name, model in models.items()}
    write_speaker(folder, numbers, shortening.costs if shortening else ())


def _as_numbers(model: PatternModel) -> Numbers:
    def named(name: str, row: Floats) -> dict[str, float]:
        rounded = zip(_columns(name), row.round(4).tolist(), strict=True)
        return {key: value for key, value in rounded if value}

    scaled = np.column_stack([model.means, model.spreads, model.weights[1:]])
    rows = {"patterns": model.biases, "constant": model.weights[0]}
    rows |= {_OF_TYPE + name: biases for name, biases in model.by_type.items()}
    rows |= {name: row for name, row, spread in zip(_ROWS, scaled, model.spreads, strict=True) if spread}
    return {name: named(name, row) for name, row in rows.items()}


def _parts_in(folder: Path) -> dict[str, Any]:
    stored, costs = read_speaker(folder)
    with naming(folder / NAME):
        models = {mention: _model(numbers) for mention, numbers in stored.items()}
    return {**models, **({"shortening": Shortening(costs)} if costs else {})}


def _model(numbers: Numbers) -> PatternModel:
    def row(name: str) -> Floats:
        return np.array([numbers.get(name, {}).get(key, 0) for key in _columns(name)], dtype=float)

    for name, cells in numbers.items():
        if stray := [key for key in cells if key not in _columns(name)]:
            raise InputError(f'no speaker has a weight "{stray[0]}" under "{name}"')
    scaled = np.array([row(name) for name in _ROWS])
    by_type = {name.removeprefix(_OF_TYPE): row(name) for name in numbers if name.startswith(_OF_TYPE)}
    weights = np.vstack([row("constant"), scaled[:, 2:]])
    return PatternModel(scaled[:, 0], scaled[:, 1], weights, row("patterns"), by_type)


def _columns(row: str) -> tuple[str, ...]:
    return _PATTERNS if row.startswith(_OF_TYPE) else _COLUMNS.get(row, ())
