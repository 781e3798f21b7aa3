import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scenery import DESK

import whichone
from whichone.agent.demo import sample_photo
from whichone.batch.duplicate_scenes import distinct_scenes
from whichone.formats.cases import Case

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def cases(write):
    """A detector whose score s is right with probability s to the power of four."""

    def written(count, **asked):
        random, lines = np.random.default_rng(0), []
        for number, score in enumerate(random.uniform(0.6, 1, count)):
            write(f"{number}.json", cup_scored(score))
            truth = {"outcome": "found", "referent": "c"} if random.random() < score**4 else {"outcome": "missing"}
            lines.append(json.dumps({"image": f"{number}.json", **(asked or {"phrase": "the cup"}), **truth}))
        return write("cases.jsonl", "\n".join(lines))

    return written


def cup_scored(score):
    return {"entities": [{"id": "c", "label": "cup", "xyxy": [0, 0, 9, 9], "score": score}]}


def test_a_calibration_corrects_the_probabilities_and_asks_when_unsure(cases, write, tmp_path):
    promise = whichone.calibrate(cases(800), tmp_path / "out", risk=0.2)
    assert (promise.fitted, promise.tested) == (200, 600) and promise.wrong < 0.2 * promise.pointed
    agent = whichone.Agent(calibration=tmp_path / "out")
    sure, unsure = (write(f"{score}.json", cup_scored(score)) for score in (0.995, 0.87))
    assert agent.point(unsure, "the cup").probabilities["found"] == pytest.approx(0.87**4, abs=0.1)
    assert (agent.point(sure, "the cup").outcome, agent.command(sure, "take the cup").ready) == ("found", True)
    for text in ("the cup", "take the cup"):
        assert (agent.point(unsure, text).outcome, agent.point(unsure, text).reply[-1]) == ("ambiguous", "?")
    assert not agent.command(unsure, "take the cup").ready


@pytest.mark.parametrize("line", ["the cup", "take the cup"])
def test_yes_settles_what_a_calibration_has_held_back(cases, write, tmp_path, line):
    whichone.calibrate(cases(800), tmp_path / "out", risk=0.2)
    talk = whichone.Conversation(write("s.json", cup_scored(0.87)), agent=whichone.Agent(calibration=tmp_path / "out"))
    assert talk.hear(line).reply.endswith("?")
    settled = talk.hear("yes")
    assert (settled.outcome, settled.ready) == ("found", line.startswith("take"))


def test_the_promise_counts_what_the_agent_then_does(cases, tmp_path):
    file = cases(400, command="take the cup")
    promise = whichone.calibrate(file, tmp_path / "out", risk=0.3)
    measures = whichone.evaluate(file, agent=whichone.Agent(calibration=tmp_path / "out")).measures
    assert measures["ready"].value == pytest.approx(promise.pointed / promise.tested, abs=0.05)
    assert 0.7 < measures["ready_right"].value < 1


def test_with_too_few_scenes_it_says_how_many_are_needed(cases, tmp_path):
    with pytest.raises(whichone.InputError, match=r"cases.jsonl: too few.*At least 60 different scenes"):
        whichone.calibrate(cases(20), tmp_path / "out", risk=0.05)
    assert not (tmp_path / "out").exists()


def test_where_no_threshold_will_do_it_always_asks(cases, write, tmp_path):
    promise = whichone.calibrate(cases(100), tmp_path / "out", risk=0.04)
    assert (promise.threshold, promise.pointed) == (None, 0) and "always ask" in str(promise)
    agent = whichone.Agent(calibration=tmp_path / "out")
    assert agent.point(write("s.json", cup_scored(1)), "the cup").outcome == "ambiguous"


@pytest.mark.parametrize("risk", [0, 1, -0.1, 5, float("nan"), "0.05"])
def test_a_risk_is_a_share(risk, tmp_path):
    with pytest.raises(whichone.InputError, match="between 0 and 1"):
        whichone.calibrate("cases.jsonl", tmp_path, risk=risk)


def test_a_calibration_is_refused_with_another_finder(cases, tmp_path):
    whichone.calibrate(cases(100), tmp_path, risk=0.3)
    with pytest.raises(whichone.InputError, match="made for no finder, but the finder some/model is in use"):
        whichone.Agent(calibration=tmp_path, finder="some/model")


def case_file(write, scenes, phrases=("the cup",)):
    lines = []
    for number, scene in enumerate(scenes):
        write(f"{number}.json", scene)
        truth = {"outcome": "found", "referent": scene["entities"][0]["id"]}
        lines += [json.dumps({"image": f"{number}.json", "phrase": phrase, **truth}) for phrase in phrases]
    return write("cases.jsonl", "\n".join(lines))


def boxes_with_a_cup(x, **more):
    return {"entities": [{"id": "c", "label": "cup", "xyxy": [x, 0, x + 9, 9], **more}]}


def room_with_a_cup(x):
    return {"version": 2, "entities": [{"id": "c", "label": "cup", "centre": [x, 0, 0]}]}


