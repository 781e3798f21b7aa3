"""OWL-ViT (Minderer et al. 2022), which boxes whatever a text names."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset14 as ops

from whichone.vision.graphs.layers import (
    Layers,
    Node,
    constant,
    graph,
    grid_size,
    ints,
    pixels_input,
    reshape,
    span,
    tokens_of,
)

CLIP = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)  # the channels' means and spreads
_PATCH, _PATCHES = 32, 24  # pixels, and patches to a side


def things_graph(checkpoint: Path) -> Any:
    """From a picture to each patch's box, as centre and size, its vector, shift and scale, and its features.

    A text's log odds for a box are (cosine + shift) * scale. OWL-ViT was trained on pictures that were padded to 768 by
    768, below and on the right. The padding can be left out, and its work with it. Boxes are shares of the full square.
    """
    owl = Layers(checkpoint)
    tower = owl / "owlvit.vision_model"
    pixels, standard = pixels_input(-1, *CLIP)
    grid = (tower / "embeddings.patch_embedding").convolution(standard, _PATCH)
    places = tower["embeddings.position_embedding.weight"]
    summary = constant((tower["embeddings.class_embedding"] + places[0])[None, None])
    tokens = ops.concat([summary, tokens_of(grid) + _of_those_present(places[1:], grid)], 1)
    tokens = (tower / "pre_layernorm").norm(tokens)
    tokens = (tower / "post_layernorm").norm((tower / "encoder").transformer(tokens, 12, _quick_gelu))
    things = reshape((owl / "layer_norm").norm(span(tokens, 1, 1) * span(tokens, 1, 0, 1)), -1, places.shape[1])

    offsets = (owl / "box_head").perceptron(things, ("dense0", "dense1", "dense2"), lambda one: ops.gelu(one, "erf"))
    vectors, shift, scale = (
        (owl / "class_head" / name).linear(things) for name in ("dense0", "logit_shift", "logit_scale")
    )
    boxes = ops.sigmoid(offsets + reshape(_of_those_present(_own_boxes(), grid), -1, 4))
    return graph([boxes, vectors, shift, ops.elu(scale, 1.0) + constant(1), things], [pixels])


def query_graph(checkpoint: Path) -> Any:
    """From the embeddings of up to 16 tokens to the last one's vector. Attention is causal, so none is padded."""
    tower = Layers(checkpoint, "owlvit.text_model")
    places = tower["embeddings.position_embedding.weight"]
    embedded = ops.parameter([1, -1, places.shape[1]], np.float32)
    count = span(ops.shape_of(embedded), 0, 1, 2)
    own_places = ops.slice(constant(places), ints(0), count, ints(1))
    tokens = (tower / "encoder").transformer(embedded + own_places, 8, _quick_gelu, is_causal=True)
    last = (tower / "final_layer_norm").norm(reshape(span(tokens, 1, -1), 1, -1))
    return graph([Layers(checkpoint, "owlvit.text_projection").linear(last)], [embedded])


def _of_those_present(values: np.ndarray, grid: Node) -> Node:
    """Of a row for each patch of the full square, those of the grid, which lies in its top left corner."""
    square = constant(values.reshape(1, _PATCHES, _PATCHES, -1))
    return reshape(ops.slice(square, ints(0, 0), grid_size(grid), ints(1, 1), ints(1, 2)), 1, -1, values.shape[1])


def _own_boxes() -> np.ndarray:
    """The logits of the box from which each patch's own is an offset."""
    down, across = np.indices((_PATCHES, _PATCHES)).reshape(2, -1) + 1
    shares = np.column_stack([across, down, np.ones((len(down), 2))]) / _PATCHES
    return np.asarray(np.log(shares + 1e-4) - np.log1p(1e-4 - shares))


def _quick_gelu(values: Node) -> Node:
    return ops.swish(values, ops.constant(np.float32(1.702)))
