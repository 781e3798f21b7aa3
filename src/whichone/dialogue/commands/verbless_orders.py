"""Whether a phrase is an order with no verb, as a robot gets them in the middle of a job: "carrot in the pot"."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, EVERY, Description
from whichone.core.meaning import Act, Meaning, Reading, with_tags
from whichone.dialogue import questions
from whichone.dialogue.reference_acts import meant
from whichone.dialogue.request import PLACE
from whichone.dialogue.state import State


def as_it_is_meant(reading: Reading, state: State) -> Meaning:
    """With its words tagged as they are then taken."""
    meaning, order = _phrase_or_order(reading, state), reading.as_an_order
    if order is None or meaning is reading.meaning:
        return meaning
    said = len(reading.meaning.tagged)
    return with_tags(meaning, (*order.tagged[:said], *(verb._replace(text="") for verb in order.tagged[said:])))


def _phrase_or_order(reading: Reading, state: State) -> Meaning:
    """It stays a phrase if its place may only say which thing is meant, or nothing shows that a robot is listening."""
    phrase, order, memory = reading.meaning, reading.as_an_order, state.memory
    if order is None or not state.has_a_robot or state.is_alone:
        return phrase
    act = order.orders[-1]
    if not act.themes:
        return _of_the_last_thing(phrase, order, act, state)
    is_in_a_run = any(deed.action == "put" for job in memory.history.jobs for deed in job.deeds)
    is_plain = is_in_a_run or act.themes[-1].terse or act.goal[-1].name == "to"
    is_an_answer = questions.is_open(memory) and _is_true_as_said(phrase, state)
    is_an_order = bool(act.goal) and is_plain and not is_an_answer and _needs_no_place(phrase, act, state)
    return replace(order, signals=()) if is_an_order else phrase


def _of_the_last_thing(phrase: Meaning, order: Meaning, act: Act, state: State) -> Meaning:
    """For "a bit to the left" and "on the board". An answer or a correction is taken as that."""
    memory = state.memory
    is_asked_for = (
        memory.request is not None and memory.request.asked is not None and memory.request.asked.role == PLACE
    )
    is_measured = any(place.distance for place in act.goal)
    if questions.is_open(memory) or is_asked_for or not act.goal:
        return phrase
    if is_measured and memory.history.latest and all(one.name in DIRECTIONS or one.distance for one in act.goal):
        further = replace(act, kind="again")
        return replace(order, acts=(*order.acts[:-1], further), signals=())
    if phrase.is_a_repair or not (memory.focus and (act.landmarks or is_measured or act.takes_back)):
        return phrase
    return replace(order, acts=(*order.acts[:-1], replace(act, themes=(Description(type="it", words="it"),))))


def _needs_no_place(phrase: Meaning, act: Act, state: State) -> bool:
    """Whether the place is false of the thing, or so needless that it can only be where it is to go."""
    theme = act.themes[-1]
    alone = meant(theme, state).resolution.outcome()
    says_no_place = any(place.name in ("to", "former") or place.distance for place in act.goal)
    if says_no_place or (alone == "found" and theme.terse):
        return True
    if not act.landmarks:
        return alone == "found" or (alone == "ambiguous" and (theme.terse or "also" in phrase.signals))
    return not _is_true_as_said(phrase, state) and (alone != "missing" or theme.terse)


def _is_true_as_said(phrase: Meaning, state: State) -> bool:
    things = (replace(thing, determiner=EVERY) for thing in phrase.wanted)
    return all(meant(thing, state).resolution.outcome() != "missing" for thing in things)
