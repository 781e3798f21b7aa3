"""Score commands on the half of each set that is set aside, and time them among 100 things.

usage: commands.py DATA
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import whichone

ROOT = Path(__file__).parents[1]
THINGS = range(90, 131)


def main(data: Path) -> None:
    sets = {name: (set_aside(data / name / "commands.jsonl"), data / name) for name in ("blocks", "house")}
    sets["prohibitions and the like"] = rows_of(ROOT / "cases" / "commands.jsonl"), ROOT / "examples"
    for name, (rows, folder) in sets.items():
        print(name, scored(rows, folder), sep="\n", end="\n\n")
    times = []
    for row in sets["blocks"][0]:
        scene = whichone.look(data / "blocks" / row["image"])
        if len(scene.entities) in THINGS:
            whichone.point(scene, "the cube on the board")  # a room is measured once, at its first phrase
            start = time.perf_counter()
            whichone.command(scene, row["command"])
            times.append(time.perf_counter() - start)
    median = 1000 * statistics.median(times)
    print(f"{len(times)} commands among {THINGS[0]} to {THINGS[-1]} things: {median:.1f} ms at the median")


def rows_of(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def set_aside(path: Path) -> list[dict[str, str]]:
    """The first row, the third and so on. The others were looked at."""
    return rows_of(path)[::2]


def scored(rows: list[dict[str, str]], folder: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch, "cases.jsonl")
        cases.write_text(
            "".join(json.dumps(row | {"image": str(folder.absolute() / row["image"])}) + "\n" for row in rows)
        )
        return str(whichone.evaluate(cases))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
