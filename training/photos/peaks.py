"""Choose the ranges within which DETR's backbone rounds its activations to bytes.

usage: python -m training.photos.peaks DATA
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whichone.core.boxes import Floats
from whichone.formats.files import write_json
from whichone.formats.photos import read_photo
from whichone.vision.crops import cut, size_of_area, whole
from whichone.vision.download import DETR, WEIGHTS, download
from whichone.vision.graphs.detr import PEAKS, activations_graph

PHOTOS, CELLS = 40, 300
SAMPLES = 50_000  # of each activation in each photo


def peaks(photos: Sequence[Path]) -> list[float]:
    import openvino  # after whichone.vision, which switches its telemetry off

    network = openvino.compile_model(activations_graph(download(DETR) / WEIGHTS), "CPU")
    random, samples = np.random.default_rng(0), []
    for photo in map(read_photo, photos):
        pixels = np.array(cut(photo, whole(photo), size_of_area(whole(photo), CELLS, 32)))
        samples.append([random.choice(values.ravel(), SAMPLES) for values in network([pixels[None]]).to_tuple()])
    return [round(_best_peak(values), 3) for values in np.hstack(samples)]


def _best_peak(values: Floats) -> float:
    """A low peak clips the largest values, and a high one blurs them all."""
    steps = values.max() * np.linspace(0.2, 1.2, 21) / 255
    errors = [np.abs(np.round(values / step).clip(max=255) * step - values) ** 3 for step in steps]
    return float(255 * steps[np.mean(errors, axis=1).argmin()])


if __name__ == "__main__":
    write_json(PEAKS, peaks(sorted(Path(sys.argv[1], "scenes", "coco-train", "images").iterdir())[:PHOTOS]))
