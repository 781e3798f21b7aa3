"""The learned listeners, on vectors that are made up so that each name has a direction of its own."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch

from whichone.studies.pointing.attributes import Attributes
from whichone.studies.pointing.experiments import Run
from whichone.studies.pointing.findings import Findings
from whichone.studies.pointing.generators import object_attribute
from whichone.studies.pointing.listeners import Counting
from whichone.studies.pointing.material import Material
from whichone.studies.pointing.settings import SETTINGS
from whichone.studies.pointing.similarity import Similarity
from whichone.studies.pointing.training import responses, train

NAMES, PICTURES = 12, 10


@pytest.fixture(scope="module")
def material():
    random, names = np.random.default_rng(0), [f"noun{number}" for number in range(NAMES)]
    verbs = ["need", "want", "like", "lose"]
    return Material(
        names,
        [Path(f"{number}.jpg") for number in range(NAMES * PICTURES)],
        {name: range(name * PICTURES, (name + 1) * PICTURES) for name in range(NAMES)},
        np.eye(NAMES).repeat(PICTURES, 0) + random.normal(0, 0.08, (NAMES * PICTURES, NAMES)),
        random.normal(size=(NAMES, 24)),
        {picture: picture // PICTURES for picture in range(NAMES * PICTURES)},
        np.eye(NAMES, dtype=bool),
        Attributes(names, dict.fromkeys(names, dict.fromkeys(verbs, 1.0)), dict.fromkeys(verbs, 2.0)),
        random.normal(size=(len(verbs), 24)),
    )


@pytest.fixture(scope="module")
def total(material):
    findings, setting = Findings(), replace(SETTINGS["quick"], batch=64, learning_rate=0.01, embedding=32, dropout=0)
    Run(material, replace(setting, epochs=5, tabula_rasa_epochs=5), 2000, 0, findings).all(overlap=False)
    totals = {(row.model, row.experiment, row.condition, row.objects): row.total for row in findings.results}
    return lambda model, experiment="object-only", condition="standard", objects="2-5": totals[
        model, experiment, condition, objects
    ]


@pytest.mark.parametrize("model", ["PoP", "TRPoP", "PoP-TunedWords", "Pipeline", "Counting", "CNN"])
def test_every_listener_points_and_protests(total, model):
    assert total(model) > 75  # pointing alone gives 70 at most


def test_pop_needs_the_pictures_as_well_as_the_attributes(total):
    assert total("PoP", "object-attribute") > 10 + max(
        total(m, "object-attribute") for m in ("AttrRandom", "ImgShuffle")
    )


def test_counting_holds_in_large_scenes_and_under_other_determiners(total):
    assert total("Counting", objects="20") > 90 and total("Counting", condition="determiners") > 90


def test_no_picture_or_name_of_the_test_is_seen_in_training(material):
    train, validation, test = material.unseen_pictures(Random(0))
    assert all(
        sorted(train[name] + validation[name] + test[name]) == list(material.pool[name]) for name in range(NAMES)
    )
    assert sorted(name for part in material.unseen_names(Random(0)) for name in part) == list(range(NAMES))


def test_counting_learns_names_with_attributes_from_a_few_batches(material):
    setting, random = replace(SETTINGS["quick"], batch=64, embedding=32, dropout=0), Random(0)
    pools = material.unseen_pictures(random)
    seen, validation, test = (object_attribute(pool, 1000, random, material.attributes) for pool in pools)
    torch.manual_seed(0)
    counting = Counting(Similarity(material.inputs(pools[0], None, with_verbs=True), setting, cosine=True))
    train("Counting", counting, seen, validation, setting, epochs=3)
    assert test.accuracies(responses(counting, test))["total"] > 95
