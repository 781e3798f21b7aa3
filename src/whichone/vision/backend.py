"""What a back end offers."""

from pathlib import Path
from typing import Any, Protocol

import numpy as np

from whichone.core.boxes import Floats


class Backend(Protocol):
    """Runs the networks of vision/networks.py, by the names "detector", "picture" and "text"."""

    batch: int  # how many pictures or texts it takes at once
    classes: dict[Any, str]  # the detector's, by column
    tokenizer: Path
    token_table: Floats

    def run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]: ...
