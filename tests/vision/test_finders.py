"""Small untrained models stand in for OWLv2 and Grounding DINO: they show the plumbing, and nothing of accuracy."""

import socket

import huggingface_hub
import numpy as np
import pytest
import torch
import transformers
from PIL import Image
from scenery import overlap

import whichone
from whichone.agent.demo import sample_photo
from whichone.vision.download import DETR, OWL, SIGLIP
from whichone.vision.finders import PretrainedFinder

CUP = (170, 18, 410, 305)
NOUNS = ["cup", "tea spoon"]
SMALL = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}


def owlv2():
    vision = SMALL | {"image_size": 64, "patch_size": 16}
    config = transformers.Owlv2Config(text_config=SMALL, vision_config=vision, projection_dim=32)
    pictures = transformers.Owlv2ImageProcessor(size={"height": 64, "width": 64})
    model = transformers.Owlv2ForObjectDetection(config)
    for weight in (*model.box_head.parameters(), *model.class_head.parameters()):
        torch.nn.init.normal_(weight, std=0.05)
    return model, transformers.Owlv2Processor(pictures, transformers.AutoTokenizer.from_pretrained(OWL))


def grounding_dino():
    words = [
        "[PAD]",
        *(f"[unused{n}]" for n in range(99)),
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "cup",
        "tea",
        "spoon",
        "a",
        "bottle",
    ]
    vocabulary = {word: number for number, word in enumerate(words)} | {".": 1012}
    stages = {"depths": [1] * 4, "num_heads": [1] * 4, "out_indices": [2, 3, 4]}
    config = transformers.GroundingDinoConfig(
        backbone_config=transformers.SwinConfig(embed_dim=8, **stages),
        text_config=SMALL | {"model_type": "bert", "vocab_size": 1100},
        **{"d_model": 32, "encoder_layers": 1, "decoder_layers": 2, "num_queries": 12},
        **{"encoder_ffn_dim": 32, "decoder_ffn_dim": 32},
    )
    pictures = transformers.GroundingDinoImageProcessor(size={"shortest_edge": 128, "longest_edge": 192})
    processor = transformers.GroundingDinoProcessor(pictures, transformers.BertTokenizer(vocabulary))
    return transformers.GroundingDinoForObjectDetection(config), processor


@pytest.mark.models
@pytest.mark.parametrize("make", [owlv2, grounding_dino])
def test_an_open_vocabulary_model_gives_the_boxes_of_the_librarys_own_post_processing(make, tmp_path):
    torch.manual_seed(0)
    model, processor = make()
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    photo = Image.open(sample_photo())
    with torch.no_grad():
        outputs = model.eval()(**processor(images=photo, text=[[f"a {noun}" for noun in NOUNS]], return_tensors="pt"))
    (wanted,) = processor.post_process_grounded_object_detection(outputs, target_sizes=[photo.size[::-1]])
    boxes = wanted["boxes"].numpy().clip(0, photo.size * 2)

    reported = [one for one in PretrainedFinder(str(tmp_path))(np.asarray(photo), NOUNS) if one["score"] > 0.5]
    assert reported and {one["label"] for one in reported} <= set(NOUNS)
    assert all(np.abs(boxes - one["xyxy"]).max(1).min() < 0.1 for one in reported)
    assert whichone.Agent(finder=tmp_path).point(photo, "the widget").candidates[0].label == "widget"


