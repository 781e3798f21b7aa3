"""Which things of a room a noun may mean. People's words for things are seldom the labels'."""

from dataclasses import dataclass, replace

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
LISTED_KIN = 0.8  # the least that a synonym or a narrower kind gets, where no label is the noun itself
SURE = 0.5
NEAR_KIN = 0.25  # that "the dresser" is the cabinet, where a scan has no dresser and nothing else speaks for it
_ALIKE = 0.5  # the cosine of their word vectors
_MOST_REMEMBERED = 128  # nouns for each room


@dataclass(frozen=True)
class Proposal:
    rows: np.ndarray
    chances: Floats  # that each is of the kind
    presence: float  # that any is. Things with one label stand or fall together
    is_a_stretch: bool = False  # no label is plainly what the noun says


def propose(description: Description, room: Room, is_plural: bool) -> Proposal:
    if not room.entities:
        return Proposal(np.zeros(0, dtype=int), np.zeros(0), 0)
    if description.among is not None:
        return _proposal(np.array([entity.id in description.among for entity in room.entities], dtype=float), room)
    noun = description.type
    if noun is None:
        return _proposal(np.where(room.is_structure, STRUCTURE * room.is_partial, 1.0) * room.scores, room)
    evidence = kind_evidence(noun, is_plural, room)
    chances = _by_noun(noun, evidence, room)
    plain = _proposal(chances * room.scores, room)
    if np.any(evidence.features["same"]):  # then only the entities' own scores leave any doubt
        return replace(plain, presence=max(plain.presence, float(room.scores[plain.rows[:1]].sum())))
    if not room.is_partial or chances.max() >= SURE or NOUNS.is_broad(noun):
        return plain
    near_kin = NEAR_KIN * _near_kin(description, room)[room.kind_of]
    stretched = _proposal(np.maximum(chances, near_kin) * room.scores, room)
    return replace(stretched, presence=max(plain.presence, stretched.chances.max(initial=0)), is_a_stretch=True)


def _proposal(chances: Floats, room: Room) -> Proposal:
    by_kind = np.zeros(len(room.kinds))
    np.maximum.at(by_kind, room.kind_of, chances)
    rows = np.flatnonzero(chances > FAINTEST * chances.max(initial=0))
    rows = rows[np.argsort(-chances[rows], kind="stable")]
    return Proposal(rows, chances[rows], 1 - float(np.prod(1 - by_kind[by_kind > FAINTEST])))


def kind_evidence(noun: str, is_plural: bool, room: Room) -> Evidence:
    """A row for each kind of thing in the room. A kind is as close to the noun as its closest name."""
    if (noun, is_plural) not in room.remembered:
        if len(room.remembered) >= _MOST_REMEMBERED:
            room.remembered.clear()
        room.remembered[noun, is_plural] = _kind_evidence(noun, is_plural, room)
    return room.remembered.get((noun, is_plural)) or _kind_evidence(noun, is_plural, room)


def _kind_evidence(noun: str, is_plural: bool, room: Room) -> Evidence:
    names = [name for label, aliases in room.kinds for name in (label, *aliases)]
    firsts = np.cumsum([0, *(1 + len(aliases) for _, aliases in room.kinds)])[:-1]
    ways = [NOUNS.resemblance(noun, name) for name in names]
    table = np.maximum.reduceat(np.array([[*own.values()] for own in ways], dtype=float), firsts)
    features = dict(zip(ways[0], table.T, strict=True))
    features["closeness"] = closeness = 3 * np.maximum.reduceat(NOUNS.closeness(noun, names), firsts)
    features["closest"] = closeness - closeness.max()
    features["outdone"] = (1 - features["same"]) * features["same"].max()
    features["structure"] = room.is_structure[[rows[0] for rows in room.kinds.values()]] * (1 - features["same"])
    # Where a scan has both "cabinet" and "cabinets", the number that was said tells which.
    agrees = np.array([bool(NOUNS.plural_name(label)) == is_plural for label, _ in room.kinds])
    features["other_number"] = features["same"] * ~agrees * (features["same"] * agrees).max()
    return Evidence(KIND, np.arange(len(room.kinds)), features)


def _by_noun(noun: str, evidence: Evidence, room: Room) -> Floats:
    fitted = sigmoid(evidence.scores(room.model.judges))
    if not room.is_partial:  # its labels are exact, so a kind is meant or it is not
        listed = _by_lexicon(noun, room)
        fitted = listed if listed.any() else 1.0 * (fitted >= max(SURE, fitted.max()))
    elif NOUNS.is_broad(noun) and not np.any(evidence.features["same"]):
        in_class = np.maximum(fitted, _by_lexicon(noun, room))
        fitted = np.maximum(in_class, OUT_OF_CLASS) * np.where(evidence.features["structure"], STRUCTURE, 1)
    elif not np.any(evidence.features["same"]):
        fitted = np.maximum(fitted, LISTED_KIN * _by_lexicon(noun, room))
    chances = fitted[room.kind_of]
    if noun.split()[-1] in room.values:
        chances = np.maximum(chances, [goes_by(noun, entity) for entity in room.entities])
    return chances


def _near_kin(description: Description, room: Room) -> np.ndarray:
    """The kinds that the noun may mean, though they are labelled otherwise. "Bedside" counts before "table"."""
    noun, labels = description.type or "", [label for label, _ in room.kinds]
    compound = " ".join([*description.attributes[-1:], noun])
    closeness = np.maximum(NOUNS.closeness(noun, labels), NOUNS.closeness(compound, labels))
    is_ruled_out = [NOUNS.is_structure(label) or NOUNS.are_apart(noun, label) for label in labels]
    return np.asarray((closeness >= _ALIKE) & ~np.array(is_ruled_out))


def _by_lexicon(noun: str, room: Room) -> Floats:
    """Where there are cups and mugs, "mug" means a mug."""
    kinships = [
        {NOUNS.kinship(noun, name, derived=True) for name in (label, *aliases)} for label, aliases in room.kinds
    ]
    has_exact = any(Kinship.EXACT in own for own in kinships)
    accepted = {Kinship.EXACT, Kinship.BROADER} | (set() if has_exact else {Kinship.SYNONYM})
    is_meant = np.array([bool(own & accepted) for own in kinships], dtype=float)
    if has_exact:  # and where there are cans and trash cans, "can" means a can
        is_meant *= [
            Kinship.EXACT in own or not NOUNS.only_ends_in(noun, label)
            for own, (label, _) in zip(kinships, room.kinds, strict=True)
        ]
    return is_meant
