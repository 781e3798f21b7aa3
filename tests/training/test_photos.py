from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scenery import scene, thing

from training.photos import measuring
from training.photos.measuring import cross_validate, evaluations
from training.photos.recipe import hear, train
from training.photos.trials import Trial
from whichone.formats.cases import Case
from whichone.formats.files import write_json
from whichone.listener import weights as weights_module
from whichone.listener.judges import JUDGES
from whichone.listener.weights import read_weights, weights_file, zero_weights


def overconfident_detections(count):
    """A detector whose score s is right with probability s to the power of four."""
    random, trials = np.random.default_rng(0), []
    for number, score in enumerate(random.uniform(0.3, 1, count)):
        cup = replace(thing("a", "cup"), score=score, class_scores={"cup": score})
        outcome, boxes = ("found", (cup.xyxy,)) if random.random() < score**4 else ("missing", ())
        trials.append(Trial("made up", Case(Path(f"{number}.jpg"), "the cup", outcome, boxes), scene(cup)))
    return trials


@pytest.fixture(scope="module")
def fitted():
    return train(overconfident_detections(400), encoder=None)


def test_fitting_recovers_how_far_a_detector_can_be_trusted(fitted):
    errors = [
        heard.resolution.probabilities["found"] - heard.trial.scene.entities[0].score ** 4
        for heard in hear(overconfident_detections(400), None, fitted)
    ]
    assert np.abs(errors).mean() < 0.06


def test_a_fit_loads_although_its_cases_left_most_judges_unused(fitted, tmp_path):
    write_json(tmp_path / "weights.json", weights_file(fitted))
    assert read_weights(tmp_path / "weights.json", JUDGES) == fitted


def test_a_scene_is_listed_under_the_weights_that_it_is_heard_with(fitted):
    surest = max(overconfident_detections(400), key=lambda trial: trial.scene.entities[0].score)
    (at_first,) = hear([surest], None, zero_weights(JUDGES))
    (at_last,) = hear([surest], None, fitted)
    assert (at_first.scene.labels, at_last.scene.labels) == (set(), {"cup"})


def test_a_refit_needs_no_shipped_weights(fitted, monkeypatch, tmp_path):
    monkeypatch.setattr(weights_module, "SHIPPED", tmp_path / "absent.json")
    weights_module.shipped_weights.cache_clear()
    assert train(overconfident_detections(400), encoder=None) == fitted


def test_each_case_is_judged_by_weights_that_never_saw_its_photo(monkeypatch):
    fitted_to, leaks = set(), []

    def noting_photos(trials, encoder):
        fitted_to.clear()
        fitted_to.update(trial.case.image for trial in trials)
        return zero_weights(JUDGES)

    monkeypatch.setattr(measuring, "train", noting_photos)
    for heard in cross_validate(overconfident_detections(40), encoder=None):
        leaks.append(heard.trial.case.image in fitted_to)
    assert leaks == [False] * 40


def test_figures_are_given_for_each_case_set(fitted):
    trials = overconfident_detections(10)
    trials[:3] = [replace(trial, case_set="few") for trial in trials[:3]]
    figures = evaluations(hear(trials, None, fitted))
    assert {name: evaluation.cases for name, evaluation in figures.items()} == {"few": 3, "made up": 7}
