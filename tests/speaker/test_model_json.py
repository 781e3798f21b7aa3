import json
from pathlib import Path

import numpy as np
import pytest
from talking import aligned_corpus

import whichone
from whichone.speaker.model import INPUTS, fit
from whichone.speaker.model_json import load_speaker, shipped_speaker
from whichone.speaker.references import References

SAMPLE = Path(__file__).parents[1] / "samples" / "speaker-v1"


@pytest.fixture(scope="module")
def later():
    return References.of(aligned_corpus().dialogues).first_and_later()[1]


def test_a_trained_speaker_loads_as_it_was_fitted(later, tmp_path):
    assert whichone.train_speaker(aligned_corpus(), tmp_path).accuracy["later"] > 0.85
    fitted = fit(later.table, later.said).probabilities(later.table)
    assert np.allclose(load_speaker(tmp_path).later.probabilities(later.table), fitted, atol=0.002)


def test_version_1_loads_and_the_default_stands_in_for_what_it_lacks(later):
    speaker = load_speaker(SAMPLE)
    assert (speaker.later.predict(later.table) == later.table.precedent("single")).all()
    assert speaker.first is shipped_speaker().first


def test_version_1_shortens_as_it_always_did():
    assert [load_speaker(SAMPLE).shortening.cost(said) for said in range(4)] == [0, 1.5, 3, 3]


def test_version_2_has_costs_of_its_own_or_else_the_shipped_ones(tmp_path):
    assert load_speaker(SAMPLE.with_name("speaker-v2")).shortening.costs == (0.5, 1)
    whichone.train_speaker(aligned_corpus(2), tmp_path)
    assert load_speaker(tmp_path).shortening is shipped_speaker().shortening


def test_a_speaker_uses_neither_identities_nor_the_future():
    assert not {"Speaker_ID", "Dyad_ID", "Quartile", "Missing"} & set(INPUTS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"version": 3}, "upgrade"),
        ({"version": 2, "later": {}, "shortening": ["much"]}, "must be a number"),
        ({"version": 1, "later": {}, "shortening": [1]}, 'unknown key "shortening"'),
        ({"later": {"constant": {"luck": 1}}}, '"luck"'),
        ({"later": {"constant": {"type": "high"}}}, "must be a number"),
        ({"later": {"constant": None}}, "must be an object"),
        ({"version": 1}, "no model"),
    ],
)
def test_a_bad_speaker_is_refused(write, content, message):
    with pytest.raises(whichone.InputError, match=rf"speaker\.json: .*{message}"):
        load_speaker(write("speaker.json", json.dumps(content)).parent)
