"""The scene of a conversation, which keeps its ids from one view to the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from whichone.core import boxes as box_math
from whichone.core.scene import Entity, Scene, id_from_box
from whichone.dialogue import questions
from whichone.dialogue.commands.bans.new_things import banned_ids, with_bans_on_doubles, with_bans_on_newcomers
from whichone.dialogue.state import State
from whichone.dialogue.views.identities import VIEWS_KEPT, Identities, Known, identify, is_only_perceived
from whichone.dialogue.views.memory_limit import within_bounds
from whichone.dialogue.views.out_of_view import remembering
from whichone.dialogue.views.sightings import Doubt
from whichone.language import ENGLISH
from whichone.listener.context import Context

# That a thing which is not found in a photo is indeed not in it: where its place is seen to be empty, and otherwise.
SURELY_GONE, SURELY_UNSEEN = 0.95, 0.85


@dataclass(frozen=True)
class Changes:
    kept: tuple[Entity, ...]
    new: tuple[Entity, ...]
    gone: tuple[Entity, ...]


def advance(state: State, seen: Context, is_partial: bool = False) -> tuple[State, Changes]:
    """The state in a new view, whose things have the ids that the conversation knows them by.

    In a room, the bans are held against newcomers only when the next line is heard, since a robot looks far more often
    than it is spoken to. A picture cannot wait, as its things lose their places with the next.
    """
    is_picture = not seen.scene.is_room
    state = with_bans_on_newcomers(state) if is_picture and state.memory.sightings.unchecked else state
    known = Known(state)
    wanted = banned_ids(state.memory).union(state.memory.mentioned_by, state.memory.pacts, state.memory.focus)
    identities = identify(seen, known, wanted, is_partial)
    view = _followed(seen.scene, identities, known, wanted)
    unlisted = identities.replaced if is_partial else known.present.keys() - view.by_id.keys()
    are_photos = view.photo is not None and state.scene.photo is not None
    lost = {one for one in unlisted if (are_photos and one not in identities.left) or one in identities.doubts}
    changed = _changes(view, known, unlisted - lost)
    scene, memory = remembering(view, known, unlisted, lost - wanted, is_partial)
    doubts = _doubts(view, known, identities, lost, wanted)
    doubles = {one: doubt.double for one, doubt in doubts.items() if doubt.double}
    unsure = [one for one in doubles if one in known.present or doubles[one] not in known.present]

    new_kinds = {ENGLISH.nouns.name_of(entity.label) for entity in changed.new}
    rivalled = [one for one in memory.settled if _is_of(new_kinds, known.present.get(one))]
    sightings = replace(
        memory.sightings,
        new_labels=tuple(entity.label for entity in changed.new if entity.id not in doubles.values()),
        gone_labels=tuple(entity.label for entity in changed.gone),
        lost_labels=tuple(entity.label for one, entity in known.present.items() if one in lost and one not in doubles),
        unsure_labels=tuple(known.by_id[one].label for one in unsure),
        doubts=doubts,
        unchecked=memory.sightings.unchecked.union(view.by_id.keys() - state.scene.by_id.keys()),
    )
    memory = questions.in_new_view(replace(memory.unsettled(rivalled), sightings=sightings))
    state = replace(
        state,
        context=replace(seen, scene=scene, habits=memory.habits, last_places=sightings.places),
        threshold=seen.threshold,
        memory=with_bans_on_doubles(memory, view, known, identities.guessed),
        anchors=identities.anchors,
        earlier_photos=_worth_keeping(state, wanted.intersection([*sightings.lost, *sightings.aside])),
    )
    return within_bounds(with_bans_on_newcomers(state, may_search=True) if is_picture else state), changed


def shows_nothing_new(seen: Scene, scene: Scene) -> bool:
    """Whether it is the view that a conversation's `scene` was made from, however that has numbered its things."""
    if seen.photo is not None and seen.photo is not scene.photo:
        return False
    if seen.photo is not None and is_only_perceived(seen):
        return True
    unseen = scene.source.out_of_view
    listed = [entity for entity in scene.entities if entity.id not in unseen or entity.id in seen.source.out_of_view]
    poses = zip((seen.viewpoint, seen.speaker), (scene.viewpoint, scene.speaker), strict=True)
    if len(seen.entities) != len(listed) or any(new != old and (new or not unseen) for new, old in poses):
        return False
    for theirs, ours in zip(seen.entities, listed, strict=True):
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


