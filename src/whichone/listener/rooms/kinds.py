"""Which things of a room a noun may mean. People's words for things are seldom the labels'."""

from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import Description
from whichone.language import ENGLISH, Kinship
from whichone.listener.fit import Evidence
from whichone.listener.odds import sigmoid
from whichone.listener.proposals.names import goes_by
from whichone.listener.rooms.model import KIND
from whichone.listener.rooms.room import Room

NOUNS = ENGLISH.nouns

FAINTEST = 0.02  # a kind that is less likely than this, beside the best, is not proposed
STRUCTURE = 0.02  # that "the thing" is a wall or the floor
OUT_OF_CLASS = 0.1  # that "the fixture" is a thing that no dictionary calls one
SURE = 0.5


@dataclass(frozen=True)
class Proposal:
    rows: np.ndarray
    chances: Floats  # that each is of the kind
    presence: float  # that any is. Things with one label stand or fall together
    evidence: Evidence | None = None


def propose(description: Description, room: Room) -> Proposal:
    scores, evidence = np.array([entity.score for entity in room.entities]), None
    noun = description.type
    if description.among is not None:
        chances = np.array([entity.id in description.among for entity in room.entities], dtype=float)
        scores = np.ones(len(scores))
    elif noun is None:
        chances = np.where(room.is_structure, STRUCTURE * room.is_partial, 1.0)
    else:
        evidence = kind_evidence(noun, room)
        chances = _by_noun(noun, evidence, room)
    chances = chances * scores
    by_kind = [chances[rows].max() for rows in room.kinds.values()]
    presence = 1 - float(np.prod([1 - chance for chance in by_kind if chance > FAINTEST]))
    rows = np.flatnonzero(chances > FAINTEST * chances.max(initial=0))
    rows = rows[np.argsort(-chances[rows], kind="stable")]
    return Proposal(rows, chances[rows], presence, evidence)


def kind_evidence(noun: str, room: Room) -> Evidence:
    """A row for each kind of thing in the room. A kind is as close to the noun as its closest name."""
    measures = [[NOUNS.resemblance(noun, name) for name in (label, *aliases)] for label, aliases in room.kinds]
    features = {name: np.array([max(one[name] for one in own) for own in measures]) for name in measures[0][0]}
    closeness = features["closeness"]
    features["closest"] = closeness - closeness.max()
    features["outdone"] = (1 - features["same"]) * features["same"].max()
    features["structure"] = np.array([room.is_structure[rows[0]] for rows in room.kinds.values()]) * (
        1 - features["same"]
    )
    return Evidence(KIND, np.arange(len(room.kinds)), features)


def _by_noun(noun: str, evidence: Evidence, room: Room) -> Floats:
    fitted = sigmoid(evidence.scores(room.model.judges))
    listed = _by_lexicon(noun, room)
    if not room.is_partial:  # its labels are exact, so a kind is meant or it is not
        fitted = listed if listed.any() else 1.0 * (fitted >= max(SURE, fitted.max()))
    elif NOUNS.is_broad(noun) and not np.any(evidence.features["same"]):
        fitted = np.maximum(np.maximum(fitted, listed), OUT_OF_CLASS * (1 - np.asarray(evidence.features["structure"])))
    chances = np.zeros(len(room.entities))
    for rows, chance in zip(room.kinds.values(), fitted, strict=True):
        chances[rows] = chance
    if noun.split()[-1] in room.values:
        chances = np.maximum(chances, [goes_by(noun, entity) for entity in room.entities])
    return chances


def _by_lexicon(noun: str, room: Room) -> Floats:
    """Where there are cups and mugs, "mug" means a mug."""
    kinships = [
        {NOUNS.kinship(noun, name, derived=True) for name in (label, *aliases)} for label, aliases in room.kinds
    ]
    has_exact = any(Kinship.EXACT in own for own in kinships)
    accepted = {Kinship.EXACT, Kinship.BROADER} | (set() if has_exact else {Kinship.SYNONYM})
    return np.array([bool(own & accepted) for own in kinships], dtype=float)
