"""How each candidate differs from the others in itself. Any part of a description may go by these."""

import colorsys

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.colours import rgb_of
from whichone.listener.evidence.measurements import contrast
from whichone.listener.geometry.bodies import Bodies, Geometry
from whichone.listener.geometry_model import OWN
from whichone.listener.odds import likely
from whichone.space.room_scales import distance_to_next
from whichone.space.solids import norm

_UNSEEN = 0.3  # each measure is scaled so that a smaller spread is one that nobody would notice


def own_features(things: Bodies, prior: Floats, geometry: Geometry) -> Floats:
    """A row for each candidate, with the columns of OWN."""
    solids = things.solids
    sides = np.log(2 * solids.half + 0.02)
    height, length, width = sides[:, 2], sides[:, :2].max(1), sides[:, :2].min(1)
    step = float(prior @ solids.size) * 0.8
    measures = {
        "bulk": 5 * sides.mean(1),
        "height": 4 * height,
        "length": 4 * length,
        "width": 3 * width,
        "elongation": 2.5 * (length - width),
        "uprightness": 2.5 * (height - length),
        "base": solids.bottom / step,
        "top": solids.top / step,
        "off_centre": norm((solids.centre - geometry.frame.centre) * (1, 1, "picture" in geometry.cues)) / step,
        "off_middle": norm(solids.centre - prior @ solids.centre) / step,
        "isolation": 2 * np.log(distance_to_next(solids, likely(prior)) + step / 3),
        **dict(zip(("lightness", "saturation", "redness", "yellowness"), 7 * tones_of(things).T, strict=True)),
        **geometry.own_measures(things),
    }
    nothing = np.zeros(len(prior))
    features = contrast(np.column_stack([measures.get(name, nothing) for name in OWN]), prior, _UNSEEN)
    features[:, OWN.index("speck")] = (sides.mean(1) - sides.mean(1)[likely(prior)].max()).clip(-3, 0)
    return features


def tones_of(things: Bodies) -> Floats:
    """Lightness, saturation, redness and yellowness. A thing without a measured colour is a middling grey."""
    rgbs = [rgb_of(entity.attributes.get("colour")) or (0.5, 0.5, 0.5) for entity in things.entities]
    red, green, blue = np.array(rgbs).T
    brightness = red + green + blue + 0.15
    saturation = [colorsys.rgb_to_hsv(*rgb)[1] for rgb in rgbs]
    return np.column_stack(
        [brightness / 3, saturation, 2 * (red - green) / brightness, (red + green - 2 * blue) / brightness]
    )
