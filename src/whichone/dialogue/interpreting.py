"""Work out what a meaning does in a conversation. Nothing here changes anything."""

from dataclasses import replace
from functools import reduce

from whichone.core.description import Description
from whichone.core.meaning import Meaning, Query
from whichone.core.scene import Entity
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Forget, Reference, Remark
from whichone.dialogue.commands import requests
from whichone.dialogue.commands.abilities import only_shows
from whichone.dialogue.commands.bans.permits import permits_in
from whichone.dialogue.commands.follow_ups import continuations, list_edits
from whichone.dialogue.commands.plan import Permit
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.heard import Heard
from whichone.dialogue.reference_acts import correction, meant, stated
from whichone.dialogue.referring import picked
from whichone.dialogue.request import CONSENT, Request
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH
from whichone.listener.attributes import stated_numbers
from whichone.speaker.properties import noun_for


def interpret(meaning: Meaning, state: State) -> Heard:
    """Each part of the line is taken in the state that the parts before it would leave."""
    if shorter := list_edits.shortened(meaning, continuations.with_reservations(meaning, state)):
        return replace(requests.carried_on(shorter, state.seeing(None), {}), meaning=meaning)
    permit, rest = permits_in(meaning, state)
    if "cancel" in rest.signals and not rest.wanted:  # what it withdraws is all that was asked for
        rest = replace(rest, things=())
    earlier: list[Permit | Forget | Cancel] = [permit] if permit else []
    if _takes_back_a_statement(meaning, state):
        earlier.append(Forget())
    waiting = _waiting_for_leave(state) if permit and not (rest.acts or "cancel" in meaning.signals) else None
    if permit and waiting:
        heard = requests.carried_on(waiting, update(state, permit).seeing(None), {})
        return replace(heard, earlier=(permit, *heard.earlier), meaning=meaning)
    if "cancel" in meaning.signals or (permit and not rest.acts) or _halts_a_ready_order(meaning, state):
        earlier.append(Cancel())
    state = continuations.with_reservations(rest, reduce(update, earlier, state))
    heard = _interpreted(rest, state, is_understood=bool(earlier))
    return replace(heard, earlier=(*earlier, *heard.earlier), meaning=meaning)


def interpret_pointing(entity: Entity, state: State) -> Heard:
    """The user points at a thing of the scene."""
    seen_as = Description(type=noun_for(entity, state.context))
    if answer := questions.answered_by_pointing(entity, seen_as, state):
        return requests.answered(Reference(answer, state), state)
    return Heard(Reference(picked([entity.id], seen_as, state, None), state))


def _interpreted(meaning: Meaning, state: State, is_understood: bool) -> Heard:
    if heard := continuations.continued(meaning, state):
        return heard
    if only_shows(meaning, state.actions):
        meaning = replace(meaning, acts=(), things=meaning.acts[0].themes)
    elif meaning.acts and all(act.mood == "permit" and act.kind == "handle" for act in meaning.acts):
        return Heard(Remark(True, None))  # nothing was banned, and nothing is asked for
    if meaning.query and meaning.query.form == "which" and meaning.query.about and not meaning.acts:
        meaning = _without_which(meaning, meaning.query.about)
    if meaning.acts or meaning.query or len(meaning.wanted) > 1:
        return requests.begun(replace(meaning, things=meaning.wanted), state)
    if requests.is_news_of_a_list(meaning) and not state.is_alone:
        return requests.begun(meaning, state)
    if meaning.statements and not state.is_alone:
        return _with_statements(meaning, state)
    if meaning.statements:  # with nobody to remember it, "the door is open" only describes a door
        meaning = replace(meaning, things=(ENGLISH.facts.as_described(meaning.statements[0]),))
    return _of_a_phrase(meaning, state, is_understood)


def _without_which(meaning: Meaning, about: Description) -> Meaning:
    """ "Which block is red?" only names a thing, and "which blocks are red?" asks for a list."""
    if about.determiner.take is None:
        return replace(meaning, query=Query("what", about))
    phrase = replace(about, opener="which", words=ENGLISH.realise.undetermined(about))
    return replace(meaning, query=None, things=(phrase,))


def _halts_a_ready_order(meaning: Meaning, state: State) -> bool:
    """True of "wait" and "not yet". A request that is still being asked about is only held back by them."""
    request, says_more = state.memory.request, meaning.acts or meaning.things or meaning.query or meaning.statements
    return bool(meaning.conditions) and not says_more and request is not None and request.progress == "ready"


def _waiting_for_leave(state: State) -> Request | None:
    """The order that a ban has just held up. To lift the ban answers "shall I?"."""
    request = state.memory.request
    if request is None or request.asked is None or request.asked.role != CONSENT:
        return None
    unbanned = replace(state, memory=replace(state.memory, forbidden=frozenset(), bans=()))
    return request if planned(request, unbanned.seeing(None).as_when_said(request), {}).is_ready else None


def _with_statements(meaning: Meaning, state: State) -> Heard:
    """They are noted in turn, up to the first that needs a question."""
    earlier: list[Reference] = []
    for statement in meaning.statements[:-1]:
        reference = stated(statement, meaning.text, state)
        if reference and reference.outcome == "ambiguous":
            return Heard(reference, tuple(earlier))
        if reference and reference.outcome == "found":
            earlier.append(reference)
            state = update(state, reference).seeing(None)
    last = stated(meaning.statements[-1], meaning.text, state)
    return Heard(last or _remark(meaning, state, is_understood=False), tuple(earlier))


def _of_a_phrase(meaning: Meaning, state: State, is_understood: bool) -> Heard:
    memory, wanted = state.memory, next(iter(meaning.wanted), None)
    wants_no_other = not meaning.things and ("no" not in meaning.signals or "cancel" in meaning.signals)  # "no, stop"
    if meaning.is_a_repair and not wants_no_other and memory.focus and not questions.is_open(memory):
        return Heard(correction(wanted, state))
    if not meaning.things:
        return Heard(_remark(meaning, state, is_understood))
    said = wanted or meaning.things[0]
    reference = Reference(meant(replace(said, unheard=(*said.unheard, *meaning.unheard)), state), state)
    if _is_a_stray_number(said, reference, state):  # any question stays open
        return Heard(Remark(False, None, unheard=(meaning.text,)))
    return Heard(reference)


def _is_a_stray_number(said: Description, reference: Reference, state: State) -> bool:
    """True of "5" where that was not offered, or answers a question that has lapsed, and no thing is numbered so."""
    number = ENGLISH.anaphora.option_number(said)
    if number is None or reference.outcome == "found" or state.is_alone:
        return False
    return questions.is_open(state.memory) or not any(number in stated_numbers(one) for one in state.scene.entities)


def _takes_back_a_statement(meaning: Meaning, state: State) -> bool:
    """By "forget that", or by saying the same of another thing: "no, I bought the blue cup"."""
    if (note := state.memory.last_note) is None:
        return False
    says_it_again = any(one.said == note.said and not one.name for one in meaning.statements)
    return "cancel" in meaning.signals or (meaning.is_a_repair and says_it_again)


def _remark(meaning: Meaning, state: State, is_understood: bool) -> Remark:
    labels = [entity.label for entity in state.scene.entities if not ENGLISH.nouns.is_structure(entity.label)]
    example = next((label for label in labels if not ENGLISH.nouns.is_furniture(label)), next(iter(labels), None))
    talk = next((signal for signal in meaning.signals if signal in ENGLISH.wording.talk_signals), None)
    is_understood |= bool(meaning.signals or meaning.conditions) and not meaning.unheard
    return Remark(is_understood, example, talk, meaning.unheard, state.actions)
