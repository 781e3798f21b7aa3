"""Where the time of a photo goes, what a further phrase costs, and how well the encoders use the processor.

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
from whichone.vision.openvino_backend import precision_for

LAYERS, WIDTH = 12, 768  # of both of SigLIP's towers


def main(scenes: Path, photos: int) -> None:
    models, seconds, operations, further = shared_models("cpu"), Counter[str](), Counter[str](), []
    agent, run = whichone.Agent(device="cpu"), models._run
    agent.point(scenes / "coco-val" / "images" / "000000553664.jpg", "the red sunglasses")  # loads the networks

    def recorded(network: str, batch: np.ndarray) -> tuple:
        took, outputs = timed(run, network, batch)
        tokens = batch.shape[1] if network == "text" else batch.shape[1] * batch.shape[2] // 256
        seconds[network] += took
        operations[network] += LAYERS * tokens * (24 * WIDTH**2 + 4 * tokens * WIDTH)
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
        print(f"{stage:<10}{1000 * took * 3 / len(requests):>6.0f} ms a photo{took / whole:>6.0%}")
    print(f"A further phrase: median {1000 * statistics.median(further):.0f} ms, mean {1000 * np.mean(further):.0f} ms")
    precision, rate = multiplying_rate()
    for network in ("picture", "text"):
        share = operations[network] / seconds[network] / rate
        print(f"The {network} encoder reaches {share:.0%} of {rate / 1e9:.0f} GFLOP/s in {precision}.")


def multiplying_rate() -> tuple[str, float]:
    """Operations a second of one large product with a constant matrix, in the precision that the encoders use."""
    import openvino
    from openvino import opset13

    core, matrix = openvino.Core(), np.random.default_rng(0).random((2048, 2048), dtype=np.float32)
    precision = precision_for(core.get_property("CPU", "OPTIMIZATION_CAPABILITIES"))
    given = opset13.parameter(matrix.shape, np.float32)
    model = openvino.Model([opset13.matmul(given, opset13.constant(matrix), False, False)], [given])
    product = core.compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": precision})
    return precision, 2 * len(matrix) ** 3 / min(timed(product, matrix)[0] for _ in range(10))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 6)
