"""What has been fitted to people's answers about where things are: `python -m training.listener DATA`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.listener.judges import Role, declare
from whichone.listener.weights import Weights

SHIPPED = Path(__file__).with_name("places.safetensors")

# What is measured of a thing by itself, against the other candidates.
OWN = (
    *("bulk", "height", "length", "width", "elongation", "uprightness", "base", "top", "on_floor", "at_wall"),
    *("wall_gap", "corner_gap", "off_centre", "off_middle", "isolation", "clutter", "load", "speck"),
    *("remoteness", "off_view", "lightness", "saturation", "redness", "yellowness"),
)
# Of a thing on the scale that a word names, taken in each of three ways.
RANKED = tuple(f"{measure}_{way}" for measure in ("lead", "place", "behind", "side") for way in range(3))
# Of a thing and its landmark.
RELATED = (
    *("sure", "is_landmark", "gap", "level_gap", "centres", "gap_behind", "centres_behind", "gap_ahead"),
    *("centres_ahead", "nearest", "nearest_on_the_level", "farthest_on_the_level", "farthest"),
    *("touching", "near", "on", "above", "below", "inside", "over", "rise", "foot_rise", "larger"),
    *(f"{measure}_{way}" for measure in ("towards", "aside") for way in range(3)),
    *("in_front", "same_wall", "aligned", "off_its_centre", "count", "miscount", "centred", "off_the_line"),
    "off_the_distance",
)
FEATURES = (*OWN, *RANKED, *RELATED, "truth", "truth_lead", "prominent_place", "crowd", "has_colour", "colour_lead")
COLUMN = {name: column for column, name in enumerate(FEATURES)}

# Is the best candidate the one that is meant, given that one is?
SURE = declare(
    "sure",
    Role.DECISION,
    "lead small_lead alone kind plain plain_in_a_known_room fits rival_fits parts unheard typeless level picture "
    "scan landmark_doubt",
)
# Is the thing absent, where every candidate is plainly somewhere else?
ELSEWHERE = declare("elsewhere", Role.DECISION, "scan picture parts supported unheard crowd")
JUDGES = (SURE, ELSEWHERE)

BY_TRUTH = 1.0  # a part's log odds start from so many times the log of its plain truth
LEAST_TRUTH = 0.1


@dataclass(frozen=True)
class Model:
    """A part of a description has cues, such as its relation. A small network turns cues and features into log odds."""

    cues: Mapping[str, int]
    layers: Mapping[str, Floats]
    judges: Weights

    @classmethod
    def unfitted(cls) -> "Model":
        """Where a fit starts: only plain truth counts."""
        judges = {judge.name: dict.fromkeys(judge.weight_names, 0.0) for judge in JUDGES}
        return cls({}, {}, judges | {"sure": {**judges["sure"], "lead": 1.0}})

    def log_odds(self, cues: Sequence[str], features: Floats) -> Floats:
        """How far a part speaks for each candidate. `features` has a row for each."""
        odds = anchored(features[:, COLUMN["truth"]])
        if not self.layers:
            return 2 * odds
        layers, known = self.layers, [self.cues[cue] for cue in cues if cue in self.cues]
        first = np.maximum(features @ layers["first"] + layers["cue_biases"][known].sum(0), 0)
        second = np.maximum(first @ layers["second"] + layers["second_bias"], 0)
        return np.asarray(odds + second @ layers["out"] + features @ layers["cue_weights"][known].sum(0))


def anchored(truth: Floats) -> Floats:
    return np.asarray(BY_TRUTH * np.log(truth + LEAST_TRUTH))


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED)


def read_model(path: Path) -> Model:
    with safe_open(path, "numpy") as stored:
        about = {key: json.loads(text) for key, text in stored.metadata().items()}
        layers = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118 (it is no dictionary)
    declared = {judge.name: sorted(judge.weight_names) for judge in JUDGES}
    if tuple(about["features"]) != FEATURES or {name: sorted(own) for name, own in about["judges"].items()} != declared:
        raise ModelError(f"{path}: fitted to other features than are declared; run `make listener`")
    return Model({cue: row for row, cue in enumerate(about["cues"])}, layers, about["judges"])
