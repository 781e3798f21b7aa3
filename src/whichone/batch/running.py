"""Answer a file of requests."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent, forget_boxes, resources_of
from whichone.agent.functions import default_agent
from whichone.agent.readers.server import ServerReader
from whichone.batch.answering import Lines, lines_for
from whichone.batch.grouping import as_input_errors
from whichone.batch.input_digests import file_digest, row_digest, scene_digest
from whichone.batch.journal import Digester, open_journal
from whichone.batch.requests import Requests
from whichone.batch.table import write_answer_table
from whichone.core.errors import InputError, ReaderError
from whichone.formats.boxes import open_boxes
from whichone.formats.extras import needing
from whichone.formats.files import StrPath, files_in, keep_apart, make_folder
from whichone.formats.results import check_named_as_json_lines, separator_for


@dataclass(frozen=True)
class BatchSummary:
    """How many rows of a batch ended in each way, those of an earlier run included.

    Attributes:
        found: Rows whose phrase has its referents.
        missing: Rows where too few things fit.
        ambiguous: Rows where too many fit.
        failed: Rows that could not be answered. Each has an `error` in its line.

    Example:
        >>> BatchSummary(found=2, failed=1).to_dict()
        {'found': 2, 'missing': 0, 'ambiguous': 0, 'failed': 1}
    """

    found: int = 0
    missing: int = 0
    ambiguous: int = 0
    failed: int = 0

    def to_dict(self) -> dict[str, int]:
        """Return the fields as a dictionary that `json.dumps` takes."""
        return asdict(self)


def run_batch(
    requests: StrPath,
    out: StrPath,
    *,
    boxes: StrPath | None = None,
    agent: Agent | None = None,
    scheduler: str | None = None,
    table: StrPath | None = None,
) -> BatchSummary:
    """Answer a file of requests. A bad row fails alone. Run again, it answers what is left or has changed.

    Args:
        requests: A table or JSON Lines file with `image`, `phrase` and an optional `id`.
        out: The file that gets a JSON line for each request.
        boxes: A COCO file or a folder of YOLO labels, to use in place of the detector.
        agent: The agent that answers. The default is the shared one.
        scheduler: The address of a Dask scheduler, or "local". The default is to work in this process.
        table: A .csv or .tsv file that also gets the answers, once all are there.

    Returns:
        A `BatchSummary`: how many rows ended in each way.

    Example:
        >>> run_batch("requests.csv", "answers.jsonl", table="answers.csv").failed
        0
    """
    source, target, agent = Path(requests), Path(out), agent or default_agent()
    settings, box_path = resources_of(agent).settings, None if boxes is None else Path(boxes).absolute()
    if scheduler and (settings.detector or callable(settings.finder)):
        raise InputError(
            "an agent with its own detector or finder cannot be sent to a cluster; give its results as boxes"
        )
    if scheduler and not isinstance(settings.reader, ServerReader | None):
        raise InputError("an agent whose reader is a function cannot be sent to a cluster; a ServerReader can")
    if box_path:
        forget_boxes(agent)
        open_boxes(box_path, settings.labels)  # a bad file stops the batch, and does not fail every row
    if table is not None:
        _check_table(Path(table), source, box_path, settings.labels)
    check_named_as_json_lines(target, "call it .jsonl, and add --table FILE.csv (table= in Python) for a table")
    with ExitStack() as stack:
        rows = stack.enter_context(closing(Requests(source)))
        keep_apart(target, "the requests", source)
        # A reader from outside is slow and may stop at any row, so each of its answers is written at once.
        groups = rows.waiting() if settings.reader is None else rows.waiting(most_at_once=1)
        results: Iterator[Lines] = (lines_for(group, agent, box_path) for group in groups)
        if scheduler:
            with needing("dask"):
                from whichone.batch.cluster import connected, lines_from

            results = lines_from(stack.enter_context(connected(scheduler)), groups, settings, box_path)
        identity = {
            "whichone": version("whichone"),
            "boxes": bool(box_path) or None,
            "labels": _digest(settings.labels),
            "listener": _digest(settings.listener),
            "detector": "own" if settings.detector else None,
            "caution": settings.caution,
            "actions": None if settings.actions is None else sorted(settings.actions),
            "finder": resources_of(agent).identity["finder"],
            "reader": resources_of(agent).identity.get("reader"),
            "masks": settings.masks or None,
            "calibration": _digest(settings.calibration),
        }
        journal = stack.enter_context(open_journal(target, identity, rows, _digester(agent, box_path)))
        with tqdm(total=rows.count, initial=journal.counts.total(), unit="row", disable=None, leave=False) as progress:
            try:
                for lines in results:
                    journal.append(lines)
                    progress.update(len(lines))
            except ReaderError as error:
                raise ReaderError(f"{error}; run the batch again to go on") from None
        if table is not None:
            write_answer_table(target, Path(table))
    return BatchSummary(**journal.counts)


def _check_table(table: Path, *inputs: Path | None) -> None:
    """Before the work, and not after it."""
    separator_for(table)
    keep_apart(table, "a file that is to be read", *inputs)
    make_folder(table.parent)


def _digester(agent: Agent, boxes: Path | None) -> Digester:
    @lru_cache(1)  # the lines about one scene lie together
    def of_scene(scene: str) -> str | None:
        with suppress(InputError), as_input_errors():  # its rows are then tried again, and report the fault
            return scene_digest(Path(scene), agent, boxes)
        return None

    return lambda scene, request: (digest := of_scene(scene)) and row_digest(request, digest)


def _digest(path: Path | None) -> str | None:
    """Of a file, or of the labels or the model in a folder."""
    if path is None:
        return None
    digest = hashlib.sha256()
    for file in files_in(path, "*.txt", "listener.json", "calibration.json"):
        digest.update(bytes.fromhex(file_digest(file)))
    return digest.hexdigest()
