"""Only ordinary files under the root are opened, whichever way they are named."""

import gzip
import json
import os
import shutil

import numpy as np
import pytest
from PIL import Image

import whichone

OUTSIDE = "leads outside"
INTRINSICS = [200, 200, 100, 50]


def scene_of(image):
    return json.dumps({"image": str(image), "entities": [{"id": "c1", "label": "cup", "xyxy": [0, 0, 9, 9]}]})


@pytest.fixture(scope="module", autouse=True)
def files(root):
    """The same sound files inside the root, beside it, and in a folder whose name only starts like the root's."""
    for folder in (root, root.parent, root.with_name("root2")):
        folder.mkdir(exist_ok=True)
        Image.new("RGB", (200, 100), "grey").save(folder / "photo.png")
        np.save(folder / "depth.npy", np.full((100, 200), 2.0))
        (folder / "scene.json").write_text(scene_of("photo.png"))
        (folder / "photo.txt").write_text("0 0.5 0.5 0.2 0.4")
        (folder / "names.txt").write_text("mug")
        whichone.Conversation(folder / "scene.json").save(folder / "talk.jsonl")
    (root / "up").symlink_to(root.parent)
    (root / "here").symlink_to(root)
    for name in ("photo.png", "depth.npy", "scene.json", "photo.txt", "names.txt", "talk.jsonl"):
        (root / f"link-{name}").symlink_to(root.parent / name)
        os.mkfifo(root / f"pipe-{name}")


def calls(place):
    """Each argument that names a file, with that file alone in the place."""
    with_boxes = {"scene": "photo.png", "boxes": "photo.txt", "labels": "names.txt"}
    yield "look", {"scene": f"{place}scene.json"}
    yield "look", with_boxes | {"scene": f"{place}photo.png"}
    yield "look", with_boxes | {"boxes": f"{place}photo.txt"}
    yield "look", with_boxes | {"labels": f"{place}names.txt"}
    yield "look", {"scene": "scene.json", "depth": f"{place}depth.npy", "intrinsics": INTRINSICS}
    yield "point", {"scene": f"{place}scene.json", "phrase": "the cup"}
    yield "command", {"scene": f"{place}scene.json", "command": "take the cup"}
    yield "start_conversation", {"scene": f"{place}scene.json"}
    yield "start_conversation", {"resume": f"{place}talk.jsonl"}


@pytest.mark.parametrize("place", ["", "{root}/", "../root/", "here/"])
def test_any_way_to_a_file_under_the_root_is_taken(assistant, root, place):
    for tool, arguments in calls(place.format(root=root)):
        assert assistant.call(tool, **arguments)


@pytest.mark.parametrize("place", ["../", "..\\", "{root.parent}/", "{root}2/", "up/", "link-", "here/../", "../no/"])
def test_no_way_out_of_the_root_is_taken(assistant, root, place):
    for tool, arguments in calls(place.format(root=root)):
        assert OUTSIDE in assistant.refusal(tool, **arguments)


def test_a_pipe_is_refused_and_not_waited_for(assistant):
    for tool, arguments in calls("pipe-"):
        assert "not an ordinary file" in assistant.refusal(tool, **arguments)


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("../photo.png", OUTSIDE),
        ("../absent.png", OUTSIDE),
        ("{root.parent}/photo.png", OUTSIDE),
        ("link-photo.png", OUTSIDE),
        ("pipe-photo.png", "not an ordinary file"),
    ],
)
def test_a_scene_files_photo_is_held_to_the_same_rule(assistant, root, image, cause):
    (root / "naming.json").write_text(scene_of(image.format(root=root)))
    assert cause in assistant.refusal("look", scene="naming.json")
    assert cause in assistant.refusal("new_view", conversation=assistant.start(), scene="naming.json")


def test_a_saved_conversations_photo_outside_is_not_opened_but_a_copy_inside_will_do(assistant, root):
    shutil.copy(root.parent / "talk.jsonl", root / "moved.jsonl")
    assert "name the scene too" in assistant.refusal("start_conversation", resume="moved.jsonl")
    assert assistant.call("start_conversation", resume="moved.jsonl", scene="scene.json")["photo_size"] == [200, 100]


@pytest.mark.parametrize(("link", "target"), [("photo.txt", "photo.txt"), ("classes.txt", "names.txt")])
def test_files_that_a_folder_of_labels_leads_to_are_held_to_it_too(assistant, root, link, target):
    (folder := root / f"labels-{link}").mkdir()
    (folder / link).symlink_to(root.parent / target)
    for name in {"photo.txt", "other.txt"} - {link}:
        shutil.copy(root / "photo.txt", folder / name)
    assert OUTSIDE in assistant.refusal("look", scene="photo.png", boxes=folder.name)


def test_a_loop_of_links_and_a_folder_are_errors(assistant, root):
    (root / "loop").symlink_to("loop")
    assert "symbolic links" in assistant.refusal("look", scene="loop")
    assert "this is a folder" in assistant.refusal("look", scene=".")


def test_the_root_is_the_working_folder_by_default(launch):
    assistant = launch()
    assert assistant.call("look", scene="scene.json")["total"] == 1
    assert OUTSIDE in assistant.refusal("look", scene="../scene.json")


def test_a_scene_file_is_measured_unpacked_and_before_it_is_parsed(within, root):
    (root / "bulky.json.gz").write_bytes(gzip.compress(b'{"entities": [], "more": [' + b"{}," * 10_000))
    assert "larger than the limit of 4.9 KB" in within(upload_bytes=5_000).refusal("look", scene="bulky.json.gz")
    assert "the limit is 97.7 KB" in within(scene_memory=100_000).refusal("look", scene="bulky.json.gz")
