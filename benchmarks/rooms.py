"""Time phrases about rooms of 100 to 5,000 things, which are made by laying scanned rooms side by side.

usage: rooms.py ROOMS
"""

import json
import resource
import statistics
import sys
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import whichone

PHRASES = 200


def main(rooms: Path) -> None:
    cases = [json.loads(line) for line in (rooms / "nr3d.jsonl").read_text().splitlines()]
    for size, count in ((100, PHRASES), (500, 20), (5000, 20)):
        times = []
        for case in cases[:: len(cases) // count][:count]:
            scene = whichone.look(grown(whichone.look(rooms / case["image"]), size))
            whichone.point(scene, "the door next to the window")  # a room is measured once, at its first phrase
            start = time.perf_counter()
            whichone.point(scene, case["phrase"])
            times.append(time.perf_counter() - start)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{size:>5} things: {1000 * statistics.median(times):.1f} ms at the median; {peak:.0f} MB so far")


def grown(room: whichone.Scene, size: int) -> whichone.Scene:
    entities = []
    for number, entity in enumerate(islice(cycle(room.entities), size)):
        (x, y, z), copy = entity.centre, number // len(room.entities)
        entities.append(replace(entity, id=str(number), centre=(x + 12 * (copy % 12), y + 12 * (copy // 12), z)))
    return whichone.Scene(entities, closed=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
