"""Convert the pretrained models for OpenVINO. Runs once, in a process of its own, and is all that needs torch."""

import json
import shutil
import sys
import warnings
from pathlib import Path

import numpy as np
import openvino
import torch
import transformers

from whichone.vision.networks import DetectorNetwork, PictureNetwork, TextNetwork


def convert(detr_folder: Path, siglip_folder: Path, out: Path) -> None:
    detr = transformers.DetrForObjectDetection.from_pretrained(detr_folder)
    _save(DetectorNetwork(detr), torch.zeros(1, 256, 320, 3, dtype=torch.uint8), [1, -1, -1, 3], out / "detector.xml")
    (out / "classes.json").write_text(json.dumps(detr.config.id2label), "utf-8")

    siglip = transformers.SiglipModel.from_pretrained(siglip_folder)
    _save(PictureNetwork(siglip), torch.zeros(2, 96, 128, 3, dtype=torch.uint8), [-1, -1, -1, 3], out / "picture.xml")
    text = TextNetwork(siglip)
    _save(text, torch.zeros(2, *text.positions.shape), [-1, *text.positions.shape], out / "text.xml")
    np.save(out / "tokens.npy", siglip.text_model.embeddings.token_embedding.weight.half().numpy())
    shutil.copyfile(siglip_folder / "tokenizer.model", out / "tokenizer.model")


def _save(network: torch.nn.Module, example: torch.Tensor, shape: list[int], path: Path) -> None:
    # Weights are stored in half precision, which halves the memory that they map; arithmetic is not affected.
    openvino.save_model(openvino.convert_model(network.eval(), example_input=example, input=[shape]), path)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the tracer warns of every Python branch in transformers
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with torch.no_grad():
        convert(*map(Path, sys.argv[1:]))
