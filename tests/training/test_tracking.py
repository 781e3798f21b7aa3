import json
from pathlib import Path
from random import Random

import numpy as np

from training.photos.tracking import Labelled, fit, labelled_places
from training.photos.views import Fate, Pair, edited, from_one_place, real_pairs, retaken
from whichone.core.scene import Photo
from whichone.dialogue.views.tracking_features import JUDGES
from whichone.formats.files import write_json
from whichone.listener.fit import Evidence
from whichone.listener.weights import read_weights, weights_file

CASES = Path(__file__).parents[2] / "cases" / "views.jsonl"


def test_a_refitted_tracker_loads(tmp_path):
    truth = np.array([True, False])
    evidence = (Evidence(judge, np.arange(2), dict.fromkeys(judge.features, np.array([3, -3]))) for judge in JUDGES)
    write_json(tmp_path / "tracking.json", weights_file(fit(Labelled(one, truth, truth | True) for one in evidence)))
    assert read_weights(tmp_path / "tracking.json", JUDGES)["same"]["likeness"] > 0


def test_only_the_things_that_are_painted_out_lose_their_pattern():
    pixels = np.random.default_rng(0).integers(0, 255, (24, 32, 3), np.uint8).repeat(10, 0).repeat(10, 1)
    photo = Photo(pixels, (320, 240))
    fates = tuple(Fate("cup", (x, 100, x + 50, 150), None) for x in (20, 90, 160, 230))
    pair = retaken(edited(from_one_place(Pair("nyu0001.jpg", photo, photo, fates)), [], Random(0)), Random(0), False)
    places = [(one.truth[0], one.evidence.features["inner"][0] > 4) for one in labelled_places(pair, None)]
    assert sorted(places) == [(False, False)] * 3 + [(True, True)]


def test_every_label_names_a_box_and_no_photo_is_on_both_sides_of_the_split(data):
    pairs = real_pairs(data, CASES)
    assert len(pairs) == 2 * len([*map(json.loads, CASES.read_text().splitlines())])
    assert all(forwards.part == backwards.part for forwards, backwards in zip(pairs[::2], pairs[1::2], strict=True))
