"""MiniLM (Wang et al. 2020), a small BERT that gives the pointing study its word vectors."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset14 as ops

from whichone.vision.graphs.layers import Layers, Node, attend, constant, graph, ints, span

MOST_TOKENS = 512
_HEADS, _DEPTH, _EPSILON = 12, 6, 1e-12


def meaning_graph(checkpoint: Path) -> Any:
    """From the token ids of one text, without padding, to the mean of its tokens' vectors."""
    bert = Layers(checkpoint, epsilon=_EPSILON)
    ids = ops.parameter([1, -1], np.int64)
    tokens = _embedded(bert / "embeddings", ids)
    for number in range(_DEPTH):
        layer = bert / "encoder.layer" / number
        queries, keys, values = (_linear(layer / "attention.self" / name, tokens) for name in ("query", "key", "value"))
        tokens = _added(layer / "attention.output", tokens, attend(queries, keys, values, _HEADS))
        widened = ops.gelu(_linear(layer / "intermediate.dense", tokens), "erf")
        tokens = _added(layer / "output", tokens, widened)
    return graph([ops.reduce_mean(tokens, ints(1))], [ids])


def _embedded(embeddings: Layers, ids: Node) -> Node:
    words = ops.gather(constant(embeddings["word_embeddings.weight"]), ids, ints(0))
    first_segment = embeddings["token_type_embeddings.weight"][0]
    every_place = constant(embeddings["position_embeddings.weight"] + first_segment)
    length = span(ops.shape_of(ids), 0, 1)
    places = ops.slice(every_place, ints(0), length, ints(1), ints(0))
    return (embeddings / "LayerNorm").norm(words + places)


def _added(output: Layers, tokens: Node, update: Node) -> Node:
    return (output / "LayerNorm").norm(tokens + _linear(output / "dense", update))


def _linear(layer: Layers, values: Node) -> Node:
    """`Layers.linear` would round the weights to bytes, which a few hundred words do not repay."""
    return ops.matmul(values, constant(layer["weight"]), False, True) + constant(layer["bias"])
