"""How the listener does in rooms that it was not fitted to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from whichone.calibration.rooms.fitting import Rooms, read
from whichone.calibration.rooms.trials import Trial
from whichone.core.description import Description
from whichone.language import ENGLISH
from whichone.listener.resolution import Resolution, resolution_of
from whichone.listener.rooms.matching import match_in_room
from whichone.listener.rooms.model import RoomModel
from whichone.listener.rooms.room import Room

BINS = 10


def measures(
    trials: Sequence[Trial], model: RoomModel, target_weights: Mapping[str, float], rooms: Rooms
) -> Iterator[str]:
    shares: dict[str, list[bool]] = defaultdict(list)
    confidences = []
    for heard in read(trials, target_weights):
        trial, room = heard.trial, rooms.of(heard.trial.scene, model)
        answer = _resolved(heard.description, room)
        is_right = [entity for entity, _ in answer.candidates[:1]] == [trial.target]
        shares[f"{trial.source}, best guess right"].append(is_right)
        if not trial.is_named:
            shares[f"{trial.source}, target not named, best guess right"].append(is_right)
        if trial.source != "nr3d":
            continue
        confidences.append((answer.probabilities["found"], is_right))
        shares["nr3d, wrongly missing"].append(answer.outcome() == "missing")
        shares["nr3d, found"].append(answer.outcome() == "found")
        if answer.outcome() == "found":
            shares["nr3d, right among found"].append(is_right)
        (absent,) = read([trial.without_its_kind()], target_weights)
        without = _resolved(absent.description, Room(absent.trial.scene, model))
        shares["nr3d, kind removed, missing"].append(without.outcome() == "missing")
        if Counter(entity.label for entity in trial.scene.entities)[trial.target.label] > 1:
            bare = _resolved(Description(type=ENGLISH.nouns.name_of(trial.target.label)), room)
            shares["nr3d, bare noun, ambiguous"].append(bare.outcome() == "ambiguous")
    yield from (f"{name}: {np.mean(own):.1%} of {len(own):,}" for name, own in sorted(shares.items()))
    chances, rights = np.array(confidences).T
    gaps = np.bincount(np.minimum(chances * BINS, BINS - 1).astype(int), chances - rights)
    yield f"nr3d, calibration error of found and right: {np.abs(gaps).sum() / len(chances):.3f}"


def _resolved(description: Description, room: Room) -> Resolution:
    return resolution_of(match_in_room(description, room))
