"""Relations and ranks in a picture whose things also have positions."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import SIZES, Rank
from whichone.core.scene import Scene
from whichone.listener.candidates import Candidates
from whichone.listener.odds import likely
from whichone.space import room_scales
from whichone.space.layout import Layout
from whichone.space.relations import RELATIONS
from whichone.space.room import Bearings
from whichone.space.solids import Pairs, Solids, nearest_rows, to_the_left, unit
from whichone.space.tuning import ROOM

UNIT = 0.3  # of a picture's scales, for a factor e in metres: lengths within 3% of each other then tie
_TOUCHING, _FARTHEST = 0.02, 1e4  # metres
_BY_CONTACT = ("on", "in", "near")
_BY_VIEW = ("before", "behind")  # left and right stay in the picture, where the speaker sees them
_DISTANCES = {"front": -1, "ahead": -1, "back": 1}  # ranks by distance from the viewpoint, and which way they run


def is_measured(name: str, scene: Scene) -> bool:
    return name in _BY_CONTACT or (name in _BY_VIEW and scene.viewpoint is not None)


def can_pair(found: Candidates, others: Candidates, meant: Floats) -> bool:
    return bool(found.is_placed.any() and (others.is_placed & (meant > 0)).any())


def paired(found: Candidates, others: Candidates, columns: np.ndarray) -> tuple[Pairs, np.ndarray]:
    """Each placed candidate with those of these placed landmarks that could matter, and which they are."""
    things = Solids.of([entity for entity in found.entities if entity.centre])
    landmarks = Solids.of([others.entities[column] for column in columns])
    nearest = nearest_rows(things, landmarks)
    return Pairs(things[np.arange(len(things))[:, None]], landmarks[nearest]), columns[nearest]


def degrees(name: str, pairs: Pairs, scene: Scene) -> Floats:
    """A landmark's front is the side that the camera sees."""
    camera = np.array(scene.viewpoint.position[:2]) if scene.viewpoint else np.zeros(2)
    front = unit(camera - pairs.landmarks.centre[..., :2])
    return RELATIONS[name].in_room(pairs, Bearings(to_the_left(-front), front))


def scale_of(rank: Rank, found: Candidates, scene: Scene) -> Floats | None:
    """None if the picture must tell. Metres and pixels do not compare, so every likely candidate has to be measured."""
    pose = (scene.speaker if rank.anchor == "i" else None) or scene.viewpoint
    is_size = rank.key in SIZES
    is_known = np.array([bool(entity.centre and (entity.size or not is_size)) for entity in found.entities])
    if not (is_size or (rank.key in _DISTANCES and pose)) or not is_known[likely(found.fit.value)].all():
        return None
    solids = Solids.of([entity for entity, known in zip(found.entities, is_known, strict=True) if known])
    if is_size or pose is None:
        measured = room_scales.size_scale(rank.key, solids)
    else:
        distances = Layout(solids, np.zeros(len(solids), dtype=bool)).view_from(pose).distance(solids)
        measured = np.log(distances + 0.01) * _DISTANCES[rank.key]
    scale = np.full(len(is_known), measured.min() - 1)
    scale[is_known] = measured
    return np.asarray(UNIT * scale)


def closeness(distance: Floats) -> Floats:
    """By ratios, so that it serves a table and a hall alike."""
    return np.asarray(-UNIT * np.log(np.minimum(distance, _FARTHEST) + _TOUCHING))


def clearly_nearest(distance: Floats, found: Candidates) -> np.ndarray:
    """Which are about as near as the nearest likely one."""
    sizes = Solids.of([entity for entity in found.entities if entity.centre]).size
    margin = ROOM["clearly_nearer"] * np.median(sizes)
    return np.asarray(distance <= distance[likely(found.fit.value)].min() + margin)
