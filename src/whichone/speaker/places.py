"""Ways to say where an entity is that are true of it and of none of its rivals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.description import Description, Rank, Relation
from whichone.core.scene import Entity
from whichone.language import lexicon
from whichone.listener import geometry
from whichone.listener.context import Context
from whichone.listener.labels import name_of
from whichone.speaker.properties import noun_for

CLEAR = 0.25  # of the smaller thing's side: a step along an axis that anybody can see
VISIBLE_STEP = 0.04  # of a photo's side
MOST_LANDMARKS = 3
AXES = (("left", "right"), ("top", "bottom"))
PLACE_WORDS = {"left": "on the left", "right": "on the right", "top": "at the top", "bottom": "at the bottom"}
PLACE_WORDS |= {"middle": "in the middle", "front": "in front", "back": "at the back"}

_SUPPORTS = {"furniture", "board", "horse", "bicycle", "motorcycle", "elephant", "plate", "tray", "counter"}


def places_of(entity: Entity, rivals: Sequence[Entity], context: Context, asked: bool = False) -> Iterator[Description]:
    """The plainest come first. Where the rivals are `asked` about too, a place is heard as relative to them alone."""
    if not rivals:
        return
    boxes, steps = _layout(entity, rivals)
    axes = axes_of(boxes)
    clear = [axis for axis in axes if np.abs(steps[:, axis]).min() >= CLEAR]
    ends = [AXES[axis][end] for axis in clear for end, sign in enumerate((1, -1)) if (sign * steps[:, axis] > 0).all()]
    is_amid = len(rivals) == 2 and axes[0] in clear and not set(ends) & set(AXES[axes[0]])
    ends = [key for key in ends if asked or _suits_the_frame(key, boxes, context)]
    main = [key for key in ends if key in AXES[axes[0]]]
    yield from (place(key) for key in _with_depth(main, boxes, context))
    if is_amid and (asked or _suits_the_frame("middle", boxes, context)):
        yield place("middle")
    yield from _corners(steps, boxes, context)
    yield from _by_landmarks(entity, boxes, context)
    yield from (place(key) for key in _with_depth([key for key in ends if key not in main], boxes, context))


def counted_places(entity: Entity, rivals: Sequence[Entity]) -> Iterator[Description]:
    """Ordinals and the like. They are a last resort, since one thing that was overlooked makes them wrong."""
    boxes, steps = _layout(entity, rivals)
    for axis in sorted(axes_of(boxes), key=lambda axis: np.abs(steps[:, axis]).min(initial=1) < CLEAR):
        before, after = (int((sign * steps[:, axis] < 0).sum()) for sign in (1, -1))
        for count, key in sorted(zip((before, after), AXES[axis], strict=True), key=lambda pair: pair[0]):
            if rivals and before + after == len(rivals):
                yield Description(ranks=(Rank(key, count + 1, strict=True, words="" if count else f"{key}most"),))


def place(*keys: str) -> Description:
    words = PLACE_WORDS[keys[0]] if len(keys) == 1 else f"at the {' '.join(keys)}"
    return Description(ranks=tuple(Rank(key, words=words) for key in keys))


def clipped(rank: Rank) -> Rank:
    """The cup "on the left" becomes the "left" cup."""
    return replace(rank, words=rank.key) if rank.words == PLACE_WORDS.get(rank.key) else rank


def axes_of(boxes: Floats) -> tuple[int, int]:
    """The one along which the things lie comes first. People prefer left and right."""
    across, down = np.ptp(box_math.centres(boxes), axis=0)
    return (0, 1) if across >= 0.6 * down else (1, 0)


def _layout(entity: Entity, rivals: Sequence[Entity]) -> tuple[Floats, Floats]:
    """The boxes, the entity's first; and the step from it to each rival, in sides of the smaller."""
    boxes = box_math.stack(thing.xyxy for thing in (entity, *rivals))
    centres, sides = box_math.centres(boxes), box_math.sides(boxes)
    return boxes, (centres[1:] - centres[0]) / np.minimum(sides[1:], sides[0])


