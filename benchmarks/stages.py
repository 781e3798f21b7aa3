"""Where the time of a photo goes, and what a further phrase costs.

usage: stages.py SCENES [PHOTOS]
"""

import statistics
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
from measuring import timed
from speed import sample, sources

import whichone
from whichone.formats.photos import read_photo
from whichone.vision.models import shared_models


def main(scenes: Path, photos: int) -> None:
    models, seconds, calls, further = shared_models("cpu"), Counter[str](), Counter[str](), []
    agent, run = whichone.Agent(device="cpu"), models._run
    agent.point(scenes / "coco-val" / "images" / "000000553664.jpg", "the red sunglasses")  # loads the networks

    def recorded(network: str, batch: np.ndarray, *more: np.ndarray) -> tuple:
        took, outputs = timed(run, network, batch, *more)
        seconds[network] += took
        calls[network] += 1
        return outputs

    models._run = recorded
    requests = [request for file in sources(scenes).values() for request in sample(file, scenes, photos)]
    whole = 0.0
    for image, own in groupby(requests, lambda request: request["image"]):
        seconds["decoding"] += timed(read_photo, Path(image))[0]
        took, scene = timed(agent.look, image)
        phrases = [timed(agent.point, scene, request["phrase"])[0] for request in own]
        whole, further = whole + took + sum(phrases), further + phrases[1:]
    for stage, took in {**seconds, "the rest": whole - seconds.total()}.items():
        print(
            f"{stage:<10}{1000 * took * 3 / len(requests):>6.0f} ms a photo{took / whole:>6.0%}{calls[stage]:>6} calls"
        )
    print(f"A further phrase: median {1000 * statistics.median(further):.0f} ms, mean {1000 * np.mean(further):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 6)
