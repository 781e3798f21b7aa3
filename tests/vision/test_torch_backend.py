"""The back end for GPUs, run on the CPU."""

import numpy as np
import pytest
import torch
from PIL import Image

import whichone
from whichone.agent.demo import sample_photo
from whichone.vision.models import Models, shared_models
from whichone.vision.torch_backend import TorchBackend

pytestmark = pytest.mark.models


@pytest.fixture(scope="module", params=[torch.float32, torch.float16], ids=str)
def models(request):
    return Models(lambda: TorchBackend("cpu", request.param))


def test_the_detector_agrees_with_openvino(models):
    pixels = np.asarray(Image.open(sample_photo()).resize((192, 128)))
    (scores, boxes), (wanted_scores, wanted_boxes) = models.detect(pixels), shared_models("cpu").detect(pixels)
    sure = wanted_scores[:, :-1].max(1) > 0.9
    assert sure.any() and models.classes == shared_models("cpu").classes
    assert scores[sure] == pytest.approx(wanted_scores[sure], abs=0.05)
    assert boxes[sure] == pytest.approx(wanted_boxes[sure], abs=0.02)


def test_the_encoders_agree_with_openvino_in_batches(models):
    photo, texts = np.asarray(Image.open(sample_photo())), ["a red cup.", "a spoon."]
    crops = [photo[:96, 200:296], photo[200:296, 330:426]]
    for (ours, _), (theirs, _) in zip(models.pictures(crops), shared_models("cpu").pictures(crops), strict=True):
        assert ours @ theirs > 0.99
    for ours, theirs in zip(models.texts(texts), shared_models("cpu").texts(texts), strict=True):
        assert ours @ theirs > 0.99


def test_a_gpu_that_is_not_there_is_named():
    with pytest.raises(whichone.ModelError, match="no device cuda:99"):
        whichone.Agent(device="cuda:99").look(sample_photo())