def _suits_the_frame(key: str, boxes: Floats, context: Context) -> bool:
    """In a photo, nobody says "at the top" of a thing near its lower edge, or of a speck a little above another."""
    if context.scene.photo is None:
        return True
    shares = box_math.centres(boxes) / context.scene.photo.size
    if key == "middle":
        return bool(abs(shares[0, axes_of(boxes)[0]] - 0.5) <= 0.3)
    axis = int(key in AXES[1])
    inwards = shares[:, axis] if key == AXES[axis][0] else 1 - shares[:, axis]
    return bool(inwards[0] <= 0.7 and inwards[1:].min() - inwards[0] >= VISIBLE_STEP)


def _with_depth(keys: list[str], boxes: Floats, context: Context) -> Iterator[str]:
    """In a photo, what is lower and larger is in front."""
    ratios = box_math.areas(boxes[0]) / box_math.areas(boxes[1:])
    for key in keys:
        if context.is_perceived and key == "bottom" and ratios.min() >= 1.5:
            yield "front"
        if context.is_perceived and key == "top" and ratios.max() <= 1 / 1.5:
            yield "back"
        yield key


def _corners(steps: Floats, boxes: Floats, context: Context) -> Iterator[Description]:
    """The corner that it is nearest to, if every rival lies further in, or is much further from it."""
    frame = np.array(context.scene.frame)
    shares = (box_math.centres(boxes) - frame[:2]) / box_math.sides(frame)
    across, down = (shares[0] > 0.5).astype(int)
    inwards, apart = steps * (1 - 2 * across, 1 - 2 * down), np.abs(shares - (across, down))
    is_outermost = inwards.min() > -CLEAR and inwards.max(1).min() >= 2 * CLEAR and inwards.max(0).min() >= 2 * CLEAR
    if is_outermost or (apart[0].max() <= 0.33 and np.hypot(*apart[1:].T).min() >= 1.3 * np.hypot(*apart[0])):
        yield place(AXES[1][down], AXES[0][across])


def _by_landmarks(entity: Entity, boxes: Floats, context: Context) -> Iterator[Description]:
    """A landmark is the only thing of its type, so that it needs no describing itself."""
    single = [thing for thing in context.alone_of_their_kind if thing.label != entity.label]
    distances = geometry.distances(boxes[:1], box_math.stack(thing.xyxy for thing in single))[0]
    for row in np.argsort(distances, kind="stable")[:MOST_LANDMARKS]:
        noun, there = noun_for(single[row], context), box_math.stack([single[row].xyxy])
        if noun is None or (boxes == there).all(1).any() or (single[row].class_scores and single[row].score < 0.9):
            continue
        landmark, size = Description(type=noun, words=noun), np.sqrt(box_math.areas(boxes[0]))
        apart, gaps = geometry.distances(boxes, there)[:, 0], box_math.gaps(boxes, there)[:, 0]
        resting = geometry.on(boxes, there)[:, 0] * _is_support(single[row].label)
        inside = max(
            box_math.shared_areas(boxes[:1], there).item() / area
            for area in box_math.areas(np.vstack([boxes[0], there]))
        )
        if resting[0] >= 0.9:
            name = "on" if resting[1:].max() <= 0.1 else None
        elif gaps[0] > size / 2 or gaps[1:].min() < gaps[0] + size / 2:
            name = None
        elif inside >= 0.4:
            name = "with" if lexicon.is_person(entity.label) and box_math.areas(there) < size**2 else None
        else:
            name = "near"
        if name:
            yield Description(
                relations=(Relation(name, (landmark,), f"{'next to' if name == 'near' else name} the {noun}"),)
            )
        if apart[0] <= 3 * size and apart[1:].min() >= 1.5 * apart[0] + size / 4:
            yield Description(ranks=(Rank("closest", strict=True, landmark=landmark, words=f"closest to the {noun}"),))


def _is_support(label: str) -> bool:
    senses = lexicon.senses(name_of(label))
    return bool(_SUPPORTS & (senses | lexicon.ancestors(senses)))
