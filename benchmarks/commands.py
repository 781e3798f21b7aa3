"""Time commands among some 100 things, reading included.

usage: commands.py DATA
"""

import json
import resource
import statistics
import sys
import time
from pathlib import Path

import whichone

THINGS = range(90, 131)


def main(blocks: Path) -> None:
    times = []
    for row in map(json.loads, (blocks / "commands.jsonl").read_text().splitlines()):
        scene = whichone.look(blocks / row["image"])
        if len(scene.entities) in THINGS:
            whichone.point(scene, "the cube on the board")  # a room is measured once, at its first phrase
            start = time.perf_counter()
            whichone.command(scene, row["command"])
            times.append(time.perf_counter() - start)
    median, peak = 1000 * statistics.median(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(times)} commands among {THINGS[0]} to {THINGS[-1]} things: {median:.1f} ms at the median; {peak:.0f} MB"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "blocks")
