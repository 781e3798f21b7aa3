"""Case files: phrases about scenes, each with its right answer."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.outcome import OUTCOMES, Outcome
from whichone.formats import fields
from whichone.formats.files import beside, naming, parse_json
from whichone.formats.tables import Row, read_rows

VERSION = 1


@dataclass(frozen=True)
class Case:
    image: Path
    phrase: str
    outcome: Outcome
    boxes: tuple[Box, ...] = ()  # the referents, for `found`
    kind: str | None = None
    place: str = ""
    referents: tuple[str, ...] = ()  # their ids, in place of boxes


def read_cases(path: Path, photos: Path | None = None) -> list[Case]:
    """`photos` is the folder that the images' paths start from, if not the file's own."""
    anchor = photos / path.name if photos else path
    cases = [_case(row, anchor) for row in read_rows(path, ("image", "phrase", "outcome"))]
    if not cases:
        raise InputError(f"{path}: the file holds no cases")
    return cases


def _case(row: Row, anchor: Path) -> Case:
    with naming(row.place):
        fields.check_version(row.cells, VERSION, "cases")
        written = fields.name(row["outcome"], "outcome")
        outcome = next((outcome for outcome in OUTCOMES if outcome == written.lower()), None)
        if outcome is None:
            raise InputError(f'"outcome" must be one of {", ".join(OUTCOMES)}, not "{written}"')
        has_ids = outcome == "found" and "xyxy" not in row.cells
        boxes = _boxes(row["xyxy"]) if outcome == "found" and not has_ids else ()
        referents = _referents(row) if has_ids else ()
        image = beside(anchor, fields.name(row["image"], "image"))
        kind = fields.name(row["kind"], "kind") if row.cells.get("kind") else None
        return Case(image, fields.name(row["phrase"], "phrase"), outcome, boxes, kind, row.place, referents)


def _boxes(listed: Any) -> tuple[Box, ...]:
    if isinstance(listed, str) and len(inner := re.findall(r"\[([^][]*)\]", listed)) > 1:  # a table's cell
        listed = [list(fields.four_numbers(box, "xyxy")) for box in inner]
    if listed == []:
        raise InputError('"xyxy" is empty')
    several = isinstance(listed, list) and all(isinstance(box, list) for box in listed)
    return tuple(fields.box_within(fields.four_numbers(box, "xyxy"), None) for box in (listed if several else [listed]))


def _referents(row: Row) -> tuple[str, ...]:
    if "referent" not in row.cells:
        raise InputError(f'no "xyxy" or "referent", one of which "found" needs (found: {", ".join(row.cells)})')
    listed = row["referent"]
    if isinstance(listed, str) and listed.startswith("[") and listed.endswith("]"):  # a table's cell
        with naming('"referent", as a list such as ["c1", "c2"]'):
            listed = parse_json(listed)
    if listed == []:
        raise InputError('"referent" is empty')
    ids = (fields.name(one, "referent") for one in (listed if isinstance(listed, list) else [listed]))
    return tuple(dict.fromkeys(ids))