def test_copies_of_scenes_and_cases_earn_no_promise(write, tmp_path):
    copies = [boxes_with_a_cup(number % 4, id=f"c{number}", data=number) for number in range(200)]
    with pytest.raises(whichone.InputError, match=r"At least 60 different scenes.*are about 4\."):
        whichone.calibrate(case_file(write, copies, ["the cup"] * 3), tmp_path / "out")


def test_copies_change_nothing_in_a_promise(write, tmp_path):
    scenes = [boxes_with_a_cup(x) for x in range(60)]
    once = whichone.calibrate(case_file(write, scenes), tmp_path / "once")
    assert once.pointed == once.tested == 45
    assert whichone.calibrate(case_file(write, scenes[::-1] * 2, ["the cup", "The  cup"]), tmp_path / "out") == once


def test_a_photo_that_is_resized_compressed_or_named_by_a_scene_file_is_the_same_scene(write, tmp_path):
    photo = Image.open(sample_photo()).convert("RGB")
    photo.save(tmp_path / "a.png")
    photo.reduce(2).save(tmp_path / "b.jpg", quality=50)
    write("c.json", {"image": "a.png", "entities": []})
    photo.paste("blue", (20, 20, 60, 60))
    photo.save(tmp_path / "other.png")
    cases = [Case(tmp_path / name, name, "missing") for name in ("a.png", "b.jpg", "c.json", "other.png")]
    assert sorted(map(len, distinct_scenes(cases))) == [1, 3]


@pytest.fixture
def for_rooms(write, tmp_path):
    """The few scenes of another kind show nothing about that kind."""
    scenes = [*map(room_with_a_cup, range(24)), *map(boxes_with_a_cup, range(4))]
    assert whichone.calibrate(case_file(write, scenes), tmp_path / "out", risk=0.2).kinds == ("fully listed rooms",)
    return tmp_path / "out"


def test_about_another_kind_of_scene_it_asks_and_says_why(for_rooms, write, tmp_path):
    agent = whichone.Agent(calibration=for_rooms)
    assert agent.point(write("room.json", room_with_a_cup(0)), "the cup").outcome == "found"
    Image.new("RGB", (50, 50)).save(tmp_path / "a.png")
    others = {
        "boxes without a photo": boxes_with_a_cup(0),
        "photos with given boxes": boxes_with_a_cup(0) | {"image": "a.png"},
        "partly listed rooms": room_with_a_cup(0) | {"closed": False},
    }
    for kind, scene in others.items():
        file = write("other.json", scene)
        for said in (
            agent.point(file, "the cup"),
            agent.point(file, "take the cup"),
            agent.command(file, "take the cup"),
        ):
            assert said.outcome == "ambiguous" and said.reply.count(f"not for {kind},") == 1 and "?" in said.reply
        assert not agent.command(file, "take the cup").ready


def test_a_conversation_asks_once_its_view_is_of_another_kind(for_rooms, write):
    talk = whichone.Conversation(write("room.json", room_with_a_cup(0)), agent=whichone.Agent(calibration=for_rooms))
    talk.look(write("other.json", boxes_with_a_cup(0)))
    assert "not for boxes" in talk.hear("take the cup").reply
    assert talk.hear("yes").ready


@pytest.mark.parametrize("part", ["weights", "models", "listener", "masks"])
def test_made_with_other_weights_it_opens_and_asks_and_says_why(part, for_rooms, write):
    stored = json.loads((for_rooms / "calibration.json").read_text())
    stored["made_for"][part] = "other"
    (for_rooms / "calibration.json").write_text(json.dumps(stored))
    order = whichone.Agent(calibration=for_rooms).command(write("room.json", room_with_a_cup(0)), "take the cup")
    assert not order.ready and "My calibration was made with" in order.reply


def test_a_calibration_of_version_1_opens_and_asks():
    answer = whichone.Agent(calibration=SAMPLES / "calibration-v1").point(DESK, "the red cup")
    assert answer.outcome == "ambiguous" and "earlier release" in answer.reply


def test_a_calibration_of_version_2_opens(write, monkeypatch):
    made_for = json.loads((SAMPLES / "calibration-v2" / "calibration.json").read_text())["made_for"]
    monkeypatch.setattr("whichone.agent.resources.Resources.identity", made_for)
    agent = whichone.Agent(calibration=SAMPLES / "calibration-v2")
    outcomes = [agent.point(write(f"{score}.json", cup_scored(score)), "the cup").outcome for score in (0.995, 0.87)]
    assert outcomes == ["found", "ambiguous"]


def test_cases_may_have_their_own_columns_and_lie_apart_from_their_scenes(cases, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "cases.jsonl").write_text(cases(100).read_text().replace('"phrase"', '"said"'))
    promise = whichone.calibrate(
        elsewhere / "cases.jsonl", elsewhere, risk=0.3, columns={"phrase": "said"}, scenes=tmp_path
    )
    assert (promise.fitted, promise.tested) == (25, 75)
