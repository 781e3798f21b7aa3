"""Match a description of a part. Where only its whole is to be seen, that is offered, and never found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.classes import COCO_CLASSES
from whichone.core.description import PLURAL, THE, Description, Determiner, Relation
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.match import Match
from whichone.listener.object_parts.proposing import can_zoom, parts_within, without_sides
from whichone.listener.object_parts.splitting import Split, split_off_whole
from whichone.listener.proposals.labelled import is_labelled

NOUNS, MERONYMS = ENGLISH.nouns, ENGLISH.meronyms

LIKELY = 0.5
WORTH_A_LOOK = 0.05  # the chance of a whole, below which it is not zoomed in on
WORTH_SHOWING = 0.25  # the chance of a part's box, below which its whole is offered instead
SURE_ENOUGH = 0.6  # that the box is right, for a part to be found without a question
MOST_WHOLES = 3  # each costs a search


@dataclass(frozen=True)
class Matchers:
    any_thing: Callable[[Description], Match]  # which may be a part in its turn
    as_it_stands: Callable[[Description], Match]
    among: Callable[[Candidates, Description], Match]


def match_object_part(description: Description, context: Context, match: Matchers, is_landmark: bool) -> Match | None:
    """None if the description is best matched like any other."""
    split = split_off_whole(description, context) or _with_unsaid_whole(description, context, match)
    if split is None:
        return None
    if not can_zoom(context):
        return None if is_landmark else _among_the_listed(description, split, context, match)

    whole = match.any_thing(split.whole)
    if whole.unseen_part:
        return whole
    if _best_chance(whole) < (WORTH_A_LOOK if split.is_sure else LIKELY):
        return whole if split.is_stated else None
    by_itself = cache(lambda: match.as_it_stands(description))
    is_listed = _best(whole).id in context.scene.by_id
    if not (split.is_sure or is_listed) and _is_apart(by_itself(), whole):  # "the shower curtain"
        return by_itself()

    part, sureness = _within(whole, description, split, context, match)
    if sureness >= LIKELY:
        return part
    if _may_lie_apart(description, split, context):
        is_a_part = split.is_sure or (is_listed and MERONYMS.names_a_part(split.part.type or ""))
        if _is_apart(by_itself(), whole) or not (is_a_part or _is_found(by_itself())):
            return by_itself()
    return part if sureness >= WORTH_SHOWING else _in_its_place(whole, split.part, is_landmark)


def wholes_to_search(whole: Match) -> list[tuple[Entity, float]]:
    """The best candidate and its close rivals, each with its chance."""
    chances = whole.contending
    rows = np.lexsort((-chances, -whole.choice.standing))[:MOST_WHOLES]
    kept = [row for row in rows if chances[row] > 0 and (row == rows[0] or chances[row] >= LIKELY * chances.max())]
    return [(whole.found.entities[row], float(chances[row])) for row in kept]


def _within(
    whole: Match, description: Description, split: Split, context: Context, match: Matchers
) -> tuple[Match, float]:
    """The parts, and the chance that the best is as described, supposing that its whole is the right one.

    If a whole is probably there, what doubt remains about it makes a question, and not an absence.
    """
    wholes, is_there = wholes_to_search(whole), 1 - np.prod(1 - whole.contending) >= LIKELY
    scale = max(chance for _, chance in wholes) if is_there else 1
    found = parts_within([(one, chance / scale) for one, chance in wholes], split, context)
    determiner = _determiner_of_parts(split, found)
    part = match.among(found, replace(without_sides(split.part), determiner=determiner))
    part.description = replace(description, determiner=determiner)
    part.landmarks.append(whole)
    chance_of_box = found.sureness * (_best_chance(part) >= LIKELY * found.prior.max(initial=0))
    found.sureness *= scale * whole.found.sureness
    part.must_ask = part.must_ask or found.sureness * _best_chance(part) < SURE_ENOUGH
    return part, chance_of_box


def _determiner_of_parts(split: Split, found: Candidates) -> Determiner:
    """ "The bristles" may well make one box. "The handle of a mug" is any mug's."""
    own, of_whole = split.part.determiner, split.whole.determiner
    if own == PLURAL and np.count_nonzero(found.fit.value >= LIKELY) < 2:
        return Determiner.any(1)
    return of_whole if own == THE and of_whole.most is None else own


