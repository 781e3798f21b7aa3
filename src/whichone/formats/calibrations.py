"""A calibration on disk: a folder with calibration.json."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from whichone.core.calibration import AS_PRESENT, AS_RIGHT, Calibration, Coefficients
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming, read_json, write_json

VERSION = 2
FILE = "calibration.json"

Identity = Mapping[str, Any]  # all that decides what an agent sees and hears, and how sure it is

_MADE_OTHERWISE = {
    "models": "with other models",
    "weights": "with other weights",
    "listener": "with other taught names",
    "masks": "with another setting of masks",
}


def write_calibration(folder: Path, calibration: Calibration, identity: Identity, promise: Mapping[str, Any]) -> None:
    learned = {key: getattr(calibration, key) for key in ("presence", "rightness", "threshold", "kinds")}
    write_json(folder / FILE, {"version": VERSION, "made_for": identity, **learned, "promise": promise})


def read_calibration(folder: Path, identity: Identity) -> Calibration:
    """One whose promise does not hold for this agent always asks."""
    if not (folder / FILE).is_file():
        raise InputError(f"{folder}: no {FILE} here; name a folder that `whichone calibrate` has written")
    document = read_json(folder / FILE)
    with naming(folder / FILE):
        stored = fields.record(document, "a calibration")
        version = fields.check_version(stored, VERSION, "calibrations")
        made_for = fields.record(fields.required(stored, "made_for"), '"made_for"')
        _check_seers(made_for, identity)
        _check_reader(made_for.get("reader"), identity.get("reader"))
        if made := _made_otherwise(version, made_for, identity):
            logging.getLogger("whichone").warning(
                "%s was made %s, so its promise does not hold and every find becomes a question; calibrate again",
                folder,
                made,
            )
            return Calibration.void(made)
        return Calibration(
            _coefficients(stored, "presence", AS_PRESENT),
            _coefficients(stored, "rightness", AS_RIGHT),
            fields.number(fields.required(stored, "threshold"), "threshold"),
            tuple(fields.name(kind, "kinds") for kind in fields.listed(fields.required(stored, "kinds"), "kinds")),
        )


def _check_seers(made_for: Identity, identity: Identity) -> None:
    for part in ("finder", "detector"):
        if made_for.get(part) != identity[part]:
            then, now = (
                f"the {part} {name}" if name else f"no {part}" for name in (made_for.get(part), identity[part])
            )
            raise InputError(f"this calibration was made for {then}, but {now} is in use; calibrate again")


def _check_reader(made_for: object, in_use: object) -> None:
    if made_for != in_use:
        then, now = (f"the reader {name}" if name else "the built-in reader" for name in (made_for, in_use))
        raise InputError(f"this calibration was made for {then}, but {now} is in use; calibrate again")


def _made_otherwise(version: int, made_for: Identity, identity: Identity) -> str | None:
    if version == 1:  # its bound took the cases of one scene for nearly independent, and it names no kind of scene
        return "by an earlier release, with other weights"
    return next((words for part, words in _MADE_OTHERWISE.items() if made_for.get(part) != identity[part]), None)


def _coefficients(stored: Mapping[str, Any], key: str, expected: Coefficients) -> Coefficients:
    own = fields.record(fields.required(stored, key), f'"{key}"')
    with naming(f'"{key}"'):
        return {name: fields.number(fields.required(own, name), name) for name in expected}
