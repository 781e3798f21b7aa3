"""In a photo, judge colours, attributes and narrower nouns: by what is listed for a thing, or else by its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.description import Colour, Description, Relation
from whichone.core.scene import Entity
from whichone.language import ENGLISH, Kinship
from whichone.listener import judges
from whichone.listener.attributes import goes_by, has_quality
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence.listed import has_colour
from whichone.listener.evidence.plain_colours import judge_at_a_glance
from whichone.listener.fit import Rows
from whichone.listener.likeness import COLOURS, Likeness
from whichone.listener.odds import behind_best

NOUNS, CAPTIONS = ENGLISH.nouns, ENGLISH.captions

# A crop costs a fifth of the detector's time, so doubtful detections and specks in a crowd get none.
WORTH_A_CROP = 0.4
CROWD = 5
SPECK = 0.06  # as a share of the largest candidate's area
LIKELY = 0.5
HIDDEN = 0.2, 0.6  # shares of a box: less makes no difference to its colour, and with more too little is left to judge


def judge_appearance(
    description: Description, visible: Sequence[Relation], found: Candidates, context: Context
) -> dict[str, Floats]:
    """Narrow the fit. `visible` are the relations that a crop shows, such as what somebody wears.

    Returns how far each candidate falls short of the best on each kind of evidence.
    """
    if description.type in context.lessons:  # the encoder has never heard the word
        description = replace(description, type=None)
    extras = [*description.attributes, *map(CAPTIONS.part, visible)]
    assert context.likeness is not None
    things, scene = found.entities, context.scene
    needs_colour = _unlisted([has_colour(colour, things) for colour in description.colours], found)
    needs_extras = _unlisted([has_quality(words, things, scene.entities) for words in extras], found)
    noun = None if found.searched else description.type
    needs_noun = np.array([noun is not None and _is_narrower(noun, entity, context) for entity in found.entities])
    needs_a_look = needs_colour | needs_extras | needs_noun
    if not needs_a_look.any():
        return {}

    is_cropped = _worth_a_crop(found, context)
    is_only_a_colour = len(description.colours) == 1 and not (needs_extras | needs_noun).any()
    if is_only_a_colour and (shortfall := judge_at_a_glance(description, is_cropped, needs_colour, found, context)):
        return shortfall
    uncropped = np.flatnonzero(needs_a_look & ~is_cropped)
    found.fit.judge(judges.UNCROPPED, uncropped, noun_only=not (extras or description.colours))
    look = _Look(description, visible, found, context.likeness)
    look.judge_noun(np.flatnonzero(is_cropped & needs_noun))
    look.compare_with_words(np.flatnonzero(is_cropped & (needs_colour | needs_extras)))
    look.judge_extras(np.flatnonzero(is_cropped & needs_extras))
    for colour in (*description.colours, *look.worn_colours):
        needs_this = needs_extras if colour in look.worn_colours else needs_colour
        look.judge_colour(colour, np.flatnonzero(is_cropped & needs_this))
    return look.shortfalls


@dataclass
class _Look:
    """The steps of judging crops, in the order in which they are taken."""

    description: Description
    visible: Sequence[Relation]
    found: Candidates
    likeness: Likeness
    shortfalls: dict[str, Floats] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._gain = np.zeros(len(self.found.entities))  # of the whole caption over the bare noun
        self._is_person = NOUNS.is_person(self.description.type)
        clothes = [part for relation in self.visible for part in relation.landmarks if NOUNS.is_worn(part.type)]
        self.worn_colours = [colour for part in clothes for colour in part.colours] if self._is_person else []

    def judge_noun(self, rows: Rows) -> None:
        """How much more each crop looks like the noun than like what it rules out, or else than like its own label."""
        noun, boxes = self.description.type, self.found.boxes_of(rows)
        if not (noun and boxes):
            return
        if NOUNS.opposites(noun):
            likeness = self.likeness.to_texts(boxes, CAPTIONS.of_opposites(noun))
            judge, lead = judges.OPPOSED, likeness[:, 0] - likeness[:, 1:].max(1)
        else:
            labels = [NOUNS.name_of(self.found.entities[row].label) for row in rows]
            as_labelled = [self.likeness.to_noun([box], label)[0] for box, label in zip(boxes, labels, strict=True)]
            judge, lead = judges.NARROWER, self.likeness.to_noun(boxes, noun) - as_labelled
        self.found.fit.judge(judge, rows, lead=lead, behind=self._behind("noun", rows, lead))

    def compare_with_words(self, rows: Rows) -> None:
        if len(rows):
            texts = [CAPTIONS.of_looks(self.description, self.visible), CAPTIONS.of_noun(self.description.type)]
            described, bare = self.likeness.to_texts(self.found.boxes_of(rows), texts).T
            self._gain[rows] = described - bare
            self._behind("words", rows, described)
            self._behind("gain", rows, self._gain[rows])

    def judge_extras(self, rows: Rows) -> None:
        if len(rows):
            self.found.fit.judge(
                judges.ATTRIBUTE,
                rows,
                gain=self._gain[rows],
                behind=self.shortfalls["gain"][rows],
                words_behind=self.shortfalls["words"][rows],
                worn=any(NOUNS.is_worn(relation.landmarks[0].type) for relation in self.visible),
                coloured=bool(self.description.colours or self.worn_colours),
                terse=self.description.terse,
            )

    def judge_colour(self, colour: Colour, rows: Rows) -> None:
        """By the encoder's log odds for the colour against the others, and by its share of the pixels."""
        if not len(rows):
            return
        basics = {ENGLISH.qualities.basic(name) for name in colour.names}
        things = [(self.found.entities[row], self._covering(row)) for row in rows]
        likeness = np.array([self.likeness.to_colours(entity, covers) for entity, covers in things])
        wanted = likeness[:, [name in basics for name in COLOURS]]
        lead = np.logaddexp.reduce(wanted, axis=1) - np.logaddexp.reduce(likeness, axis=1)
        shares = [self.likeness.colour_shares(entity, covers) for entity, covers in things]
        share = np.log([sum(own[name] for name in basics) + 0.02 for own in shares])
        self.found.fit.judge(
            judges.COLOUR,
            rows,
            lead=lead,
            share=share,
            gain=self._gain[rows],
            lead_behind=self._behind("colour", rows, lead),
            share_behind=self._behind("pixels", rows, share),
            gain_behind=self.shortfalls["gain"][rows],
            partial=len(self.description.colours) + len(self.worn_colours) > 1 or self._is_person,
            terse=self.description.terse,
        )

    def _covering(self, row: int) -> list[Box]:
        """The likely candidates that hide a part of this one. Of two things, the nearer ends lower in the picture."""
        boxes = self.found.seen_boxes
        hidden = box_math.shared_areas(boxes[[row]], boxes)[0] / box_math.areas(boxes[row])
        is_nearer = (boxes[:, 3] > boxes[row, 3]) & (self.found.prior >= LIKELY)
        return self.found.boxes_of(np.flatnonzero(is_nearer & (hidden > HIDDEN[0]) & (hidden < HIDDEN[1])))

    def _behind(self, cue: str, rows: Rows, values: Floats) -> Floats:
        """How far each falls short of the best, which is also added to the shortfalls."""
        behind = behind_best(values, self.found.prior[rows])
        self.shortfalls.setdefault(cue, np.zeros(len(self._gain)))[rows] += behind
        return behind


