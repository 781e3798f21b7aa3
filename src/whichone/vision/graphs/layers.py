"""The layers that the networks share. Each takes its weights from one place in a checkpoint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import openvino
import openvino.opset14 as ops
from safetensors import safe_open

from whichone.core.boxes import Floats

Node = Any
Activation = Callable[[Node], Node]

_LEVELS = 127  # of a weight, on either side of zero
_FEWEST_PACKED = 100_000  # weights in a matrix; smaller ones are few, and include the heads, which are sensitive


@dataclass(frozen=True)
class Layers:
    """`layers / "mlp.fc1"` is the part of the checkpoint under that name."""

    checkpoint: Path
    name: str = ""
    epsilon: float = 1e-5  # of its layer norms

    def __truediv__(self, part: object) -> Layers:
        return replace(self, name=f"{self.name}.{part}".removeprefix("."))

    def __getitem__(self, part: str) -> Floats:
        # Opened afresh, so that the pages of a large file do not add up in memory.
        with safe_open(self.checkpoint, "numpy") as tensors:
            return np.asarray(tensors.get_tensor((self / part).name), np.float32)

    def __contains__(self, part: str) -> bool:
        with safe_open(self.checkpoint, "numpy") as tensors:
            return (self / part).name in set(tensors.keys())

    @property
    def _bias(self) -> Floats | None:
        has_one = "bias" in self
        return self["bias"] if has_one else None

    def linear(self, values: Node) -> Node:
        return linear(values, self["weight"], self._bias)

    def norm(self, values: Node) -> Node:
        standard = ops.mvn(values, ints(-1), True, self.epsilon, "inside_sqrt")
        return standard * constant(self["weight"]) + constant(self["bias"])

    def convolution(self, values: Node, stride: int = 1, padding: int = 0) -> Node:
        return convolution(values, self["weight"], self._bias, stride, padding)

    def perceptron(self, values: Node, names: Sequence[str], activation: Activation) -> Node:
        for name in names[:-1]:
            values = activation((self / name).linear(values))
        return (self / names[-1]).linear(values)

    def attention(self, queries: Node, keys: Node, values: Node, heads: int, is_causal: bool = False) -> Node:
        queries, keys, values = (
            (self / f"{name}_proj").linear(one) for name, one in zip("qkv", (queries, keys, values), strict=True)
        )
        output = self / ("out_proj" if "out_proj.weight" in self else "o_proj")
        return output.linear(attend(queries, keys, values, heads, is_causal))

    def transformer(self, tokens: Node, heads: int, activation: Activation, is_causal: bool = False) -> Node:
        """The twelve layers of a tower of CLIP or SigLIP."""
        for number in range(12):
            layer = self / "layers" / number
            normal = (layer / "layer_norm1").norm(tokens)
            tokens = tokens + (layer / "self_attn").attention(normal, normal, normal, heads, is_causal)
            tokens = tokens + (layer / "mlp").perceptron(
                (layer / "layer_norm2").norm(tokens), ("fc1", "fc2"), activation
            )
        return tokens


def constant(values: Any) -> Node:
    return ops.constant(np.ascontiguousarray(values, np.float32))


def ints(*values: int) -> Node:
    return ops.constant(np.array(values, np.int64))


def reshape(values: Node, *shape: int) -> Node:
    """A zero keeps that axis as it is."""
    return ops.reshape(values, ints(*shape), special_zero=True)


def transpose(values: Node, *order: int) -> Node:
    return ops.transpose(values, ints(*order))


def span(values: Node, axis: int, start: int, stop: int = 1 << 30) -> Node:
    return ops.slice(values, ints(start), ints(stop), ints(1), ints(axis))


def linear(values: Node, weight: Floats, bias: Floats | None) -> Node:
    product = ops.matmul(values, _packed(weight) if weight.size >= _FEWEST_PACKED else constant(weight), False, True)
    return product if bias is None else product + constant(bias)


def convolution(
    values: Node, weight: Floats, bias: Floats | None, stride: int = 1, padding: int = 0, in_bytes: bool = False
) -> Node:
    kernel = _narrowed(weight) if in_bytes else constant(weight)
    product = ops.convolution(values, kernel, [stride] * 2, [padding] * 2, [padding] * 2, [1, 1])
    return product if bias is None else product + constant(bias[None, :, None, None])


def attend(queries: Node, keys: Node, values: Node, heads: int, is_causal: bool = False) -> Node:
    """Each is (batch, tokens, features)."""
    apart = (
        transpose(reshape(one, 0, 0, heads, width_of(one) // heads), 0, 2, 1, 3) for one in (queries, keys, values)
    )
    attended = ops.scaled_dot_product_attention(*apart, causal=is_causal)
    return reshape(transpose(attended, 0, 2, 1, 3), 0, 0, width_of(values))


def width_of(values: Node) -> int:
    return int(list(values.output(0).partial_shape)[-1].get_length())


def tokens_of(grid: Node) -> Node:
    """From (batch, features, rows, columns) to (batch, places, features)."""
    return transpose(reshape(grid, 0, 0, -1), 0, 2, 1)


def pixels_input(side: int, mean: Sequence[float], spread: Sequence[float]) -> tuple[Node, Node]:
    """The parameter, which is bytes of shape (1, height, width, 3), and its standardised channels. -1 is any size."""
    pixels = ops.parameter([1, side, side, 3], np.uint8)
    standard = (ops.convert(pixels, "f32") - constant(np.multiply(mean, 255))) * constant(1 / np.multiply(spread, 255))
    return pixels, transpose(standard, 0, 3, 1, 2)


def resized(grid: Node, size: Node, mode: str) -> Node:
    """As torch's `interpolate` does it, without `align_corners`."""
    placing = "asymmetric" if mode == "nearest" else "half_pixel"
    return ops.interpolate(
        grid, size, mode, "sizes", coordinate_transformation_mode=placing, nearest_mode="floor", axes=ints(2, 3)
    )


def grid_size(grid: Node) -> Node:
    return span(ops.shape_of(grid), 0, 2)


def graph(outputs: Sequence[Node], inputs: Sequence[Node]) -> Any:
    return openvino.Model([ops.result(node) for node in outputs], list(inputs))


def _packed(weight: Floats) -> Node:
    """In a byte each, with a scale for each row. OpenVINO keeps them so in memory."""
    scale = np.maximum(np.abs(weight).max(1, keepdims=True), 1e-12) / _LEVELS
    levels = (np.round(weight / scale) + 128).astype(np.uint8)
    zero = ops.convert(ops.constant(np.full(scale.shape, 128, np.uint8)), "f32")
    return (ops.convert(ops.constant(levels), "f32") - zero) * constant(scale)


def _narrowed(kernel: Floats) -> Node:
    """In seven bits. With eight, a processor without VNNI overflows as it adds two products of bytes."""
    scale = np.maximum(np.abs(kernel).max((1, 2, 3), keepdims=True), 1e-12) / (_LEVELS // 2)
    return ops.convert(ops.constant(np.round(kernel / scale).astype(np.int8)), "f32") * constant(scale)
