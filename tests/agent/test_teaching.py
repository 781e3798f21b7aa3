import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scenery import objects_folder, overlap

import whichone
from whichone.agent.demo import sample_photo
from whichone.agent.teaching import examine
from whichone.core.lessons import Lesson
from whichone.formats.listeners import read_listener
from whichone.vision.download import SIGLIP
from whichone.vision.models import unit

SAMPLE = Path(__file__).parents[1] / "samples" / "listener-v1"


@pytest.fixture(scope="module")
def taught(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    objects = objects_folder(data, folder / "objects", {"blicket": "accordion", "dax": "stapler", "wug": "camera"}, 3)
    assert whichone.train_listener(objects, folder / "model").accuracy == 1
    return folder / "model"


@pytest.fixture(scope="module")
def unseen(data):
    return lambda kind, number: str(sorted((data / "objects" / "caltech" / kind).iterdir())[10 + number])


@pytest.mark.models
def test_a_taught_name_gives_all_three_outcomes_and_combines_with_ordinary_words(taught, unseen):
    pictures = [unseen("accordion", 0), unseen("stapler", 0), unseen("accordion", 1), unseen("elephant", 0)]

    def heard(phrase):
        answer = whichone.Agent(listener=taught).point(pictures, phrase)
        return answer.outcome, sorted(pictures.index(referent.id) for referent in answer.referents)

    assert heard("the dax") == ("found", [1])
    assert heard("the wug") == ("missing", [])
    assert heard("the blicket") == ("ambiguous", [0, 2])
    assert heard("the left blicket") == ("found", [0])
    assert heard("both blickets") == ("found", [0, 2])
    assert heard("the elephant") == ("found", [3])


@pytest.mark.models
def test_a_taught_name_is_found_inside_a_photo(taught, unseen):
    photo, agent = Image.new("RGB", (900, 400), "white"), whichone.Agent(listener=taught)
    photo.paste(Image.open(sample_photo()))
    photo.paste(Image.open(unseen("accordion", 0)).resize((260, 260)), (620, 70))
    scene = agent.look(photo)
    (referent,) = agent.point(scene, "the blicket").referents
    assert overlap(referent.xyxy, (620, 70, 880, 330)) > 0.5
    assert [agent.point(scene, phrase).outcome for phrase in ("the dax", "the cup")] == ["missing", "found"]


@pytest.mark.models
def test_a_taught_listener_answers_without_torch(taught, unseen):
    command = [sys.executable, "-X", "importtime", "-m", "whichone", "point", "the dax", "--listener", taught, "--json"]
    done = subprocess.run(
        [*command, "--objects", unseen("camera", 0), unseen("stapler", 0)], capture_output=True, text=True
    )
    assert [referent["id"] for referent in json.loads(done.stdout)["referents"]] == [unseen("stapler", 0)]
    assert "torch" not in {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_training_warns_of_names_that_it_confuses():
    random = np.random.default_rng(0)
    pictures = {
        name: unit(np.eye(8)[axis] + random.normal(0, 0.1, (9, 8))) for name, axis in [("a", 0), ("b", 0), ("c", 1)]
    }
    teaching = examine({name: Lesson(vectors, vectors) for name, vectors in pictures.items()})
    assert {(name, other) for name, other, _ in teaching.confusions} == {("a", "b"), ("b", "a")}
    assert 0.33 < teaching.accuracy < 0.9 and '"a" is confused with "b"' in str(teaching)


def test_one_name_is_too_few(write, tmp_path):
    for number in range(3):
        write(f"objects/blicket/{number}.jpg", "")
    with pytest.raises(whichone.InputError, match="needs at least 2 folders"):
        whichone.train_listener(tmp_path / "objects", tmp_path / "model")


def test_a_listener_of_version_1_opens():
    assert {name: lesson.pictures.shape for name, lesson in read_listener(SAMPLE, SIGLIP).items()} == {
        "blicket": (3, 768),
        "dax": (3, 768),
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"encoder": "other"}, "made for the encoder other"),
        ({"version": 2}, "upgrade"),
        ({"sha256": ""}, "not the vectors"),
    ],
)
def test_a_listener_that_cannot_be_used_says_why(change, message, tmp_path):
    about = shutil.copytree(SAMPLE, tmp_path / "model") / "listener.json"
    about.write_text(json.dumps(json.loads(about.read_text()) | change))
    with pytest.raises(whichone.InputError, match=message):
        whichone.Agent(listener=about.parent)
