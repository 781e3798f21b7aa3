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
from whichone.listener.narrowing.shortlist import Shortlist, head_of

REALISE = ENGLISH.realise

_OF_THE_DISCOURSE = ("other", "same")  # which say nothing of the thing itself


def by_looks(shortlist: Shortlist, worn: Sequence[Relation]) -> None:
    """`worn` are the relations that are part of how a thing looks, as a hat is."""
    description = shortlist.description
    qualities = [words for words in description.attributes if words not in _OF_THE_DISCOURSE]
    _by_statements(shortlist, [sought.part for sought in by_print(shortlist)])
    if shortlist.context.likeness and not shortlist.result.members:
        _by_pixels(shortlist, qualities, worn)
        shortlist.note(*description.colours, *qualities, *worn)
        return
    for colour in description.colours:
        _by_colour(shortlist, colour)
        shortlist.note(colour)
    for words in qualities:
        shortlist.require(_has_quality(shortlist, words), words, words.split())
        shortlist.note(words)
    for word in shortlist.found.leftover:
        _by_word_of_noun(shortlist, word)
        shortlist.note(word)
    for relation in worn:
        part = relation.landmarks[0]
        truth = _has_quality(shortlist, REALISE.undetermined(part))
        shortlist.require(truth, REALISE.relation(relation), [f"with {head_of(part)}"])
        shortlist.note(relation)


def _by_statements(shortlist: Shortlist, printed: Sequence[Measure | str]) -> None:
    """What only the scene's own attributes can tell. `printed` are the parts that print has answered for."""
    description, things = shortlist.description, shortlist.things
    if description.number is not None and str(description.number) not in printed:
        shortlist.require(attributes.has_number(description.number, things), str(description.number))
        shortlist.note(str(description.number))
    if description.owner and REALISE.owner(description.owner) not in printed:
        is_theirs = attributes.has_owner(description.owner, things)
        is_named = ENGLISH.facts.is_a_name(description.owner)  # "my cup" is any cup that is not known to be otherwise
        shortlist.require(is_theirs, f"{description.owner.title()}'s" if is_named else "")
        shortlist.note(REALISE.owner(description.owner))
    for measure in description.measures:
        if (measure.value or measure.than) and measure not in printed:
            _by_measure(shortlist, measure)
            shortlist.note(measure)


def _by_measure(shortlist: Shortlist, measure: Measure) -> None:
    than = shortlist.landmark(measure.than) if measure.than else None
    if than or measure.value:
        truth = attributes.has_measure(measure, shortlist.things, than.likeliest if than else [])
    else:
        truth = np.full(len(shortlist.things), np.nan)
    if shortlist.description.determiner.take is None and np.isnan(truth[shortlist.found.fit.value > 0]).any():
        shortlist.pass_over(REALISE.measure(measure))  # of "all", none may be left in doubt
    shortlist.require(truth, REALISE.measure(measure))


def _by_pixels(shortlist: Shortlist, qualities: list[str], worn: Sequence[Relation]) -> None:
    description, context = shortlist.description, shortlist.context
    adjuncts = [one for one in description.relations if one.name in ADJUNCTS and context.is_perceived]
    looks = replace(description, attributes=tuple(qualities))
    shortlist.shortfalls = judge_appearance(looks, list(dict.fromkeys([*worn, *adjuncts])), shortlist.found, context)
    wholes = [part.type for one in description.relations if one.name == "of" for part in one.landmarks]
    judge_brands([*qualities, *wholes], description, shortlist.found, context)


def _by_colour(shortlist: Shortlist, colour: Colour) -> None:
    """A colour that a scan has measured is weighed. One that somebody has written down is true or false."""
    truth = listed.has_colour(colour, shortlist.things)
    is_soft = shortlist.is_weighed and shortlist.context.scene.source.is_partial
    if is_soft and (part := listed.part_of_measured_colour(colour, shortlist.things, shortlist.prior, truth)):
        shortlist.found.fit.require(1 - listed.is_plainly_otherwise(colour, shortlist.things, truth))
        if shortlist.has_any:
            shortlist.weigh(part)
    else:
        shortlist.require(truth, " or ".join(colour.names))


def _by_word_of_noun(shortlist: Shortlist, word: str) -> None:
    """In a scan, "the bathroom door" may well be the one that is labelled "closet door"."""
    truth = _has_quality(shortlist, word)
    is_telling = (truth == 1).any() or not shortlist.context.scene.source.is_partial
    shortlist.require(truth if is_telling else np.full(len(truth), np.nan), word, [word])


def _has_quality(shortlist: Shortlist, words: str) -> np.ndarray:
    return attributes.has_quality(words, shortlist.things, shortlist.context.scene.entities)
