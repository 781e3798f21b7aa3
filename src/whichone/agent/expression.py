"""What whichone calls a thing."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from whichone.agent.resources import Resources
from whichone.core.boxes import Box
from whichone.core.errors import InputError
from whichone.core.pose import Point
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
        xyxy: Its box, if it has one.
        phrase: What to call it.
        pattern: The attributes that the phrase uses: type, colour, other or relation.
        distinguishing: Whether `point` finds the entity by the phrase.
        centre: Its position in metres, if it has one.
        size: Its extent in metres, if it has one.

    Example:
        describe("examples/table.json", "c1").pattern  # ('colour', 'type')
    """

    id: str
    xyxy: Box | None
    phrase: str
    pattern: tuple[str, ...]
    distinguishing: bool
    _: KW_ONLY
    centre: Point | None = None
    size: Point | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that are not None, as values that JSON can hold.

        Example:
            json.dumps(expression.to_dict())
        """
        placement = Entity(self.id, UNNAMED, self.xyxy, centre=self.centre, size=self.size).placement
        wording = {"phrase": self.phrase, "pattern": list(self.pattern), "distinguishing": self.distinguishing}
        return {"id": self.id, **placement, **wording}


class Expressions:
    """Names the things of one scene, outside any conversation. It remembers the phrases that it has tried."""

    def __init__(self, scene: Scene, resources: Resources) -> None:
        self._scene, self._describer = scene, resources.describer(resources.context(scene))

    def of(self, entity: Entity | str) -> Expression:
        thing = entity_in(self._scene, entity)
        return expression_of(thing, self._describer.describe(thing))


def expression_of(entity: Entity, wording: Wording) -> Expression:
    description = wording.description
    return calling(entity, ENGLISH.realise(description), tuple(sorted(description.pattern)), wording.distinguishing)


def calling(entity: Entity, phrase: str, pattern: tuple[str, ...], distinguishing: bool) -> Expression:
    return Expression(entity.id, entity.xyxy, phrase, pattern, distinguishing, centre=entity.centre, size=entity.size)


def note_finds(scene: Scene, referents: Iterable[Entity]) -> None:
    """The id of what a search has found gives its box, but not its noun. So its photo remembers that."""
    for thing in referents:
        if scene.photo and thing.id not in scene.by_id:
            scene.photo.memo["find", thing.id] = _as_found(thing)


def entity_in(scene: Scene, wanted: Entity | str | int) -> Entity:
    """The scene's own entity, or a thing that a search has found in its photo, whose id is its box."""
    entity_id = str(wanted.id if isinstance(wanted, Entity) else wanted)
    known = scene.by_id.get(entity_id) or next((entity for entity in scene.faint if entity.id == entity_id), None)
    if known:
        return known
    corners = re.fullmatch(r"x(\d{1,6})-(\d{1,6})-(\d{1,6})-(\d{1,6})", entity_id)
    if corners and scene.photo:
        found = wanted if isinstance(wanted, Entity) else scene.photo.memo.get(("find", entity_id))
        if found:
            return _as_found(found)
        left, top, right, bottom = map(float, corners.groups())
        return Entity(entity_id, UNNAMED, box_within((left, top, right, bottom), scene.photo.size))
    ids = ", ".join(entity.id for entity in scene.entities[:_MOST_IDS_SHOWN])
    if len(scene.entities) > _MOST_IDS_SHOWN:
        ids += ", ..."
    raise InputError(f'the scene has no entity "{entity_id[:80]}" (found: {ids or "none"})')


def _as_found(thing: Entity) -> Entity:
    return Entity(thing.id, thing.label, thing.xyxy, centre=thing.centre, size=thing.size)
