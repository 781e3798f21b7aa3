"""The built-in reader checks a reader from outside, on the English lines that it is sure of."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from whichone.core.meaning import Meaning, Reading
from whichone.language import Names
from whichone.language.wordclasses import is_english

SURE = 0.8
LEADING = 0.51  # so close that two readings which lead to different acts are asked about

_RESTRAINTS: tuple[Callable[[Meaning], bool], ...] = (
    lambda meaning: any(act.forbidden for act in meaning.acts),
    lambda meaning: "cancel" in meaning.signals,
    lambda meaning: bool(meaning.conditions),
    lambda meaning: meaning.is_a_repair,
)


def with_second_opinion(given: Meaning, own: Sequence[Reading], names: Names, may_invent: bool) -> list[Reading]:
    """No reader may drop what holds a robot back. A function may give words senses of its own, and a model may not."""
    if not is_english(given.text, names.words):
        return [Reading(given)]
    if any(_is_sure(own, restrains) and not restrains(given) for restrains in _RESTRAINTS):
        return list(own)
    best = own[0]
    is_plain = best.probability >= SURE and not best.meaning.unheard
    if not (may_invent and is_plain) or _only_stops(given):
        return [Reading(given)]
    chance = 1 - LEADING if _consents(given) else LEADING
    # The scene may not favour a later reading that uses fewer words, so a model gains nothing by naming what is there.
    return [replace(best, probability=1 - chance), Reading(given, chance)]


def _is_sure(own: Sequence[Reading], holds: Callable[[Meaning], bool]) -> bool:
    return sum(one.probability for one in own if holds(one.meaning)) >= SURE


def _only_stops(meaning: Meaning) -> bool:
    stops = bool(meaning.acts) or "cancel" in meaning.signals
    return stops and all(act.forbidden for act in meaning.acts) and not _consents(meaning)


def _consents(meaning: Meaning) -> bool:
    """A "yes" or a permission takes effect unasked, so a model's word for it must not lead."""
    return "yes" in meaning.signals or any(act.mood == "permit" for act in meaning.acts)
