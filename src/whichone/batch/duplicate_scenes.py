"""Tell which cases are about one scene, by what their files hold. A copy is no new evidence."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from whichone.core.scene import Photo, Scene
from whichone.formats.cases import Case
from whichone.formats.files import naming
from whichone.formats.photos import read_photo
from whichone.formats.scenes import is_scene_file, read_scene
from whichone.language.reader.words import words_in

THUMBNAIL = 16, 16
SAME_SHADE = 6  # of 255: more than resizing or compressing a photo changes any pixel of its thumbnail


def distinct_scenes(cases: Sequence[Case]) -> list[list[Case]]:
    """The distinct cases of each. The order of the scenes is as if random, and owes nothing to names or rows."""
    key_of = _keys_of_scenes(cases)
    scenes: dict[bytes, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        words = [word.lower for word in words_in(case.phrase) if any(map(str.isalnum, word.text))]
        asked = words, case.outcome, case.boxes, case.referents, case.command
        scenes[key_of[case.image]].setdefault(repr(asked), case)
    return [list(scenes[key].values()) for key in sorted(scenes)]


def _keys_of_scenes(cases: Sequence[Case]) -> dict[Path, bytes]:
    """A scene with a photo goes by its looks, and any other by its things."""
    keys, thumbnails = {}, {}
    for path, case in {case.image: case for case in reversed(cases)}.items():
        with naming(case.place):
            with naming(path):
                is_listed = is_scene_file(path)
            scene = read_scene(path) if is_listed else Scene((), read_photo(path))
        if scene.photo:
            thumbnails[path] = _thumbnail(scene.photo)
        else:
            keys[path] = _key_of_things(scene)
    return keys | dict(zip(thumbnails, _keys_of_looks(list(thumbnails.values())), strict=True))


def _key_of_things(scene: Scene) -> bytes:
    """Whatever their order, their ids and the user's own data."""
    stated = ({**entity.to_dict(), "id": None, "data": None} for entity in scene.entities)
    return hashlib.sha256("".join(sorted(json.dumps(one, sort_keys=True) for one in stated)).encode()).digest()


def _thumbnail(photo: Photo) -> np.ndarray:
    return np.asarray(Image.fromarray(photo.pixels).resize(THUMBNAIL, Image.Resampling.BILINEAR)).ravel()


def _keys_of_looks(thumbnails: Sequence[np.ndarray]) -> list[bytes]:
    """Photos share a key if a chain of nearly equal ones joins them, as in the frames of a still video."""
    from scipy.cluster.hierarchy import DisjointSet
    from scipy.spatial import KDTree

    if not thumbnails:
        return []
    distinct, rows = np.unique(thumbnails, axis=0, return_inverse=True)
    alike = DisjointSet(range(len(distinct)))
    for pair in KDTree(distinct).query_pairs(SAME_SHADE, p=np.inf):
        alike.merge(*pair)
    first = {row: min(group) for group in alike.subsets() for row in group}
    return [hashlib.sha256(distinct[first[row]].tobytes()).digest() for row in rows.ravel()]
