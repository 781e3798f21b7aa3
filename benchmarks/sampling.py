"""What the benchmarks of clicks and of names share: their arguments, their photos, and an agent with a disk cache."""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import whichone
from training.clicks.labelled import FOLDERS, LabelledPhoto, photos_in
from training.photos.remembering import VECTORS, RememberingModels
from whichone.agent.agent import resources_of
from whichone.vision.encoder import Encoder


def parsed(description: str, photos: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--photos", type=int, default=photos, help="how many to take from each data set")
    parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
    parser.add_argument("--development", action="store_true", help="use development photos, and list each failure")
    return parser.parse_args()


def remembering_agent(vectors: Path) -> whichone.Agent:
    agent = whichone.Agent()
    resources_of(agent).encoder = Encoder(RememberingModels(vectors))
    return agent


def photos_by_set(arguments: argparse.Namespace) -> Iterator[tuple[str, list[LabelledPhoto]]]:
    for name in FOLDERS:
        yield name, photos_in(arguments.data / name, arguments.photos, set_aside=not arguments.development)


def report(data_set: str, tallies: Mapping[str, Counter[str]]) -> None:
    for kind, tally in tallies.items():
        counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(tally.items()))
        print(f"{data_set}, {kind}: of {tally.total()}, {counts}", flush=True)
