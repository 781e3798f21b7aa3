"""A trained speaker on disk: a folder with speaker.json, which holds a model for first mentions, later ones or both."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming, read_json, write_json

VERSION = 1
NAME = "speaker.json"
MENTIONS = ("first", "later")

Numbers = dict[str, dict[str, float]]  # row -> column -> number


def write_speaker(folder: Path, models: Mapping[str, Numbers]) -> None:
    write_json(folder / NAME, {"version": VERSION, **models})


def read_speaker(folder: Path) -> dict[str, Numbers]:
    if not (folder / NAME).is_file():
        raise InputError(f"{folder}: no {NAME} here; name a folder that `whichone train speaker` has written")
    document = read_json(folder / NAME)
    with naming(folder / NAME):
        speaker = fields.record(document, "a speaker")
        fields.check_version(speaker, VERSION, "speakers")
        fields.check_keys(speaker, ("version", *MENTIONS))
        if not speaker.keys() & MENTIONS:
            raise InputError('no model under "first" or "later"')
        return {name: _numbers(speaker[name], name) for name in MENTIONS if name in speaker}


def _numbers(model: Any, name: str) -> Numbers:
    fields.record(model, f'"{name}"')
    for row in model.values():
        fields.record(row, f'each part of "{name}"')
    return {row: {key: fields.number(value, key) for key, value in cells.items()} for row, cells in model.items()}
