import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from scenery import DESK, ROOM

import whichone


def test_point_prints_json_and_draws(run, tmp_path):
    status, out, _ = run("point", "the cup", DESK, "--json", "--draw", tmp_path / "answer.png")
    assert (status, json.loads(out)) == (0, whichone.point(DESK, "the cup").to_dict())
    assert Image.open(tmp_path / "answer.png").format == "PNG"


def test_a_protest_is_not_a_failure(run):
    assert run("point", "the dog", DESK) == (0, "missing (100%): I don't see a dog.\n", "")


def test_look_prints_a_scene_file(run, write):
    assert whichone.look(write("again.json", run("look", DESK, "--json")[1])).entities == whichone.look(DESK).entities


def test_boxes_reach_batch_and_evaluate(run, write, tmp_path):
    Image.new("RGB", (100, 100)).save(tmp_path / "a.png")
    write("labels/classes.txt", "gripper")
    labels = write("labels/a.txt", "0 0.5 0.5 0.2 0.2").parent
    cases = write("cases.csv", "image,phrase,outcome,xyxy\na.png,the gripper,found,40 40 60 60")
    assert run("batch", cases, "--out", tmp_path / "out.jsonl", "--boxes", labels)[0] == 0
    assert json.loads((tmp_path / "out.jsonl").read_text())["outcome"] == "found"
    assert json.loads(run("evaluate", cases, "--json", "--boxes", labels)[1])["measures"]["accuracy"]["value"] == 1


def test_a_batch_with_a_failed_row_exits_with_1(run, write, tmp_path):
    requests = write("requests.csv", f"image,phrase\n{DESK},the cup\nabsent.jpg,the cup")
    status, out, errors = run("batch", requests, "--out", tmp_path / "out.jsonl")
    assert (status, out) == (1, "") and "1 ambiguous, 1 failed" in errors


@pytest.mark.parametrize(
    ("phrase", "content", "message"),
    [
        ("the cup", "", "photo.jpg: the file is empty"),
        ("the cup", "not pixels", "photo.jpg: this is not a photo"),
        ("the cup", None, "photo.jpg: no such file"),
        ("", "{}", "the phrase is empty"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(phrase, content, message, run, write, tmp_path):
    status, out, errors = run(
        "point", phrase, tmp_path / "photo.jpg" if content is None else write("photo.jpg", content)
    )
    assert (status, out, errors.count("\n")) == (2, "", 1) and message in errors


@pytest.mark.parametrize("arguments", [["--help"], ["point", "the red cup", DESK], ["describe", DESK]])
def test_help_and_scene_files_without_pixels_import_no_model_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "whichone", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"openvino", "torch", "transformers", "huggingface_hub"}


@pytest.mark.parametrize(("command", "flag"), [("batch", "--out"), ("evaluate", "--report")])
@pytest.mark.parametrize("target", [".", "desk.json", "cases.csv"])
def test_output_never_replaces_a_folder_or_an_input(command, flag, target, run, write, monkeypatch, tmp_path):
    desk, cases = (
        write("desk.json", DESK.read_text()),
        'desk.json,the cups,found,"[[60,170,120,240],[450,170,510,240]]"',
    )
    write("cases.csv", f"image,phrase,outcome,xyxy\n{cases}")
    monkeypatch.chdir(tmp_path)
    assert run(command, "cases.csv", flag, target)[0] == 2 and desk.read_text() == DESK.read_text()
    assert json.loads(run("evaluate", "cases.csv", "--json")[1])["measures"]["accuracy"]["value"] == 1


def test_labels_name_the_classes_of_boxes(run, write, tmp_path):
    Image.new("RGB", (100, 100)).save(tmp_path / "a.png")
    files = ["--boxes", write("a.txt", "0 0.5 0.5 0.2 0.2"), "--labels", write("parts.txt", "gripper")]
    assert run("point", "the gripper", tmp_path / "a.png", *files)[1].startswith("found")
    assert "gripper" in run("look", tmp_path / "a.png", *files)[1]


@pytest.mark.parametrize("name", ["x.csv", "x.json", "x.jsonl.gz", "x.yaml"])
def test_a_corpus_is_not_written_under_the_name_of_another_format(name, run, tmp_path):
    corpus = Path(__file__).parents[1] / "samples" / "corpus-v1.jsonl"
    status, _, errors = run("corpus", "convert", corpus, "--out", tmp_path / name)
    assert status == 2 and "call it .jsonl" in errors and not (tmp_path / name).exists()


def test_command_prints_the_steps_and_draws(run, tmp_path):
    status, out, _ = run("command", "take both cups", DESK, "--json", "--draw", tmp_path / "order.png")
    assert (status, json.loads(out)) == (0, whichone.command(DESK, "take both cups").to_dict())
    assert Image.open(tmp_path / "order.png").format == "PNG"
    assert run("command", "take the dog", DESK)[1].startswith("not ready: I don't see a dog.")


@pytest.mark.parametrize(("scene", "words"), [(ROOM, "c1 to"), (DESK, "c1 to pixel")])
def test_command_prints_where_each_thing_goes(run, scene, words):
    text = "put the red cup next to the blue cup"
    (move,) = whichone.command(scene, text).steps[0].moves
    last = run("command", text, scene)[1].splitlines()[-1]
    assert f" move       {words} [" in last and json.loads(last[last.index("[") :]) == list(move.position or move.at)


@pytest.mark.parametrize("flags", [["take,go"], [" Take, GO,"], ["go take"], ["take", "--actions", "go"]])
def test_actions_are_read_as_people_type_them(run, flags):
    outputs = [run("command", text, ROOM, "--actions", *flags)[1] for text in ("take both cups", "go to the chair")]
    assert all(output.startswith("ready") for output in outputs)
    assert run("command", "put the red cup on the chair", ROOM, "--actions", *flags)[1].startswith("not ready")
