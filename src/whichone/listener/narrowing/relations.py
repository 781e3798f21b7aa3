"""Narrow the candidates by how they stand to their landmarks."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import RELATED, Description, Relation
from whichone.language import ENGLISH
from whichone.listener import judges, rewording
from whichone.listener.evidence.measurements import Part
from whichone.listener.evidence.relations import Landmark, Relating
from whichone.listener.geometry.room import InRoom
from whichone.listener.narrowing.areas import truth_of_area
from whichone.listener.narrowing.last_places import truth_of_last_place
from whichone.listener.narrowing.shortlist import Shortlist, head_of
from whichone.listener.odds import behind_best, log
from whichone.space.relations import RELATIONS
from whichone.space.tuning import ROOM

NOUNS, REALISE = ENGLISH.nouns, ENGLISH.realise

MISMEASURED = 0.1  # that a relation holds although the depth of perceived boxes says otherwise
SEEN = 0.3  # the chance from which a perceived landmark is taken to be there
UNLIKELY_GROUP = 0.1  # of the likeliest group's chance: its members are not ranked among themselves


def by_relation(shortlist: Shortlist, relation: Relation) -> None:
    words = "" if relation.name == RELATED else REALISE.relation(relation)
    if relation.name not in RELATIONS or not relation.landmarks:
        shortlist.pass_over(words)
        return
    if (in_area := truth_of_area(shortlist, relation)) is not None:
        shortlist.require(in_area, words)
        return
    landmarks = [shortlist.landmark(part, relation.name) for part in relation.landmarks]
    for part, landmark in zip(relation.landmarks, landmarks, strict=True):
        doubt_if_faint(shortlist, relation, part, landmark)
    present = [landmark for landmark in landmarks if landmark]
    if len(present) < len(landmarks):
        without_landmark(shortlist, relation, relation.landmarks[landmarks.index(None)], words, is_only=not present)
    if present and relation.name == "among":
        _within(shortlist, present[0])
    elif present and (as_last_seen := truth_of_last_place(shortlist, relation, present)) is not None:
        shortlist.require(as_last_seen, words)
    elif present:
        _by_place(shortlist, relation, present, words)


def doubt_if_faint(shortlist: Shortlist, relation: Relation, part: Description, landmark: Landmark | None) -> None:
    """A faint landmark still hints at which is meant, but nothing is acted on by it."""
    if landmark and landmark.presence < SEEN and shortlist.context.is_perceived and _is_a_thing_to_see(relation, part):
        shortlist.result.unseen_landmark = part


def without_landmark(
    shortlist: Shortlist, relation: Relation, landmark: Description, words: str, is_only: bool
) -> None:
    """Only a complete scene can say that there is no such landmark. Every room has a floor and walls."""
    noun, is_remote = head_of(landmark), relation.name in ("far", "opposite")
    truth = _truth_of_setting(shortlist, noun) if relation.name != RELATED and not is_remote else None
    if truth is not None:
        shortlist.narrow_by(Part(["setting", f"place {noun}"], truth=truth))
    elif shortlist.context.is_perceived and _is_a_thing_to_see(relation, landmark):
        shortlist.result.unseen_landmark = landmark
    elif rewording.would_be_listed(relation, landmark, shortlist.description, shortlist.context):
        shortlist.result.absent_landmark = shortlist.result.landmarks[-1].absent_landmark or landmark
        shortlist.found.fit.require(0)
    else:
        shortlist.pass_over(words, [f"place {noun}"] if is_only and not is_remote else [])


def _is_a_thing_to_see(relation: Relation, landmark: Description) -> bool:
    is_a_thing = not (landmark.person or landmark.shape or landmark.among is not None)
    return is_a_thing and relation.name not in (RELATED, "among")


def _truth_of_setting(shortlist: Shortlist, noun: str) -> Floats | None:
    if not (shortlist.context.scene.is_room and shortlist.can_be_placed):
        return None
    solids, layout = shortlist.bodies().solids, shortlist.context.room.layout
    if NOUNS.is_wall(noun):
        return ROOM.ramp("at_wall", layout.wall_gaps(solids).min(1))
    return ROOM.ramp("on_floor", solids.bottom - layout.floor) if NOUNS.is_floor(noun) else None


def _within(shortlist: Shortlist, groups: Landmark) -> None:
    """For "the middle one of the three"."""
    likeliest: dict[str, tuple[float, int]] = {}  # for each thing: the chance of its likeliest group, and its number
    for number, (group, chance) in enumerate(zip(groups.entities, groups.chances / groups.chances.max(), strict=True)):
        for member in (groups.members or {}).get(group.id, (group,)):
            likeliest[member.id] = max(likeliest.get(member.id, (0, -1)), (chance, number if groups.members else 0))
    chances, sets = np.array([likeliest.get(thing.id, (0, -1)) for thing in shortlist.things]).T
    shortlist.sets = np.where(chances >= UNLIKELY_GROUP, sets, -1)
    if shortlist.is_weighed and not shortlist.context.scene.source.is_partial:
        shortlist.found.fit.require(np.maximum(chances, UNLIKELY_GROUP))
    shortlist.narrow_by(Part(["among", "among a group" if groups.members else "among some"], truth=chances))


def _by_place(shortlist: Shortlist, relation: Relation, landmarks: list[Landmark], words: str) -> None:
    relating = shortlist.relating(relation, landmarks, RELATIONS[relation.name].is_metric, REALISE.relation(relation))
    if relating.truth is None:
        shortlist.pass_over(words)
        return
    said, kind = relation.landmarks[0], shortlist.description.type
    is_like_it = said.type in (None, kind) and said.among is None  # in "the cup by a cup" either may be the landmark
    if not (is_like_it or landmarks[0].members):
        exclude_landmark(shortlist, relating)
    if kind is None and relation.name == "near":  # the table is not "the thing next to the cup"
        shortlist.found.fit.require(1 - relating.carries)
    part = relating.part(shortlist.prior, _cues(shortlist, relation, is_like_it, bool(landmarks[0].members)))
    if relation.name == RELATED:  # it hints, and is neither true nor false
        part.truth = part.order = part.contradicted = None
    elif shortlist.context.is_perceived:
        _judge_loosely(shortlist, relating, min(landmark.presence for landmark in landmarks))
    shortlist.narrow_by(part)


def exclude_landmark(shortlist: Shortlist, relating: Relating) -> None:
    """A thing is not its own landmark, unless nothing else is of the kind: then the words name it twice."""
    if shortlist.description.type is None or not (relating.is_landmark > 0.5).all():
        shortlist.found.fit.require(1 - relating.is_landmark)


def _cues(shortlist: Shortlist, relation: Relation, is_like_it: bool, is_a_group: bool) -> list[str]:
    name, noun = "side" if relation.name in ("left", "right") else relation.name, head_of(relation.landmarks[0])
    holding = {
        f"relation {name}": True,
        "relation": True,
        "relation to its like": is_like_it,
        "relation to a group": is_a_group,
        "relation to structure": NOUNS.is_structure(noun),
        f"place {noun}": NOUNS.is_structure(noun),
        f"relation {name} facing": shortlist.outlook.standpoint.is_set,
    }
    return [cue for cue, holds in holding.items() if holds]


def _judge_loosely(shortlist: Shortlist, relating: Relating, presence: float) -> None:
    """Perceived boxes say little about depth and contact, so how much they count is fitted with the pixels."""
    found, support = shortlist.found, np.asarray(relating.truth)
    if RELATIONS[relating.relation.name].is_plain:
        found.fit.require(np.minimum(support / presence, 1) * presence + 1 - presence)
        return
    if isinstance(relating.geometry, InRoom):
        found.fit.require(MISMEASURED + (1 - MISMEASURED) * np.minimum(support / presence, 1))
        return
    behind = behind_best(log(support + 0.02), found.prior)
    features = {"support": support, "behind": behind * presence, "touching": relating.touching}
    found.fit.judge(judges.RELATION, found.rows, landmark_doubt=1 - presence, **features)
