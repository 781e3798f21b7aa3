"""Each test damages one file of a cache whose other files are links to the real one's."""

import os
import shutil

import numpy as np
import pytest

from whichone import ModelError
from whichone.vision.cache import CONVERTED, cache_root
from whichone.vision.models import Models, shared_models

PIXELS = np.random.default_rng(0).integers(0, 256, (64, 64, 3), dtype=np.uint8)


@pytest.fixture
def converted(tmp_path, monkeypatch):
    assert shared_models("cpu").classes  # fills the real cache
    folder = shutil.copytree(cache_root() / CONVERTED, tmp_path / CONVERTED, copy_function=os.symlink)
    monkeypatch.setenv("WHICHONE_CACHE", str(tmp_path))
    return folder


def cut(link, size):
    """Of a big file only the length matters, so its start is copied and the rest is a hole."""
    with link.open("rb") as file:
        start = file.read(8 << 20)
    link.unlink()
    link.write_bytes(start)
    os.truncate(link, size)


def use(name):
    models = Models()
    if name.startswith("detector"):
        return models.detect(PIXELS)
    return next(models.pictures([PIXELS]) if name.startswith("picture") else models.texts(["a cup"]))


@pytest.mark.models
@pytest.mark.parametrize("left", ["no file", "nothing", "half", "nearly all"])
@pytest.mark.parametrize(
    "name", ["classes.json", "tokens.npy", "tokenizer.model", "detector.xml", "detector.bin", "picture.bin", "text.bin"]
)
def test_a_cut_off_or_missing_file_is_named_with_the_cure(name, left, converted):
    size = (converted / name).stat().st_size
    if left == "no file":
        (converted / name).unlink()
    else:
        cut(converted / name, {"nothing": 0, "half": size // 2, "nearly all": size - 3}[left])
    with pytest.raises(ModelError) as raised:
        use(name)
    assert f"{converted / name}: " in str(raised.value) and f"Delete {converted} " in str(raised.value)


@pytest.mark.models
def test_a_tokenizer_that_lacks_just_its_last_field_is_refused(converted):
    path = converted / "tokenizer.model"
    cut(path, path.read_bytes().rindex(b"\n\x08identity") - 2)  # the normaliser's name, after the field's tag and size
    with pytest.raises(ModelError, match=r"tokenizer\.model: .* cut off"):
        use(path.name)


@pytest.mark.models
def test_a_cut_off_compiled_model_is_compiled_again(converted):
    scores, _ = use("detector")
    (blob,) = converted.parent.glob("compiled/*/*.blob")
    blob.chmod(0o600)
    os.truncate(blob, blob.stat().st_size // 2)
    assert use("detector")[0] == pytest.approx(scores)
