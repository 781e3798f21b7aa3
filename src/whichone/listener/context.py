"""What a description is resolved against, and the candidates that it is narrowed to."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.lessons import Lessons
from whichone.core.scene import Entity, Scene
from whichone.language.tokens import plain
from whichone.listener.factors import Fit, Rows, Weights
from whichone.listener.labels import name_of
from whichone.listener.looking import Looking
from whichone.vision.sight import Sight


@dataclass(frozen=True)
class Context:
    """`looking` is None for a scene without pixels."""

    scene: Scene
    looking: Looking | None
    weights: Weights
    lessons: Lessons = field(default_factory=dict)

    @classmethod
    def of(cls, scene: Scene, sight: Sight, weights: Weights, lessons: Lessons | None = None) -> "Context":
        return cls(scene, Looking(sight, scene.photo) if scene.photo else None, weights, lessons or {})

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter(name_of(entity.label) for entity in self.scene.entities)

    @cached_property
    def alone_of_their_kind(self) -> list[Entity]:
        return [entity for entity in self.scene.by_size if self.name_counts[name_of(entity.label)] == 1]

    @cached_property
    def nouns(self) -> set[str]:
        """The names that the parser should keep whole here. If one thing is labelled "keys", so is "my keys"."""
        lone = (plain(label) for label in self.scene.labels if self.name_counts[name_of(label)] == 1)
        return {*self.name_counts, *(label for label in lone if label.endswith("s")), *self.lessons}

    @property
    def is_perceived(self) -> bool:
        """Whether the boxes come from perception, and so are loose, and some things may have none."""
        return self.looking is not None and not self.scene.closed

    def area_shares(self, boxes: Floats) -> Floats:
        return box_math.areas(boxes) / box_math.areas(np.array(self.scene.frame))


@dataclass
class Candidates:
    entities: list[Entity]
    fit: Fit
    prior: Floats  # how sure the label is, before any model has judged it
    searched: bool = False

    @cached_property
    def boxes(self) -> Floats:
        return box_math.stack(entity.xyxy for entity in self.entities)

    @cached_property
    def identities(self) -> np.ndarray:
        return np.array([id(entity) for entity in self.entities])

    def boxes_of(self, rows: Rows) -> list[Box]:
        return [self.entities[row].xyxy for row in rows]
