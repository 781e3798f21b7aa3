import hashlib
import os

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import save

from whichone import ModelError
from whichone.vision import download as downloading
from whichone.vision.download import DETR, Checkpoint, download

WEIGHTS = save({"weight": np.ones(100)})


@pytest.fixture
def hub(tmp_path, write, monkeypatch):
    """A folder that stands for a finished download of the fitted weights."""
    monkeypatch.setenv("WHICHONE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda _, name: str(tmp_path / "hub" / name))
    monkeypatch.setattr(downloading, "FITTED_TO", [Checkpoint(DETR, hashlib.sha256(WEIGHTS).hexdigest())])
    write("hub/config.json", {"id2label": {}})
    return write("hub/model.safetensors", WEIGHTS).parent


def test_only_weights_that_differ_from_the_fitted_ones_are_warned_of(hub, caplog):
    assert (download(DETR), caplog.messages) == (hub, [])
    (hub / "model.safetensors").write_bytes(other := save({"weight": np.zeros(101)}))
    assert download(DETR) == hub
    (warning,) = caplog.messages
    assert DETR in warning and hashlib.sha256(other).hexdigest() in warning


def test_weights_are_hashed_once(hub, monkeypatch):
    hashed, file_digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda file, kind: hashed.append(file) or file_digest(file, kind))
    download(DETR)
    download(DETR)
    assert len(hashed) == 1


@pytest.mark.parametrize("name", ["config.json", "model.safetensors"])
def test_a_cut_off_download_is_named(name, hub):
    os.truncate(hub / name, (hub / name).stat().st_size - 1)
    with pytest.raises(ModelError, match=f"{name}: this download is cut off"):
        download(DETR)


@pytest.mark.models
def test_the_recorded_hashes_are_those_of_the_published_weights(caplog):
    for checkpoint in downloading.FITTED_TO:
        download(checkpoint.repository)
    assert not [message for message in caplog.messages if "fitted" in message]
