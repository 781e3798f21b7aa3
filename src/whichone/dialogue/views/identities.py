"""Which known thing each thing of a new view is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count

from whichone.core.scene import Entity, Pixels, Scene
from whichone.dialogue.state import State
from whichone.dialogue.views.pairing import are_alike, is_unmoved, pair, within_sight
from whichone.dialogue.views.reidentification import Recogniser, Recognition
from whichone.dialogue.views.sightings import Doubt
from whichone.language import ENGLISH
from whichone.listener.context import Context

VIEWS_KEPT = 3  # a thing without a lasting id that has gone, and comes back after more, is new
BY_LABEL_ALONE = 0.5  # that a thing in a photo is one whose own photo is no longer held

Renaming = dict[str, str]  # the conversation's id for each id of the new view


@dataclass(frozen=True)
class Known:
    """The things that a conversation knows of, each as it was last seen."""

    state: State

    @cached_property
    def present(self) -> Mapping[str, Entity]:
        """In view or out of it."""
        return {**self.state.scene.by_id, **self.state.memory.sightings.aside}

    @cached_property
    def by_id(self) -> Mapping[str, Entity]:
        return {**self.state.memory.gone, **self.present}

    @cached_property
    def in_view(self) -> list[Entity]:
        scene = self.state.scene
        return [entity for entity in scene.entities if entity.id not in scene.source.out_of_view]

    @cached_property
    def temporary_ids(self) -> frozenset[str]:
        return self.state.memory.sightings.temporary_ids | self.state.scene.source.temporary_ids

    @cached_property
    def tracks(self) -> Mapping[str, int]:
        """The latest come last."""
        return {**self.state.memory.sightings.tracks, **self.state.scene.source.tracks}

    @cached_property
    def lately_gone(self) -> list[list[Entity]]:
        """For each of the views before the last, the latest first."""
        gone, sightings = self.state.memory.gone, self.state.memory.sightings
        views = range(sightings.view - 1, sightings.view - VIEWS_KEPT, -1)
        return [[entity for one, entity in gone.items() if sightings.last_seen.get(one) == view] for view in views]


@dataclass(frozen=True)
class Identities:
    renaming: Renaming
    guessed: frozenset[str]  # the known things that are recognised only by looks and place
    overlooked: tuple[Entity, ...]  # what the new photo shows of known things, and perception has not listed
    replaced: frozenset[str]  # those in whose place there is a like thing, which may or may not be the same
    doubts: Mapping[str, Doubt]  # about the wanted things that have a match in the photo
    left: frozenset[str]  # the things whose places the photo shows to be without them
    anchors: Mapping[str, Pixels]


def identify(context: Context, known: Known, wanted: Collection[str], is_partial: bool) -> Identities:
    """A photo is searched for the wanted things, and their ids pass only to what is surely the same."""
    by_source = _named_by_source(context.scene, known)
    in_photos = _recognised(context, known, wanted, by_source)
    seen = _with_unlisted(context.scene, in_photos.unlisted)
    renaming, doubles, chances = by_source | in_photos.same, in_photos.doubles, in_photos.chances
    unnamed = [entity for entity in seen.entities if entity.id not in renaming and entity.id not in doubles.values()]
    rounds = _rounds(seen, unnamed, known, {*in_photos.tried, *renaming.values()}, is_partial) if unnamed else []
    paired = _paired(seen, unnamed, rounds, known)
    if is_partial and not seen.is_room and len(renaming) + len(paired) == 1:  # nothing shows that the pictures overlap
        paired = {new: old for new, old in paired.items() if is_unmoved(known.by_id[old], seen.by_id[new])}
    if seen.photo and is_only_perceived(seen):
        doubles = doubles | {old: new for new, old in paired.items() if old in wanted}
        paired = {new: old for new, old in paired.items() if old not in wanted}
    renaming |= paired
    replaced = _replaced(seen, renaming, rounds[0], known) if is_partial and rounds else frozenset()
    renaming |= _for_newcomers(seen, renaming, known)
    doubts = {one: Doubt(chance) for one, chance in chances.items() if one in wanted}
    doubts |= {one: Doubt(chances.get(one, BY_LABEL_ALONE), double=renaming[new]) for one, new in doubles.items()}
    guessed = frozenset((*in_photos.same.values(), *paired.values()))
    overlooked, left = tuple(in_photos.unlisted), frozenset(in_photos.left)
    return Identities(renaming, guessed, overlooked, replaced, doubts, left, in_photos.anchors)


def is_only_perceived(scene: Scene) -> bool:
    """Then it may have missed a thing, and its ids say nothing."""
    return not scene.closed and scene.by_id.keys() <= scene.source.temporary_ids


def _named_by_source(seen: Scene, known: Known) -> Renaming:
    """The things whose id or track says which they are."""
    renaming: Renaming = {}
    for entity in seen.entities:
        if entity.id in seen.source.temporary_ids:
            continue
        if entity.id not in known.by_id:
            is_named = entity.id not in seen.source.tracks  # a new track may be a thing that had none so far
        else:  # it may be by chance that a lasting id is spelt like a temporary one
            is_named = entity.id not in known.temporary_ids or are_alike(entity, known.by_id[entity.id])
        if is_named:
            renaming[entity.id] = entity.id
    if not seen.source.tracks:
        return renaming
    recent = {*known.present, *(entity.id for gone in known.lately_gone for entity in gone)}
    by_track = {track: one for one, track in known.tracks.items() if one in known.temporary_ids and one in recent}
    for one, track in seen.source.tracks.items():
        if one in seen.by_id and one not in renaming and track in by_track and by_track[track] not in renaming:
            renaming[one] = by_track.pop(track)
    return _without_belied(renaming, seen, known)


def _without_belied(renaming: Renaming, seen: Scene, known: Known) -> Renaming:
    """A detector may write a thing's class where its track belongs, so that the last cup left has every cup's number.

    A track is not believed if its thing stands just where another stood that the source has not told apart from it.
    """
    named = set(renaming.values())
    unaccounted = [entity for entity in known.in_view if entity.id not in named and entity.id in known.temporary_ids]

    def is_belied(one: str) -> bool:
        track = seen.source.tracks.get(one)
        rivals = (old for old in unaccounted if known.tracks.get(old.id, track) == track)
        if track is None or not any(is_unmoved(old, seen.by_id[one]) for old in rivals):
            return False
        claimed = known.present.get(renaming[one])
        return claimed is None or pair([claimed, *unaccounted], [seen.by_id[one]]).keys() != {claimed.id}

    return {one: known_as for one, known_as in renaming.items() if not is_belied(one)}


def _recognised(context: Context, known: Known, wanted: Collection[str], by_source: Renaming) -> Recognition:
    seen, state = context.scene, known.state
    if context.likeness is None:
        return Recognition()

    def may_be_unlisted(one: str) -> bool:
        is_our_own = one in wanted and one in known.temporary_ids and one not in known.tracks
        return is_only_perceived(seen) or (is_our_own and not seen.closed)

    source_denies = partial(_source_denies, seen=seen, known=known)
    recogniser = Recogniser(seen, context.likeness, wanted, state.anchors, may_be_unlisted, source_denies)
    return recogniser.recognise((state.scene, *state.earlier_photos), known.by_id, by_source)


def _with_unlisted(seen: Scene, unlisted: Sequence[Entity]) -> Scene:
    if not unlisted:
        return seen
    source = replace(seen.source, temporary_ids=seen.source.temporary_ids.union(entity.id for entity in unlisted))
    return replace(seen, entities=(*seen.entities, *unlisted), source=source)


def _rounds(
    seen: Scene, unnamed: Sequence[Entity], known: Known, taken: Collection[str], is_partial: bool
) -> list[list[Entity]]:
    """The known things that the unnamed ones could be, the likeliest group first."""
    kinds = {ENGLISH.nouns.name_of(entity.label) for entity in unnamed}
    labels = {entity.label for entity in known.by_id.values()}
    labels = {label for label in labels if ENGLISH.nouns.name_of(label) in kinds}
    goes_by_sight = is_partial and seen.is_room
    latest = [known.in_view] if is_partial and not seen.is_room else []
    groups = (*latest, known.present.values(), *known.lately_gone)
    rounds = [[entity for entity in group if entity.label in labels and entity.id not in taken] for group in groups]
    return [within_sight(group, seen.entities) for group in rounds] if goes_by_sight else rounds


def _paired(seen: Scene, unnamed: Sequence[Entity], rounds: Sequence[Sequence[Entity]], known: Known) -> Renaming:
    """Things that an earlier round has matched still count, since they make others like them unclear."""
    matched, tried = Renaming(), dict[str, Entity]()
    for group in rounds:
        fresh = {entity.id: entity for entity in group if entity.id not in tried}
        if not fresh or len(matched) == len(unnamed):
            continue
        tried |= fresh
        for one, entity in pair([*tried.values()], unnamed).items():
            if one in fresh and entity.id not in matched and not _source_denies(one, entity, seen, known):
                matched[entity.id] = one
    return matched


def _source_denies(one: str, entity: Entity, seen: Scene, known: Known) -> bool:
    """Whether the source has given the two different ids or tracks."""
    was_told_apart = one not in known.temporary_ids or one in known.tracks
    return was_told_apart and entity.id not in seen.source.temporary_ids


def _replaced(seen: Scene, renaming: Renaming, nearby: Sequence[Entity], known: Known) -> frozenset[str]:
    """Like things that have shifted too far to be told apart count as new, and must not stay on as well."""
    recognised, replaced = set(renaming.values()), set[str]()
    unseen = [entity for entity in nearby if entity.id not in recognised]
    for new in (entity for entity in seen.entities if renaming.get(entity.id) not in known.present):
        doubles = (old for old in unseen if old.id not in replaced and old.label == new.label and is_unmoved(old, new))
        if double := next((old for old in doubles if not _source_denies(old.id, new, seen, known)), None):
            replaced.add(double.id)
    return frozenset(replaced)


def _for_newcomers(seen: Scene, renaming: Renaming, known: Known) -> Renaming:
    """A lasting id is kept if it is free. Any other newcomer gets a number that no thing has had."""
    lasting = seen.by_id.keys() - seen.source.temporary_ids
    unused = (one for one in _numbered(known) if one not in known.by_id and one not in lasting)
    newcomers = (one for one in seen.by_id if one not in renaming)
    return {one: one if one in lasting and one not in known.by_id else next(unused) for one in newcomers}


def _numbered(known: Known) -> Iterator[str]:
    return (f"e{number}" for number in count(known.state.memory.sightings.highest_forgotten + 1))
