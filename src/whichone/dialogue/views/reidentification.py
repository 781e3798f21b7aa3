"""Look in a new photo for the things of the last few."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from whichone.core.scene import Entity, Photo, Pixels, Scene, id_from_box
from whichone.dialogue.views.tracking import SURE, Match, Tracker, tracking_weights
from whichone.dialogue.views.tracking_features import Comparison
from whichone.listener.likeness import Likeness
from whichone.vision.locating import located

LIKELY = 0.5  # enough for a thing to keep its id, if nothing has been said of it


@dataclass
class Recognition:
    """`same` goes from the ids of the new view to the conversation's. All other keys are the conversation's."""

    same: dict[str, str] = field(default_factory=dict)
    doubles: dict[str, str] = field(default_factory=dict)  # the id in the new view of what may be the thing
    chances: dict[str, float] = field(default_factory=dict)  # that each of those two kinds of match is right
    unlisted: list[Entity] = field(default_factory=list)  # that the view lacks. They count as its own from here on
    left: set[str] = field(default_factory=set)  # the things whose places are seen to be without them
    anchors: dict[str, Pixels] = field(default_factory=dict)
    tried: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Recogniser:
    seen: Scene
    likeness: Likeness  # of its photo
    wanted: Collection[str]  # the things that have been spoken of
    anchors: Mapping[str, Pixels]
    may_be_unlisted: Callable[[str], bool]
    source_denies: Callable[[str, Entity], bool]  # that a known thing is this one of the view

    def recognise(self, views: Sequence[Scene], known: Collection[str], by_source: dict[str, str]) -> Recognition:
        """Each known thing is compared as the latest of the views shows it. `by_source` needs no looking."""
        result = Recognition(tried=set(by_source.values()))
        for view in (view for view in views if view.photo):
            old = [entity for entity in view.entities if entity.id not in result.tried and entity.id in known]
            result.tried.update(view.by_id)
            others = (entity for entity in (*self.seen.entities, *result.unlisted) if entity.id not in by_source)
            new = [entity for entity in others if result.same.get(entity.id) not in view.by_id]
            has_newcomers = any(entity.id not in result.same for entity in new)
            old = [entity for entity in old if view is views[0] or has_newcomers or entity.id in self.wanted]
            if view.photo and old:
                self._compare(view.photo, old, new, result)
        return result

    def _compare(self, photo: Photo, old: Sequence[Entity], new: Sequence[Entity], result: Recognition) -> None:
        comparison = Comparison(photo, self.likeness.photo, self.likeness.encoder.models)
        tracker = Tracker(comparison, tracking_weights(), self.anchors)
        searched_for = [entity.id for entity in old if entity.id in self.wanted and self.may_be_unlisted(entity.id)]
        for match in tracker.follow(old, new, searched_for):
            one = match.old.id
            is_allowed = not self._is_denied(one, match.listed) if match.listed else self.may_be_unlisted(one)
            if is_allowed:
                self._note(match, result)
        result.left.update(entity.id for entity in old if entity.id not in result.chances and tracker.has_left(entity))

    def _is_denied(self, one: str, entity: Entity) -> bool:
        return entity.id in self.seen.by_id and self.source_denies(one, entity)

    def _note(self, match: Match, result: Recognition) -> None:
        """What already has another id, from a later photo, keeps it until the user says that the two are one."""
        one, is_wanted = match.old.id, match.old.id in self.wanted
        is_free = match.listed is None or match.listed.id not in result.same
        is_same = is_free and match.chance >= (SURE if is_wanted else LIKELY)
        if not (is_same or is_wanted):
            return
        now = match.listed or self._unlisted(match, is_same)
        result.unlisted += [] if match.listed else [now]
        result.chances[one] = match.chance
        if is_same:
            result.same[now.id] = one
            result.anchors |= {} if match.anchor is None else {one: match.anchor}
        else:
            result.doubles[one] = now.id

    def _unlisted(self, match: Match, is_same: bool) -> Entity:
        """The old thing in its new box. A double gets nothing of it but its label."""
        old, own_id = match.old, f"{id_from_box(match.box)}-{match.old.id}"
        if not is_same:
            moved = Entity(own_id, old.label, match.box, score=round(match.chance, 2))
        else:
            mask = old.mask if match.box == old.box else None
            moved = replace(old, id=own_id, xyxy=match.box, seen_xyxy=None, mask=mask, centre=None, size=None)
        return located(self.likeness.outlined([moved])[0], self.likeness.photo)
