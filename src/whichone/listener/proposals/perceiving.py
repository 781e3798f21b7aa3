"""A photo to a scene that lists what the listener believes in."""

from dataclasses import replace

from whichone.core.scene import Photo, Scene, id_from_box
from whichone.listener.context import Context
from whichone.listener.proposals.labelled import by_label
from whichone.listener.weights import shipped_weights
from whichone.vision.detector import detect
from whichone.vision.encoder import Encoder

BELIEVED = 0.7  # a less likely detection can still be pointed at, but is not listed


def perceive(photo: Photo, encoder: Encoder) -> Scene:
    """The detector scores a tenth book as it does the first, but is wrong far more often. Such a one becomes faint."""
    scene = detect(photo, encoder.models)
    context, believed = Context.of(scene, encoder, shipped_weights()), set[str]()
    for label in scene.labels:
        found = by_label(label, context)
        believed |= {
            e.id for e, fit in zip(found.entities, found.fit.value, strict=True) if e.label == label and fit >= BELIEVED
        }
    listed = (entity for entity in scene.entities if entity.id in believed)
    doubted = (replace(entity, id=id_from_box(entity.xyxy)) for entity in scene.entities if entity.id not in believed)
    faint = {entity.id: entity for entity in (*scene.faint, *doubted)}
    entities = tuple(replace(entity, id=f"e{number}") for number, entity in enumerate(listed, 1))
    source = replace(scene.source, temporary_ids=frozenset(entity.id for entity in entities))
    return replace(scene, entities=entities, faint=tuple(faint.values()), source=source)
