"""Answer a file of requests."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent, mind_of
from whichone.agent.default import default_agent
from whichone.batch.answering import Lines, lines_for
from whichone.batch.journal import open_journal
from whichone.batch.requests import Requests
from whichone.core.errors import InputError
from whichone.formats.boxes import open_boxes
from whichone.formats.extras import needing
from whichone.formats.files import StrPath, files_in, keep_apart, naming


@dataclass(frozen=True)
class BatchSummary:
    """How many rows of a batch ended in each way, those of an earlier run included."""

    found: int = 0
    missing: int = 0
    ambiguous: int = 0
    failed: int = 0

    def to_dict(self) -> dict[str, int]:
        return asdict(self)


def run_batch(
    requests: StrPath,
    out: StrPath,
    *,
    boxes: StrPath | None = None,
    agent: Agent | None = None,
    scheduler: str | None = None,
) -> BatchSummary:
    """Write a JSON line to `out` for each row of `image`, `phrase` and optional `id`. A bad row fails alone.

    Run again, it goes on where it stopped. `scheduler` is the address of a Dask scheduler, or "local".
    """
    source, target, agent = Path(requests), Path(out), agent or default_agent()
    settings, labels = mind_of(agent).settings, None if boxes is None else Path(boxes).absolute()
    if scheduler and settings.detector:
        raise InputError("an agent with its own detector cannot be sent to a cluster; give its results as boxes")
    if labels:
        open_boxes(labels)  # a bad file stops the batch, and does not fail every row
    with ExitStack() as stack:
        rows = stack.enter_context(closing(Requests(source)))
        keep_apart(target, "the requests", source)
        results: Iterator[Lines] = (lines_for(group, agent, labels) for group in rows.waiting())
        if scheduler:
            with needing("dask"):
                from whichone.batch.cluster import connected, lines_from

            results = lines_from(stack.enter_context(connected(scheduler)), rows.waiting(), settings, labels)
        identity = {
            "whichone": version("whichone"),
            "requests": rows.digest,
            "boxes": _digest(labels),
            "listener": _digest(settings.listener),
            "detector": "own" if settings.detector else None,
            "caution": settings.caution,
        }
        journal = stack.enter_context(open_journal(target, identity, rows))
        with tqdm(total=rows.count, initial=journal.counts.total(), unit="row", disable=None, leave=False) as progress:
            for lines in results:
                journal.append(lines)
                progress.update(len(lines))
    return BatchSummary(**journal.counts)


def _digest(path: Path | None) -> str | None:
    """Of a file, or of the labels or the model in a folder."""
    if path is None:
        return None
    digest = hashlib.sha256()
    for file in files_in(path, "*.txt", "listener.json"):
        with naming(file), file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()
