"""A second look at a phrase, now that its target is known: what speaks for each fault that a case may have.

An answer has to find the kind of thing as well as the thing, and its probabilities are for acting on. Here the
target's kind is given, so the words only have to rank the things of that kind.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from whichone.batch.auditing.gaps import Gaps, gaps_in
from whichone.core.boxes import Floats
from whichone.core.description import THE, Description
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity
from whichone.dialogue import State
from whichone.dialogue.hearing import WORTH_TRYING, readings_of
from whichone.dialogue.single_turn import pointed_at
from whichone.dialogue.state import LineReader
from whichone.language import ENGLISH
from whichone.language.reader.words import words_in
from whichone.listener.context import Context
from whichone.listener.match import Match
from whichone.listener.resolution import Resolution, resolve

FEATURES = {
    "moved": ("for", "against", "against_words"),
    "vague": ("tie",),
    "foreign": ("named", "mentioned", "closeness", "unheard", "words"),
}

LEAST_CHANCE = 0.02  # under a logarithm: no word rules a thing out for certain
MOST_AGAINST = 3.0  # log odds; however sure the listener is, it may have misread the phrase
NAMED = 0.5
LEVEL = 0.6  # a rival with this much of the best chance is as good as the best
PLAINLY_FITS = 0.8


@dataclass(frozen=True)
class Signs:
    of_faults: Mapping[str, Mapping[str, float]]  # the features of each fault that is possible here
    ranking: tuple[Entity, ...]  # the things of the target's kind, the best fit first
    gaps: Gaps
    resolution: Resolution  # among the things of the target's kind


def signs_of(phrase: str, target: Entity, context: Context, reader: LineReader | None = None) -> Signs:
    """`target` is an entity of the scene."""
    kind = frozenset(entity.id for entity in context.scene.entities if entity.label == target.label)
    naming, reading = _reading_that_names(target, phrase, context, reader)
    resolution = resolve(replace(reading, determiner=THE, among=kind), _graded(context))
    matched, gaps = resolution.match, gaps_in(resolution, context)
    unheard, words = float(bool(gaps.unheard)), float(np.log(len(phrase.split()) / 8))
    things, chances = matched.found.entities, _chances(matched)
    of_faults = {
        "foreign": {
            "named": naming,
            "mentioned": float(naming >= NAMED or _is_mentioned(target, phrase, reading)),
            "closeness": _closeness(reading.type, target) * (1 - naming),
            "unheard": unheard * (1 - naming),
            "words": words * (1 - naming),
        }
    }
    if len(things) > 1 and target in things:
        own = things.index(target)
        ratio = _log_ratio(chances, own)
        against = float(np.clip(ratio, 0, MOST_AGAINST))
        of_faults["moved"] = {
            "for": min(ratio, 0),
            "against": against,
            "against_words": against * words,
        }
        is_all_heard = not gaps and naming >= NAMED and reading.determiner.most == 1
        of_faults["vague"] = {"tie": float(is_all_heard and _is_a_plain_tie(reading, matched, chances, own))}
    return Signs(of_faults, tuple(things[row] for row in np.argsort(-chances, kind="stable")), gaps, resolution)


def _reading_that_names(
    target: Entity, phrase: str, context: Context, reader: LineReader | None
) -> tuple[float, Description]:
    """The likeliest reading whose noun suits the target, or else the first; and how well its noun does."""
    scored = []
    for reading in _descriptions(phrase, context, reader):
        scored.append((_naming(reading.type, target, context), reading))
        if scored[-1][0] >= NAMED:
            return scored[-1]
    if not scored:
        raise InputError(f'"{phrase}" describes no thing')
    return scored[0]


def _descriptions(phrase: str, context: Context, reader: LineReader | None) -> Iterator[Description]:
    """Of the thing that the phrase is about, under each of its readings that is worth trying."""
    readings = readings_of(phrase, State(context, reader=reader))
    for meaning in (one.meaning for one in readings if one.probability >= WORTH_TRYING * readings[0].probability):
        references, _, _ = pointed_at(meaning, State(context))
        for reference in references[:1]:
            description = reference.referral.resolution.description
            yield replace(description, unheard=tuple(dict.fromkeys((*description.unheard, *meaning.unheard))))


def _naming(noun: str | None, target: Entity, context: Context) -> float:
    if noun is None or target.label == UNNAMED or noun in context.lessons:
        return 1
    if context.scene.is_room:
        matched = resolve(Description(type=noun), context).match
        return float(dict(zip(matched.found.entities, matched.kind_fit, strict=True)).get(target, 0))
    is_a_wearer = ENGLISH.nouns.is_worn(noun) and ENGLISH.nouns.is_person(target.label)  # "red shirt"
    return float(is_a_wearer or _goes_by(noun, target))


def _is_mentioned(target: Entity, phrase: str, reading: Description) -> bool:
    """If the phrase has a word for the target anywhere, it is likelier that the wrong noun was taken for its head."""
    said = (ENGLISH.nouns.singular(word.lower) for word in words_in(phrase))
    nouns = {*said, *(part.type for part in reading.parts())}
    return any(_goes_by(noun, target) for noun in nouns if noun)


def _goes_by(noun: str, entity: Entity) -> bool:
    return any(ENGLISH.nouns.is_kin(noun, name) for name in (entity.label, *entity.aliases))


def _closeness(noun: str | None, target: Entity) -> float:
    return 1.0 if noun is None else float(ENGLISH.nouns.closeness(noun, [target.label, *target.aliases]).max())


def _graded(context: Context) -> Context:
    """On exact boxes the listener takes places to the letter. People speak of a photo as they see it, by degrees."""
    scene = context.scene
    if scene.photo is None or context.is_perceived:
        return context
    as_seen = replace(scene, closed=False, source=replace(scene.source, exact_boxes=False))
    return replace(context, scene=as_seen)


def _chances(matched: Match) -> Floats:
    """That each candidate is the one that is meant, given that one is."""
    choice = matched.choice
    if choice.evidence or matched.presence is not None:  # it has been weighed, in log odds
        odds = np.exp(choice.standing - choice.standing.max())
    else:
        odds = (choice.standing if choice.is_made else matched.found.fit.value) + LEAST_CHANCE
    return np.asarray(odds / odds.sum())


def _log_ratio(chances: Floats, own: int) -> float:
    """The log likelihood ratio of a target that was swapped for any other of its kind."""
    least = LEAST_CHANCE / len(chances)
    return float(np.log((np.delete(chances, own).mean() + least) / (chances[own] + least)))


def _is_a_plain_tie(reading: Description, matched: Match, chances: Floats, own: int) -> bool:
    """Whether the target is level with a rival, by words so plain that whichone can hardly have missed their point."""
    if reading.use or reading.stance:
        return False
    if matched.presence is not None:  # the listener has checked whether all is as true of both
        return matched.choice.surest == 0 and bool(matched.choice.contention[own] == 1)
    is_level = chances >= LEVEL * chances.max()
    if replace(reading, colours=()).is_modified or not is_level[own]:
        return False
    return bool((matched.found.fit.value[is_level] >= PLAINLY_FITS).sum() > 1)
