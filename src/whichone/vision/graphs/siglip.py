"""SigLIP 2 (Tschannen et al. 2025), which gives pictures and texts vectors that can be compared."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset14 as ops

from whichone.vision.graphs.layers import (
    Layers,
    Node,
    attend,
    constant,
    graph,
    grid_size,
    linear,
    pixels_input,
    reshape,
    resized,
    span,
    tokens_of,
)

_HEADS, _PATCH, _EPSILON = 12, 16, 1e-6


def picture_graph(checkpoint: Path) -> Any:
    """From a picture of any multiple of 16 pixels to a vector for all of it, and one for each patch."""
    tower = Layers(checkpoint, "vision_model", _EPSILON)
    pixels, standard = pixels_input(-1, [0.5] * 3, [0.5] * 3)
    grid = (tower / "embeddings.patch_embedding").convolution(standard, _PATCH)
    places = tower["embeddings.position_embedding.weight"]
    side = round(len(places) ** 0.5)
    grid = grid + resized(constant(places.T.reshape(1, -1, side, side)), grid_size(grid), "cubic")
    tokens = (tower / "post_layernorm").norm((tower / "encoder").transformer(tokens_of(grid), _HEADS, _gelu))

    head = tower / "head"
    weights, biases = (np.split(head[f"attention.in_proj_{name}"], 3) for name in ("weight", "bias"))
    probe = constant(head["probe"] @ weights[0].T + biases[0])
    keys, values = (linear(tokens, weights[at], biases[at]) for at in (1, 2))
    # The head is also applied to each patch alone: attention over a single key returns that key's value.
    pooled = (head / "attention.out_proj").linear(ops.concat([attend(probe, keys, values, _HEADS), values], 1))
    vectors = pooled + (head / "mlp").perceptron((head / "layernorm").norm(pooled), ("fc1", "fc2"), _gelu)
    return graph([reshape(span(vectors, 1, 0, 1), 1, -1), span(vectors, 1, 1)], [pixels])


def text_graph(checkpoint: Path) -> Any:
    """From token embeddings, since the table of 256,000 tokens stays on disk."""
    tower = Layers(checkpoint, "text_model", _EPSILON)
    places = tower["embeddings.position_embedding.weight"]
    embedded = ops.parameter([1, *places.shape], np.float32)
    tokens = (tower / "encoder").transformer(embedded + constant(places), _HEADS, _gelu)
    last = reshape(span(tokens, 1, -1), 1, -1)
    return graph([(tower / "head").linear((tower / "final_layer_norm").norm(last))], [embedded])


def _gelu(values: Node) -> Node:
    return ops.gelu(values, "tanh")
