"""Answer groups of requests on Dask distributed."""

import logging
import sys
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue

from dask.system import cpu_count
from distributed import Client, Future, KilledWorker, LocalCluster

from whichone.agent.resources import Settings
from whichone.batch.answering import Lines, failure, lines_on_a_worker
from whichone.batch.requests import Group
from whichone.core.errors import InputError, WhichoneError

AHEAD = 3  # groups in flight for each of the cluster's threads
CORES_A_WORKER = 4
LOOPBACK = "127.0.0.1"
PATIENCE = 60  # seconds for which a scheduler may be silent before it counts as gone


@contextmanager
def connected(scheduler: str) -> Iterator[Client]:
    with ExitStack() as stack:
        for name in ("distributed", "distributed.client"):  # the second has a level of its own
            stack.enter_context(_quiet(logging.getLogger(name)))
        try:
            address = stack.enter_context(local_cluster()) if scheduler == "local" else scheduler
        except OSError as error:  # its workers need the temporary folder
            raise WhichoneError(f"cannot start a local cluster ({error})") from error
        try:
            client = Client(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f'cannot reach a Dask scheduler at "{scheduler}"; give tcp://HOST:PORT, or local'
            ) from error
        try:
            yield client
        finally:
            with suppress(OSError):  # a scheduler that has gone cannot be told
                client.close()


@contextmanager
def _quiet(logger: logging.Logger) -> Iterator[None]:
    """Dask logs a traceback for each failed attempt to reach the scheduler, where one message says it all."""
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Every port of it is on loopback. Only the cores that affinity and cgroup allow are counted."""
    return LocalCluster(
        n_workers=workers or max(1, cpu_count() // CORES_A_WORKER),
        threads_per_worker=1,
        processes=True,
        host=LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0", "dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


def lines_from(client: Client, groups: Iterator[Group], settings: Settings, boxes: Path | None) -> Iterator[Lines]:
    """Dask runs a dead worker's groups again. One that kills worker after worker fails alone."""
    try:
        yield from _lines_from(client, groups, settings, boxes)
    except WhichoneError:
        raise
    except Exception as error:
        # A client that has lost its scheduler raises errors of many kinds, by how far it has got with closing.
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise WhichoneError("the cluster has gone; run the batch again to go on") from error
        raise


def _lines_from(client: Client, groups: Iterator[Group], settings: Settings, boxes: Path | None) -> Iterator[Lines]:
    run, finished = uuid.uuid4().hex, SimpleQueue[Future]()
    in_flight: dict[Future, Group] = {}
    if not _threads(client):
        print("Waiting for a worker to join the cluster.", file=sys.stderr)
    while True:
        room = AHEAD * max(1, _threads(client)) - len(in_flight)
        for group in islice(groups, max(room, 0)):
            future = client.submit(
                partial(lines_on_a_worker, group, settings, boxes, run), key=f"whichone-{uuid.uuid4().hex}"
            )
            in_flight[future] = group
            future.add_done_callback(finished.put)
        if not in_flight:
            return
        try:
            future = finished.get(timeout=1)
        except Empty:  # what was submitted as the scheduler went never finishes, so ask whether it is there
            continue
        if (lines := _result(future, in_flight[future])) is None:
            finished.put(future)
        else:
            del in_flight[future]
            yield lines


def _threads(client: Client) -> int:
    """Of all workers. Raises an OSError if the scheduler has gone or is silent."""
    if client.status != "running":
        raise ConnectionError
    return sum(client.nthreads(callback_timeout=PATIENCE).values())


def _result(future: Future, group: Group) -> Lines | None:
    """None if it has not come yet, as when its worker died just after finishing."""
    try:
        lines: Lines = future.result(timeout=PATIENCE)
    except KilledWorker:
        return [failure(request, "every worker that tried this scene died") for request in group.requests]
    except TimeoutError:
        if future.status == "error":  # raised by the task itself
            raise
        return None
    return lines
