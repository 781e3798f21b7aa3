"""Run the networks through torch: on a GPU, in half precision and in batches."""

from typing import Any

import numpy as np
import torch
import transformers

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.vision.download import DETR, SIGLIP, download
from whichone.vision.networks import DetectorNetwork, PictureNetwork, TextNetwork


def has_gpu(device: str) -> bool:
    return torch.cuda.device_count() > int(device.partition(":")[2] or 0) and torch.cuda.is_available()


def device_for(wanted: str) -> str:
    """torch's name for it."""
    name = wanted.strip().lower()
    if name.startswith("cuda") and not has_gpu(name):
        raise ModelError(f"torch finds no device {name}. Install a CUDA build of torch, or use the device cpu.")
    return ("cuda" if has_gpu("cuda") else "cpu") if name == "auto" else name


class TorchBackend:
    batch = 32

    def __init__(self, device: str, precision: torch.dtype = torch.float16) -> None:
        self._device, self._precision = torch.device(device), precision
        folder = download(SIGLIP, "tokenizer.model")
        detr = transformers.DetrForObjectDetection.from_pretrained(download(DETR))
        siglip = transformers.SiglipModel.from_pretrained(folder)
        self.classes: dict[Any, str] = detr.config.id2label
        self.tokenizer = folder / "tokenizer.model"
        self.token_table: Floats = siglip.text_model.embeddings.token_embedding.weight.detach().half().numpy()
        networks = {"detector": DetectorNetwork(detr), "picture": PictureNetwork(siglip), "text": TextNetwork(siglip)}
        self._networks = {name: network.to(self._device).eval() for name, network in networks.items()}

    def run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]:
        # Autocast keeps sums and norms in float32, where half precision would overflow.
        halved = torch.autocast(self._device.type, self._precision, enabled=self._precision != torch.float32)
        with torch.inference_mode(), halved:
            outputs = self._networks[network](torch.tensor(batch, device=self._device))
        return tuple(output.float().cpu().numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs]))
