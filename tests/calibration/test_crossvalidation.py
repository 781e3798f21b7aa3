from dataclasses import replace
from pathlib import Path

import numpy as np
from scenery import scene, thing

from whichone.batch.scoring import summarise
from whichone.calibration import crossvalidation
from whichone.calibration.crossvalidation import cross_validate, hear, train
from whichone.calibration.material import Trial
from whichone.formats.cases import Case


def overconfident_detections(count):
    """A detector whose score s is right with probability s to the power of four."""
    random, trials = np.random.default_rng(0), []
    for number, score in enumerate(random.uniform(0.3, 1, count)):
        cup = replace(thing("a", "cup"), score=score, class_scores={"cup": score})
        case = Case(
            Path(f"{number}.jpg"), "the cup", *(("found", (cup.xyxy,)) if random.random() < score**4 else ("missing",))
        )
        trials.append(Trial("made up", case, scene(cup), 1))
    return trials


def test_fitting_recovers_how_far_a_detector_can_be_trusted():
    trials = overconfident_detections(400)
    weights = train(trials, encoder=None)
    errors = [
        hear(trial, None, weights).probabilities["found"] - trial.scene.entities[0].score ** 4 for trial in trials
    ]
    assert np.abs(errors).mean() < 0.06


def test_each_case_is_judged_by_weights_that_never_saw_its_photo(monkeypatch):
    trials, leaks = overconfident_detections(40), []
    monkeypatch.setattr(crossvalidation, "train", lambda fitted, _: {"photos": {each.case.image: 0 for each in fitted}})
    monkeypatch.setattr(
        crossvalidation,
        "hear",
        lambda trial, encoder, weights: (
            leaks.append(trial.case.image in weights["photos"]) or hear(trial, encoder, weights)
        ),
    )
    assert summarise(cross_validate(trials, encoder=None)["made up"]).cases == 40
    assert leaks == [False] * 40
