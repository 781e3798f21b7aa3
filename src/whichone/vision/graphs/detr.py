"""DETR (Carion et al. 2020), which detects COCO's classes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset14 as ops

from whichone.core.boxes import Floats
from whichone.vision.graphs.layers import (
    Layers,
    Node,
    constant,
    convolution,
    graph,
    grid_size,
    ints,
    pixels_input,
    reshape,
    tokens_of,
)

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # the channels' means and spreads
PEAKS = Path(__file__).with_name("peaks.json")  # written by `python -m training.photos.peaks`
_BACKBONE = "model.backbone.conv_encoder.model"
_BLOCKS = (3, 4, 6, 3)  # in each stage of ResNet-50
_HEADS, _DEPTH, _WIDTH = 8, 6, 256


def detector_graph(checkpoint: Path) -> Any:
    """From a picture of any size to each query's class probabilities, and its box as centre and size."""
    detr = Layers(checkpoint)
    pixels, standard = pixels_input(-1, *IMAGENET)
    grid = _ResNet(json.loads(PEAKS.read_bytes())).features(detr / _BACKBONE, standard)
    grid = (detr / "model.input_projection").convolution(grid)
    places = tokens_of(_places(grid))
    seen = _encoded(detr / "model.encoder", tokens_of(grid), places)
    queries = constant(detr["model.query_position_embeddings.weight"][None])
    found = reshape(_decoded(detr / "model.decoder", queries, seen, places), -1, _WIDTH)
    boxes = ops.sigmoid((detr / "bbox_predictor.layers").perceptron(found, "012", ops.relu))
    return graph([ops.softmax((detr / "class_labels_classifier").linear(found), 1), boxes], [pixels])


def activations_graph(checkpoint: Path) -> Any:
    """From a picture to the exact values that `detector_graph` rounds, from which their peaks are chosen."""
    resnet = _ResNet(peaks=None)
    pixels, standard = pixels_input(-1, *IMAGENET)
    resnet.features(Layers(checkpoint, _BACKBONE), standard)
    return graph(resnet.activations, [pixels])


@dataclass
class _ResNet:
    """Four fifths of the work. With `peaks`, all but its first convolution multiply bytes."""

    peaks: Sequence[float] | None  # the value that 255 stands for, in each activation
    activations: list[Node] = field(default_factory=list)

    def features(self, resnet: Layers, standard: Node) -> Node:
        values = ops.relu(convolution(standard, *_folded(resnet / "conv1", resnet / "bn1"), stride=2, padding=3))
        values = ops.max_pool(values, [2, 2], [1, 1], [1, 1], [1, 1], [3, 3]).output(0)
        for stage, blocks in enumerate(_BLOCKS, 1):
            for number in range(blocks):
                stride = 2 if stage > 1 and number == 0 else 1
                values = self._bottleneck(resnet / f"layer{stage}" / number, self._rounded(values), stride)
        return values

    def _bottleneck(self, block: Layers, values: Node, stride: int) -> Node:
        inner = self._rounded(ops.relu(self._convolved(values, block / "conv1", block / "bn1")))
        inner = self._rounded(ops.relu(self._convolved(inner, block / "conv2", block / "bn2", stride)))
        inner = self._convolved(inner, block / "conv3", block / "bn3")
        if "downsample.0.weight" in block:
            values = self._convolved(values, block / "downsample.0", block / "downsample.1", stride)
        return ops.relu(inner + values)

    def _convolved(self, values: Node, kernel: Layers, norm: Layers, stride: int = 1) -> Node:
        weight, bias = _folded(kernel, norm)
        return convolution(values, weight, bias, stride, weight.shape[-1] // 2, in_bytes=self.peaks is not None)

    def _rounded(self, values: Node) -> Node:
        self.activations.append(values)
        if self.peaks is None:
            return values
        low, high = (ops.constant(np.float32(end)) for end in (0, self.peaks[len(self.activations) - 1]))
        return ops.fake_quantize(values, low, high, low, high, 256)


def _folded(kernel: Layers, norm: Layers) -> tuple[Floats, Floats]:
    """The weight and bias of a convolution with its frozen batch norm."""
    gain = norm["weight"] / np.sqrt(norm["running_var"] + norm.epsilon)
    return kernel["weight"] * gain[:, None, None, None], norm["bias"] - gain * norm["running_mean"]


def _places(grid: Node) -> Node:
    """Sines and cosines of each cell's share of the way down, and then of the way across."""
    ones = ops.broadcast(constant(1), ops.concat([ints(1, 1), grid_size(grid)], 0))
    steps = np.arange(_WIDTH // 2)
    rates = constant((2 * np.pi / 10_000 ** (steps // 2 * 4 / _WIDTH))[None, :, None, None])
    phases = constant((steps % 2 * np.pi / 2)[None, :, None, None])
    shares = (ops.cum_sum(ones, ops.constant(axis)) / ops.reduce_sum(ones, ints(axis), True) for axis in (2, 3))
    return ops.concat([ops.sin(share * rates + phases) for share in shares], 1)


def _encoded(encoder: Layers, tokens: Node, places: Node) -> Node:
    for number in range(_DEPTH):
        layer, placed = encoder / "layers" / number, tokens + places
        tokens = _fed_forward(layer, _attended(layer, "self_attn", tokens, placed, placed, tokens))
    return tokens


def _decoded(decoder: Layers, queries: Node, seen: Node, places: Node) -> Node:
    found = queries * constant(0)
    for number in range(_DEPTH):
        layer, asking = decoder / "layers" / number, found + queries
        found = _attended(layer, "self_attn", found, asking, asking, found)
        found = _fed_forward(layer, _attended(layer, "encoder_attn", found, found + queries, seen + places, seen))
    return (decoder / "layernorm").norm(found)


def _attended(layer: Layers, name: str, tokens: Node, queries: Node, keys: Node, values: Node) -> Node:
    return (layer / f"{name}_layer_norm").norm(tokens + (layer / name).attention(queries, keys, values, _HEADS))


def _fed_forward(layer: Layers, tokens: Node) -> Node:
    return (layer / "final_layer_norm").norm(tokens + layer.perceptron(tokens, ("fc1", "fc2"), ops.relu))
