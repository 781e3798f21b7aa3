"""Case files: phrases or commands about scenes, each with its right answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.meaning import ROLES
from whichone.core.outcome import OUTCOMES, Outcome
from whichone.core.pose import Point
from whichone.formats import fields
from whichone.formats.boxes import photos_by_id
from whichone.formats.caselayouts import OF_COMMANDS, TARGETS, ColumnNames, SceneFinder
from whichone.formats.cocoindex import id_of
from whichone.formats.files import naming, parse_json
from whichone.formats.tables import Row, read_rows

VERSION = 1
_NAME_COLUMNS = "name yours with --columns, as in phrase=Text,referent=Target or xywh=bbox"


@dataclass(frozen=True)
class Expected:
    """What a case says of a command, besides its first theme. None is what it leaves open."""

    outcome: Outcome | None = None
    position: Point | None = None  # of the last goal
    steps: tuple[Mapping[str, tuple[str, ...]], ...] | None = None  # for each, the ids of some roles
    may: tuple[str, ...] | None = None  # the only things that may be acted on
    ready: bool | None = None


@dataclass(frozen=True)
class Case:
    image: Path
    phrase: str  # or the command
    outcome: Outcome
    boxes: tuple[Box, ...] = ()  # the referents, for `found`
    kind: str | None = None
    place: str = ""
    referents: tuple[str, ...] = ()  # their ids, in place of boxes
    command: Expected | None = None
    id: Any = field(default=None, compare=False)  # as written, or else the number of its row
    row: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)  # under the file's own names


@dataclass(frozen=True)
class CaseFile:
    path: Path
    cases: list[Case]
    columns: Mapping[str, str]  # the file's name for each of ours that it has


def read_cases(path: Path, photos: Path | None = None) -> list[Case]:
    return read_case_file(path, photos).cases


def read_case_file(
    path: Path,
    scenes: Path | None = None,
    columns: Mapping[str, str] | None = None,
    coco: Path | None = None,
    labels: Path | None = None,
) -> CaseFile:
    """`scenes` is the folder that the images' paths start from, if not the file's own.

    `coco` is the boxes. They, or their `labels`, may list the images' ids.
    """
    if scenes and not scenes.is_dir():
        raise InputError(f"{scenes}: this is not a folder")
    names = ColumnNames(columns or {})
    rows = list(read_rows(path, names.needed(), advice=_NAME_COLUMNS))
    if not rows:
        raise InputError(f"{path}: the file holds no cases")
    if faulty := next((row for row in rows if row.fault), None):
        raise InputError(f"{faulty.place}: {faulty.fault}")
    with naming(path):
        theirs = names.among([row.cells for row in rows])
    folder = scenes or path.parent
    by_id = photos_by_id(folder, coco, labels) if coco and theirs.get("image") == "image_id" else {}
    finder = SceneFinder(folder / path.name, by_id)
    ours = _with_whole_ids([_renamed(row, theirs) for row in rows])
    return CaseFile(path, [_case(own, row.cells, finder) for own, row in zip(ours, rows, strict=True)], theirs)


def _with_whole_ids(rows: list[Row]) -> list[Row]:
    """pandas writes every id of a column as 2.0 once any of its cells is empty."""
    for column in ("referent", "theme"):
        if all(re.fullmatch(r"\d+\.0", str(row.cells[column])) for row in rows if column in row.cells):
            rows = [
                replace(row, cells=row.cells | {column: id_of(row.cells[column])}) if column in row.cells else row
                for row in rows
            ]
    return rows


def _renamed(row: Row, theirs: Mapping[str, str]) -> Row:
    others = {name: cell for name, cell in row.cells.items() if name not in (*theirs, *theirs.values())}
    return replace(row, cells={ours: row.cells[name] for ours, name in theirs.items() if name in row.cells} | others)


def _case(row: Row, written: Mapping[str, Any], finder: SceneFinder) -> Case:
    with naming(row.place):
        fields.check_version(row.cells, VERSION, "cases")
        command = _expected(row) if row.is_a_command else None
        outcome = (command.outcome or ("missing" if command.ready is False else "found")) if command else _outcome(row)
        boxes = _boxes(row) if outcome == "found" else ()
        referents = _referents(row) if outcome == "found" and not boxes else ()
        image = finder.path_of(fields.name(row["image"], "image"))
        kind = fields.name(row["kind"], "kind") if row.cells.get("kind") else None
        column = "command" if command else "phrase"
        text, name = fields.name(row[column], column), row.cells.get("id", row.number)
        return Case(image, text, outcome, boxes, kind, row.place, referents, command, name, written)


def _outcome(row: Row) -> Outcome:
    if "outcome" not in row.cells and not row.cells.keys().isdisjoint(TARGETS):
        return "missing" if fields.cell_of_ids(row.cells.get("referent")) == [] else "found"
    if "outcome" not in row.cells:
        raise InputError(f'no "outcome", "referent" or "xyxy" (found: {", ".join(row.cells)})')
    written = fields.name(row["outcome"], "outcome")
    outcome = next((outcome for outcome in OUTCOMES if outcome == written.lower()), None)
    if outcome is None:
        raise InputError(f'"outcome" must be one of {", ".join(OUTCOMES)}, not "{written}"')
    return outcome


def _expected(row: Row) -> Expected:
    cells = {key: value for key, value in row.cells.items() if value is not None}
    if cells.keys().isdisjoint(("outcome", *TARGETS, *OF_COMMANDS)):
        raise InputError(f'nothing says what is right: add "theme", "steps" or "ready" (found: {", ".join(cells)})')
    return Expected(
        _outcome(row) if "outcome" in cells else None,
        fields.three_numbers(fields.cell_of_numbers(cells["position"]), "position") if "position" in cells else None,
        _steps(cells["steps"]) if "steps" in cells else None,
        _ids(cells["may"], "may") if "may" in cells else None,
        fields.truth(cells["ready"], "ready") if "ready" in cells else None,
    )


def _steps(written: Any) -> tuple[Mapping[str, tuple[str, ...]], ...]:
    with naming('"steps", as a list such as [{"theme": "c1", "goal": "l1"}]'):
        listed = fields.listed(parse_json(written) if isinstance(written, str) else written, "it")
        steps = [fields.record(step, "a step") for step in listed]
        return tuple({role: _ids(step[role], role) for role in ROLES if step.get(role) is not None} for step in steps)


def _boxes(row: Row) -> tuple[Box, ...]:
    if "xyxy" in row.cells or "xywh" not in row.cells:
        return _corners(row["xyxy"]) if "xyxy" in row.cells else ()
    left, top, width, height = fields.four_numbers(row["xywh"], "xywh")
    return (fields.box_within((left, top, left + width, top + height), None),)


def _corners(listed: Any) -> tuple[Box, ...]:
    if isinstance(listed, str) and len(inner := re.findall(r"\[([^][]*)\]", listed)) > 1:  # a table's cell
        listed = [list(fields.four_numbers(box, "xyxy")) for box in inner]
    if listed == []:
        raise InputError('"xyxy" is empty')
    several = isinstance(listed, list) and all(isinstance(box, list) for box in listed)
    return tuple(fields.box_within(fields.four_numbers(box, "xyxy"), None) for box in (listed if several else [listed]))


def _referents(row: Row) -> tuple[str, ...]:
    column = "theme" if row.is_a_command and "theme" in row.cells else "referent"
    if row.is_a_command and row.cells.get(column) is None:
        return ()
    if column not in row.cells:
        raise InputError(f'no "xyxy" or "referent", one of which "found" needs (found: {", ".join(row.cells)})')
    if not (ids := _ids(row[column], column)):
        raise InputError(f'"{column}" is empty')
    return ids


def _ids(listed: Any, column: str) -> tuple[str, ...]:
    listed = fields.cell_of_ids(listed)
    return tuple(dict.fromkeys(fields.name(one, column) for one in (listed if isinstance(listed, list) else [listed])))
