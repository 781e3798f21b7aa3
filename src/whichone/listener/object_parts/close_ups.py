"""Zoom in on a whole, and measure each box there for being the part that is asked for."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from PIL import Image

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.scene import Photo
from whichone.language import ENGLISH
from whichone.listener.odds import sigmoid
from whichone.vision.crops import window_round
from whichone.vision.encoder import Encoder
from whichone.vision.models import unit
from whichone.vision.searcher import sight

CAPTIONS = ENGLISH.captions

WINDOW = 1.3  # times the whole's sides, since a detector often leaves a handle or a spout out of its box
MOST_ELONGATED, SMALLEST_WINDOW = 1.5, 48  # a ratio of sides, and pixels
LEAST_INSIDE, THE_WHOLE_ITSELF = 0.15, 0.9  # a share of a box, and its IoU with the whole
PATCHES, CELLS = 256, 64  # that the encoder makes of a window, and along each side of a map of it
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}


@dataclass(frozen=True)
class CloseUp:
    """The boxes within a whole, with a value of each feature for each."""

    noun: str
    kind: str  # of the whole
    whole: Box
    boxes: Floats
    features: dict[str, Floats]


def close_up(noun: str, sides: Collection[str], kind: str, whole: Box, photo: Photo, encoder: Encoder) -> CloseUp:
    """`sides` are the `DIRECTIONS` in which the part is said to lie."""
    window, wholes = _window_round(whole, photo), box_math.stack([whole])
    sightings = sight(photo, encoder.models, window)
    inside = box_math.shared_areas(sightings.boxes, wholes)[:, 0] / box_math.areas(sightings.boxes)
    overlap = box_math.iou(sightings.boxes, wholes)[:, 0]
    kept = (inside > LEAST_INSIDE) & (overlap < THE_WHOLE_ITSELF)
    boxes = sightings.boxes[kept]

    captions = [*map(CAPTIONS.of_noun, ENGLISH.meronyms.wordings(noun, kind))]
    as_part, as_both, as_whole = (sightings.odds(encoder.query(caption))[kept] for caption in captions)
    like_part, like_both, like_whole = map(encoder.text, captions)
    patches, in_window = encoder.patches(photo, window, PATCHES), shares_of(boxes, window)
    usual = encoder.texts(CAPTIONS.of_rivals()).mean(0)

    size = np.log(box_math.areas(boxes) / box_math.areas(wholes)) / 2
    offsets = box_math.centres(shares_of(boxes, whole)) - 0.5
    features = {
        "as_part": as_part,
        "as_both": as_both,
        "as_whole": as_whole,
        "agreement": np.log(box_math.iou(boxes, boxes) ** 2 @ np.exp(as_part)),  # a real thing draws several boxes
        "covers_heat": _overlap_with_heat(_heat(patches, like_part - usual), in_window),
        "warmth": _mean_heat(_heat(patches, like_both - like_whole), in_window),
        "inside": inside[kept],
        "size": size,
        "size_squared": size**2,
        "nearly_whole": 5 * np.maximum(overlap[kept] - 0.6, 0),
        "side": 4 * sum(((offsets @ DIRECTIONS[side]).clip(-0.5, 0.3) for side in sides), np.zeros(len(boxes))),
    }
    return CloseUp(noun, kind, whole, boxes, features)


def shares_of(boxes: Floats, frame: Box) -> Floats:
    """In a frame that runs from 0 to 1."""
    corners = np.array(frame)
    return np.asarray((boxes - np.tile(corners[:2], 2)) / np.tile(box_math.sides(corners), 2))


def _window_round(whole: Box, photo: Photo) -> Box:
    sides = WINDOW * box_math.sides(np.array(whole))
    return window_round(whole, np.maximum(sides, max(sides.max() / MOST_ELONGATED, SMALLEST_WINDOW)), photo)


def _heat(patches: Floats, direction: Floats) -> Floats:
    """How far each cell of the window leans that way, in standard deviations."""
    likeness = patches @ unit(direction)
    standard = (likeness - likeness.mean()) / (likeness.std() + 1e-9)
    return np.asarray(Image.fromarray(standard.astype(np.float32)).resize((CELLS, CELLS), Image.Resampling.BILINEAR))


def _mean_heat(heat: Floats, boxes: Floats) -> Floats:
    total, cells = _sums(heat, boxes)
    return total / cells


def _overlap_with_heat(heat: Floats, boxes: Floats) -> Floats:
    """The IoU of each box with the cells that are more than about half as hot as the hottest."""
    hot = sigmoid(3 * (heat - 0.55 * heat.max()))
    shared, cells = _sums(hot, boxes)
    return np.asarray(3 * shared / (cells + hot.sum() - shared))


def _sums(values: Floats, boxes: Floats) -> tuple[Floats, Floats]:
    """Over the cells that each box touches, and how many those are."""
    running = np.pad(values.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    low = np.floor(boxes[:, :2] * CELLS).clip(0, CELLS - 1).astype(int)
    high = np.ceil(boxes[:, 2:] * CELLS).clip(low + 1, CELLS).astype(int)
    (left, top), (right, bottom) = low.T, high.T
    total = running[bottom, right] - running[top, right] - running[bottom, left] + running[top, left]
    return total, (high - low).prod(1)
