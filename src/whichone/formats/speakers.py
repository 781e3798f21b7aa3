"""A trained speaker on disk: a folder with speaker.json, which holds a model for first mentions, later ones or both."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming, read_json, write_json

VERSION = 2  # which may say what a word costs
NAME = "speaker.json"
MENTIONS = ("first", "later")
_COSTS_OF_VERSION_1 = (1.5, 3.0)

Numbers = dict[str, dict[str, float]]  # row -> column -> number


def write_speaker(folder: Path, models: Mapping[str, Numbers], costs: Sequence[float] = ()) -> None:
    write_json(folder / NAME, {"version": VERSION, **({"shortening": list(costs)} if costs else {}), **models})


def read_speaker(folder: Path) -> tuple[dict[str, Numbers], tuple[float, ...]]:
    """The models, and the costs of a word, if it has any."""
    if not (folder / NAME).is_file():
        raise InputError(f"{folder}: no {NAME} here; name a folder that `whichone train speaker` has written")
    document = read_json(folder / NAME)
    with naming(folder / NAME):
        speaker = fields.record(document, "a speaker")
        version = fields.check_version(speaker, VERSION, "speakers")
        fields.check_keys(speaker, ("version", *MENTIONS, *(["shortening"] if version > 1 else [])))
        if not speaker.keys() & MENTIONS:
            raise InputError('no model under "first" or "later"')
        models = {name: _numbers(speaker[name], name) for name in MENTIONS if name in speaker}
        listed = fields.listed(speaker.get("shortening", []), "shortening")
        costs = tuple(fields.number(cost, "shortening") for cost in listed)
        return models, costs if version > 1 else _COSTS_OF_VERSION_1


def _numbers(model: Any, name: str) -> Numbers:
    fields.record(model, f'"{name}"')
    for row in model.values():
        fields.record(row, f'each part of "{name}"')
    return {row: {key: fields.number(value, key) for key, value in cells.items()} for row, cells in model.items()}
