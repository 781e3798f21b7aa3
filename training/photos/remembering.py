"""The models behind a disk cache, so that a second fit takes minutes and not half an hour."""

import hashlib
from pathlib import Path

import numpy as np

from whichone.core.boxes import Floats
from whichone.formats.files import replacing
from whichone.vision.models import Models, folder_of

VECTORS = Path("build/vectors")


class RememberingModels(Models):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._store = folder

    def _run(self, network: str, *inputs: np.ndarray) -> tuple[Floats, ...]:
        described = f"{network} {[one.shape for one in inputs]}".encode()
        key = hashlib.sha256(described + b"".join(one.tobytes() for one in inputs)).hexdigest()[:32]
        path = self._store / folder_of(network) / f"{key}.npz"
        if not path.exists():
            with replacing(path) as draft:
                np.savez(draft, *super()._run(network, *inputs))
        with np.load(path) as outputs:
            return tuple(outputs.values())
