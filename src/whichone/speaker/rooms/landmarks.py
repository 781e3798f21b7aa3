"""The things of a room that others can be placed by, and what to call them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from whichone.core.description import Description
from whichone.core.scene import UNNAMED, Entity
from whichone.language import ENGLISH, Kinship
from whichone.listener.context import Context
from whichone.listener.room import Room
from whichone.space.solids import Pairs, norm
from whichone.speaker.properties import basics_of, colours_of, likely_colours

NOUNS = ENGLISH.nouns

SURE = 0.9  # the score of a thing that is certainly there
MOST_MEASURED = 64  # landmarks, the nearest by their centres
MOST_ALIKE = 24  # among more of a kind, nobody looks for the one of some colour
MOST_TRIED = 12


@dataclass(frozen=True)
class Landmark:
    row: int
    description: Description


def landmarks_for(subjects: np.ndarray, barred: np.ndarray, each: int, context: Context) -> list[Landmark]:
    """For each of the subjects, a few of the nearest and most noticeable. Both arrays are rows of the room."""
    room = context.room
    if (stock := _stocks.get(room)) is None:
        stock = _stocks[room] = _Stock(room)
    solids, rows = room.solids, stock.rows[~np.isin(stock.rows, barred)]
    if len(rows) > MOST_MEASURED:
        apart = norm(solids.centre[subjects, None] - solids.centre[rows]).min(0) - solids.half[rows].max(1)
        rows = rows[np.argsort(apart, kind="stable")[:MOST_MEASURED]]
    pairs = Pairs(solids[subjects[:, None]], solids[rows])
    remoteness = (pairs.distance + pairs.things.size / 2) / np.sqrt(np.minimum(solids.size[rows], 1))
    found: dict[Landmark, None] = {}
    for order in np.argsort(remoteness, kind="stable")[:, :MOST_TRIED]:
        found |= dict.fromkeys(islice(stock.named(rows[order], context), each))
    return list(found)


class _Stock:
    """Names are worked out only for the things that come to be used."""

    def __init__(self, room: Room) -> None:
        self._names = {entity.label: NOUNS.name_of(entity.label) for entity in room.entities}
        counts = Counter(self._names[entity.label] for entity in room.entities)
        looks = Counter((entity.label, str(entity.attributes.get("colour"))) for entity in room.entities)

        def may_serve(entity: Entity) -> bool:
            colour, alike = entity.attributes.get("colour"), counts[self._names[entity.label]]
            may_stand_out = colour is not None and alike <= MOST_ALIKE and looks[entity.label, str(colour)] == 1
            return entity.label != UNNAMED and entity.score >= SURE and (alike == 1 or may_stand_out)

        serves = np.array([may_serve(entity) for entity in room.entities], dtype=bool)
        self.rows = np.flatnonzero(serves & room.is_placed & ~room.is_structure)
        self._descriptions: dict[int, Description | None] = {}
        self._meant: dict[str, list[int]] = {}

    def named(self, rows: np.ndarray, context: Context) -> Iterator[Landmark]:
        for row in rows.tolist():
            if row not in self._descriptions:
                self._descriptions[row] = self._description(row, context)
            if description := self._descriptions[row]:
                yield Landmark(row, description)

    def _description(self, row: int, context: Context) -> Description | None:
        room = context.room
        entity = room.entities[row]
        noun = self._names[entity.label]
        alike = room.things([other for other in self._meant_by(noun, room) if other != row])
        if not alike:
            return Description(type=NOUNS.plural_name(entity.label) or noun)
        if len(alike) > MOST_ALIKE or not (colours := colours_of(entity, context)):
            return None
        theirs = [likely_colours(other, context) for other in alike]
        stands_out = all(own and not own & basics_of(colours) for own in theirs)
        return Description(type=noun, colours=colours) if stands_out else None

    def _meant_by(self, noun: str, room: Room) -> list[int]:
        """An armchair is "the chair" too."""
        if noun not in self._meant:
            self._meant[noun] = [
                row
                for row, one in enumerate(room.entities)
                if any(
                    NOUNS.kinship(noun, name) in (Kinship.EXACT, Kinship.BROADER) for name in (one.label, *one.aliases)
                )
            ]
        return self._meant[noun]


_stocks = WeakKeyDictionary[Room, _Stock]()
