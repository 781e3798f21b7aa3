import csv
from pathlib import Path

import pytest

import whichone
from whichone.core.dialogue import pattern_name
from whichone.formats.corpora.labels import parser_for

LABELS = Path(__file__).parents[3] / "cases" / "patterns.csv"


@pytest.mark.parametrize("name", ["onecommon", "pentoref", "sorts"])
def test_derived_patterns_agree_with_the_model_labelled_sample(name, published):
    derived = {
        (dialogue.id, str(utterance.number), str(number)): pattern_name(mention.pattern) or "none"
        for dialogue in published(name).dialogues
        for utterance in dialogue.utterances
        for number, mention in enumerate(utterance.mentions, 1)
    }
    rows = [row for row in csv.DictReader(LABELS.open()) if row["corpus"] == name]
    assert len(rows) == 100
    assert sum(derived[row["dialogue"], row["utterance"], row["mention"]] == row["pattern"] for row in rows) >= 90


def test_derived_patterns_agree_with_tunas_labels(published):
    trials = [utterance for dialogue in published("tuna").dialogues for utterance in dialogue.utterances]
    agree = [parser_for(t.view.entities).mention(t.text, []).pattern == t.mentions[0].pattern for t in trials]
    assert len(agree) == 420 and sum(agree) >= 0.9 * 420


@pytest.mark.parametrize(("name", "dialogues"), [("onecommon", 4672), ("pentoref", 117), ("sorts", 15), ("tuna", 60)])
def test_converting_loses_nothing(name, dialogues, published, tmp_path):
    assert len(published(name).dialogues) == dialogues
    part = type(published(name))(published(name).dialogues[:60])
    whichone.write_corpus(part, tmp_path / "once.jsonl")
    again = whichone.read_corpus(tmp_path / "once.jsonl")
    whichone.write_corpus(again, tmp_path / "twice.jsonl")
    assert whichone.check_corpus(again) == whichone.check_corpus(part)
    once, twice = (
        (tmp_path / f"{copy}.jsonl").read_text().replace(".0,", ",").replace(".0]", "]") for copy in ("once", "twice")
    )
    assert hash(once) == hash(twice)


def test_xml_never_loads_an_external_entity(write):
    secret = write("secret.txt", "the secret")
    trial = f'<!DOCTYPE TRIAL [<!ENTITY x SYSTEM "{secret.as_uri()}">]><TRIAL>&x;</TRIAL>'
    for name, format in (("trial.xml", "tuna"), ("talk.eaf", "elan")):
        with pytest.raises(whichone.InputError, match="not valid XML"):
            whichone.read_corpus(write(name, trial), format=format)