def _unlisted(truths: Sequence[Floats], found: Candidates) -> np.ndarray:
    """What is listed is final. Returns which candidates have to be looked at, since the scene is silent of them."""
    is_silent = np.zeros(len(found.entities), dtype=bool)
    for truth in truths:
        found.fit.require(truth != 0)
        is_silent |= np.isnan(truth)
    return is_silent


def _is_narrower(noun: str, entity: Entity, context: Context) -> bool:
    """Whether the label leaves it open that the thing is such a one: "person", for "woman"."""
    if goes_by(noun, entity):
        return False
    kinship = NOUNS.kinship(noun, entity.label)
    is_lumped = kinship is Kinship.SYNONYM and context.is_detected(entity) and bool(NOUNS.opposites(noun))
    return kinship is Kinship.NARROWER or is_lumped


def _worth_a_crop(found: Candidates, context: Context) -> np.ndarray:
    is_likely = found.prior >= min(WORTH_A_CROP, found.prior.max())
    if not context.is_perceived:
        return np.ones_like(is_likely)
    areas = context.frame.area_shares(found.boxes) * is_likely
    is_among_largest = np.argsort(np.argsort(-areas, kind="stable")) < CROWD
    is_no_speck = (areas >= SPECK * areas.max()) & (found.prior >= 0.8)
    return np.asarray(is_likely & (is_among_largest | is_no_speck))
