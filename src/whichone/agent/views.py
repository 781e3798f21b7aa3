"""The scene of a conversation, which keeps its ids from one view to the next."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from whichone.agent.mind import Mind
from whichone.core import boxes as box_math
from whichone.core.scene import Entity, Scene
from whichone.dialogue.tracking import Tracker, tracking_weights
from whichone.speaker.properties import colours_of
from whichone.vision.motion import camera_motion

VIEWS_KEPT = 3  # a thing that comes back after more is new


class Views:
    def __init__(self, scene: Scene, mind: Mind) -> None:
        self.scene, self._mind = scene, mind
        self._earlier: deque[Scene] = deque(maxlen=VIEWS_KEPT - 1)

    def adopt(self, entities: Iterable[Entity]) -> bool:
        """Make what a search has found part of the scene. Returns whether there was any."""
        found = {entity.id: entity for entity in entities if entity.id not in self.scene.by_id}
        if found:
            faint = tuple(entity for entity in self.scene.faint if entity.id not in found)
            self.scene = replace(self.scene, entities=(*self.scene.entities, *found.values()), faint=faint)
        return bool(found)

    def advance(self, seen: Scene, gone: Mapping[str, Entity]) -> dict[str, Entity]:
        """Take a new view. Returns all that is gone now, as it last looked."""
        before = self.scene
        self.scene = seen if has_own_ids(seen) else self._followed(seen, gone)
        context, lost = self._mind.context(before), dict(gone)
        for entity in (entity for entity in before.entities if entity.id not in self.scene.by_id):
            colours = (
                {"colour": " ".join(name for colour in own for name in colour.names)}
                if (own := colours_of(entity, context))
                else {}
            )
            lost[entity.id] = Entity(entity.id, entity.label, entity.xyxy, {**colours, **entity.attributes})
        self._earlier.appendleft(before)
        return {name: entity for name, entity in lost.items() if name not in self.scene.by_id}

    def _followed(self, seen: Scene, gone: Mapping[str, Entity]) -> Scene:
        now: dict[str, Entity] = {}
        tried: set[str] = set()
        for earlier in (self.scene, *self._earlier):
            old = [entity for entity in earlier.entities if entity.id not in tried]
            tried |= earlier.by_id.keys()
            unclaimed = [entity for entity in seen.entities if entity not in now.values()]
            if old and (unclaimed or earlier is self.scene):
                now |= self._matched(earlier, old, seen, unclaimed)
        numbers = (int(name[1:]) for name in (*tried, *gone) if re.fullmatch(r"e\d{1,9}", name))
        newcomers = (entity for entity in seen.entities if entity not in now.values())
        now |= {f"e{number}": entity for number, entity in enumerate(newcomers, max(numbers, default=0) + 1)}
        entities = tuple(self._named(name, entity) for name, entity in now.items())
        # A thing that the detector has nearly missed is listed under its old id, and must not count twice.
        overlaps = box_math.iou(box_math.stack(e.xyxy for e in seen.faint), box_math.stack(e.xyxy for e in entities))
        doubles = (overlaps * [entity not in seen.entities for entity in now.values()]).max(1, initial=0) > 0.5
        faint = tuple(
            entity for entity, is_double in zip(seen.faint, doubles, strict=True) if not (is_double or entity.id in now)
        )
        return replace(seen, entities=entities, faint=faint)

    def _named(self, name: str, entity: Entity) -> Entity:
        """What a search or the user has labelled keeps that label."""
        old = self.scene.by_id.get(name)
        return (
            replace(old, xyxy=entity.xyxy)
            if old and entity.class_scores and not old.class_scores
            else replace(entity, id=name)
        )

    def _matched(self, earlier: Scene, old: list[Entity], seen: Scene, new: list[Entity]) -> dict[str, Entity]:
        if earlier.photo and seen.photo:
            tracker = Tracker(earlier.photo, seen.photo, camera_motion(earlier.photo, seen.photo), self._mind.encoder)
            return tracker.follow(old, new, tracking_weights())
        # Without the earlier pixels, a thing is the same if it has the same label and place.
        overlaps = box_math.iou(box_math.stack(e.xyxy for e in old), box_math.stack(e.xyxy for e in new))
        best = (overlaps >= box_math.SAME_THING_IOU) & (overlaps == overlaps.max(0, initial=0))
        return {
            old[row].id: new[column]
            for row, column in zip(*best.nonzero(), strict=True)
            if old[row].label == new[column].label
        }


def has_own_ids(scene: Scene) -> bool:
    """A detector only numbers what it sees, so its ids mean nothing from one photo to the next."""
    is_numbered = all(re.fullmatch(r"e\d+", entity.id) for entity in scene.entities)
    return scene.photo is None or scene.closed or not is_numbered
