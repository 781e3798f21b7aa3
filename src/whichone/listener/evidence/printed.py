"""What a description says may be printed on a thing, and what each of some things is seen to bear."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core import boxes as box_math
from whichone.core.boxes import Box, Floats
from whichone.core.description import Description, Measure
from whichone.core.scene import Entity, Photo
from whichone.language import ENGLISH
from whichone.listener import attributes
from whichone.listener.attributes.entries import QUALITIES, WORDS, words_of
from whichone.listener.evidence.lettering import NEAR, SAME, Agreement, agreement, is_plain
from whichone.vision.ocr import Line, lines_in

MOST_READ_CLOSELY = 8  # things. The rest have only what a reading of the whole photo shows
MOST_READ_AGAIN = 4
WORTH_READING = 0.02  # the fit so far
WITHIN = 0.7  # the share of a line that lies in a thing's box, for it to be on the thing


@dataclass(frozen=True)
class Sought:
    """Words that print could bear out."""

    text: str
    part: Measure | str  # of the description
    is_stated: bool = False  # they are said to be printed. An owner or a number may be true without that

    @property
    def words(self) -> str:
        return self.part if isinstance(self.part, str) else ENGLISH.realise.measure(self.part)


@dataclass(frozen=True)
class Reading:
    """Each array has a value for each thing."""

    agreements: list[Agreement]
    says_it: np.ndarray
    may_say_it: np.ndarray  # its print comes near
    says_otherwise: np.ndarray


def sought_in(description: Description, things: Sequence[Entity]) -> Iterator[Sought]:
    """But for what the scene itself lists, which is final."""
    if description.number is not None and _is_open(attributes.has_number(description.number, things)):
        yield Sought(str(description.number), str(description.number))
    owner = description.owner
    if owner and ENGLISH.facts.is_a_name(owner) and not ENGLISH.nouns.is_known(owner):
        yield from [Sought(owner, ENGLISH.realise.owner(owner))] * _is_open(attributes.has_owner(owner, things))
    for measure in description.measures:
        if measure.comparison == "is" and measure.value and _is_open(attributes.has_measure(measure, things)):
            yield Sought(measure.value, measure, states_print(measure))


def saying(text: str) -> Measure:
    return Measure(key="says", value=text)


def states_print(measure: Measure) -> bool:
    """True of "that says", "labelled" and "with the title"."""
    bases = {base for word in words_of(measure.key) for base in (QUALITIES.base(word), QUALITIES.as_verb(word))}
    return bool(measure.value) and not bases.isdisjoint((*WORDS["printing"], *WORDS["print"]))


def reading_of(text: str, things: Sequence[Entity], fit: Floats, photo: Photo) -> Reading:
    """`fit` is each thing's so far. The likeliest are read by themselves, and again if the words are on none."""
    likeliest = [row for row in np.argsort(-fit, kind="stable")[:MOST_READ_CLOSELY] if fit[row] >= WORTH_READING]
    agreements, is_plainly_printed = [Agreement()] * len(things), np.zeros(len(things), bool)

    def look_at(row: int, lines: Sequence[Line], is_close: bool = True) -> None:
        own = lines_on(things[row].seen_box, lines)
        agreements[row] = max(agreements[row], agreement(text, own), key=lambda one: one.score)
        is_plainly_printed[row] |= is_close and is_plain(text, own)

    for row in np.flatnonzero(fit).tolist():
        look_at(row, lines_in(photo), is_close=False)
    for row in likeliest:
        look_at(row, lines_in(photo, things[row].seen_box))
    if all(one.score < SAME for one in agreements):
        for row in sorted(likeliest, key=lambda row: agreements[row].score < NEAR)[:MOST_READ_AGAIN]:
            look_at(row, lines_in(photo, things[row].seen_box, enlarged=True))
    scores = np.array([one.score for one in agreements])
    is_own = _own_print(agreements, things, fit)
    best = scores[is_own].max(initial=0)
    says_it = is_own & (scores >= (1 if best == 1 else SAME))  # beside the very words, a slip may be none
    may_say_it = is_own & (scores >= NEAR) & ~says_it
    return Reading(agreements, says_it, may_say_it, is_plainly_printed & (scores < NEAR))


def lines_on(box: Box, lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if share_within(line.box, box_math.stack([box]))[0] >= WITHIN]


def share_within(inner: Box, boxes: Floats) -> Floats:
    own = box_math.stack([inner])
    return np.asarray(box_math.shared_areas(own, boxes)[0] / box_math.areas(own))


def _is_open(truth: Floats) -> bool:
    return not (truth == 1).any() and (not len(truth) or bool(np.isnan(truth).any()))


def _own_print(agreements: Sequence[Agreement], things: Sequence[Entity], fit: Floats) -> np.ndarray:
    """Print that lies in several boxes is on one thing. That is a likely one, and a small one sooner than a large."""
    boxes = box_math.stack(thing.seen_box for thing in things)
    claims = fit / box_math.areas(boxes).clip(min=1) ** 0.25
    is_own = np.zeros(len(things), bool)
    for row in np.argsort(-claims, kind="stable"):
        if (printed := agreements[row].box) and agreements[row].score >= NEAR:
            is_own[row] = not (share_within(printed, boxes[is_own]) >= WITHIN).any()
    return is_own
