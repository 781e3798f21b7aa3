"""A speaker's models as named numbers, so that a stored one still loads when features or cues are added."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core.errors import InputError
from whichone.formats.speakers import NAME, Numbers, read_speaker, write_speaker
from whichone.speaker.model import CUES, INPUTS, OPTIONS, PatternModel
from whichone.speaker.table import NAMES

SHIPPED = Path(__file__).parent  # written by `python -m whichone.calibration.speaker`

_ROWS = (*INPUTS, *(f"{name} is missing" for name in INPUTS))
_PATTERNS = tuple(map(str, NAMES[OPTIONS]))
_COLUMNS = {"patterns": _PATTERNS, "constant": CUES, **dict.fromkeys(_ROWS, ("mean", "spread", *CUES))}


@dataclass(frozen=True)
class Speaker:
    first: PatternModel
    later: PatternModel


@cache
def shipped_speaker() -> Speaker:
    return Speaker(**_models_in(SHIPPED))


def load_speaker(folder: Path) -> Speaker:
    """The shipped model stands in for one that the folder lacks."""
    return Speaker(**vars(shipped_speaker()) | _models_in(folder))


def save_speaker(folder: Path, models: Mapping[str, PatternModel]) -> None:
    write_speaker(folder, {name: _as_numbers(model) for name, model in models.items()})


def _as_numbers(model: PatternModel) -> Numbers:
    scaled = np.column_stack([model.means, model.spreads, model.weights[1:]])
    rows = {"patterns": model.biases, "constant": model.weights[0]}
    rows |= {name: row for name, row, spread in zip(_ROWS, scaled, model.spreads, strict=True) if spread}
    return {
        name: {
            key: number for key, value in zip(_COLUMNS[name], row, strict=True) if (number := round(float(value), 4))
        }
        for name, row in rows.items()
    }


def _models_in(folder: Path) -> dict[str, PatternModel]:
    models = {}
    for mention, numbers in read_speaker(folder).items():
        for name, cells in numbers.items():
            if stray := [key for key in cells if key not in _COLUMNS.get(name, ())]:
                raise InputError(
                    f'{folder / NAME}: "{mention}" has a weight that no speaker has: "{name}", "{stray[0]}"'
                )
        biases, constant, *rest = (
            [numbers.get(name, {}).get(key, 0) for key in keys] for name, keys in _COLUMNS.items()
        )
        scaled = np.array(rest, dtype=float)
        models[mention] = PatternModel(*scaled[:, :2].T, np.vstack([constant, scaled[:, 2:]]), np.array(biases, float))
    return models
