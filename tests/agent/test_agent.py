from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scenery import DESK, row, scene, thing

import whichone
from whichone.agent.demo import sample_photo


def test_an_answer_has_the_documented_fields_and_passes_data_through():
    cup = {"id": "c1", "label": "cup", "xyxy": [60, 170, 120, 240], "probability": 1, "data": {"pose": [0.4, 0.1]}}
    cup |= {"in_view": True}
    assert whichone.point(DESK, "The red cup!").to_dict() == {
        "phrase": "The red cup!",
        "outcome": "found",
        "probabilities": {"found": 1, "missing": 0, "ambiguous": 0},
        "referents": [cup],
        "candidates": [cup],
        "reply": "Here is the red cup.",
        "unheard": [],
    }


@pytest.mark.parametrize(
    ("phrase", "reply"),
    [
        ("the apple", "I don't see an apple."),
        ("the scissors", "I don't see any scissors."),
        ("the green cup", "I don't see a green cup; there is a red one and a blue one."),
        ("the cup next to the lamp", "I see two cups, but I don't see a lamp."),
        ("the apple next to the book", "I don't see an apple."),
        ("the cup by the book left of the green lamp", "I see two cups, but I don't see a green lamp."),
        ("the third cup from the left", "I see only two cups."),
        ("both red cups", "I see only one cup like that."),
        ("the cup", "Which one: the red cup or the blue one?"),
        ("all cups", "Here are two cups."),
    ],
)
def test_the_reply_says_which_part_failed(phrase, reply):
    assert whichone.point(row("red:cup", "book", "blue:cup"), phrase).reply == reply


@pytest.mark.parametrize(("scores", "protest"), [((0.7, 0.01), "missing"), ((1, 0.3), "ambiguous")])
def test_caution_turns_a_doubtful_find_into_the_likelier_protest(scores, protest):
    cups = scene(*(replace(thing(str(n), "cup", x=60 * n), score=score) for n, score in enumerate(scores)))
    bold, careful = (whichone.Agent(caution=caution).point(cups, "the cup") for caution in (0.6, 0.9))
    assert (bold.outcome, careful.outcome) == ("found", protest)
    assert careful.probabilities == bold.probabilities
    assert careful.reply.endswith("?")


def test_wrong_arguments_are_input_errors():
    with pytest.raises(whichone.InputError, match="between 0 and 1"):
        whichone.Agent(caution=90)
    with pytest.raises(whichone.InputError, match="the scene comes first"):
        whichone.point("the cup", row("cup"))
    with pytest.raises(whichone.InputError, match='the id "a" is used twice'):
        whichone.Scene([thing("a", "cup"), thing("a", "book")])


def test_a_scene_built_in_python_is_read_as_a_scene_file_is():
    cup = whichone.Entity(7, "cup", np.array([0, 0, 9, 9], dtype=np.float32), {"color": "red"}, data=object)
    (referent,) = whichone.point(whichone.Scene([cup]), "the red cup").referents
    assert (referent.id, type(referent.xyxy[0]), referent.data) == ("7", float, object)
    with pytest.raises(whichone.InputError, match=r"entity 1: the box .* has no area"):
        whichone.point(whichone.Scene([replace(cup, xyxy=(300, 170, 60, 70))]), "the cup")


@pytest.mark.models
def test_a_path_an_image_and_an_array_give_one_answer_from_any_thread():
    image, agent = Image.open(sample_photo()), whichone.Agent()
    with ThreadPoolExecutor() as pool:
        answers = list(
            pool.map(lambda source: agent.point(source, "the red cup"), [sample_photo(), image, np.asarray(image)])
        )
    assert answers[0].outcome == "found" and answers[0] == answers[1] == answers[2]


@pytest.mark.models
def test_a_photo_that_has_been_overwritten_is_perceived_again(write):
    path = write("camera.png", sample_photo().read_bytes())
    assert whichone.point(path, "the cup").outcome == "found"
    Image.new("RGB", (60, 40)).save(path)
    assert whichone.point(path, "the cup").outcome == "missing"


@pytest.mark.models
def test_the_demo_shows_all_three_outcomes(tmp_path):
    assert [answer.outcome for answer in whichone.demo(tmp_path / "demo.png")] == ["found", "missing", "ambiguous"]
    assert Image.open(tmp_path / "demo.png").width > 3000
