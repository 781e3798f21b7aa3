"""A calibration on disk: a folder with calibration.json."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from whichone.core.calibration import AS_PRESENT, AS_RIGHT, Calibration, Coefficients
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming, read_json, write_json

VERSION = 1
FILE = "calibration.json"

Identity = Mapping[str, Any]  # the models, finder and detector that answer, and the release's own weights


def write_calibration(folder: Path, calibration: Calibration, identity: Identity, promise: Mapping[str, Any]) -> None:
    write_json(folder / FILE, {"version": VERSION, "made_for": identity, **vars(calibration), "promise": promise})


def read_calibration(folder: Path, identity: Identity) -> Calibration:
    if not (folder / FILE).is_file():
        raise InputError(f"{folder}: no {FILE} here; name a folder that `whichone calibrate` has written")
    document = read_json(folder / FILE)
    with naming(folder / FILE):
        stored = fields.record(document, "a calibration")
        fields.check_version(stored, VERSION, "calibrations")
        _check_identity(fields.required(stored, "made_for"), identity, folder)
        return Calibration(
            _coefficients(stored, "presence", AS_PRESENT),
            _coefficients(stored, "rightness", AS_RIGHT),
            fields.number(fields.required(stored, "threshold"), "threshold"),
        )


def _check_identity(stated: Any, identity: Identity, folder: Path) -> None:
    fields.record(stated, '"made_for"')
    if stated.get("models") != identity["models"]:
        raise InputError("this calibration was made for other models than those in use; calibrate again")
    for part in ("finder", "detector"):
        if stated.get(part) != identity[part]:
            made_for, in_use = (
                f"the {part} {name}" if name else f"no {part}" for name in (stated.get(part), identity[part])
            )
            raise InputError(f"this calibration was made for {made_for}, but {in_use} is in use; calibrate again")
    if stated.get("weights") != identity["weights"]:
        logging.getLogger("whichone").warning(
            "%s was made with another release, whose probabilities differ; calibrate again to renew its promise", folder
        )


def _coefficients(stored: Mapping[str, Any], key: str, expected: Coefficients) -> Coefficients:
    own = fields.record(fields.required(stored, key), f'"{key}"')
    with naming(f'"{key}"'):
        return {name: fields.number(fields.required(own, name), name) for name in expected}
