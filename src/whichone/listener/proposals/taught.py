"""Candidates for a name that the user has taught."""

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats, as_box
from whichone.core.lessons import Lesson, Lessons
from whichone.core.scene import Entity, Scene
from whichone.language import ENGLISH
from whichone.listener import judges
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.odds import behind_best, log
from whichone.listener.proposals.nested_boxes import discount_nested
from whichone.listener.proposals.unlisted import entity_at
from whichone.listener.search import Searcher
from whichone.listener.search_results import distinct
from whichone.vision.heat_maps import HeatMap
from whichone.vision.models import unit

MOST_ALIKE, MOST_WARM = 4, 3  # of the searcher's boxes that are tried for a name, each at the cost of a crop
MOST_THINGS = 30  # whose warmth is compared
FURTHEST_BEHIND = 2.5  # log odds
WARM = 0.3  # of the way from the map's median to its peak
GAIN = 20  # brings differences between cosines to about the size of log odds
USUAL_SPREAD, TIGHTEST = 0.25, 0.06  # one minus the cosine between two pictures of a name


def as_spoken(lessons: Lessons) -> dict[str, Lesson]:
    """Under the names as the parser spells them. A folder "widgets" also teaches "widget"."""
    spoken = {ENGLISH.nouns.spelt(name): lesson for name, lesson in lessons.items()}
    return {ENGLISH.nouns.singular(name): lesson for name, lesson in spoken.items()} | spoken


def by_lesson(name: str, context: Context, likeness: Likeness) -> Candidates:
    if context.is_perceived:
        return _in_a_photo(name, context, likeness)
    entities = list(context.scene.by_size)
    found = Candidates.of(entities, context.weights, [entity.score for entity in entities])
    if entities:
        found.fit.require(found.prior)
        found.fit.judge(judges.TAUGHT, np.arange(len(entities)), **_resemblance(name, entities, context, likeness))
    return found


def _in_a_photo(name: str, context: Context, likeness: Likeness) -> Candidates:
    lesson = context.lessons[name]
    subject = unit(lesson.subjects.mean(0))
    heat = likeness.heat_map_of(subject)
    searcher = context.searcher
    odds = searcher.of_any(likeness.everyday_names(lesson.centre))
    entities = _instances(name, odds, heat, context.scene, searcher)
    # Best first, so that of two boxes round one thing it is the worse that counts as nested.
    entities.sort(key=lambda entity: -likeness.crop_vectors([entity.seen_box])[0] @ lesson.centre)
    found = Candidates.of(entities, context.weights, searched=True)
    if not entities:
        return found
    subjects = GAIN * (
        np.array([crop.subject for crop in likeness.crops([e.seen_box for e in entities])]) @ subject - 0.8
    )
    overlap, inside, around = box_math.overlap_with_earlier(found.seen_boxes)
    at = searcher.sightings.best_at(found.seen_boxes, odds)
    found.fit.judge(
        judges.TAUGHT_AND_SIGHTED,
        found.rows,
        odds=odds[at].clip(min=-8) + 4,
        odds_behind=(odds[at] - odds.max()).clip(min=-4),
        **_resemblance(name, entities, context, likeness),
        subject=subjects,
        subject_behind=behind_best(subjects, found.prior),
        warmth=[3 * heat.warmth(entity.seen_box) for entity in entities],
        entity=[entity in context.scene.entities for entity in entities],
        size=log(context.frame.area_shares(found.seen_boxes)) / 2,
        overlap=3 * overlap,
        inside=3 * inside,
        around=3 * around,
    )
    discount_nested(found)
    return found


def _instances(name: str, odds: Floats, heat: HeatMap, scene: Scene, searcher: Searcher) -> list[Entity]:
    """Things like those that the lesson resembles, and the warmest of all things, whatever they are like."""
    sightings, anything = searcher.sightings, searcher.of_everyday_things.max(1)
    alike = [row for row in sightings.instances(odds, MOST_ALIKE) if odds[row] > odds.max() - FURTHEST_BEHIND]
    others = [as_box(sightings.boxes[row]) for row in sightings.instances(anything, MOST_THINGS)]
    warm = [box for box in (*(entity.seen_box for entity in scene.by_size), *others) if heat.warmth(box) >= WARM]
    boxes = [*(as_box(sightings.boxes[row]) for row in alike), *sorted(warm, key=heat.warmth, reverse=True)]
    kept = distinct(boxes, box_math.SAME_THING_IOU)[: len(alike) + MOST_WARM]
    entities = (entity_at(box, name, scene, box_math.SAME_THING_IOU) for box in kept)
    return list({entity.id: entity for entity in entities}.values())


def _resemblance(name: str, entities: list[Entity], context: Context, likeness: Likeness) -> dict[str, Floats]:
    lesson, vectors = context.lessons[name], likeness.crop_vectors([entity.seen_box for entity in entities])
    closeness = GAIN * (vectors @ lesson.centre - 0.7)
    rivals = [other.closeness(vectors) for other in context.lessons.values() if other is not lesson]
    # Where each name's pictures are nearly alike, as those of one object are, a small lead says as much as a large one.
    spread = max(1 - np.mean([other.typical for other in context.lessons.values()]), TIGHTEST) / USUAL_SPREAD
    lead = GAIN * (lesson.closeness(vectors) - np.max([np.zeros(len(vectors)), *rivals], axis=0)) / spread
    return {
        "likeness": closeness,
        "typical": np.full(len(vectors), GAIN * (lesson.typical - 0.75)),
        "behind": behind_best(closeness, np.ones(len(vectors))),
        "lead": lead.clip(0, 2),
        "outdone": lead.clip(max=0),
    }