def _among_the_listed(description: Description, split: Split, context: Context, match: Matchers) -> Match | None:
    """Without pixels to zoom in on, a part can be meant only if the scene lists it, or a user's finder sees it."""
    whole = match.any_thing(split.whole) if split.is_sure else None
    if whole is None or not _is_found(whole):
        return None
    if split.part.type == "top" and NOUNS.is_support(_best(whole).label):  # which is where things are put
        return whole
    if context.finder or is_labelled(split.part.type or "", context):
        of_the_whole = split.part.plus(Description(relations=(Relation("of", (split.whole,)),)))
        listed = match.as_it_stands(description if split.is_stated else of_the_whole)
        if _is_found(listed) and any(_may_belong(_best(listed), one) for one, _ in wholes_to_search(whole)):
            return listed
    return _in_its_place(whole, split.part, is_landmark=False)


def _may_belong(part: Entity, whole: Entity) -> bool:
    are_apart = part.xyxy and whole.xyxy and box_math.gaps(box_math.stack([part.box]), box_math.stack([whole.box])) > 0
    return part.id != whole.id and not are_apart


def _with_unsaid_whole(description: Description, context: Context, match: Matchers) -> Split | None:
    """For "the handle": the listed things that have one, unless a search of the photo finds one elsewhere."""
    noun = description.type
    if noun is None or description.among is not None or not can_zoom(context) or noun in COCO_CLASSES:
        return None
    if not MERONYMS.names_a_part(noun) or " " in noun or is_labelled(noun, context):
        return None
    wholes = [one for one in context.scene.by_size if MERONYMS.is_part_of(noun, NOUNS.name_of(one.label))]
    if not wholes or description.relations:
        return None
    by_itself = match.as_it_stands(description)
    if _is_found(by_itself) and not _lies_in_any(_best(by_itself), wholes):
        return None
    names = {NOUNS.name_of(one.label) for one in wholes}
    whole = Description(type=names.pop() if len(names) == 1 else None, among=frozenset(one.id for one in wholes))
    return Split(description, whole, is_sure=True)


def _in_its_place(whole: Match, part: Description, is_landmark: bool) -> Match:
    """To be near the handle is to be near the mug, but to take the mug is not to take its handle."""
    if is_landmark:
        whole.unused.append(ENGLISH.realise.undetermined(part))
    else:
        whole.found.fit.require(whole.contending >= LIKELY * _best_chance(whole))
        whole.unseen_part, whole.must_ask, whole.found.sureness = part, True, 0
    return whole


def _may_lie_apart(description: Description, split: Split, context: Context) -> bool:
    """As a "pot lid" and "the television's remote" may."""
    if not split.is_stated:
        return split.part != description
    return is_labelled(split.part.type or "", context)


def _is_apart(part: Match, whole: Match) -> bool:
    """Whether something has been found, and is not just the whole under another name."""
    return _is_found(part) and not _is_any_of(_best(part), [one for one, _ in wholes_to_search(whole)])


def _is_any_of(thing: Entity, others: Sequence[Entity]) -> bool:
    overlaps = box_math.iou(box_math.stack([thing.box]), box_math.stack(one.box for one in others))
    return bool(overlaps.max(initial=0) >= box_math.SAME_THING_IOU)


def _lies_in_any(thing: Entity, wholes: Sequence[Entity]) -> bool:
    own = box_math.stack([thing.box])
    return bool(box_math.shared_areas(own, box_math.stack(one.box for one in wholes)).max() >= box_math.areas(own) / 2)


def _is_found(matched: Match) -> bool:
    return _best_chance(matched) >= LIKELY


def _best(matched: Match) -> Entity:
    return matched.found.entities[int(matched.contending.argmax())]


def _best_chance(matched: Match) -> float:
    return float(matched.contending.max(initial=0))
