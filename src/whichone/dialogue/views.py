"""The scene of a conversation, which keeps its ids from one view to the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from whichone.core import boxes as box_math
from whichone.core.scene import Entity, Scene, id_from_box
from whichone.dialogue import questions
from whichone.dialogue.commands.newcomers import with_bans_on_newcomers
from whichone.dialogue.pairing import are_alike, is_unmoved, pair
from whichone.dialogue.state import State
from whichone.dialogue.tracking import Tracker, tracking_weights
from whichone.language import ENGLISH
from whichone.listener.context import Context
from whichone.speaker.properties import colours_of
from whichone.vision.encoder import Encoder
from whichone.vision.motion import camera_motion

VIEWS_KEPT = 3  # a thing without a lasting id that comes back after more is new

Renaming = dict[str, str]  # the conversation's id for each id of the new view


@dataclass(frozen=True)
class Changes:
    kept: tuple[Entity, ...]
    new: tuple[Entity, ...]
    gone: tuple[Entity, ...]


def advance(state: State, seen: Context, encoder: Encoder) -> State:
    """The state in a new view, whose things have the ids that the conversation knows them by."""
    before, memory = state.scene, state.memory
    temporary_ids = state.earlier_temporary_ids | before.source.temporary_ids
    scene = _followed(seen.scene, state, temporary_ids, encoder)
    changed = changes(before, scene)
    gone = {one: entity for one, entity in memory.gone.items() if one not in scene.by_id}
    gone |= {entity.id: _as_last_seen(entity, state.context) for entity in changed.gone}
    new_kinds = {ENGLISH.nouns.name_of(entity.label) for entity in changed.new}
    rivalled = [entity.id for entity in changed.kept if ENGLISH.nouns.name_of(entity.label) in new_kinds]
    state = replace(
        state,
        context=replace(seen, scene=scene, habits=memory.habits),
        threshold=seen.threshold,
        memory=questions.in_new_view(replace(memory.unsettled(rivalled), gone=gone)),
        earlier_views=(before, *state.earlier_views)[: VIEWS_KEPT - 1],
        earlier_temporary_ids=temporary_ids,
    )
    return with_bans_on_newcomers(state, before)


def changes(before: Scene, after: Scene) -> Changes:
    return Changes(
        kept=tuple(entity for entity in after.entities if entity.id in before.by_id),
        new=tuple(entity for entity in after.entities if entity.id not in before.by_id),
        gone=tuple(entity for entity in before.entities if entity.id not in after.by_id),
    )


def shows_nothing_new(seen: Scene, scene: Scene) -> bool:
    """Whether it is the view that a conversation's `scene` was made from, however that has numbered its things."""
    if seen.photo is not None and seen.photo is not scene.photo:
        return False
    if seen.photo is not None and _is_only_perceived(seen):
        return True
    if (len(seen.entities), seen.viewpoint, seen.speaker) != (len(scene.entities), scene.viewpoint, scene.speaker):
        return False
    for theirs, ours in zip(seen.entities, scene.entities, strict=True):
        may_be_renamed = theirs.id in seen.source.temporary_ids or ours.id in scene.source.temporary_ids
        if (replace(theirs, id=ours.id) if may_be_renamed else theirs) != ours:
            return False
    return True


def counterpart(entity: Entity, scene: Scene) -> Entity:
    """An entity of the view as it was given, under the id that the conversation has for it."""
    has_lasting_id = entity.id in scene.by_id and entity.id not in scene.source.temporary_ids
    if has_lasting_id or not scene.source.temporary_ids:
        return entity
    in_its_place = [own for own in scene.entities if _place_of(own) == _place_of(entity)]
    return max(in_its_place, key=lambda own: (own.label == entity.label, own.id == entity.id), default=entity)


def _place_of(entity: Entity) -> list[float] | None:
    return entity.placement.get("xyxy") or entity.placement.get("centre")


def _followed(seen: Scene, state: State, temporary_ids: frozenset[str], encoder: Encoder) -> Scene:
    views = (state.scene, *state.earlier_views)
    known = {**state.memory.gone, **state.scene.by_id}
    by_source = _named_by_source(seen, views, known, temporary_ids)
    matched, overlooked = _matched(seen, views, by_source, temporary_ids, encoder)
    renaming = by_source | matched
    renaming |= _for_newcomers(seen, renaming, known)

    listed = [_renamed(entity, renaming[entity.id], seen, state.context) for entity in seen.entities]
    entities = (*listed, *overlooked)
    lasting = seen.by_id.keys() - seen.source.temporary_ids
    temporary_ids |= set(renaming.values()) - lasting - known.keys()
    source = replace(
        seen.source,
        temporary_ids=temporary_ids.intersection(entity.id for entity in entities),
        tracks={renaming.get(one, one): track for one, track in seen.source.tracks.items()},
    )
    faint = _still_faint(seen, entities, overlooked, temporary_ids)
    return replace(seen, entities=entities, faint=faint, source=source)


def _named_by_source(
    seen: Scene, views: Sequence[Scene], known: Mapping[str, Entity], temporary_ids: Collection[str]
) -> Renaming:
    """The things whose id or track says which they are."""
    renaming: Renaming = {}
    for entity in seen.entities:
        if entity.id in seen.source.temporary_ids:
            continue
        if entity.id not in known:
            is_named = entity.id not in seen.source.tracks  # a new track may be a thing that had none so far
        else:  # it may be by chance that a lasting id is spelt like a temporary one
            is_named = entity.id not in temporary_ids or are_alike(entity, known[entity.id])
        if is_named:
            renaming[entity.id] = entity.id
    by_track = {
        track: one for view in reversed(views) for one, track in view.source.tracks.items() if one in temporary_ids
    }
    for one, track in seen.source.tracks.items():
        if one in seen.by_id and one not in renaming and track in by_track and by_track[track] not in renaming:
            renaming[one] = by_track.pop(track)
    return _without_belied(renaming, seen, views[0], temporary_ids)


