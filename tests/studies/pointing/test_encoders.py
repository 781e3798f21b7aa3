"""The study's networks against their originals in transformers."""

import numpy as np
import pytest

from whichone.agent.demo import sample_photo
from whichone.formats.photos import read_photo
from whichone.studies.pointing import encoders
from whichone.vision.crops import cut, whole
from whichone.vision.download import download
from whichone.vision.encoder import CROP_SIDE

pytestmark = pytest.mark.models


def test_resnet_gives_the_vector_and_label_of_its_original(tmp_path, monkeypatch):
    import torch
    from transformers import ResNetForImageClassification

    monkeypatch.setenv("WHICHONE_CACHE", str(tmp_path))
    (vector,) = encoders.picture_vectors([sample_photo()], "resnet").values()

    photo = read_photo(sample_photo())
    pixels = (cut(photo, whole(photo), (CROP_SIDE, CROP_SIDE)) / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    original = ResNetForImageClassification.from_pretrained(download(encoders.RESNET))
    with torch.no_grad():
        pooled = original.resnet(torch.tensor(pixels.transpose(2, 0, 1)[None]).float()).pooler_output
        assert vector == pytest.approx(pooled.numpy().ravel(), rel=1e-3, abs=1e-4)  # the cache is in half precision
        vectors = np.vstack([vector, np.random.default_rng(0).random((20, len(vector)), np.float32)])
        assert encoders.cnn_labels(vectors).tolist() == original.classifier(torch.tensor(vectors)).argmax(1).tolist()


def test_minilm_gives_the_vectors_of_its_original():
    import torch
    from transformers import AutoModel, AutoTokenizer

    words = ["cup", "Grand Piano", "crème brûlée", "<b>ichthyosaur", "杯子", "", "very " * 600]
    folder = download(encoders.MINILM, "tokenizer.json", "tokenizer_config.json")
    tokenizer, original = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    for word, vector in zip(words, encoders.word_vectors(words), strict=True):
        with torch.no_grad():
            tokens = original(**tokenizer(word, truncation=True, return_tensors="pt")).last_hidden_state[0]
        assert vector == pytest.approx(tokens.mean(0).numpy(), abs=1e-4)
