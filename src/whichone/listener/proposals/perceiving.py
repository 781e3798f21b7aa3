"""A photo to a scene that lists what the listener believes in."""

from dataclasses import replace

from whichone.core.scene import Photo, Scene
from whichone.listener import judges
from whichone.listener.context import Context
from whichone.listener.proposals.labelled import by_label
from whichone.listener.weights import Weights, shipped_weights
from whichone.vision.detector import detect
from whichone.vision.encoder import Encoder

BELIEVED = 0.7  # a less likely detection can still be pointed at, but is not listed


def perceive(photo: Photo, encoder: Encoder) -> Scene:
    return list_believed(detect(photo, encoder.models), shipped_weights())


def list_believed(proposed: Scene, weights: Weights) -> Scene:
    """The believed detections become the entities, numbered from the largest. All others become faint."""
    belief = beliefs(proposed, weights)
    believed = [entity for entity in proposed.by_size if belief[entity.id] >= BELIEVED]
    doubted = [entity for entity in proposed.entities if belief[entity.id] < BELIEVED]
    entities = tuple(replace(entity, id=f"e{number}") for number, entity in enumerate(believed, 1))
    source = replace(proposed.source, temporary_ids=frozenset(entity.id for entity in entities))
    return replace(proposed, entities=entities, faint=(*doubted, *proposed.faint), source=source)


def beliefs(proposed: Scene, weights: Weights) -> dict[str, float]:
    """By id, how likely each detection is to be what its label says.

    The detector scores a tenth book as it does the first, but is wrong far more often, so its score will not do.
    """
    context = Context(proposed, likeness=None, weights=_unasked(weights))
    belief = {}
    for label in proposed.labels:
        found = by_label(label, context)
        for entity, fit in zip(found.entities, found.fit.value, strict=True):
            if entity.label == label:
                belief[entity.id] = float(fit)
    return belief


def _unasked(weights: Weights) -> Weights:
    """That somebody asks for a cup speaks for the best detection of one. When a scene is listed, nobody has asked."""
    judge = judges.DETECTED.name
    return {**weights, judge: {**weights[judge], "first": 0.0}}
