"""Describe contenders against each other, so that one answer rules out as many as it can."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.description import Description, Rank
from whichone.core.scene import Entity
from whichone.language import ENGLISH, Kinship
from whichone.listener.areas import areas_in
from whichone.listener.context import Context
from whichone.space.scales import AXES, axes_of
from whichone.speaker.looks import size_among
from whichone.speaker.picture_places import counted_places, in_area, place, places_of
from whichone.speaker.properties import basics_of, colours_of, likely_colours, noun_for, others_of
from whichone.speaker.rooms.colours import is_distinctive
from whichone.speaker.rooms.groups import splits_of
from whichone.speaker.rooms.room_places import Comparison, are_placed

MOST_OPTIONS = 4  # that a listener can keep in mind
MOST_SAMPLED = 8  # of the contenders in a room, for landmarks to be chosen by
TRACE = 0.12  # a rival with this share of a colour could be taken to have it


@dataclass(frozen=True)
class Option:
    """One answer that a question offers. It covers several entities if there are too many to name."""

    description: Description
    entities: tuple[Entity, ...]


def options_for(contenders: Sequence[Entity], noun: str | None, context: Context) -> list[Option]:
    """In reading order. Empty if nothing tells the contenders apart. `noun` is what they were called."""
    if context.scene.is_room:
        return _options_in_room(contenders, noun, context)
    boxes = box_math.stack(entity.box for entity in contenders)
    axis = axes_of(boxes)[0]
    ordered = [contenders[row] for row in np.argsort(box_math.centres(boxes)[:, axis], kind="stable")]
    if len(ordered) <= MOST_OPTIONS:
        contrasts = [contrast(entity, [e for e in ordered if e is not entity], noun, context) for entity in ordered]
        if options := _one_each(contrasts, ordered):
            return options
    return _best([*_splits_by_looks(ordered, noun, context), *_splits_along(ordered, axis, noun)])


def contrast(entity: Entity, rivals: Sequence[Entity], noun: str | None, context: Context) -> Description | None:
    """The plainest one thing that is true of the entity and of no rival."""
    return _contrast(entity, rivals, noun, context)


def _options_in_room(contenders: Sequence[Entity], noun: str | None, context: Context) -> list[Option]:
    """In the contenders' order, which a drawing numbers them in; but "left" is said before "right"."""
    comparison, count = None, len(contenders)
    if count > 1 and are_placed(contenders, context):
        comparison = Comparison(contenders, range(0, count, 1 + (count - 1) // MOST_SAMPLED), context)
    if count <= MOST_OPTIONS:
        contrasts = []
        for at, entity in enumerate(contenders):
            places = chain(comparison.places(at), comparison.counted(at)) if comparison else None
            contrasts.append(_contrast(entity, [e for e in contenders if e is not entity], noun, context, places))
        if options := _one_each(contrasts, contenders):
            says_sides = any(rank.key in AXES[0] for option in options for rank in option.description.ranks)
            if says_sides and comparison and (rightwards := comparison.rightwards) is not None:
                return [options[at] for at in np.argsort(rightwards[-1], kind="stable")]
            return options
    by_places = (
        [Option(Description(type=noun).plus(where), tuple(contenders[at] for at in own)) for where, own in split]
        for split in (splits_of(comparison) if comparison else ())
    )
    return _best([*_splits_by_looks(contenders, noun, context), *by_places])


def _one_each(contrasts: Sequence[Description | None], entities: Sequence[Entity]) -> list[Option]:
    if not all(contrasts) or len(set(contrasts)) < len(contrasts):
        return []
    return [Option(own, (entity,)) for own, entity in zip(contrasts, entities, strict=True) if own]


def _best(splits: Iterable[list[Option]]) -> list[Option]:
    """What is left to ask about afterwards, on average, is least where the groups are even."""
    usable = (split for split in splits if 1 < len(split) <= MOST_OPTIONS)
    return min(usable, key=lambda split: sum(len(option.entities) ** 2 for option in split), default=[])


def _contrast(
    entity: Entity,
    contenders: Sequence[Entity],
    noun: str | None,
    context: Context,
    places: Iterable[Description] | None = None,
) -> Description | None:
    """`places` tell the entity from all the other contenders. They serve unless its noun rules some of those out."""
    own = _narrower_noun(entity, noun, context)
    rivals = [rival for rival in contenders if _narrower_noun(rival, noun, context) == own or own == noun]
    base = Description(type=own)
    if not rivals:
        return base
    unlike = {str(rival.attributes.get("colour") or rival.id): rival for rival in rivals}.values()
    taken = {colour for rival in unlike for colour in likely_colours(rival, context, TRACE)}
    # In a photo a colour costs a crop, which is worth it only for one that stands out.
    striking = likely_colours(entity, context) - taken - ({"grey", "brown", "beige"} if context.is_perceived else set())
    if context.scene.source.is_partial and not is_distinctive(entity, rivals):
        striking = set()
    if striking and (colours := colours_of(entity, context)) and basics_of(colours) - taken:
        return Description(type=own, colours=colours)
    if context.scene.is_room and not context.scene.source.is_partial and (size := size_among(entity, rivals)):
        return Description(type=own, ranks=(Rank(size),))
    others = (
        other
        for other in others_of(entity, rivals, context)
        if not any(_has(rival, entity, other, context) for rival in rivals)
    )
    is_listed = [
        other for other in others if other.attributes or other.owner or other.measures or not context.is_perceived
    ]
    if places is None or len(rivals) < len(contenders):
        places = chain(places_of(entity, rivals, context, asked=True), counted_places(entity, rivals, context))
    return next(map(base.plus, chain(is_listed, _own_areas(entity, rivals, context), places)), None)


def _own_areas(entity: Entity, rivals: Sequence[Entity], context: Context) -> Iterator[Description]:
    """The rooms that it is in, and no rival."""
    areas = areas_in(context.scene)
    for name in map(areas.name_of, areas.of(entity)):
        if not any(name == areas.name_of(area) for rival in rivals for area in areas.of(rival)):
            yield Description(relations=(in_area(name),))


def _has(rival: Entity, entity: Entity, other: Description, context: Context) -> bool:
    return bool(other.attributes or other.owner or other.measures) and other not in others_of(entity, [rival], context)


def _narrower_noun(entity: Entity, noun: str | None, context: Context) -> str | None:
    """Its own noun where the request's was broader, as "animal" is."""
    is_broad = noun is None or ENGLISH.nouns.kinship(noun, entity.label) is Kinship.BROADER
    return (noun_for(entity, context) if is_broad else None) or noun


def _splits_by_looks(ordered: Sequence[Entity], noun: str | None, context: Context) -> Iterator[list[Option]]:
    def grouped(describe: Callable[[Entity], Description | None]) -> list[Option]:
        groups = defaultdict(list)
        for entity in ordered:
            groups[describe(entity)].append(entity)
        bare = (None, Description(type=noun))
        return (
            []
            if any(key in groups for key in bare)
            else [Option(key, tuple(own)) for key, own in groups.items() if key]
        )

    def by_colour(entity: Entity) -> Description | None:
        return Description(type=noun, colours=colours_of(entity, context)) if "colour" in entity.attributes else None

    yield grouped(lambda entity: Description(type=_narrower_noun(entity, noun, context)))
    yield grouped(by_colour)


def _splits_along(ordered: Sequence[Entity], axis: int, noun: str | None) -> Iterator[list[Option]]:
    along = box_math.centres(box_math.stack(entity.box for entity in ordered))[:, axis]
    for keys in ((AXES[axis][0], "middle", AXES[axis][1]), AXES[axis]):
        cuts = _cuts(along, len(keys))
        groups = zip(keys, [0, *cuts], [*cuts, len(ordered)], strict=False)
        if len(set(cuts)) == len(keys) - 1:
            yield [
                Option(Description(type=noun).plus(place(key)), tuple(ordered[start:end])) for key, start, end in groups
            ]


def _cuts(along: np.ndarray, groups: int) -> list[int]:
    """Where to cut a row into groups: at the widest gaps that leave them about even."""
    gaps, size = np.diff(along), len(along) / groups
    cuts = []
    for number in range(1, groups):
        near = [cut for cut in range(1, len(along)) if abs(cut - number * size) < 1 and gaps[cut - 1] > 0]
        cuts += [max(near, key=lambda cut: gaps[cut - 1])] if near else []
    return cuts
