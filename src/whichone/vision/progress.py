"""Say what the slow steps of a first run are doing: on standard error, and to a page that asks."""

import sys
from collections import deque

_latest = deque([""], maxlen=1)


def announce(step: str) -> None:
    _latest.append(step)
    print(step, file=sys.stderr)


def latest_step() -> str:
    return _latest[0]
