"""What whichone calls a thing."""

import re
from dataclasses import dataclass
from typing import Any

from whichone.agent.resources import Resources
from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.formats.fields import box_within
from whichone.language import ENGLISH
from whichone.speaker.describing import Wording

_MOST_IDS_SHOWN = 30


@dataclass(frozen=True)
class Expression:
    """A phrase for an entity.

    Attributes:
        id: The entity's.
        xyxy: Its box.
        phrase: What to call it.
        pattern: The attributes that the phrase uses: type, colour, other or relation.
        distinguishing: Whether `point` finds the entity by the phrase.

    Example:
        describe("examples/table.json", "c1").pattern  # ('colour', 'type')
    """

    id: str
    xyxy: Box
    phrase: str
    pattern: tuple[str, ...]
    distinguishing: bool

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, as values that JSON can hold.

        Example:
            json.dumps(expression.to_dict())
        """
        return {**vars(self), "xyxy": list(self.xyxy), "pattern": list(self.pattern)}


class Expressions:
    """Names the things of one scene, outside any conversation. It remembers the phrases that it has tried."""

    def __init__(self, scene: Scene, resources: Resources) -> None:
        self._scene, self._describer = scene, resources.describer(resources.context(scene))

    def of(self, entity: Entity | str) -> Expression:
        thing = entity_in(self._scene, entity)
        return expression_of(thing, self._describer.describe(thing))


def expression_of(entity: Entity, wording: Wording) -> Expression:
    description = wording.description
    return Expression(
        entity.id, entity.xyxy, ENGLISH.realise(description), tuple(sorted(description.pattern)), wording.distinguishing
    )


def entity_in(scene: Scene, wanted: Entity | str | int) -> Entity:
    """The scene's own entity, or a thing that a search has found in its photo, whose id is its box."""
    entity_id = str(wanted.id if isinstance(wanted, Entity) else wanted)
    known = scene.by_id.get(entity_id) or next((entity for entity in scene.faint if entity.id == entity_id), None)
    if known:
        return known
    corners = re.fullmatch(r"x(\d{1,6})-(\d{1,6})-(\d{1,6})-(\d{1,6})", entity_id)
    if corners and scene.photo:
        if isinstance(wanted, Entity):
            return Entity(entity_id, wanted.label, wanted.xyxy)
        left, top, right, bottom = map(float, corners.groups())
        return Entity(entity_id, UNNAMED, box_within((left, top, right, bottom), scene.photo.size))
    ids = ", ".join(entity.id for entity in scene.entities[:_MOST_IDS_SHOWN])
    if len(scene.entities) > _MOST_IDS_SHOWN:
        ids += ", ..."
    raise InputError(f'the scene has no entity "{entity_id[:80]}" (found: {ids or "none"})')
