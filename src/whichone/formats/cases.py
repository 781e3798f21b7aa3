"""Case files: phrases about scenes, each with its right answer."""

import re
from dataclasses import dataclass
from pathlib import Path

from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.outcome import OUTCOMES, Outcome
from whichone.formats import fields
from whichone.formats.files import beside, naming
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
        listed = row["xyxy"] if outcome == "found" else []
        if isinstance(listed, str) and len(inner := re.findall(r"\[([^][]*)\]", listed)) > 1:  # a table's cell
            listed = [list(fields.four_numbers(box, "xyxy")) for box in inner]
        several = isinstance(listed, list) and all(isinstance(box, list) for box in listed)
        boxes = [fields.box_within(fields.four_numbers(box, "xyxy"), None) for box in (listed if several else [listed])]
        if outcome == "found" and not boxes:
            raise InputError('"xyxy" is empty')
        image = beside(anchor, fields.name(row["image"], "image"))
        kind = fields.name(row["kind"], "kind") if row.cells.get("kind") else None
        return Case(image, fields.name(row["phrase"], "phrase"), outcome, tuple(boxes), kind, row.place)
