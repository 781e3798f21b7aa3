"""A photo to a scene that lists what the listener believes in."""

from dataclasses import replace

from whichone.core.classes import COCO_CLASSES
from whichone.core.description import Description
from whichone.core.scene import Photo, Scene, id_from_box
from whichone.core.source import Source
from whichone.listener.candidates import candidates_for
from whichone.listener.context import Context
from whichone.listener.factors import shipped_weights
from whichone.vision.detector import detect
from whichone.vision.sight import Sight

BELIEVED = 0.7  # a less likely detection can still be pointed at, but is not listed


def perceive(photo: Photo, sight: Sight) -> Scene:
    """The detector scores a tenth book as it does the first, but is wrong far more often. Such a one becomes faint."""
    scene = detect(photo, sight.models)
    context, believed = Context.of(scene, sight, shipped_weights()), set[str]()
    for label in scene.labels:
        found = candidates_for(Description(type=label), context)
        believed |= {
            e.id for e, fit in zip(found.entities, found.fit.value, strict=True) if e.label == label and fit >= BELIEVED
        }
    listed = (entity for entity in scene.entities if entity.id in believed)
    doubted = (replace(entity, id=id_from_box(entity.xyxy)) for entity in scene.entities if entity.id not in believed)
    faint = {entity.id: entity for entity in (*scene.faint, *doubted)}
    entities = tuple(replace(entity, id=f"e{number}") for number, entity in enumerate(listed, 1))
    source = Source(vocabulary={label: number for number, label in enumerate(COCO_CLASSES)})
    return replace(scene, entities=entities, faint=tuple(faint.values()), source=source)
