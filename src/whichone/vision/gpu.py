"""What happens when a GPU fails: torch may have no kernels for it, and its memory may run out at any call."""

import logging
from collections.abc import Callable

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.vision.backend import Backend

log = logging.getLogger("whichone")


class GuardedGpu:
    """A GPU's back end. Once it fails, the CPU's takes over for good; where none is given, that is a ModelError."""

    def __init__(self, make_gpu: Callable[[], Backend], make_cpu: Callable[[], Backend] | None) -> None:
        self._make_cpu, self._is_on_gpu = make_cpu, True
        try:
            self._backend = make_gpu()
        except RuntimeError as error:  # torch's errors of CUDA, cuBLAS, cuDNN and memory are all of this kind
            self._leave_gpu(error)
        self.batch, self.classes = self._backend.batch, self._backend.classes
        self.tokenizer, self.token_table = self._backend.tokenizer, self._backend.token_table

    def run(self, network: str, batch: np.ndarray) -> tuple[Floats, ...]:
        if self._is_on_gpu:
            try:
                return self._backend.run(network, batch)
            except RuntimeError as error:
                self._leave_gpu(error)
        size = self._backend.batch  # the batch may have been cut for the GPU
        parts = [self._backend.run(network, batch[start : start + size]) for start in range(0, len(batch), size)]
        return tuple(np.concatenate(output) for output in zip(*parts, strict=True))

    def _leave_gpu(self, error: RuntimeError) -> None:
        if isinstance(error, ModelError):  # a failed download is no fault of the GPU
            raise error
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]  # the rest is advice on debugging CUDA
        if self._make_cpu is None:
            raise ModelError(f"the GPU cannot run the models ({cause}). Use the device cpu or auto.") from error
        log.warning("the GPU cannot run the models (%s), so the CPU takes over", cause)
        self._backend, self._is_on_gpu = self._make_cpu(), False
