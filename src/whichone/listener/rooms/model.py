"""What has been fitted to people's descriptions of rooms: `python -m whichone.calibration.rooms DATA`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import ModelError
from whichone.listener.judges import Role, declare
from whichone.listener.weights import Weights, zero_weights

SHIPPED = Path(__file__).with_name("weights.json")

KIND = declare(
    "kind",
    Role.FIT,
    "same head ending within other_modifier modifier synonym broader narrower linked hypernym hyponym "
    "cousin closeness closest outdone structure other_number",
)
RIVAL = declare("rival", Role.RIVALRY, "gap small_gap middling_gap crowd unheard typeless strict")
JUDGES = (KIND, RIVAL)

# What is measured of a thing by itself, against the other candidates.
OWN = (
    *("bulk", "height", "length", "width", "elongation", "uprightness", "base", "top", "on_floor", "at_wall"),
    *("wall_gap", "corner_gap", "off_centre", "off_middle", "isolation", "clutter", "load"),
    *("lightness", "saturation", "redness", "yellowness"),
)
# Of a thing on the scale that a word names, from each of three points of view.
RANKED = tuple(f"{measure}_{view}" for measure in ("lead", "place", "side") for view in range(3))
# Of a thing and its landmark.
RELATED = (
    *("holds", "sure", "is_landmark", "gap", "level_gap", "centres", "gap_behind", "centres_behind", "gap_ahead"),
    *(
        "centres_ahead",
        "nearest",
        "nearest_on_the_level",
        "farthest_on_the_level",
        "farthest",
        "touching",
        "near",
        "on",
        "above",
        "below",
        "inside",
        "over",
        "rise",
    ),
    *("rightwards", "rightwards_radially", "in_front", "out_of_line", "same_wall", "aligned", "larger", "count"),
    *("miscount", "centred", "off_the_line"),
)
STATED = ("has_colour", "colour_lead", "suits", "suits_best")
FEATURES = (*OWN, *RANKED, *RELATED, *STATED)
COLUMN = {name: column for column, name in enumerate(FEATURES)}


@dataclass(frozen=True)
class RoomModel:
    """A part of a description has cues: its relation, its preposition, a word. Each cue weighs the features."""

    judges: Weights
    cues: Mapping[str, Floats]
    reliability: Mapping[str, float]  # of each sort of part: the chance that it means what we take it to

    @classmethod
    def unfitted(cls) -> "RoomModel":
        """Where a fit starts: a thing goes by its own label, and every word is still without meaning."""
        judges = {**zero_weights(JUDGES)}
        return cls(judges | {"kind": {**judges["kind"], "bias": -5, "same": 8, "head": 6, "synonym": 6}}, {}, {})

    def weights_for(self, cues: Sequence[str]) -> Floats:
        return sum((self.cues[cue] for cue in cues if cue in self.cues), np.zeros(len(FEATURES)))

    def to_dict(self) -> dict[str, Any]:
        cues = {
            cue: {name: weight for name, weight in zip(FEATURES, own.round(2).tolist(), strict=True) if weight}
            for cue, own in sorted(self.cues.items())
        }
        return {"features": FEATURES, "judges": self.judges, "reliability": self.reliability, "cues": cues}


@cache
def shipped_model() -> RoomModel:
    return read_model(SHIPPED)


def read_model(path: Path) -> RoomModel:
    stored = json.loads(path.read_text("utf-8"))
    declared = {judge.name: sorted(judge.weight_names) for judge in JUDGES}
    if (
        tuple(stored["features"]) != FEATURES
        or {name: sorted(own) for name, own in stored["judges"].items()} != declared
    ):
        raise ModelError(f"{path}: fitted to other features than are declared; run `make calibrate`")
    cues = {cue: np.array([own.get(name, 0.0) for name in FEATURES]) for cue, own in stored["cues"].items()}
    return RoomModel(stored["judges"], cues, stored["reliability"])
