"""What a description is resolved against."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from whichone.core.boxes import Box
from whichone.core.calibration import Calibration
from whichone.core.gesture import Gesture
from whichone.core.last_place import LastPlace
from whichone.core.lessons import Lessons
from whichone.core.scene import Entity, Scene
from whichone.formats.detections import Finder
from whichone.language import ENGLISH, Names
from whichone.listener.attributes import is_area, value_words
from whichone.listener.conventions import Habits
from whichone.listener.geometry.picture import InPicture
from whichone.listener.geometry.room import InRoom
from whichone.listener.geometry_model import Model, shipped_model
from whichone.listener.likeness import Likeness
from whichone.listener.room import Room, room_of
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
    habits: Habits = field(default_factory=Habits)  # how this speaker has been found to talk
    model: Model = field(default_factory=shipped_model)
    heeds_print: bool = True  # a fit must not depend on whether the extra is installed
    zooms: tuple[Box, ...] = ()  # parts of the photo that a search takes a second, closer look at
    last_places: Mapping[str, LastPlace] = field(default_factory=dict)  # by id, as a conversation has noted them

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
    def kinds(self) -> tuple[tuple[str, ...], ...]:
        """Each label of a thing, followed by its aliases."""
        return tuple(dict.fromkeys((entity.label, *entity.aliases) for entity in (*self.things, *self.scene.faint)))

    @cached_property
    def things(self) -> tuple[Entity, ...]:
        """The entities that are not areas, the largest first."""
        return tuple(entity for entity in self.scene.by_size if not is_area(entity))

    @cached_property
    def alone_of_their_kind(self) -> list[Entity]:
        return [entity for entity in self.scene.by_size if self.name_counts[ENGLISH.nouns.name_of(entity.label)] == 1]

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The names that are in use here. If one thing is labelled "keys", so is "my keys"."""
        lone = (entity.label for entity in self.alone_of_their_kind)
        aliases = (ENGLISH.nouns.name_of(alias) for entity in self.scene.entities for alias in entity.aliases)
        return frozenset(
            (*self.name_counts, *aliases, *filter(None, map(ENGLISH.nouns.plural_name, lone)), *self.lessons)
        )

    @cached_property
    def names(self) -> Names:
        if self.lessons or (names := _names.get(self.scene)) is None:
            names = Names(self.nouns, value_words(self.scene.entities))
        return names if self.lessons else _names.setdefault(self.scene, names)

    @cached_property
    def room(self) -> Room:
        """The scene as solids, for where its things have positions."""
        return room_of(self.scene)

    @cached_property
    def table(self) -> str | None:
        """The id of the one piece of furniture, if all else is over it. It is then the setting, and hardly a thing."""
        furniture = (
            [one for one in self.scene.entities if ENGLISH.nouns.is_furniture(one.label)] if self.scene.is_room else []
        )
        if len(furniture) != 1 or not (furniture[0].centre and furniture[0].size) or len(self.scene.entities) < 3:
            return None
        solids, row = self.room.solids, self.room.row_of[furniture[0].id]
        is_over_it = (solids.bottom > solids.centre[row, 2]) | self.room.is_structure
        return furniture[0].id if is_over_it.sum() == len(solids) - 1 else None

    @cached_property
    def in_room(self) -> InRoom:
        return InRoom(self.room)

    @cached_property
    def in_picture(self) -> InPicture:
        is_whole = not (self.is_perceived or self.scene.source.is_partial)
        return InPicture(self.frame, ("picture", *["closed"] * is_whole))

    @property
    def threshold(self) -> float:
        return self.calibration.threshold if self.calibration else 0

    @property
    def is_perceived(self) -> bool:
        """Whether the boxes come from perception, and so are loose, and some things may have none."""
        return self.likeness is not None and not self.scene.closed and not self.scene.source.exact_boxes

    def last_place_of(self, entity: Entity) -> LastPlace | None:
        place = self.last_places.get(entity.id)
        return place if place and place.centre == entity.centre else None

    def is_detected(self, entity: Entity) -> bool:
        """Whether its label and scores are the built-in detector's raw output, which has to be calibrated."""
        return self.scene.source.detector is not None and bool(entity.class_scores)
