"""Time whichone beside the plain script, as whole commands in one run.

usage: speed.py SCENES [PHOTOS]
"""

import json
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from measuring import measure

COLD_RUNS = 3
Request = dict[str, str]


def main(scenes: Path, photos: int) -> None:
    desk = str(scenes / "coco-val" / "images" / "000000553664.jpg")
    one = [{"image": desk, "phrase": "the red laptop"}]
    # This request needs all three networks, so what a longer batch adds to it is the cost of the further photos.
    run("whichone", one)  # fills the caches
    cold = {tool: [run(tool, one) for _ in range(COLD_RUNS)] for tool in ("plain", "whichone")}
    start = {tool: statistics.median(seconds for seconds, _ in runs) for tool, runs in cold.items()}
    print(f"{'':<48}{'plain':>8}{'whichone':>10}{'ratio':>8}")
    report("one command from cold, s", start)
    hardest = [*one, {"image": desk, "phrase": "the sunglasses next to the book"}]
    report("peak memory for one photo with a search, GB", {tool: run(tool, hardest)[1] for tool in cold})
    for name, file in sources(scenes).items():
        requests = one + sample(file, scenes, photos)
        report(
            f"each further photo, {name}, s", {tool: (run(tool, requests)[0] - start[tool]) / photos for tool in cold}
        )


def sources(scenes: Path) -> dict[str, Path]:
    return {
        "COCO's class names": scenes / "coco-val.jsonl",
        "RefCOCO's phrases": scenes / "refcoco.jsonl",
        "everyday requests": Path(__file__).parents[1] / "cases" / "requests.jsonl",
    }


def sample(cases: Path, scenes: Path, photos: int) -> list[Request]:
    """Three phrases for each of some photos, drawn at random."""
    phrases = defaultdict(list)
    for case in map(json.loads, cases.read_text().splitlines()):
        phrases[str(scenes / case["image"])].append(case["phrase"])
    draw = random.Random(0).sample
    images = draw([image for image, said in phrases.items() if len(said) >= 3], photos)
    return [{"image": image, "phrase": phrase} for image in images for phrase in draw(phrases[image], 3)]


def run(tool: str, requests: list[Request]) -> tuple[float, float]:
    """Seconds and peak gigabytes of one command."""
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "requests.jsonl"), Path(folder, "answers.jsonl")
        source.write_text("".join(json.dumps(request) + "\n" for request in requests))
        plain = [Path(__file__).with_name("plain.py"), source, out]
        arguments = plain if tool == "plain" else ["-m", "whichone", "batch", source, "--out", out]
        cost = measure(*arguments)
        if len(out.read_text().splitlines()) != len(requests):
            sys.exit(f"{tool} left requests unanswered")
    return cost


def report(measure: str, values: dict[str, float]) -> None:
    plain, ours = values["plain"], values["whichone"]
    print(f"{measure:<48}{plain:>8.2f}{ours:>10.2f}{plain / ours:>7.1f}x", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 10)
