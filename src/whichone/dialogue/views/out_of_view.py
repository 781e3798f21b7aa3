"""What becomes of the things that a new view does not list: they have gone, or are only out of view."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from whichone.core import limits
from whichone.core.last_place import LastPlace
from whichone.core.scene import UNNAMED, Entity, Scene
from whichone.dialogue.memory import Memory
from whichone.dialogue.views.identities import Known
from whichone.dialogue.views.last_places import places_in_picture, places_on_moved
from whichone.listener.areas import areas_in
from whichone.listener.attributes.areas import area_entries
from whichone.listener.context import Context
from whichone.speaker.properties import colours_of, noun_for


def remembering(
    view: Scene, known: Known, gone: Collection[str], unheeded: Collection[str], is_partial: bool
) -> tuple[Scene, Memory]:
    """The scene, which has what is out of view where it can place that; and the memory, which has the rest.

    The colours of the unheeded things are not worth a crop.
    """
    state, before = known.state, known.state.memory.sightings
    left = {one: entity for one, entity in known.present.items() if one in gone}
    unseen = {one: entity for one, entity in known.present.items() if one not in view.by_id and one not in left}
    leaving = [entity for entity in known.in_view if entity.id in unseen]
    unseen |= {entity.id: _out_of_view(entity, state.context) for entity in leaving}
    placed = _placed(unseen, view)
    all_gone = {one: entity for one, entity in state.memory.gone.items() if one not in view.by_id}
    all_gone |= {one: _as_gone(entity, state.context, one not in unheeded) for one, entity in left.items()}

    last_seen = {one: number for one, number in before.last_seen.items() if one not in view.by_id}
    last_seen |= {one: before.view for one in known.present if one not in last_seen and one not in view.by_id}
    sightings = replace(
        before,
        view=before.view + 1,
        last_seen=last_seen,
        aside={one: entity for one, entity in unseen.items() if one not in placed},
        places=_last_places(unseen, view, known),
        temporary_ids=known.temporary_ids.intersection(last_seen),
        tracks={one: track for one, track in known.tracks.items() if one in last_seen},
        unchecked=before.unchecked.difference(left),
    )
    temporary_ids = view.source.temporary_ids | known.temporary_ids.intersection(placed)
    keeps_poses = is_partial and _can_place(view) and not _has_axes_of_its_own(state.scene)
    scene = replace(
        view,
        entities=(*view.entities, *placed.values()),
        faint=tuple(entity for entity in view.faint if entity.id not in unseen),
        source=replace(view.source, temporary_ids=temporary_ids, out_of_view=frozenset(unseen)),
        viewpoint=view.viewpoint or (state.scene.viewpoint if keeps_poses else None),
        speaker=view.speaker or (state.scene.speaker if keeps_poses else None),
    )
    return scene, replace(state.memory, gone=all_gone, sightings=sightings)


def without_pixels(entity: Entity, context: Context) -> Entity:
    """With what the photo shows of its kind and colour written down."""
    if context.likeness is None:
        return entity
    label = (noun_for(entity, context) if entity.label == UNNAMED else None) or entity.label
    return replace(entity, label=label, attributes=_with_colour(entity, context), class_scores={}, score=1.0)


def _last_places(unseen: Mapping[str, Entity], view: Scene, known: Known) -> dict[str, LastPlace]:
    """A place that is noted stays, unless the thing has since been put elsewhere."""
    noted = known.state.memory.sightings.places
    unplaced = [unseen[one.id] for one in known.in_view if one.id in unseen and not unseen[one.id].centre]
    return {
        **places_on_moved([*unseen.values()], view, known.present),
        **places_in_picture(unplaced, known.state.scene),
        **{one: place for one, place in noted.items() if one in unseen and unseen[one].centre == place.centre},
    }


def _with_colour(entity: Entity, context: Context) -> Mapping[str, object]:
    names = [name for colour in colours_of(entity, context) for name in colour.names]
    return {"colour": " ".join(names), **entity.attributes} if names else entity.attributes


def _as_gone(entity: Entity, context: Context, is_heeded: bool) -> Entity:
    was_in_view = entity.id not in context.scene.source.out_of_view
    attributes = _with_colour(entity, context) if was_in_view and is_heeded else entity.attributes
    bare = Entity(entity.id, entity.label, entity.xyxy, attributes, aliases=entity.aliases)
    return replace(bare, centre=entity.centre, size=entity.size, yaw=entity.yaw)


def _out_of_view(entity: Entity, context: Context) -> Entity:
    """It keeps its box only if it has no lasting position, and then only to be recognised by."""
    if entity.xyxy is None:
        return entity
    entity = replace(without_pixels(entity, context), mask=None, seen_xyxy=None)
    if entity.centre is None or _has_axes_of_its_own(context.scene):
        return replace(_with_its_area(entity, context.scene), centre=None, size=None, yaw=None)
    return replace(entity, xyxy=None)


def _with_its_area(entity: Entity, scene: Scene) -> Entity:
    """Written down, where only the boxes show it."""
    around = areas_in(scene).around(entity)
    is_unstated = bool(around) and not area_entries(entity)
    return replace(entity, attributes={**entity.attributes, "area": around[0].id}) if is_unstated else entity


def _has_axes_of_its_own(scene: Scene) -> bool:
    """Depth without a camera's pose is measured from beneath the camera, wherever that was."""
    return bool(scene.photo and scene.viewpoint and scene.viewpoint.position and not any(scene.viewpoint.position[:2]))


def _can_place(view: Scene) -> bool:
    return view.photo is None and (view.is_room or not view.entities)


def _placed(unseen: Mapping[str, Entity], view: Scene) -> dict[str, Entity]:
    """As many of those with positions as a scene can hold."""
    things = [entity for entity in unseen.values() if entity.centre] if _can_place(view) else []
    return {entity.id: entity for entity in things[: max(limits.ENTITIES - len(view.entities) - len(view.faint), 0)]}
