"""What a conversation keeps of its earlier views."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from whichone.core.last_place import LastPlace
from whichone.core.scene import Entity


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
    unchecked: frozenset[str] = frozenset()  # newcomers that have yet to be held against the standing bans
