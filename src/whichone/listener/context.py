"""What a description is resolved against."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from whichone.core.calibration import Calibration
from whichone.core.gesture import Gesture
from whichone.core.lessons import Lessons
from whichone.core.scene import Entity, Scene
from whichone.formats.detections import Finder
from whichone.language import ENGLISH, Names
from whichone.listener.likeness import Likeness
from whichone.listener.proposals.names import value_words
from whichone.listener.rooms.room import Room, room_of
from whichone.listener.search import Searcher
from whichone.listener.weights import Weights
from whichone.space.frames import Picture
from whichone.vision.encoder import Encoder

_names = WeakKeyDictionary[Scene, Names]()


@dataclass(frozen=True)
class Context:
    """`likeness` is None for a scene without pixels."""

    scene: Scene
    likeness: Likeness | None
    weights: Weights
    lessons: Lessons = field(default_factory=dict)
    gesture: Gesture | None = None  # that goes with the phrase
    finder: Finder | None = None  # stands in for the searcher
    calibration: Calibration | None = None

    @classmethod
    def of(cls, scene: Scene, encoder: Encoder, weights: Weights, lessons: Lessons | None = None) -> "Context":
        return cls(scene, Likeness(encoder, scene.photo) if scene.photo else None, weights, lessons or {})

    @cached_property
    def searcher(self) -> Searcher:
        """Asking for it runs its network over the photo."""
        assert self.likeness is not None, "only a photo can be searched"
        return Searcher(self.likeness.encoder, self.likeness.photo)

    @cached_property
    def frame(self) -> Picture:
        return Picture(self.scene.frame, has_perspective=self.likeness is not None)

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter(ENGLISH.nouns.name_of(entity.label) for entity in self.scene.entities)

    @cached_property
    def alone_of_their_kind(self) -> list[Entity]:
        return [entity for entity in self.scene.by_size if self.name_counts[ENGLISH.nouns.name_of(entity.label)] == 1]

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The names that the parser should keep whole here. If one thing is labelled "keys", so is "my keys"."""
        lone = (entity.label for entity in self.alone_of_their_kind)
        aliases = (ENGLISH.nouns.name_of(alias) for entity in self.scene.entities for alias in entity.aliases)
        return frozenset(
            (*self.name_counts, *aliases, *filter(None, map(ENGLISH.nouns.plural_name, lone)), *self.lessons)
        )

    @cached_property
    def names(self) -> Names:
        if self.lessons or (names := _names.get(self.scene)) is None:
            in_room, has_pixels = self.scene.is_room, self.scene.photo is not None
            on_board = in_room and self.room.is_board
            names = Names(self.nouns, value_words(self.scene.entities), in_room, has_pixels, on_board)
        return names if self.lessons else _names.setdefault(self.scene, names)

    @cached_property
    def room(self) -> Room:
        """The scene as solids, for where its things have positions."""
        return room_of(self.scene)

    @property
    def threshold(self) -> float:
        return self.calibration.threshold if self.calibration else 0

    @property
    def is_perceived(self) -> bool:
        """Whether the boxes come from perception, and so are loose, and some things may have none."""
        return self.likeness is not None and not self.scene.closed and not self.scene.source.exact_boxes

    def is_detected(self, entity: Entity) -> bool:
        """Whether its label and scores are the built-in detector's raw output, which has to be calibrated."""
        return self.scene.source.detector is not None and bool(entity.class_scores)
