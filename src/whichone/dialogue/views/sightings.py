"""What a conversation keeps of its earlier views."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whichone.core.last_place import LastPlace
from whichone.core.scene import Entity


@dataclass(frozen=True)
class Doubt:
    """Whether a thing is the one of an earlier photo, or the one that was meant."""

    sureness: float  # that the thing in view, or else the double, is the same; with neither, that it is not in view
    is_lost: bool = False  # it is kept among the things that have gone, but the camera has moved and it may be there
    double: str | None = None  # the id of a newcomer that may be it


@dataclass(frozen=True)
class Sightings:
    """The keys are entities' ids. A remembered thing is one that is out of view, or has gone."""

    view: int = 0  # the number of the latest
    last_seen: Mapping[str, int] = field(default_factory=dict)  # the view of each remembered thing, the oldest first
    # What is out of view and has no place in the scene, since a picture has none for it. Its box is of another picture.
    aside: Mapping[str, Entity] = field(default_factory=dict)
    places: Mapping[str, LastPlace] = field(default_factory=dict)  # of what is out of view, if no position shows it
    temporary_ids: frozenset[str] = frozenset()  # of remembered things
    tracks: Mapping[str, int] = field(default_factory=dict)  # likewise
    highest_forgotten: int = 0  # of the ids "e1", "e2" and so on, which are never given twice
    new_labels: tuple[str, ...] = ()  # of what came with the latest view
    gone_labels: tuple[str, ...] = ()
    lost_labels: tuple[str, ...] = ()
    unsure_labels: tuple[str, ...] = ()  # of the things for which it brought a double
    unchecked: frozenset[str] = frozenset()  # newcomers that have yet to be held against the standing bans
    doubts: Mapping[str, Doubt] = field(default_factory=dict)

    @property
    def changed_labels(self) -> tuple[tuple[str, ...], ...]:
        return self.new_labels, self.gone_labels, self.lost_labels, self.unsure_labels

    @property
    def lost(self) -> list[str]:
        return [one for one, doubt in self.doubts.items() if doubt.is_lost]
