"""Candidates for a part, from close-ups of the things that it may be a part of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from whichone.core.boxes import SAME_BOX_IOU, Box
from whichone.core.description import Description, Rank
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.object_parts.close_ups import DIRECTIONS, CloseUp, close_up
from whichone.listener.object_parts.model import Instance, shipped_part_model
from whichone.listener.object_parts.splitting import Split
from whichone.listener.proposals.unlisted import entity_at, found_at

PART_OF = "part_of"  # the key, in a part's `data`, of its whole's id
FAINTEST, A_RIVAL = 0.01, 0.35  # of the share of the best instance


def can_zoom(context: Context) -> bool:
    """A user's finder stands in for the searcher, and a scene that lists all there is gets no further things."""
    return context.is_perceived and context.finder is None


def parts_within(wholes: Sequence[tuple[Entity, float]], split: Split, context: Context) -> Candidates:
    """Each whole comes with its weight. Doubt about the best box lowers the sureness, and so makes a question."""
    model, noun = shipped_part_model(), split.part.type or ""
    may_be_several = split.part.determiner.most != 1 or without_sides(split.part).is_modified
    parts: list[tuple[Entity, float]] = []
    chances = [0.0]
    for whole, weight in wholes:
        seen = look_within(whole, split, context)
        instances = model.instances(seen)
        chance = model.chance(seen, instances[0]) if instances else 0
        chances.append(chance)
        for instance, fit in _in_the_running(instances, chance, may_be_several):
            parts.append((_entity(instance.box, noun, whole, context), weight * chance * fit))

    fits = {part.id: (part, fit / max(chances)) for part, fit in parts}.values()
    found = Candidates.of([part for part, _ in fits], context.weights, [fit for _, fit in fits], searched=True)
    found.fit.require(found.prior)
    found.sureness = max(chances)
    return found


def _in_the_running(
    instances: Sequence[Instance], chance: float, are_several: bool
) -> Iterator[tuple[Instance, float]]:
    """Each with its fit. If one part is meant, a second is a rival only where both are plainly to be seen."""
    for instance in instances:
        beside_best = min(instance.share / instances[0].share, 1)
        if instance is instances[0]:
            yield instance, 1
        elif are_several and beside_best >= FAINTEST:
            yield instance, beside_best**0.5  # the shares suppose that only one is right, and so lie too far apart
        elif beside_best * chance >= A_RIVAL:
            yield instance, beside_best


def look_within(whole: Entity, split: Split, context: Context) -> CloseUp:
    assert context.likeness is not None, "only a photo can be zoomed in on"
    noun, kind = split.part.type or "", split.whole.type or ENGLISH.nouns.name_of(whole.label)
    sides = [rank.key for rank in split.part.ranks if _is_a_side(rank)] + [noun] * (noun in DIRECTIONS)
    return close_up(noun, sides, kind, whole.seen_box, context.likeness.photo, context.likeness.encoder)


def without_sides(part: Description) -> Description:
    """What the close-up leaves to be judged. It has already weighed the "left" of "the left door of the fridge"."""
    return replace(part, ranks=tuple(rank for rank in part.ranks if not _is_a_side(rank)))


def whole_of(thing: Entity) -> str | None:
    """The id of the thing that it is a part of."""
    whole = thing.data.get(PART_OF) if isinstance(thing.data, dict) else None
    return whole if isinstance(whole, str) else None


def _is_a_side(rank: Rank) -> bool:
    return rank.key in DIRECTIONS and rank.nth == 1 and rank.anchor is None


def _entity(box: Box, noun: str, whole: Entity, context: Context) -> Entity:
    """The detector may have listed it, as it does a laptop's keyboard."""
    listed = entity_at(box, noun, context.scene, SAME_BOX_IOU)
    is_the_part = listed.id != whole.id and ENGLISH.nouns.is_kin(noun, listed.label)
    part = listed if is_the_part else found_at(box, noun, context.scene)
    return part if part.data is not None else replace(part, data={PART_OF: whole.id})
