"""Ten times the entities, the photos and the rows.

usage: scaling.py SCENES
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from measuring import measure, timed

import whichone

PHRASES = ("the cup", "the red cup next to the book", "the second jar from the left", "the jar left of a book")


def crowded(count: int) -> whichone.Scene:
    random, entities = Random(0), []
    for number in range(count):
        x, y = (random.uniform(0, 80 * count**0.5) for _ in "xy")
        label, colour = random.choice(["cup", "book", "jar"]), random.choice(["red", "blue"])
        entities.append(whichone.Entity(str(number), label, (x, y, x + 40, y + 40), {"colour": colour}))
    return whichone.Scene(tuple(entities))


def batch(images: list[Path], phrases: tuple[str, ...]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        rows = (json.dumps({"image": str(image), "phrase": phrase}) for image in images for phrase in phrases)
        Path(folder, "requests.jsonl").write_text("\n".join(rows))
        cost = measure("-m", "whichone", "batch", Path(folder, "requests.jsonl"), "--out", Path(folder, "out.jsonl"))
    return "{:.1f} s, {:.2f} GB".format(*cost)


for count in (50, 500, 5000):
    seconds = min(sum(timed(whichone.point, crowded(count), phrase)[0] for phrase in PHRASES) for _ in range(3))
    print(f"{count:,} entities: {1000 * seconds / len(PHRASES):.1f} ms a phrase", flush=True)
photos = sorted(Path(sys.argv[1], "coco-val", "images").absolute().iterdir())
for count in (6, 60):
    print(f"{count} photos: {batch(photos[:count], ('the person', 'the red cup'))}", flush=True)
with tempfile.TemporaryDirectory() as name:
    table = Path(__file__).parents[1] / "examples" / "table.json"
    files = [Path(shutil.copy(table, Path(name, f"{number}.json"))) for number in range(5000)]
    for count in (500, 5000):
        print(f"{count * len(PHRASES):,} rows about scene files: {batch(files[:count], PHRASES)}", flush=True)
