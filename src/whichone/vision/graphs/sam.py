"""SAM 2.1 (Ravi et al. 2024), which outlines the thing in a box."""

from pathlib import Path
from typing import Any

import numpy as np
import openvino.opset14 as ops

from whichone.vision.graphs.detr import IMAGENET
from whichone.vision.graphs.layers import (
    Layers,
    Node,
    attend,
    constant,
    graph,
    ints,
    pixels_input,
    reshape,
    resized,
    span,
    tokens_of,
    transpose,
    width_of,
)

SIDE = 512  # half of SAM's own, for a quarter of the work
_CELLS, _WIDTH = SIDE // 16, 256
# Hiera-T's blocks: the heads of each, the side of its windows (0 for the whole grid), and whether it halves the grid.
_BLOCKS = [(1, 8, False), (2, 8, True), (2, 4, False), (4, 4, True)]
_BLOCKS += [(4, window, False) for window in (14, 0, 14, 0, 14, 0)] + [(8, 14, True), (8, 7, False)]
_STAGE_ENDS = (0, 2, 9, 11)


def surfaces_graph(checkpoint: Path) -> Any:
    """From a square picture to features at a quarter, an eighth and a sixteenth of its size."""
    sam = Layers(checkpoint, epsilon=1e-6)
    pixels, standard = pixels_input(SIDE, *IMAGENET)
    stages = _hiera(sam / "vision_encoder.backbone", standard)
    fine, medium, coarse, coarsest = (
        (sam / "vision_encoder.neck.convs" / (3 - at)).convolution(transpose(stage, 0, 3, 1, 2))
        for at, stage in enumerate(stages)
    )
    without_prompts = sam["no_memory_embedding"].ravel() + sam["prompt_encoder.no_mask_embed.weight"].ravel()
    coarse = (
        coarse + resized(coarsest, ints(_CELLS, _CELLS), "nearest") + constant(without_prompts[None, :, None, None])
    )
    decoder = sam / "mask_decoder"
    return graph([(decoder / "conv_s0").convolution(fine), (decoder / "conv_s1").convolution(medium), coarse], [pixels])


def outline_graph(checkpoint: Path) -> Any:
    """From those features and a box's two corners, as shares of the picture, to the log odds of the mask."""
    sam = Layers(checkpoint)
    decoder = sam / "mask_decoder"
    fine, medium, coarse = (
        ops.parameter([1, width, _CELLS * times, _CELLS * times], np.float32)
        for width, times in ((32, 4), (64, 2), (_WIDTH, 1))
    )
    corners = ops.parameter([1, 2, 2], np.float32)
    learned = [decoder[f"{name}.weight"] for name in ("obj_score_token", "iou_token", "mask_tokens")]
    boxed = _waves(corners, sam) + constant(sam["prompt_encoder.point_embed.weight"][2:])
    padding = constant(sam["prompt_encoder.not_a_point_embed.weight"][None])
    prompts = ops.concat([constant(np.vstack(learned)[None]), boxed, padding], 1)
    middles = (np.indices((_CELLS, _CELLS))[::-1].reshape(1, 2, -1).swapaxes(1, 2) + 0.5) / _CELLS
    prompts, cells = _two_way(decoder / "transformer", prompts, tokens_of(coarse), _waves(constant(middles), sam))

    grid = _doubled(decoder / "upscale_conv1", reshape(transpose(cells, 0, 2, 1), 1, _WIDTH, _CELLS, _CELLS)) + medium
    normal = (Layers(checkpoint, "mask_decoder.upscale_layer_norm", 1e-6)).norm(transpose(grid, 0, 2, 3, 1))
    grid = _gelu(_doubled(decoder / "upscale_conv2", _gelu(transpose(normal, 0, 3, 1, 2))) + fine)
    first_mask = span(prompts, 1, 2, 3)  # the one that SAM was trained to give for a box
    kernel = (decoder / "output_hypernetworks_mlps.0").perceptron(
        first_mask, ("proj_in", "layers.0", "proj_out"), ops.relu
    )
    mask = reshape(ops.matmul(kernel, reshape(grid, 1, 0, -1), False, False), 1, 4 * _CELLS, 4 * _CELLS)
    return graph([mask], [fine, medium, coarse, corners])


