"""Lay one photo over another, where the camera has stayed in its place."""

import warnings

import numpy as np
from PIL import Image

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.vision.crops import cut, size_of_area, whole

FEWEST_AGREEING = 10  # corners
PLAIN = 5  # of 255: a tile whose pixels vary by less has no pattern
SAME_PATTERN = 0.9  # a correlation
LEAST_OVERLAID = 0.5  # the share of the patterned tiles that must have the same pattern
NEARLY_ALL = 0.7
_CORNERS, _CELLS = 300, 300  # on about 320 x 240 pixels
_TILE = 8  # pixels, in a picture of as many tiles as there are cells


def steady_motion(before: Photo, after: Photo) -> Floats | None:
    """A shift, turn and zoom from the first photo's pixels to the second's, as a 3 x 3 matrix.

    None unless that lays the photos over each other. It does not once the camera has gone to another place.
    """
    if before.size == after.size and _lays_over(before, after, np.eye(3)):
        return np.eye(3)
    motion = _motion_of_corners(before, after)
    return motion if motion is not None and _lays_over(before, after, motion) else None


def carried(boxes: Floats, motion: Floats) -> Floats:
    """Where the boxes lie after the motion. They keep their shape, and may leave the frame."""
    centres = box_math.centres(boxes) @ motion[:2, :2].T + motion[:2, 2]
    halves = box_math.sides(boxes) / 2 * np.hypot(*motion[0, :2])
    return np.hstack([centres - halves, centres + halves])


def _lays_over(before: Photo, after: Photo, motion: Floats) -> bool:
    """Plain walls look alike from anywhere, so it is the patterned tiles that count, unless nearly all is the same."""
    old, new = _tiles(before, after, motion)
    if not len(old):
        return False
    if (np.abs(old - new).max(1) < PLAIN).mean() >= NEARLY_ALL:
        return True
    old, new = old - old.mean(1, keepdims=True), new - new.mean(1, keepdims=True)
    is_patterned = np.maximum(old.std(1), new.std(1)) > PLAIN
    correlations = (old * new).mean(1) / (old.std(1) * new.std(1) + 1e-6)
    return bool(is_patterned.any() and (correlations[is_patterned] > SAME_PATTERN).mean() >= LEAST_OVERLAID)


def _tiles(before: Photo, after: Photo, motion: Floats) -> tuple[Floats, Floats]:
    """The grey pixels of each tile of the second photo that the first one covers: in the first, and in the second."""
    sizes = [size_of_area(whole(photo), _CELLS, _TILE) for photo in (before, after)]
    old, new = (
        cut(photo, whole(photo), size).mean(2, dtype=np.float32)
        for photo, size in zip((before, after), sizes, strict=True)
    )
    shrunk, enlarged = np.diag([*np.divide(sizes[0], before.size), 1]), np.diag([*np.divide(after.size, sizes[1]), 1])
    backwards = (shrunk @ np.linalg.inv(motion) @ enlarged)[:2].ravel().tolist()
    raised = Image.fromarray(old + 1)  # so that zero is left for what it does not cover
    laid = np.asarray(raised.transform(sizes[1], Image.Transform.AFFINE, backwards, Image.Resampling.BILINEAR)) - 1
    old, new = (
        grey.reshape(len(grey) // _TILE, _TILE, -1, _TILE).swapaxes(1, 2).reshape(-1, _TILE**2) for grey in (laid, new)
    )
    is_covered = old.min(1) >= 0
    return old[is_covered], new[is_covered]


def _motion_of_corners(before: Photo, after: Photo) -> Floats | None:
    from skimage.feature import match_descriptors
    from skimage.measure import ransac
    from skimage.transform import SimilarityTransform

    (old, old_looks), (new, new_looks) = _corners(before), _corners(after)
    if min(len(old), len(new)) < FEWEST_AGREEING:
        return None
    pairs = match_descriptors(old_looks, new_looks, max_ratio=0.9)
    if len(pairs) < FEWEST_AGREEING:
        return None
    with warnings.catch_warnings(action="ignore"):  # that no model fits, which the count below shows
        points = old[pairs[:, 0]], new[pairs[:, 1]]
        motion, agree = ransac(
            points, SimilarityTransform, 2, max(after.size) / 100, max_trials=200, stop_probability=0.999, rng=0
        )
    return (
        np.asarray(motion.params) if agree is not None and agree.sum() >= FEWEST_AGREEING and motion.scale > 0 else None
    )


def _corners(photo: Photo) -> tuple[Floats, np.ndarray]:
    from skimage.feature import ORB

    if "corners" not in photo.memo:
        size = size_of_area(whole(photo), _CELLS, 16)
        grey = cut(photo, whole(photo), size).mean(2)
        finder = ORB(n_keypoints=_CORNERS, n_scales=4, fast_threshold=0.05)
        try:
            finder.detect_and_extract((grey - grey.mean()) / (4 * grey.std() + 1))
            photo.memo["corners"] = (finder.keypoints[:, ::-1] + 0.5) * photo.size / size, finder.descriptors
        except (RuntimeError, IndexError):  # a photo without corners
            photo.memo["corners"] = np.zeros((0, 2)), np.zeros((0, 256), dtype=bool)
    corners: tuple[Floats, np.ndarray] = photo.memo["corners"]
    return corners
