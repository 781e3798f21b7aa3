"""What whichone calls a thing."""

import re
from dataclasses import dataclass
from typing import Any

from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.formats.fields import box_within
from whichone.language import ENGLISH
from whichone.speaker.describing import Wording


@dataclass(frozen=True)
class Expression:
    """`pattern` names the attributes that the phrase uses. It is `distinguishing` if `point` finds the entity by it."""

    id: str
    xyxy: Box
    phrase: str
    pattern: tuple[str, ...]
    distinguishing: bool

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "xyxy": list(self.xyxy), "pattern": list(self.pattern)}


def expression_of(entity: Entity, wording: Wording) -> Expression:
    description = wording.description
    return Expression(
        entity.id, entity.xyxy, ENGLISH.realise(description), tuple(sorted(description.pattern)), wording.distinguishing
    )


def entity_in(scene: Scene, wanted: Entity | str | int) -> Entity:
    """The scene's own entity, or a thing that a search has found in its photo, whose id is its box."""
    name = str(wanted.id if isinstance(wanted, Entity) else wanted)
    known = scene.by_id.get(name) or next((entity for entity in scene.faint if entity.id == name), None)
    if known:
        return known
    corners = re.fullmatch(r"x(\d{1,6})-(\d{1,6})-(\d{1,6})-(\d{1,6})", name)
    if corners and scene.photo:
        if isinstance(wanted, Entity):
            return Entity(name, wanted.label, wanted.xyxy)
        left, top, right, bottom = map(float, corners.groups())
        return Entity(name, UNNAMED, box_within((left, top, right, bottom), scene.photo.size))
    ids = ", ".join(entity.id for entity in scene.entities[:30]) + ", ..." * (len(scene.entities) > 30)
    raise InputError(f'the scene has no entity "{name[:80]}" (found: {ids or "none"})')
