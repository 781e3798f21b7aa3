"""How likely it is that a goal's position is the one that was meant, given that its landmarks are right.

A goal with no sign of trouble is all but certain: any free spot is "on the table". Among blocks of one size, people
mean one exact spot. `python -m training.goals` fits the weights.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from whichone.core.description import DIRECTIONS, REGIONS
from whichone.dialogue.commands.goals.solids import Setting
from whichone.dialogue.commands.goals.spot_search import SpotSearch
from whichone.space.placing import Spot

SHIPPED = Path(__file__).with_name("confidence.json")
PLAIN = 5.0  # the log odds of a goal that shows no sign

_SEVERAL = 3  # other pieces, from which on they may be laid out in a pattern
_HOLDING = ("on", "in", "over")


def sureness_of(signs: Mapping[str, float]) -> float:
    """Given that the words for directions were taken in the right sense."""
    odds = PLAIN + sum(_weights().get(sign, 0) * value for sign, value in signs.items())
    return float(1 / (1 + np.exp(-odds)))


def signs_of(search: SpotSearch, spot: Spot) -> dict[str, float]:
    places, setting = search.places, search.setting
    names, lengths = {place.name for place in places}, [place.distance for place in places if place.distance]
    is_held = not names.isdisjoint(_HOLDING) and any(place.landmarks for place in places)
    is_a_move = names <= {*DIRECTIONS, "near", "far"} and not any(place.landmarks for place in places)
    anywhere = {
        "breach": np.log1p(spot.breach),
        "climbs": spot.climbs and not (setting.has_stacks or "in" in names),
        "unmeasured_move": is_a_move and len(lengths) < len(places),
        "unviewed": not setting.is_viewed and not names.isdisjoint(DIRECTIONS),
    }
    landmarks = {place.landmarks for place in places if place.landmarks}
    is_by_a_piece = any(setting.site.is_like(one.members) for place in places for one in setting.landmarks(place))
    is_in_a_pattern = _is_a_game(setting) and (is_by_a_piece or is_a_move or not names.isdisjoint(REGIONS))
    in_a_pattern = {
        "stacking": is_held,
        "laying": not is_held,
        "move": is_a_move,
        "region": not names.isdisjoint(REGIONS),
        "rivalry": spot.rivalry,
        "displaced": spot.is_displaced,
        "slack": min(spot.slack, 2),
        "measured": bool(lengths),
        "measured_by_eye": bool(lengths) and not setting.site.is_on_a_grid,
        "far_measured": np.log(max(sum(abs(one.amount) for one in lengths if one.unit == "width") / 2, 1)),
        "diagonal": len(places) == 2 and len(landmarks) == 1 and names <= set(DIRECTIONS),
        "in_depth": not names.isdisjoint(("before", "behind")),
        "lined_up": not names.isdisjoint(("aligned", "between")),
        "sideless": names.isdisjoint((*DIRECTIONS, *_HOLDING)),
        "landmarks": max(len(landmarks) - 1, 0),
        "later_leg": bool(setting.legs),
    }
    return {sign: float(value) for sign, value in (anywhere | (in_a_pattern if is_in_a_pattern else {})).items()}


def _is_a_game(setting: Setting) -> bool:
    """Whether most of the scene is blocks of one size."""
    half = setting.site.thing.half[0]
    is_a_block = bool(np.allclose(half, half[0], rtol=0.05))
    return is_a_block and setting.pieces >= max(_SEVERAL, len(setting.site.others) / 2)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(SHIPPED.read_text("utf-8")))
