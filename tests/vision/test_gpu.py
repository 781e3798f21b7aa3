"""A failing GPU, played by a mock back end."""

import sys
from functools import partial

import numpy as np
import pytest
import torch

from whichone import ModelError
from whichone.vision import models, torch_backend

NO_KERNEL = RuntimeError("CUDA error: no kernel image is available for execution on the device\nFor debugging, ...")
NO_MEMORY = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB.")


class Cpu:
    batch, classes, tokenizer, token_table = 1, {"0": "cup"}, None, None

    def run(self, network, batch):
        assert len(batch) <= self.batch
        return (batch + 100,)


class Gpu(Cpu):
    batch = 32

    def __init__(self, error, good_calls, device):
        self.error, self.good_calls = error, good_calls
        if good_calls is None:
            raise error

    def run(self, network, batch):
        self.good_calls -= 1
        if self.good_calls == -1:
            raise self.error
        return (batch,)


@pytest.fixture
def failing(monkeypatch):
    def failing(device, error, good_calls):
        monkeypatch.setattr(torch_backend, "has_gpu", lambda _: True)
        monkeypatch.setattr(torch_backend, "TorchBackend", partial(Gpu, error, good_calls))
        monkeypatch.setattr(models, "OpenVinoBackend", Cpu)
        return models._backend_for(device)

    return failing


@pytest.mark.parametrize("good_calls", [None, 0, 2], ids=["at load", "at the first call", "later"])
@pytest.mark.parametrize(("error", "cause"), [(NO_KERNEL, "no kernel image"), (NO_MEMORY, "out of memory")])
def test_auto_goes_on_with_the_cpu_and_warns_once(error, cause, good_calls, failing, caplog):
    backend, on_gpu = failing("auto", error, good_calls), good_calls or 0
    results = [backend.run("text", np.arange(3))[0].tolist() for _ in range(4)]
    assert results == [[0, 1, 2]] * on_gpu + [[100, 101, 102]] * (4 - on_gpu)
    (warning,) = caplog.messages
    assert cause in warning and "CPU" in warning and "\n" not in warning


@pytest.mark.parametrize("good_calls", [None, 0])
def test_a_gpu_that_was_asked_for_fails_with_a_message(good_calls, failing):
    with pytest.raises(ModelError, match=r"\(CUDA out of memory\)\. Use the device cpu"):
        failing("cuda", NO_MEMORY, good_calls).run("text", np.arange(3))


def test_a_failed_download_is_not_blamed_on_the_gpu(failing, caplog):
    with pytest.raises(ModelError, match=r"^cannot download"):
        failing("auto", ModelError("cannot download"), None)
    assert not caplog.messages


@pytest.mark.parametrize(("device", "warnings"), [("cuda", 1), ("auto", 0)])
def test_without_the_extra_the_cpu_answers(device, warnings, monkeypatch, caplog):
    monkeypatch.delitem(sys.modules, "whichone.vision.torch_backend")
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(models, "OpenVinoBackend", Cpu)
    assert isinstance(models._backend_for(device), Cpu)
    assert ['"whichone[torch]"' in message for message in caplog.messages] == [True] * warnings
