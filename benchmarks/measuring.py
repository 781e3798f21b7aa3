"""Time a call or a whole command. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any


def timed(function: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    began = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - began, result


def measure(*arguments: object) -> tuple[float, float]:
    """Seconds and peak gigabytes of Python with these arguments."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: python {' '.join(map(str, arguments))}")
    return time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
