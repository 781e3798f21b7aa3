"""Narrow the candidates by what they are like: by their pixels where there are any, and by what the scene lists."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whichone.core.description import ADJUNCTS, Colour, Measure, Relation
from whichone.language import ENGLISH
from whichone.listener import attributes
from whichone.listener.evidence import listed
from whichone.listener.evidence.appearance import judge_appearance
from whichone.listener.evidence.brands import judge_brands
from whichone.listener.narrowing.inscriptions import by_print
from whichone.listener.narrowing.shortlist import Running, head_of

REALISE = ENGLISH.realise

_OF_THE_DISCOURSE = ("other", "same")  # which say nothing of the thing itself


def by_looks(running: Running, worn: Sequence[Relation]) -> None:
    """`worn` are the relations that are part of how a thing looks, as a hat is."""
    description = running.description
    qualities = [words for words in description.attributes if words not in _OF_THE_DISCOURSE]
    _by_statements(running, [sought.part for sought in by_print(running)])
    if running.context.likeness and not running.result.members:
        _by_pixels(running, qualities, worn)
        running.note(*description.colours, *qualities, *worn)
        return
    for colour in description.colours:
        _by_colour(running, colour)
        running.note(colour)
    for words in qualities:
        running.require(_has_quality(running, words), words, words.split())
        running.note(words)
    for word in running.found.leftover:
        _by_word_of_noun(running, word)
        running.note(word)
    for relation in worn:
        part = relation.landmarks[0]
        truth = _has_quality(running, REALISE.undetermined(part))
        running.require(truth, REALISE.relation(relation), [f"with {head_of(part)}"])
        running.note(relation)


def _by_statements(running: Running, printed: Sequence[Measure | str]) -> None:
    """What only the scene's own attributes can tell. `printed` are the parts that print has answered for."""
    description, things = running.description, running.things
    if description.number is not None and str(description.number) not in printed:
        running.require(attributes.has_number(description.number, things), str(description.number))
        running.note(str(description.number))
    if description.owner and REALISE.owner(description.owner) not in printed:
        is_theirs = attributes.has_owner(description.owner, things)
        is_named = ENGLISH.facts.is_a_name(description.owner)  # "my cup" is any cup that is not known to be otherwise
        running.require(is_theirs, f"{description.owner.title()}'s" if is_named else "")
        running.note(REALISE.owner(description.owner))
    for measure in description.measures:
        if (measure.value or measure.than) and measure not in printed:
            _by_measure(running, measure)
            running.note(measure)


def _by_measure(running: Running, measure: Measure) -> None:
    than = running.landmark(measure.than) if measure.than else None
    if than or measure.value:
        truth = attributes.has_measure(measure, running.things, than.likeliest if than else [])
    else:
        truth = np.full(len(running.things), np.nan)
    if running.description.determiner.take is None and np.isnan(truth[running.found.fit.value > 0]).any():
        running.pass_over(REALISE.measure(measure))  # of "all", none may be left in doubt
    running.require(truth, REALISE.measure(measure))


def _by_pixels(running: Running, qualities: list[str], worn: Sequence[Relation]) -> None:
    description, context = running.description, running.context
    adjuncts = [one for one in description.relations if one.name in ADJUNCTS and context.is_perceived]
    looks = replace(description, attributes=tuple(qualities))
    running.shortfalls = judge_appearance(looks, list(dict.fromkeys([*worn, *adjuncts])), running.found, context)
    wholes = [part.type for one in description.relations if one.name == "of" for part in one.landmarks]
    judge_brands([*qualities, *wholes], description, running.found, context)


def _by_colour(running: Running, colour: Colour) -> None:
    """A colour that a scan has measured is weighed. One that somebody has written down is true or false."""
    truth = listed.has_colour(colour, running.things)
    is_soft = running.is_weighed and running.context.scene.source.is_partial
    if is_soft and (part := listed.part_of_measured_colour(colour, running.things, running.prior, truth)):
        running.found.fit.require(1 - listed.is_plainly_otherwise(colour, running.things, truth))
        if running.has_any:
            running.weigh(part)
    else:
        running.require(truth, " or ".join(colour.names))


def _by_word_of_noun(running: Running, word: str) -> None:
    """In a scan, "the bathroom door" may well be the one that is labelled "closet door"."""
    truth = _has_quality(running, word)
    is_telling = (truth == 1).any() or not running.context.scene.source.is_partial
    running.require(truth if is_telling else np.full(len(truth), np.nan), word, [word])


def _has_quality(running: Running, words: str) -> np.ndarray:
    return attributes.has_quality(words, running.things, running.context.scene.entities)
