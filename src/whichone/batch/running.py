"""Answer a file of requests."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from whichone.agent.agent import Agent
from whichone.agent.default import default_agent
from whichone.batch.grouping import answer_all
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.boxes import open_boxes
from whichone.formats.files import StrPath, beside, naming, replacing, write_json
from whichone.formats.tables import Row, read_rows

ANSWERS_VERSION = 1


@dataclass(frozen=True)
class BatchSummary:
    """How many rows of a batch ended in each way."""

    found: int = 0
    missing: int = 0
    ambiguous: int = 0
    failed: int = 0

    def to_dict(self) -> dict[str, int]:
        return asdict(self)


def run_batch(
    requests: StrPath, out: StrPath, *, boxes: StrPath | None = None, agent: Agent | None = None
) -> BatchSummary:
    """Write a JSON line to `out` for each row of `image`, `phrase` and optional `id`. A bad row fails alone.

    The settings go beside it, in a file with `.settings.json` added to its name.
    """
    source, target, agent = Path(requests), Path(out), agent or default_agent()
    rows = _rows(source)
    if target.exists() and target.samefile(source):
        raise InputError(f"{target}: the answers would overwrite the requests")
    if boxes is not None:
        open_boxes(Path(boxes))  # a bad file stops the batch, and does not fail every row
    counts: Counter[str] = Counter()
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as file:
        for row, result in _results(rows, source, agent, boxes):
            counts[result.get("outcome", "failed")] += 1
            file.write(json.dumps({"id": _id(row), "image": row.cells.get("image"), **result}) + "\n")
    settings = {
        "version": ANSWERS_VERSION,
        "whichone": version("whichone"),
        "requests": str(source.absolute()),
        "boxes": None if boxes is None else str(Path(boxes).absolute()),
        "listener": agent.listener and str(agent.listener),
        "caution": agent.caution,
    }
    write_json(target.with_name(f"{target.name}.settings.json"), settings)
    return BatchSummary(**counts)


def _rows(source: Path) -> list[Row]:
    rows = list(read_rows(source, ("image", "phrase")))
    if not any("image" in row.cells and "phrase" in row.cells for row in rows):
        with naming(rows[0].place if rows else source):
            if not rows:
                raise InputError("the file holds no requests")
            if not any("phrase" in row.cells for row in rows):
                rows[0]["phrase"]
            rows[0]["image"]
    first_use: dict[str, Row] = {}
    for row in rows:
        if first_use.setdefault(str(_id(row)), row) is not row:
            raise InputError(f'{row.place}: the id "{_id(row)}" is used twice, so the answers could not be told apart')
    return rows


def _id(row: Row) -> Any:
    return row.cells.get("id", row.number)


def _results(
    rows: list[Row], source: Path, agent: Agent, boxes: StrPath | None
) -> Iterator[tuple[Row, dict[str, Any]]]:
    def failure(row: Row, error: InputError) -> tuple[Row, dict[str, Any]]:
        return row, {"phrase": row.cells.get("phrase"), "error": f"{row.place}: {error}"}

    sound, requests = [], []
    for row in rows:
        try:
            requests.append((beside(source, fields.name(row["image"], "image")), fields.name(row["phrase"], "phrase")))
            sound.append(row)
        except InputError as error:
            yield failure(row, error)
    for index, answer in answer_all(requests, agent, boxes):
        yield failure(sound[index], answer) if isinstance(answer, InputError) else (sound[index], answer.to_dict())
