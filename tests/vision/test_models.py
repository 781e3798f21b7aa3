import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import whichone
from whichone.agent.demo import sample_photo
from whichone.language import ENGLISH
from whichone.vision import openvino_backend
from whichone.vision.cache import CONVERTED, cache_root
from whichone.vision.download import DETR, OWL, SAM, SIGLIP
from whichone.vision.encoder import stored_vectors
from whichone.vision.models import shared_models, unit

pytestmark = pytest.mark.models


def test_the_converted_detector_agrees_with_the_original():
    from transformers import AutoImageProcessor, AutoModelForObjectDetection

    photo = Image.open(sample_photo()).resize((608, 416))
    inputs = AutoImageProcessor.from_pretrained(DETR)(images=photo, do_resize=False, return_tensors="pt")
    original = AutoModelForObjectDetection.from_pretrained(DETR).requires_grad_(False)(**inputs)
    wanted = original.logits[0].softmax(-1).numpy()
    sure = wanted[:, :-1].max(1) > 0.9
    scores, boxes = shared_models().detect(np.asarray(photo))
    assert sure.any()
    assert scores[sure] == pytest.approx(wanted[sure], abs=0.05)
    assert (boxes[sure, :2] + boxes[sure, 2:]) / 2 == pytest.approx(original.pred_boxes[0, sure, :2].numpy(), abs=0.02)


def test_the_converted_encoders_agree_with_the_original():
    from transformers import AutoModel, AutoProcessor

    original, prepare = AutoModel.from_pretrained(SIGLIP).requires_grad_(False), AutoProcessor.from_pretrained(SIGLIP)
    for size in ((224, 224), (240, 160)):
        photo = Image.open(sample_photo()).resize(size)
        seen = original.vision_model(
            **prepare(images=photo, do_resize=False, return_tensors="pt"), interpolate_pos_encoding=True
        )
        ((whole, patches),) = shared_models().pictures([np.asarray(photo)])
        assert whole @ unit(seen.pooler_output[0].numpy()) > 0.99
        assert patches[0, 5] @ unit(original.vision_model.head(seen.last_hidden_state[:, 5:6])[0].numpy()) > 0.97
    for text in ("a red cup.", "caf\u00e9 au lait, 2 sugars", "cup " * 90):
        tokens = prepare(text=text, padding="max_length", max_length=64, truncation=True, return_tensors="pt")
        wanted = original.text_model(tokens["input_ids"]).pooler_output[0].numpy()
        assert next(shared_models().texts([text.upper()])) @ unit(wanted) > 0.99


def test_the_converted_searcher_agrees_with_the_original():
    from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

    photo, texts = Image.open(sample_photo()).resize((768, 768)), ["a saucer.", "a tea spoon, it's 2 caf\u00e9s'"]
    inputs = AutoProcessor.from_pretrained(OWL)(images=photo, text=[texts], return_tensors="pt")
    original = AutoModelForZeroShotObjectDetection.from_pretrained(OWL).requires_grad_(False)(**inputs)
    boxes, rows, _ = shared_models().things(np.asarray(photo))
    for column, text in enumerate(texts):
        query, wanted = shared_models().query(text), original.logits[0, :, column].numpy()
        assert query @ unit(original.text_embeds[0, column].numpy()) > 0.99
        best = wanted.argmax()
        assert rows[best] @ [*query, 1] == pytest.approx(wanted[best], abs=0.4)
        assert (boxes[best, :2] + boxes[best, 2:]) / 2 == pytest.approx(original.pred_boxes[0, best, :2], abs=0.02)


def test_the_converted_segmenter_agrees_with_the_original_at_twice_the_size():
    from transformers import Sam2Model, Sam2Processor

    photo, saucer = Image.open(sample_photo()), [73, 67, 481, 389]
    inputs = Sam2Processor.from_pretrained(SAM)(images=photo, input_boxes=[[saucer]], return_tensors="pt")
    original = Sam2Model.from_pretrained(SAM).requires_grad_(False)(**inputs, multimask_output=False)
    wanted = original.pred_masks.numpy().reshape(128, 2, 128, 2).mean((1, 3)) > 0
    surfaces = shared_models().surfaces(np.asarray(photo.resize((512, 512))))
    ours = shared_models().outline(surfaces, np.divide(saucer, photo.size * 2)) > 0
    assert (ours & wanted).sum() / (ours | wanted).sum() > 0.85


def test_the_shipped_vectors_are_the_networks_own_for_every_standing_caption():
    models, texts, queries = shared_models(), stored_vectors("texts"), stored_vectors("queries")
    assert ([*texts], (*queries,)) == (ENGLISH.captions.standing(), ENGLISH.captions.of_rivals()), "run make calibrate"
    for text in [*queries][::60]:
        assert next(models.texts([text])) @ texts[text] > 0.99 and models.query(text) @ queries[text] > 0.99


def test_the_networks_run_in_the_precision_that_was_measured_whatever_the_processor(coffee):
    compiled = openvino_backend._compile(cache_root() / CONVERTED / "detector.xml")
    assert compiled.get_property("INFERENCE_PRECISION_HINT").get_type_name() == "f32"


def test_later_runs_import_no_torch_and_open_no_connection(coffee):
    whichone.point(coffee, "the red saucer")  # fills the caches
    program = """if True:
        import json, sys
        events = []
        sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and events.append(event))
        import whichone
        whichone.point(sys.argv[1], "the red saucer")
        print(json.dumps([events, sorted({"torch", "transformers", "openvino"} & set(sys.modules))]))
    """
    environment = {name: value for name, value in os.environ.items() if name not in ("CI", "OPENVINO_TELEMETRY_OPTOUT")}
    done = subprocess.run(
        [sys.executable, "-c", program, sample_photo()], capture_output=True, check=True, env=environment
    )
    assert json.loads(done.stdout) == [[], ["openvino"]]


def test_a_photo_is_perceived_once_however_many_phrases_follow(monkeypatch):
    models, calls = shared_models(), []
    run = models._run
    monkeypatch.setattr(models, "_run", lambda network, *inputs: calls.append(network) or run(network, *inputs))
    agent = whichone.Agent()
    for phrase in ("the cup", "the red cup", "the blue cup", "the cup on the left"):
        agent.point(sample_photo(), phrase)
    assert (calls.count("detector"), calls.count("picture")) == (1, 1)
