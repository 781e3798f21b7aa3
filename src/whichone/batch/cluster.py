"""Answer groups of requests on Dask distributed."""

import logging
import os
import sys
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from distributed import Client, Future, KilledWorker, LocalCluster, as_completed

from whichone.agent.mind import Settings
from whichone.batch.answering import Lines, failure, lines_on_a_worker
from whichone.batch.requests import Group
from whichone.core.errors import InputError, WhichoneError

AHEAD = 3  # groups in flight for each of the cluster's threads
CORES_A_WORKER = 4
LOOPBACK = "127.0.0.1"


@contextmanager
def connected(scheduler: str) -> Iterator[Client]:
    with ExitStack() as stack:
        address = stack.enter_context(local_cluster()) if scheduler == "local" else scheduler
        try:
            client = stack.enter_context(Client(address, timeout=15, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(
                f'cannot reach a Dask scheduler at "{scheduler}"; give tcp://HOST:PORT, or local'
            ) from error
        yield client


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Every port of it is on loopback."""
    return LocalCluster(
        n_workers=workers or max(1, (os.cpu_count() or 1) // CORES_A_WORKER),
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
    run, finished = uuid.uuid4().hex, as_completed(loop=client.loop)
    in_flight: dict[Future, Group] = {}
    if not client.nthreads():
        print("Waiting for a worker to join the cluster.", file=sys.stderr)
    while True:
        room = AHEAD * max(1, sum(client.nthreads().values())) - len(in_flight)
        for group in islice(groups, max(room, 0)):
            future = client.submit(
                partial(lines_on_a_worker, group, settings, boxes, run), key=f"whichone-{uuid.uuid4().hex}"
            )
            in_flight[future] = group
            finished.add(future)
        if not in_flight:
            return
        group = in_flight.pop(future := next(finished))
        try:
            yield future.result()
        except KilledWorker:
            yield [failure(request, "every worker that tried this scene died") for request in group.requests]
        except CancelledError as error:
            raise WhichoneError("the cluster has gone; run the batch again to go on") from error
