import json
from pathlib import Path

import numpy as np
import pytest

import whichone
from whichone.batch.risk import Finds, effective_size, fewest_cases, threshold_for
from whichone.core.calibration import NEVER


def simulated(random, scenes, each, spread):
    """Answers that are less sure than they say, in scenes that differ in how hard they are."""
    scene = np.repeat(np.arange(scenes), each)
    odds = random.normal(2.5, 1.5, len(scene))
    true_odds = 0.8 * odds - 0.2 + random.normal(0, spread, scenes)[scene]
    return Finds(1 / (1 + np.exp(-odds)), random.random(len(scene)) > 1 / (1 + np.exp(-true_odds)), scene)


@pytest.mark.parametrize(("scenes", "each", "spread"), [(12, 66, 0.3), (12, 66, 0.8), (300, 2, 0.8)])
def test_the_promise_is_broken_in_at_most_a_tenth_of_calibrations(scenes, each, spread):
    random = np.random.default_rng(0)
    world = simulated(random, 100_000, 1, spread)
    thresholds = [threshold_for(simulated(random, scenes, each, spread), 0.15) for _ in range(150)]
    pointing = [threshold for threshold in thresholds if threshold != NEVER]
    assert sum(world.above(threshold).are_wrong.mean() > 0.15 for threshold in pointing) <= 15
    assert len(pointing) > 75


def test_cases_that_share_a_scene_count_for_less():
    assert effective_size(np.arange(600)) == 600
    assert 10 < effective_size(np.arange(600) % 15, correlation=0.2) < 70


def test_the_fewest_cases_follow_the_rule_for_no_errors():
    assert (fewest_cases(0.05), fewest_cases(0.15)) == (45, 15)
    assert fewest_cases(0.05, error_rate=0.03) > 200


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


def test_with_too_few_cases_it_says_how_many_are_needed(cases, tmp_path):
    with pytest.raises(whichone.InputError, match=r"cases.jsonl: too few.*At least 60 cases"):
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


def test_a_calibration_is_refused_with_another_finder_or_other_models(cases, tmp_path):
    whichone.calibrate(cases(100), tmp_path, risk=0.3)
    with pytest.raises(whichone.InputError, match="made for no finder, but the finder some/model is in use"):
        whichone.Agent(calibration=tmp_path, finder="some/model")
    file = tmp_path / "calibration.json"
    file.write_text(file.read_text().replace("detr-resnet-50", "detr-resnet-101"))
    with pytest.raises(whichone.InputError, match="made for other models"):
        whichone.Agent(calibration=tmp_path)


def test_the_surest_few_being_wrong_does_not_spoil_the_promise():
    chances = np.r_[np.ones(60), np.linspace(0.99, 0.9, 940)]
    are_wrong = np.r_[np.arange(60) % 4 == 0, np.arange(940) % 20 == 0]
    assert threshold_for(Finds(chances, are_wrong, np.arange(1000) % 100), 0.15) == 0.9


def test_a_calibration_of_version_1_opens(write):
    agent = whichone.Agent(calibration=Path(__file__).parents[1] / "samples" / "calibration-v1")
    outcomes = [agent.point(write(f"{score}.json", cup_scored(score)), "the cup").outcome for score in (0.995, 0.87)]
    assert outcomes == ["found", "ambiguous"]


def test_cases_may_have_their_own_columns_and_lie_apart_from_their_scenes(cases, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "cases.jsonl").write_text(cases(100).read_text().replace('"phrase"', '"said"'))
    promise = whichone.calibrate(
        elsewhere / "cases.jsonl", elsewhere, risk=0.3, columns={"phrase": "said"}, scenes=tmp_path
    )
    assert (promise.fitted, promise.tested) == (25, 75)
