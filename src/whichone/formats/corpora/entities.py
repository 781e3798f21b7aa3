"""A user's table of what is in the scene: a row for each entity, in one dialogue and view or in all."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from whichone.core.dialogue import NOT_OTHER, NOWHERE
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.formats import fields
from whichone.formats.files import naming
from whichone.formats.tables import Row, read_rows

_COLUMNS = {
    "id": ("id", "entity", "entity_id", "referent", "referent_id", "object", "target", "landmark"),
    "dialogue": ("dialogue", "dialogue_id", "dialog", "dialog_id", "conversation", "conversation_id", "session"),
    "speaker": ("speaker", "seen_by", "view"),
    "type": ("type", "label"),
    "colour": ("colour", "color"),
}
_NOT_ATTRIBUTES = ("id", "dialogue", "speaker", "type", "x", "y")
_ANY = ""  # dialogue or speaker
_NUMBER = re.compile(r"-?\d{1,9}([.,]\d+)?")
TOLERANCE = 0.1  # of a column's range: measured values that are closer count as the same


class EntityTable:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._listed: dict[str, dict[str, dict[str, Entity]]] = defaultdict(lambda: defaultdict(dict))
        self._views: dict[tuple[str, str], Scene] = {}
        self.all: list[Entity] = []
        rows = list(read_rows(path, ("id",), _COLUMNS))
        has_types = any("type" in row.cells for row in rows)
        for row in rows:
            with naming(row.place):
                entity = _entity(row)
                if has_types and "type" not in row.cells:  # a total or a footnote would become a distractor
                    raise InputError(f'"type" is empty; write "{UNNAMED}" if it is not known')
                dialogue, speaker = (fields.folded(row.cells.get(name, _ANY)) for name in ("dialogue", "speaker"))
                if self._listed[dialogue][speaker].setdefault(entity.id, entity) is not entity:
                    raise InputError(f'the id "{entity.id}" is used twice')
                self.all.append(entity)
        measured: dict[str, list[float]] = defaultdict(list)
        for entity in self.all:
            for name, value in entity.attributes.items():
                measured[name] += [value] if isinstance(value, float) else []
        self.others = [name for name in measured if name not in NOT_OTHER]
        self.tolerances = {
            name: TOLERANCE * (max(values) - min(values))
            for name, values in measured.items()
            if not all(value.is_integer() for value in values)
        }

    def view(self, dialogue: str, speaker: str) -> Scene:
        key = dialogue if dialogue in self._listed else _ANY, speaker
        if key not in self._views:
            seen = [self._listed[one][who] for one in (_ANY, key[0]) for who in (_ANY, speaker)]
            entities = {entity.id: entity for listed in seen for entity in listed.values()}
            if not entities:
                raise InputError(f'{self.path} lists nothing for the speaker "{speaker}" in the dialogue "{dialogue}"')
            fields.check_count(len(entities))
            self._views[key] = Scene(tuple(entities.values()))
        return self._views[key]

    def checked(self, referent: str, dialogue: str) -> str:
        views = [view for one in (_ANY, dialogue) for view in self._listed.get(one, {}).values()]
        if not any(fields.folded(referent) in view for view in views):
            known = ", ".join(dict.fromkeys(entity_id for view in views for entity_id in view))
            raise InputError(f'the referent "{referent}" is not in {self.path} (found: {known[:300]})')
        return fields.folded(referent)


def _entity(row: Row) -> Entity:
    entity_id, box = fields.folded(fields.name(row["id"], "id")), NOWHERE
    if "x" in row.cells or "y" in row.cells:
        x, y = (fields.number(row[axis], axis) for axis in "xy")
        box = (x, y, x, y)
    others = {key: _value(key, value) for key, value in row.cells.items() if key not in _NOT_ATTRIBUTES}
    return Entity(entity_id, fields.folded(row.cells.get("type", UNNAMED)), box, others)


def _value(column: str, cell: Any) -> str | float | bool:
    if column == "obscured":
        return fields.truth(cell, column)
    return fields.number(cell, column) if _NUMBER.fullmatch(str(cell)) else fields.folded(cell)