def saved_dino(folder):
    for part in grounding_dino():
        part.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(
    ("nouns", "scores", "label", "score"),
    [
        (["bottle", "cup"], {"cup": 0.85, "bottle": 0.09}, "cup", 0.944),
        (["cup", "bottle"], {"a": 0.9, "cup": 0.1, "bottle": 0.25}, "bottle", 0.5),
        (["tea spoon", "spoon"], {"spoon": 0.5, "tea": 0.1}, "spoon", 0.75),
        ([*(f"x{n} y z" for n in range(80)), "cup"], {"cup": 0.85}, "cup", 0.944),
    ],
)
def test_grounding_dinos_box_is_named_and_scored_by_its_best_noun(nouns, scores, label, score, tmp_path):
    finder = PretrainedFinder(saved_dino(tmp_path))

    def scored(_model, _args, inputs, outputs):
        tokens = finder._processor.tokenizer.convert_ids_to_tokens(inputs["input_ids"][0])
        outputs.logits[:] = -20
        outputs.logits[0, 0, : len(tokens)] = torch.tensor([scores.get(token, 0.001) for token in tokens]).logit()
        outputs.pred_boxes[0, 0] = 0.5

    finder._model.register_forward_hook(scored, with_kwargs=True)
    (found,) = finder(np.zeros((128, 128, 3), np.uint8), nouns)
    assert (found["label"], found["score"]) == (label, pytest.approx(score, abs=0.001))


def test_a_cached_finder_opens_no_connection(tmp_path, monkeypatch):
    cached, commit, asked = tmp_path / "models--lab--dino", "0" * 40, []
    saved_dino(cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(commit)

    def refuse(*address, **_):
        asked.append(address)
        raise OSError("no network")

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    assert PretrainedFinder("lab/dino").takes_nouns and not asked


@pytest.mark.models
@pytest.mark.parametrize("model", [DETR, OWL])
def test_a_pretrained_finder_finds_the_cup_and_things_outside_cocos_classes(model):
    agent = whichone.Agent(finder=model)
    assert overlap(agent.point(sample_photo(), "the cup").referents[0].xyxy, CUP) > 0.7
    assert agent.point(sample_photo(), "the saucer").outcome != "missing"
    assert agent.point(sample_photo(), "the dog").outcome == "missing"


@pytest.mark.models
def test_a_model_that_is_no_detector_is_refused():
    with pytest.raises(whichone.ModelError, match="type siglip is no object detector"):
        whichone.Agent(finder=SIGLIP).look(sample_photo())


def test_a_models_own_code_is_never_run(write, tmp_path):
    write("own.py", "raise SystemExit('ran')")
    write("config.json", {"model_type": "homemade", "auto_map": {"AutoConfig": "own.Config"}})
    with pytest.raises(whichone.ModelError, match="code of its own"):
        whichone.Agent(finder=tmp_path).look(sample_photo())


def test_a_pickle_is_never_loaded(tmp_path):
    model = transformers.YolosForObjectDetection(transformers.YolosConfig(**SMALL))
    model.config.save_pretrained(tmp_path)
    torch.save(model.state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(whichone.ModelError, match="safetensors"):
        whichone.Agent(finder=tmp_path).look(sample_photo())


def widgets(*scores):
    def finder(rgb, nouns):
        finder.asked.append(nouns)
        boxes = [{"label": "widget", "xyxy": [50 * n, 0, 50 * n + 40, 40], "score": s} for n, s in enumerate(scores)]
        return boxes if "widget" in nouns else []

    finder.asked = []
    return finder


@pytest.mark.parametrize(("scores", "outcome"), [((), "missing"), ((0.9, 0.1), "found"), ((0.9, 0.9), "ambiguous")])
def test_a_function_is_asked_once_for_a_noun_and_its_boxes_are_counted(scores, outcome):
    agent = whichone.Agent(finder=(finder := widgets(*scores)))
    assert [agent.point(sample_photo(), "the widget").outcome for _ in range(2)] == [outcome] * 2
    assert finder.asked[1:] == [["widget"]]


@pytest.mark.parametrize(
    "nonsense", [None, "cup", 3, [1, 2], [{"xyxy": [0, 0, float("nan"), 9]}], [{"xyxy": [0, 0, 9, 9], "score": 80}]]
)
def test_nonsense_from_a_finder_gets_one_message(nonsense):
    with pytest.raises(whichone.InputError, match="the finder's result"):
        whichone.Agent(finder=lambda rgb, nouns: nonsense).point(sample_photo(), "the cup")
