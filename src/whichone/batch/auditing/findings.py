"""What the audit found for each case, and the file that lists it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whichone.agent.answer import Answer
from whichone.agent.order import Order
from whichone.batch.auditing.suspicion import Doubt, Reason, doubt_about, targets_of
from whichone.batch.judging import Verdict
from whichone.batch.table import row_of
from whichone.core.scene import Entity
from whichone.dialogue.state import LineReader
from whichone.formats.files import replacing, write_json
from whichone.formats.results import check_named_as_json_lines, write_table
from whichone.listener.context import Context

_TABLES = (".csv", ".tsv")
COLUMNS = (
    *("id", "image", "phrase", "right", "suspicion", "reason", "better", "landmark", "unheard"),
    *("outcome", "probability", "referents", "labels", "xyxy", "centre", "size", "reply", "command", "ready", "steps"),
)


@dataclass(frozen=True)
class Finding:
    """It holds no scene, so that photos do not pile up."""

    verdict: Verdict
    doubt: Doubt
    answer: Mapping[str, Any]  # as JSON holds it
    targets: Sequence[Entity | None]  # None for a box that is no entity's

    @property
    def better(self) -> Entity | None:
        """The thing that the phrase fits better than its target."""
        others = (one for one in self.doubt.ranking if one.id not in {target.id for target in self.targets if target})
        return next(others, None) if self.doubt.reason is Reason.ANOTHER else None


def finding_of(verdict: Verdict, answer: Answer | Order, context: Context, reader: LineReader | None = None) -> Finding:
    return Finding(
        verdict, doubt_about(verdict, answer, context, reader), answer.to_dict(), targets_of(verdict.case, answer.scene)
    )


def check_name(path: Path) -> None:
    """A file holds what its name says."""
    if path.suffix.lower() not in (*_TABLES, ".json"):
        check_named_as_json_lines(path, "call it .csv, .tsv, .json or .jsonl")


def write_findings(path: Path, findings: Sequence[Finding], image_column: str) -> None:
    lines = (_line(finding, image_column) for finding in findings)
    if path.suffix.lower() in _TABLES:
        write_table(path, COLUMNS, (row_of(line, COLUMNS) for line in lines))
        return
    if path.suffix.lower() == ".json":
        write_json(path, list(lines))
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)


def _line(finding: Finding, image_column: str) -> dict[str, Any]:
    case, doubt = finding.verdict.case, finding.doubt
    return {
        "id": case.id,
        "image": case.row[image_column],
        **finding.answer,
        "unheard": finding.answer["unheard"] or list(doubt.gaps.unheard),
        "right": bool(finding.verdict.is_right),
        "suspicion": doubt.suspicion,
        "reason": doubt.reason.value,
        "better": finding.better and finding.better.id,
        "landmark": doubt.gaps.landmark,
    }
