"""Judge what a thing is like by what the scene lists: it is so, it is not, or the scene does not say."""

from collections.abc import Sequence

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.colours import memberships, rgb_of
from whichone.core.description import Colour
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.evidence.measurements import Part, contrast

QUALITIES = ENGLISH.qualities

VIVID = 0.55  # saturation and value above which a measured colour is beyond doubt
BEYOND_A_TINT = 0.8  # the same, for the hues that warm light gives


def has_colour(colour: Colour, things: Sequence[Entity]) -> Floats:
    """NaN for a thing that lists none. A scene that lists both blue and cyan means two colours by them."""
    listed = [QUALITIES.colour_words(thing) for thing in things]
    names = [name for name in colour.names if QUALITIES.is_colour(name)]
    accepted = QUALITIES.words_for(Colour(tuple(names), colour.shade), set().union(*listed)) | set(colour.names)
    refused = QUALITIES.words_against(colour)
    return np.array([bool(words & accepted) and not words & refused if words else np.nan for words in listed], float)


def part_of_measured_colour(colour: Colour, things: Sequence[Entity], prior: Floats, truth: Floats) -> Part | None:
    """A scan gives each thing one mean colour, which says little. None if the colours are not of that sort."""
    rgbs = [rgb_of(thing.attributes.get("colour")) for thing in things]
    basics = _basics(colour)
    if not (basics and any(rgbs)):
        return None
    degrees = np.nan_to_num(truth)
    for row, rgb in enumerate(rgbs):
        if rgb:
            degrees[row] = max(memberships(rgb)[name] for name in basics)
    cues = [
        "colour",
        *(f"colour {name}" for name in sorted(basics)),
        *([f"word {colour.shade}"] if colour.shade else []),
    ]
    features = {"has_colour": degrees, "colour_lead": contrast(degrees, prior, 0.1)}
    shades = np.array([rgb or (0.5, 0.5, 0.5) for rgb in rgbs]) / 0.03
    return Part(cues, features, np.nan_to_num(truth), shades)


def is_plainly_otherwise(colour: Colour, things: Sequence[Entity], truth: Floats) -> Floats:
    """Another colour is written down for the thing, or a vivid one has been measured."""

    def is_vividly_other(rgb: tuple[float, float, float]) -> bool:
        return _vividness(rgb) > VIVID and _is_far(rgb, _basics(colour))

    rgbs = (rgb_of(thing.attributes.get("colour")) for thing in things)
    return np.array([is_vividly_other(rgb) if rgb else own == 0 for rgb, own in zip(rgbs, truth, strict=True)], float)


def settled(truth: Floats, counted: np.ndarray) -> tuple[Floats, bool]:
    """The fits, and whether the scene was able to tell. Beside a thing that is said to be so, the silent are not."""
    is_silent = np.isnan(truth)
    if (truth[counted] == 1).any() or not is_silent[counted].any():
        return np.nan_to_num(truth), True
    return np.where(is_silent, 1, truth), False


def _basics(colour: Colour) -> set[str]:
    return {QUALITIES.basic(name) for name in colour.names if QUALITIES.is_colour(name)}


def _vividness(rgb: tuple[float, float, float]) -> float:
    """The lesser of its value and its saturation."""
    return min(max(rgb), 1 - min(rgb) / max(rgb)) if any(rgb) else 0


def _is_far(rgb: tuple[float, float, float], basics: set[str]) -> bool:
    """Scans are tinted by warm light, which turns any pale or wooden thing somewhat orange."""
    shares = memberships(rgb)
    may_be_a_tint = (shares["orange"] or shares["brown"] or shares["beige"]) and _vividness(rgb) < BEYOND_A_TINT
    return not any(shares[name] for name in basics) and not may_be_a_tint
