"""The models that learn nothing from reference acts, or only how often each label occurs."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from whichone.studies.pointing.sequences import NONE, Responses, Sequences


def guesses(seen: Sequences, test: Sequences, random: np.random.Generator) -> dict[str, Responses]:
    """Random, Majority and Probability. As in Table 1, the labels are fixed, whatever a sequence's own length."""
    labels = np.arange(NONE, test.names.shape[1])
    right_labels = np.where(seen.kinds == 0, seen.matches.argmax(1), NONE)
    frequencies = np.bincount(right_labels - NONE, minlength=len(labels))
    return {
        "Random": test.pointing_at(random.choice(labels, len(test))),
        "Majority": test.pointing_at(np.full(len(test), labels[frequencies.argmax()])),
        "Probability": test.pointing_at(random.choice(labels, len(test), p=frequencies / frequencies.sum())),
    }


def attr_random(test: Sequences, random: np.random.Generator) -> Responses:
    """Any object with the query's attribute; a protest if there is none."""
    sharing = test.attributes == test.query_attribute[:, None]
    lots = np.where(sharing, random.random(sharing.shape), -1)
    return test.pointing_at(np.where(sharing.any(1), lots.argmax(1), NONE))


def cnn(test: Sequences, labels: Mapping[int, int], name_fits_class: Responses) -> Responses:
    """Point if the label of exactly one picture matches the query. `labels` holds each picture's class."""
    classes = np.vectorize(lambda picture: labels.get(picture, 0))(test.pictures)
    hits = name_fits_class[test.query[:, None], classes] & test.present
    return np.asarray(hits & (hits.sum(1, keepdims=True) == 1))


def lax_matches(names: Sequence[str], classes: Sequence[str]) -> Responses:
    """Whether each name is part of each class's label, or ends with one of its synonyms.

    The parts are whole words, or "ant" would be charged with every elephant.
    """
    synonyms = [[_spaced(synonym) for synonym in label.split(",")] for label in classes]

    def matches(name: str, synonym: str) -> bool:
        return name in synonym or name.endswith(synonym) or name.replace(" ", "") == synonym.replace(" ", "")

    spaced = map(_spaced, names)
    return np.array([[any(matches(name, synonym) for synonym in label) for label in synonyms] for name in spaced])


def _spaced(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "
