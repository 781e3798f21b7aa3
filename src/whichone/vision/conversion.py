"""Fill a folder of the cache from a download. Each happens once."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import openvino
from safetensors import safe_open

from whichone.vision.download import DETR, OWL, SAM, SIGLIP, WEIGHTS, download
from whichone.vision.graphs import detr, owl, sam, siglip
from whichone.vision.progress import announce

_ROWS_AT_ONCE = 16_000  # of a table of tokens


def detector_and_encoder(out: Path) -> None:
    detector, encoder = download(DETR), download(SIGLIP, "tokenizer.model")
    announce("Converting the detector and the encoder. This happens once.")
    _save(detr.detector_graph(detector / WEIGHTS), out / "detector.xml")
    classes = json.loads((detector / "config.json").read_bytes())["id2label"]
    (out / "classes.json").write_text(json.dumps(classes), "utf-8")
    _save(siglip.picture_graph(encoder / WEIGHTS), out / "picture.xml")
    _save(siglip.text_graph(encoder / WEIGHTS), out / "text.xml")
    _save_tokens(encoder / WEIGHTS, "text_model", out / "tokens.npy")
    shutil.copyfile(encoder / "tokenizer.model", out / "tokenizer.model")


def searcher(out: Path) -> None:
    folder = download(OWL, "vocab.json", "merges.txt")
    announce("Converting the model that searches for other nouns. This happens once.")
    _save(owl.things_graph(folder / WEIGHTS), out / "things.xml")
    _save(owl.query_graph(folder / WEIGHTS), out / "query.xml")
    _save_tokens(folder / WEIGHTS, "owlvit.text_model", out / "tokens.npy")
    for name in ("vocab.json", "merges.txt"):
        shutil.copyfile(folder / name, out / name)


def segmenter(out: Path) -> None:
    folder = download(SAM)
    announce("Converting the segmenter. This happens once.")
    _save(sam.surfaces_graph(folder / WEIGHTS), out / "surfaces.xml")
    _save(sam.outline_graph(folder / WEIGHTS), out / "outline.xml")


def _save(graph: Any, path: Path) -> None:
    openvino.save_model(graph, path, compress_to_fp16=False)


def _save_tokens(checkpoint: Path, tower: str, path: Path) -> None:
    """In half precision and in pieces, since SigLIP's table alone has 790 MB."""
    name = f"{tower}.embeddings.token_embedding.weight"
    with safe_open(checkpoint, "numpy") as tensors:
        rows, width = tensors.get_slice(name).get_shape()
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f2", "fortran_order": False, "shape": (rows, width)})
        for start in range(0, rows, _ROWS_AT_ONCE):
            with safe_open(checkpoint, "numpy") as tensors:
                file.write(tensors.get_slice(name)[start : min(start + _ROWS_AT_ONCE, rows)].astype("<f2").tobytes())
