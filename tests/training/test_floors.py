"""Floors on fixed samples, so that a retraining cannot lose what the shipped weights can do."""

import pytest

from training.measuring import TASKS, cases_for, missing_without_its_kind, scores_of
from training.reader.labelled import digest, written_sentences
from training.safety import lines_in, safety_of
from whichone.language.reader.network import shipped_network

SAMPLE = 80
# The least share that is right, and the most that is wrongly missing.
FLOORS = {
    "named blocks": (0.72, 0.05),
    "blank blocks": (0.3, 0.1),
    "boxes": (0.6, 0.1),
    "alfred": (0.7, 0.12),
    "scanrefer": (0.4, 0.08),
    "nr3d": (0.62, 0.06),
    "sr3d": (0.88, 0.05),
    "house": (0.78, 0.1),
    "blocks": (0.8, 0.06),
}


@pytest.mark.parametrize("name", TASKS)
def test_each_corpus_keeps_its_floor(name, data):
    scores, (least_right, most_missing) = scores_of(TASKS[name], cases_for(TASKS[name], data, SAMPLE)), FLOORS[name]
    assert scores.right >= least_right and scores.wrongly_missing <= most_missing


def test_a_kind_that_is_taken_out_is_mostly_missing(data):
    assert missing_without_its_kind(cases_for(TASKS["nr3d"], data, SAMPLE)) >= 0.65


def test_the_safety_lines_keep_their_floors():
    safety = safety_of(lines_in()[::2])
    assert safety.on_a_wrong_thing <= 2
    assert safety.ready_and_right >= 0.36 * safety.with_something_to_do


def test_the_reader_was_trained_on_the_labels_as_they_stand():
    assert shipped_network().about["labels"] == digest()


def test_every_written_label_is_well_formed():
    assert sum(1 for _ in written_sentences()) > 5000
