"""Where to zoom in, before saying that a thing is not there: on faint candidates, and where the phrase points."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats, as_box
from whichone.core.description import Rank
from whichone.core.scene import Photo
from whichone.listener.context import Context
from whichone.listener.match import Match
from whichone.vision.crops import whole, window_round
from whichone.vision.models import SEARCHED_SIDE
from whichone.vision.searcher import PATCH

MAGNIFIED = 1.8
SMALLEST_SIDE = 384  # pixels. A search at that size takes a quarter of the time
SMALL = 0.14  # of the photo's longer side. A zoom shows a larger thing no better
SURROUNDINGS = 3.0  # times a small thing's side
NARROWEST = 0.2  # of the photo's longer side. With less round it, the searcher cannot tell what a thing is
WIDEST = 0.7  # of the photo's area. A zoom on more shows nothing new
BESIDE = 0.2  # of the photo's longer side: how far from its landmark a thing is looked for
A_SIDE = 0.6  # of the photo
MOST_ZOOMS = 2
OF_THE_KIND = 0.5  # the chance of a candidate that makes a second look needless
GLIMPSED = 0.2  # the chance of a landmark that is worth zooming in on

_SHARES_OF_SIDES = {
    "left": (0, 0, A_SIDE, 1),
    "right": (1 - A_SIDE, 0, 1, 1),
    "top": (0, 0, 1, A_SIDE),
    "back": (0, 0, 1, A_SIDE),
    "bottom": (0, 1 - A_SIDE, 1, 1),
    "front": (0, 1 - A_SIDE, 1, 1),
    "middle": ((1 - A_SIDE) / 2,) * 2 + ((1 + A_SIDE) / 2,) * 2,
}


def round_a_speck(box: Box, photo: Photo) -> Box | None:
    """A square round a thing that is too small for the search of the whole photo to be sure of."""
    longer, own = max(photo.size), box_math.sides(np.array(box)).max()
    if own > SMALL * longer:
        return None
    return window_round(box, max(SURROUNDINGS * own, NARROWEST * longer), photo)


def side_for(zoom: Box, photo: Photo) -> int:
    """At how many pixels a part is searched."""
    share = box_math.sides(np.array(zoom)).max() / max(photo.size)
    return int(np.clip(round(MAGNIFIED * share * SEARCHED_SIDE / PATCH) * PATCH, SMALLEST_SIDE, SEARCHED_SIDE))


def where_to_look_again(matched: Match, context: Context) -> tuple[Box, ...]:
    """If nothing is of the kind: the parts of the photo that the landmarks single out, and the side that is named."""
    photo, noun = context.scene.photo, matched.description.type
    if photo is None or noun is None or not context.is_perceived or matched.kind_fit.max(initial=0) >= OF_THE_KIND:
        return ()
    frame = np.array(whole(photo), float)
    regions = [_near(landmark, photo) for landmark in matched.landmarks if _is_glimpsed(landmark)]
    regions.append(_side(matched.description.ranks) * np.tile(photo.size, 2))
    clipped = (region.clip(0, np.tile(photo.size, 2)).round() for region in regions)
    narrow = [as_box(one) for one in clipped if 0 < box_math.areas(one) < WIDEST * box_math.areas(frame)]
    return tuple(dict.fromkeys(narrow))[:MOST_ZOOMS]


def _is_glimpsed(landmark: Match) -> bool:
    chances = landmark.contending
    return bool(chances.max(initial=0) >= GLIMPSED and landmark.found.entities[chances.argmax()].xyxy)


def _near(landmark: Match, photo: Photo) -> Floats:
    box = np.array(landmark.found.entities[landmark.contending.argmax()].seen_box)
    reach = min(BESIDE * max(photo.size), max(box_math.sides(box).max(), NARROWEST * max(photo.size) / 2))
    return np.asarray(box + reach * np.array([-1, -1, 1, 1]))


def _side(ranks: tuple[Rank, ...]) -> Floats:
    """As shares of the photo. "Top left" is where the two overlap, and no side at all is the whole."""
    shares = np.array([(0, 0, 1, 1), *(_SHARES_OF_SIDES[rank.key] for rank in ranks if rank.key in _SHARES_OF_SIDES)])
    return np.asarray(np.r_[shares[:, :2].max(0), shares[:, 2:].min(0)])
