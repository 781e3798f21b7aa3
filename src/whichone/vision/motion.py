"""How the camera has moved between two photos."""

import warnings

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.scene import Photo
from whichone.vision.framing import cut, size_of_area, whole

FEWEST_AGREEING = 10  # corners
_CORNERS, _CELLS = 300, 300  # on about 320 x 240 pixels


def camera_motion(before: Photo, after: Photo) -> Floats | None:
    """A shift, turn and zoom from the first photo's pixels to the second's, as a 3 x 3 matrix. None if none fits."""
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
    return np.asarray(motion.params) if agree is not None and agree.sum() >= FEWEST_AGREEING else None


def carried(boxes: Floats, motion: Floats) -> Floats:
    """Where the boxes lie after the motion. They keep their shape, and may leave the frame."""
    centres = box_math.centres(boxes) @ motion[:2, :2].T + motion[:2, 2]
    halves = box_math.sides(boxes) / 2 * np.hypot(*motion[0, :2])
    return np.hstack([centres - halves, centres + halves])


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
