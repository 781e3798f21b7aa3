"""ResNet-50 (He et al. 2016), the pointing study's CNN. It stays in float, since its vectors are cached."""

from pathlib import Path
from typing import Any

import openvino.opset14 as ops

from whichone.core.boxes import Floats
from whichone.vision.graphs.detr import IMAGENET
from whichone.vision.graphs.layers import Layers, Node, convolution, graph, ints, pixels_input

_BLOCKS = (3, 4, 6, 3)  # in each stage


def vector_graph(checkpoint: Path, side: int) -> Any:
    """From a square picture to the vector that the last layer classifies."""
    resnet = Layers(checkpoint, "resnet")
    pixels, standard = pixels_input(side, *IMAGENET)
    grid = ops.relu(_convolved(resnet / "embedder.embedder", standard, stride=2))
    grid = ops.max_pool(grid, [2, 2], [1, 1], [1, 1], [1, 1], [3, 3]).output(0)
    for stage, blocks in enumerate(_BLOCKS):
        for number in range(blocks):
            stride = 2 if stage > 0 and number == 0 else 1
            grid = _bottleneck(resnet / "encoder.stages" / stage / "layers" / number, grid, stride)
    return graph([ops.reduce_mean(grid, ints(2, 3))], [pixels])


def class_scores(checkpoint: Path, vectors: Floats) -> Floats:
    """The last layer. It is apart from the graph so that it also takes vectors from the cache."""
    classifier = Layers(checkpoint, "classifier.1")
    return vectors @ classifier["weight"].T + classifier["bias"]


def _bottleneck(block: Layers, grid: Node, stride: int) -> Node:
    inner = ops.relu(_convolved(block / "layer.0", grid))
    inner = ops.relu(_convolved(block / "layer.1", inner, stride))
    inner = _convolved(block / "layer.2", inner)
    if "shortcut.convolution.weight" in block:
        grid = _convolved(block / "shortcut", grid, stride)
    return ops.relu(inner + grid)


def _convolved(layer: Layers, grid: Node, stride: int = 1) -> Node:
    """A convolution, with its batch norm folded in."""
    norm = layer / "normalization"
    gain = norm["weight"] / (norm["running_var"] + norm.epsilon) ** 0.5
    kernel = layer["convolution.weight"] * gain[:, None, None, None]
    bias = norm["bias"] - gain * norm["running_mean"]
    return convolution(grid, kernel, bias, stride, padding=kernel.shape[-1] // 2)