def _hiera(hiera: Layers, standard: Node) -> list[Node]:
    side, stages = SIDE // 4, []
    grid = (hiera / "patch_embed.projection").convolution(standard, 4, 3)
    grid = grid + resized(constant(hiera["pos_embed"]), ints(side, side), "cubic")
    grid = transpose(grid + constant(np.tile(hiera["pos_embed_window"], (side // 8, side // 8))), 0, 2, 3, 1)
    for number, (heads, window, halves) in enumerate(_BLOCKS):
        block = hiera / "blocks" / number
        normal = (block / "layer_norm1").norm(grid)
        attended = _in_windows(block / "attn", normal, side, window or side, heads, halves)
        grid = attended + (_halved((block / "proj").linear(normal)) if halves else grid)
        grid = grid + (block / "mlp").perceptron((block / "layer_norm2").norm(grid), ("proj_in", "proj_out"), _gelu)
        side //= 1 + halves
        stages += [grid] * (number in _STAGE_ENDS)
    return stages


def _in_windows(attention: Layers, grid: Node, side: int, window: int, heads: int, halves: bool) -> Node:
    spare = -side % window
    count, padded = (side + spare) // window, ops.pad(grid, ints(0, 0, 0, 0), ints(0, spare, spare, 0), "constant")
    windows = reshape(
        transpose(reshape(padded, count, window, count, window, -1), 0, 2, 1, 3, 4), count**2, window**2, -1
    )
    projected = (attention / "qkv").linear(windows)
    width = width_of(projected) // 3
    queries, keys, values = (span(projected, 2, start, start + width) for start in range(0, 3 * width, width))
    if halves:
        queries = reshape(_halved(reshape(queries, 0, window, window, width)), 0, -1, width)
        side, window = side // 2, window // 2
    attended = (attention / "proj").linear(attend(queries, keys, values, heads))
    whole = transpose(reshape(attended, count, count, window, window, width), 0, 2, 1, 3, 4)
    return span(span(reshape(whole, 1, count * window, count * window, width), 1, 0, side), 2, 0, side)


def _two_way(transformer: Layers, prompts: Node, cells: Node, places: Node) -> tuple[Node, Node]:
    """The prompts and the picture's cells attend to each other."""
    tokens = prompts
    for number in range(2):
        layer = transformer / "layers" / number
        asking = tokens + prompts if number else tokens
        attended = (layer / "self_attn").attention(asking, asking, tokens, 8)
        tokens = (layer / "layer_norm1").norm(tokens + attended if number else attended)
        attended = (layer / "cross_attn_token_to_image").attention(tokens + prompts, cells + places, cells, 8)
        tokens = (layer / "layer_norm2").norm(tokens + attended)
        tokens = (layer / "layer_norm3").norm(
            tokens + (layer / "mlp").perceptron(tokens, ("proj_in", "proj_out"), ops.relu)
        )
        attended = (layer / "cross_attn_image_to_token").attention(cells + places, tokens + prompts, tokens, 8)
        cells = (layer / "layer_norm4").norm(cells + attended)
    attended = (transformer / "final_attn_token_to_image").attention(tokens + prompts, cells + places, cells, 8)
    return (transformer / "layer_norm_final_attn").norm(tokens + attended), cells


def _waves(points: Node, sam: Layers) -> Node:
    rates = constant(2 * np.pi * sam["shared_image_embedding.positional_embedding"])
    angles = ops.matmul(points * constant(2) - constant(1), rates, False, False)
    return ops.concat([ops.sin(angles), ops.cos(angles)], -1)


def _halved(grid: Node) -> Node:
    pooled = ops.max_pool(transpose(grid, 0, 3, 1, 2), [2, 2], [1, 1], [0, 0], [0, 0], [2, 2]).output(0)
    return transpose(pooled, 0, 2, 3, 1)


def _doubled(layer: Layers, grid: Node) -> Node:
    return ops.convolution_backprop_data(grid, constant(layer["weight"]), [2, 2]) + constant(
        layer["bias"][None, :, None, None]
    )


def _gelu(values: Node) -> Node:
    return ops.gelu(values, "erf")
