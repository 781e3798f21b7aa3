"""Where a conversation stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from whichone.core.gesture import Gesture
from whichone.core.meaning import Reading
from whichone.core.scene import Entity, Pixels, Scene
from whichone.dialogue.memory import Memory
from whichone.dialogue.request import Request
from whichone.language import ENGLISH, Names
from whichone.listener.areas import areas_in
from whichone.listener.context import Context
from whichone.listener.conventions import Habits

LineReader = Callable[[str, "State"], list[Reading]]

READY = 0.8  # unless a caution or a calibration takes its place


@dataclass(frozen=True)
class State:
    """It never changes, so an earlier one can be kept, and a line can be tried out on it."""

    context: Context
    caution: float | None = None
    memory: Memory = field(default_factory=Memory)
    earlier_photos: tuple[Scene, ...] = ()  # the last few views that had one, the latest first. They are not saved
    anchors: Mapping[str, Pixels] = field(default_factory=dict, compare=False)  # as a Tracker takes them; likewise
    threshold: float = 0  # a calibration's: a find that is less likely becomes a question
    is_alone: bool = False  # nothing was said before the line, and nothing will be after it
    actions: tuple[str, ...] | None = None  # that the robot has, if it has said
    reader: LineReader | None = None  # stands in for the shipped one
    # The id of the thing that whichone has given each name to, since anything last moved. They are not saved.
    own_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def scene(self) -> Scene:
        return self.context.scene

    @property
    def least_for_ready(self) -> float:
        """The probability that a whole order needs."""
        is_given = self.caution is not None or self.context.calibration is not None
        return max(self.caution or 0, self.threshold) if is_given else READY

    @property
    def has_a_robot(self) -> bool:
        """Whether anything shows that ready orders are carried out."""
        return self.actions is not None or bool(self.memory.history.jobs)

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The names that are in use: the scene's, the given ones, and those of remembered things."""
        given = (name.bare for name in self.memory.names)
        remembered = (*self.memory.gone.values(), *self.memory.sightings.aside.values())
        return self.context.nouns.union(given, map(ENGLISH.nouns.name_of, {entity.label for entity in remembered}))

    @cached_property
    def names(self) -> Names:
        return replace(self.context.names, nouns=self.nouns)

    def remembering(self, memory: Memory) -> State:
        """The listener learns from the memory how this speaker talks, and where things were last seen."""
        context, places = self.context, {**self.context.last_places, **memory.sightings.places}
        if (memory.habits, places) == (context.habits, context.last_places):  # then what it has worked out is kept
            return replace(self, memory=memory)
        return replace(self, memory=memory, context=replace(context, habits=memory.habits, last_places=places))

    def used_to(self, habits: Habits) -> State:
        return self.remembering(replace(self.memory, habits=habits))

    def as_when_said(self, request: Request) -> State:
        """With "it" and "one" meaning what they did then."""
        return replace(self, memory=replace(self.memory, focus=request.focus, noun=request.noun))

    def seeing(self, gesture: Gesture | None) -> State:
        """For reading the line that the gesture goes with."""
        return (
            replace(self, context=replace(self.context, gesture=gesture)) if gesture != self.context.gesture else self
        )

    def adopting(self, entities: Iterable[Entity]) -> State:
        """With what a search has found as part of the scene."""
        scene, aside = self.scene, self.memory.sightings.aside
        found = {entity.id: entity for entity in entities if entity.id not in scene.by_id and entity.id not in aside}
        found = {one: entity for one, entity in found.items() if not areas_in(scene).has(entity)}
        if not found:
            return self
        listed_by_user = set() if scene.source.detector else {entity.id for entity in scene.faint}
        source = replace(scene.source, temporary_ids=scene.source.temporary_ids | (found.keys() - listed_by_user))
        faint = tuple(entity for entity in scene.faint if entity.id not in found)
        scene = replace(scene, entities=(*scene.entities, *found.values()), faint=faint, source=source)
        return replace(self, context=replace(self.context, scene=scene))