def _is_of(kinds: Collection[str], entity: Entity | None) -> bool:
    return entity is not None and ENGLISH.nouns.name_of(entity.label) in kinds


def _changes(view: Scene, known: Known, gone: Collection[str]) -> Changes:
    return Changes(
        kept=tuple(entity for entity in view.entities if entity.id in known.present),
        new=tuple(entity for entity in view.entities if entity.id not in known.present),
        gone=tuple(entity for one, entity in known.present.items() if one in gone),
    )


def _doubts(
    view: Scene, known: Known, identities: Identities, lost: Collection[str], wanted: Collection[str]
) -> Mapping[str, Doubt]:
    """A clear view does not make up for an unclear one before it. An id of the source's own settles the matter."""
    before, doubts = known.state.memory.sightings.doubts, dict[str, Doubt]()
    for one, doubt in before.items():
        if one not in view.by_id and one not in known.state.scene.by_id:
            has_lost_its_double = doubt.double is not None and doubt.double not in view.by_id
            doubts[one] = Doubt(SURELY_UNSEEN, doubt.is_lost) if has_lost_its_double else doubt
    doubts |= {one: Doubt(SURELY_GONE) for one in identities.left if one in wanted and one in known.present}
    doubts |= {one: Doubt(SURELY_UNSEEN, is_lost=True) for one in lost}
    for one, doubt in identities.doubts.items():
        so_far = before[one].sureness if one in before and one in known.state.scene.by_id else 1
        is_lost = doubt.double is not None and one in doubts and doubts[one].is_lost
        doubts[one] = replace(doubt, sureness=round(min(doubt.sureness, so_far), 3), is_lost=is_lost)
    return doubts


def _worth_keeping(state: State, missed: Collection[str]) -> tuple[Scene, ...]:
    """The last few photos. One that is the last to show a missed thing outlasts later ones that are not."""
    if state.scene.photo is None:
        return ()
    views = (state.scene, *state.earlier_photos)
    last_to_show = [next((view for view in views if one in view.by_id), None) for one in missed]
    kept = sorted(views, key=lambda view: view not in last_to_show)[: VIEWS_KEPT - 1]
    return tuple(view for view in views if view in kept)


def _followed(seen: Scene, identities: Identities, known: Known, wanted: Collection[str]) -> Scene:
    renaming, before = identities.renaming, known.state.context
    entities = tuple(
        _renamed(entity, renaming[entity.id], seen, before, wanted)
        for entity in (*seen.entities, *identities.overlooked)
    )
    lasting = seen.by_id.keys() - seen.source.temporary_ids
    numbered = (one for one in renaming.values() if one not in lasting and one not in known.by_id)
    temporary_ids = known.temporary_ids.union(numbered)
    source = replace(
        seen.source,
        temporary_ids=temporary_ids.intersection(entity.id for entity in entities),
        tracks={renaming.get(one, one): track for one, track in seen.source.tracks.items()},
    )
    faint = _still_faint(seen, entities, identities.overlooked, temporary_ids)
    return replace(seen, entities=entities, faint=faint, source=source)


def _renamed(entity: Entity, new_id: str, seen: Scene, before: Context, wanted: Collection[str]) -> Entity:
    """What the detector did not label, or has been spoken of, keeps its label against the built-in detector."""
    old = before.scene.by_id.get(new_id)
    is_guessed = seen.source.detector is not None and entity.id in seen.source.temporary_ids
    if old and is_guessed and (not before.is_detected(old) or (new_id in wanted and old.label != entity.label)):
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