def _without_belied(renaming: Renaming, seen: Scene, before: Scene, temporary_ids: Collection[str]) -> Renaming:
    """A detector may write a thing's class where its track belongs, so that the last cup left has every cup's number.

    A track is not believed if its thing stands just where another stood that the source has not told apart from it.
    """
    named = set(renaming.values())
    unaccounted = [entity for entity in before.entities if entity.id not in named and entity.id in temporary_ids]

    def is_belied(one: str) -> bool:
        track = seen.source.tracks.get(one)
        rivals = (old for old in unaccounted if before.source.tracks.get(old.id, track) == track)
        if track is None or not any(is_unmoved(old, seen.by_id[one]) for old in rivals):
            return False
        claimed = before.by_id.get(renaming[one])
        return claimed is None or pair([claimed, *unaccounted], [seen.by_id[one]]).keys() != {claimed.id}

    return {one: known_as for one, known_as in renaming.items() if not is_belied(one)}


def _matched(
    seen: Scene, views: Sequence[Scene], by_source: Renaming, temporary_ids: Collection[str], encoder: Encoder
) -> tuple[Renaming, list[Entity]]:
    """Which known things the rest are, trying the latest view first. Also those that perception has only missed."""
    unnamed = [entity for entity in seen.entities if entity.id not in by_source]
    taken = set(by_source.values())
    tried, matched, overlooked = set(taken), Renaming(), []
    for view in views:
        old = {entity.id: entity for entity in view.entities if entity.id not in tried}
        new = [entity for entity in unnamed if entity.id not in matched]
        tried.update(view.by_id)
        may_be_overlooked = _is_only_perceived(seen) and (bool(new) or view is views[0])
        if not old or not (new or may_be_overlooked):
            continue
        if view.photo and seen.photo:
            tracker = Tracker(view.photo, seen.photo, camera_motion(view.photo, seen.photo), encoder)
            now = tracker.follow([*old.values()], new, tracking_weights())
        else:  # things that are already matched still count, since they make others like them unclear
            now = pair([entity for entity in view.entities if entity.id not in taken], unnamed)
        for one, entity in now.items():
            if seen.by_id.get(entity.id) is not entity:
                overlooked += [entity] if may_be_overlooked else []
                continue
            was_told_apart = one not in temporary_ids or one in view.source.tracks
            source_denies_it = was_told_apart and entity.id not in seen.source.temporary_ids
            if one in old and entity.id not in matched and not source_denies_it:
                matched[entity.id] = one
    return matched, overlooked


def _for_newcomers(seen: Scene, renaming: Renaming, known: Collection[str]) -> Renaming:
    """A lasting id is kept if it is free. Any other newcomer gets a number that no thing has had."""
    lasting = seen.by_id.keys() - seen.source.temporary_ids
    numbered = (f"e{number}" for number in count(1))
    unused = (one for one in numbered if one not in known and one not in lasting)
    newcomers = (one for one in seen.by_id if one not in renaming)
    return {one: one if one in lasting and one not in known else next(unused) for one in newcomers}


def _is_only_perceived(scene: Scene) -> bool:
    """Then it may have missed a thing, and its ids say nothing."""
    return not scene.closed and scene.by_id.keys() <= scene.source.temporary_ids


def _renamed(entity: Entity, new_id: str, seen: Scene, before: Context) -> Entity:
    """What a search or the user has labelled keeps that label against the built-in detector's."""
    old = before.scene.by_id.get(new_id)
    is_guessed = seen.source.detector is not None and entity.id in seen.source.temporary_ids
    if old and is_guessed and not before.is_detected(old):
        unmoved = replace(old, mask=entity.mask, seen_xyxy=None)
        return replace(unmoved, xyxy=entity.xyxy, centre=entity.centre, size=entity.size, yaw=entity.yaw)
    return entity if entity.id == new_id else replace(entity, id=new_id)


def _still_faint(
    seen: Scene, listed: Sequence[Entity], overlooked: Sequence[Entity], temporary_ids: Collection[str]
) -> tuple[Entity, ...]:
    """A thing that the detector has nearly missed is listed under its old id, and must not count twice."""
    ids = {entity.id for entity in listed}
    if not all(one.xyxy for one in seen.faint):  # in a room, where nothing is overlooked
        return tuple(one for one in seen.faint if one.id not in ids and one.id not in temporary_ids)
    faint = [replace(one, id=id_from_box(one.box)) if one.id in temporary_ids else one for one in seen.faint]
    overlaps = box_math.iou(box_math.stack(one.box for one in faint), box_math.stack(one.box for one in overlooked))
    are_doubles = overlaps.max(1, initial=0) > box_math.SAME_THING_IOU
    return tuple(one for one, is_double in zip(faint, are_doubles, strict=True) if not is_double and one.id not in ids)


def _as_last_seen(entity: Entity, context: Context) -> Entity:
    """With its colour written down, since its pixels will not be kept."""
    names = [name for colour in colours_of(entity, context) for name in colour.names]
    colour = {"colour": " ".join(names)} if names else {}
    attributes = {**colour, **entity.attributes}
    bare = Entity(entity.id, entity.label, entity.xyxy, attributes, aliases=entity.aliases)
    return replace(bare, centre=entity.centre, size=entity.size, yaw=entity.yaw)
