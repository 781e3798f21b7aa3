"""The built-in reader checks a reader from outside, on the English lines that it is sure of."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from whichone.core.meaning import Meaning, Reading
from whichone.dialogue import State
from whichone.dialogue.commands.plan import Plan
from whichone.dialogue.commands.verbless_orders import as_it_is_meant
from whichone.dialogue.hearing import subject_of
from whichone.dialogue.interpreting import interpret
from whichone.language.wordclasses import is_english

SURE = 0.8
DISPUTED = 0.05  # the probability of each of two readings that disagree. Whichever the scene prefers is asked about

_RESTRAINTS: tuple[Callable[[Meaning], bool], ...] = (
    lambda meaning: any(act.forbidden for act in meaning.acts),
    lambda meaning: "cancel" in meaning.signals,
    lambda meaning: bool(meaning.conditions),
    lambda meaning: meaning.is_a_repair,
)


def with_second_opinion(given: Meaning, own: Sequence[Reading], state: State, may_invent: bool) -> list[Reading]:
    """No reader may drop what holds a robot back. A function may give words senses of its own, and a model may not."""
    if not is_english(given.text, state.names.words):
        return [Reading(given)]
    if any(_is_sure(own, restrains) and not restrains(given) for restrains in _RESTRAINTS):
        return list(own)
    best = own[0]
    is_plain = best.probability >= SURE and not best.meaning.unheard
    if not (may_invent and is_plain) or _only_stops(given):
        return [Reading(given)]
    if _consents(given) and not _consents(best.meaning):  # that would take effect, and no question could come first
        return list(own)
    if _effect(given, state) == _effect(as_it_is_meant(best, state), state):
        return [Reading(given)]
    return [replace(best, probability=DISPUTED), Reading(given, DISPUTED)]


def _is_sure(own: Sequence[Reading], holds: Callable[[Meaning], bool]) -> bool:
    return sum(one.probability for one in own if holds(one.meaning)) >= SURE


def _only_stops(meaning: Meaning) -> bool:
    stops = bool(meaning.acts) or "cancel" in meaning.signals
    return stops and all(act.forbidden for act in meaning.acts) and not _consents(meaning)


def _consents(meaning: Meaning) -> bool:
    return "yes" in meaning.signals or any(act.mood == "permit" for act in meaning.acts)


def _effect(meaning: Meaning, state: State) -> Hashable:
    """With the outcome, since a model may settle a question that the line leaves open."""
    heard = interpret(meaning, state)
    if isinstance(plan := heard.last, Plan):
        return plan.upshot, frozenset(role.outcome for role in plan.roles) - {"found"}
    return type(heard.last).__name__, subject_of(heard), tuple(reference.outcome for reference in heard.subject)
