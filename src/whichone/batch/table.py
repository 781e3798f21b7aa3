"""A batch's answers as a table."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.core.meaning import ROLES
from whichone.formats.files import naming
from whichone.formats.results import write_table

COLUMNS = (
    *("id", "image", "phrase", "outcome", "probability", "referents", "labels", "xyxy", "reply", "error"),
    *("centre", "size", "unheard", "command", "ready", "steps"),
)
_OF_REFERENTS = {"referents": "id", "labels": "label", "xyxy": "xyxy", "centre": "centre", "size": "size"}


def write_answer_table(answers: Path, table: Path) -> None:
    with naming(answers):
        lines = answers.open("rb")
    with lines:
        write_table(table, COLUMNS, (row_of(json.loads(line)) for line in lines))


def row_of(answer: Mapping[str, Any], columns: Sequence[str] = COLUMNS) -> dict[str, Any]:
    cells = dict(answer)
    if "outcome" in answer:
        cells["probability"] = answer["probabilities"][answer["outcome"]]
        cells["unheard"] = answer["unheard"] or None
    if "steps" in answer:
        cells["steps"] = [_brief(step) for step in answer["steps"]]
    if "referents" in answer:
        for column, key in _OF_REFERENTS.items():
            values = [referent.get(key) for referent in answer["referents"]]
            cells[column] = values if any(values) else None
    return {column: _flat(cells.get(column)) for column in columns}


def _brief(step: Mapping[str, Any]) -> dict[str, Any]:
    """Each role as its ids, so that the steps fit into a cell."""
    brief = {key: value for key, value in step.items() if value}
    for role in brief.keys() & ROLES:
        brief[role] = [referent["id"] for referent in step[role]["referents"]]
    place = {key: value for key, value in (step["goal"] or {}).items() if key in ("relation", "position") and value}
    return brief | place


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
