"""The learned listeners, on vectors that are made up so that each name has a direction of its own."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from autograd import grad
from autograd.extend import defvjp, primitive

from whichone.studies.pointing.attributes import Attributes
from whichone.studies.pointing.differentiable import mapped
from whichone.studies.pointing.experiments import Run
from whichone.studies.pointing.findings import Findings
from whichone.studies.pointing.generators import object_attribute, object_only, with_determiners
from whichone.studies.pointing.listeners import Counting, Pipeline, PoP
from whichone.studies.pointing.material import Material
from whichone.studies.pointing.settings import SETTINGS
from whichone.studies.pointing.similarity import Similarity
from whichone.studies.pointing.training import train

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
    similarity = Similarity(material.inputs(pools[0], None, with_verbs=True), setting)
    counting = Counting(similarity, np.unique(seen.query))
    trained = train("Counting", counting, seen, validation, setting, 3, np.random.default_rng(0))
    assert test.accuracies(trained.respond(test))["total"] > 95


@pytest.fixture(params=["object-only", "object-attribute", "determiners"])
def acts(request, material):
    if request.param == "object-attribute":
        return object_attribute(material.pool, 40, Random(0), material.attributes)
    return (object_only if request.param == "object-only" else with_determiners)(material.pool, 40, Random(0))


@pytest.fixture(params=["sensors", "score", "one-hot", "tuned", "pipeline", "counting"])
def listener(request, material, acts):
    inputs = material.inputs(material.pool, None, with_verbs=acts.attributes.max() >= 0)
    similarity = Similarity(inputs, replace(SETTINGS["quick"], embedding=16))
    return {
        "sensors": PoP(similarity, "sensors", quantifying=True),
        "score": PoP(similarity, "score"),
        "one-hot": PoP(replace(similarity, words="one-hot"), "sensors"),
        "tuned": PoP(replace(similarity, words="tuned"), "sensors"),
        "pipeline": Pipeline(similarity),
        "counting": Counting(similarity, np.unique(acts.query)),
    }[request.param]


def test_the_gradient_is_the_slope_of_the_loss(listener, acts):
    def loss(weights):
        return listener.loss(weights, acts, np.random.default_rng(1))

    random, step = np.random.default_rng(0), 1e-6
    weights = {name: weight.astype(float) for name, weight in listener.initial_weights(random).items()}
    for name, gradient in grad(loss)(weights).items():
        direction = random.normal(size=gradient.shape)
        above, below = (loss(weights | {name: weights[name] + move * direction}) for move in (step, -step))
        assert (gradient * direction).sum() == pytest.approx((above - below) / (2 * step), rel=1e-3, abs=1e-6)


def test_nothing_widens_to_float64_on_the_way_back(listener, acts, monkeypatch):
    # Autograd narrows a weight's gradient again, so the types have to be seen in passing.
    types = set()
    watched = primitive(lambda values: values)
    defvjp(watched, lambda result, _: lambda gradient: types.update([result.dtype, gradient.dtype]) or gradient)
    monkeypatch.setattr("whichone.studies.pointing.similarity.mapped", lambda *factors: watched(mapped(*factors)))
    random = np.random.default_rng(0)
    grad(listener.loss)(listener.initial_weights(random), acts, random)
    assert types == {np.dtype(np.float32)}


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_training_depends_on_its_seed_alone(material, setting):
    acts = object_only(material.pool, 40, Random(0))
    pop = PoP(Similarity(material.inputs(material.pool, None, with_verbs=False), setting, "tuned"), "sensors")
    first, other, again = (
        train("PoP", pop, acts, acts, setting, 1, np.random.default_rng(seed)).weights["names"] for seed in (0, 1, 0)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)
