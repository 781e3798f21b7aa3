"""Work out what a meaning does in a conversation. Nothing here changes anything."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Meaning
from whichone.core.scene import Entity
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Forget, Reference, Remark
from whichone.dialogue.commands import following, requests
from whichone.dialogue.commands.permits import permits_in
from whichone.dialogue.heard import Heard
from whichone.dialogue.references import correction, meant, stated
from whichone.dialogue.referring import picked
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH
from whichone.speaker.properties import noun_for


def interpret(meaning: Meaning, state: State) -> Heard:
    """Each part of the line is taken in the state that the parts before it would leave."""
    permit, rest = permits_in(meaning, state)
    earlier: list[Cancel | Forget] = [Forget()] * _takes_back_a_statement(meaning, state)
    earlier += [Cancel()] * ("cancel" in meaning.signals or bool(permit and not rest.acts))
    for act in (*filter(None, [permit]), *earlier):
        state = update(state, act)
    heard = _interpreted(rest, following.with_reservations(rest, state), is_understood=bool(permit or earlier))
    return replace(heard, earlier=(*filter(None, [permit]), *earlier, *heard.earlier), meaning=meaning)


def interpret_pointing(entity: Entity, state: State) -> Heard:
    """The user points at a thing of the scene."""
    seen_as = Description(type=noun_for(entity, state.context))
    if answer := questions.answered_by_pointing(entity, seen_as, state):
        return requests.answered(Reference(answer, state), state)
    return Heard(Reference(picked([entity.id], seen_as, state, None), state))


def _interpreted(meaning: Meaning, state: State, is_understood: bool) -> Heard:
    if heard := following.continued(meaning, state):
        return heard
    if meaning.query and meaning.query.form == "which" and meaning.query.about and not meaning.acts:
        meaning = replace(meaning, query=None, things=(replace(meaning.query.about, opener="which"),))
    if meaning.acts or meaning.query or len(_wanted(meaning)) > 1:
        return requests.begun(replace(meaning, things=_wanted(meaning)), state)
    if meaning.statements and not state.is_alone:
        return _with_statements(meaning, state)
    if meaning.statements:  # with nobody to remember it, "the door is open" only describes a door
        meaning = replace(meaning, things=(ENGLISH.facts.as_described(meaning.statements[0]),))
    return _of_a_phrase(meaning, state, is_understood)


def _with_statements(meaning: Meaning, state: State) -> Heard:
    earlier: list[Reference] = []
    for statement in meaning.statements:
        reference = stated(statement, meaning.text, state)
        if statement is meaning.statements[-1] or (reference and reference.outcome == "ambiguous"):
            return Heard(reference or _remark(meaning, state, False), tuple(earlier))
        if reference and reference.outcome == "found":
            earlier.append(reference)
            state = update(state, reference).seeing(None)
    raise AssertionError("there is a last statement")


def _of_a_phrase(meaning: Meaning, state: State, is_understood: bool) -> Heard:
    memory, wanted = state.memory, _wanted(meaning)
    is_a_repair = "no" in meaning.signals or ("fix" in meaning.signals and bool(wanted)) or len(wanted) < len(meaning.things)
    if is_a_repair and memory.focus and not questions.is_open(memory):
        return Heard(correction(wanted[0] if wanted else None, state))
    if not (said := wanted or meaning.things):
        return Heard(_remark(meaning, state, is_understood))
    thing = replace(said[0], unheard=(*said[0].unheard, *meaning.unheard))
    return Heard(Reference(meant(thing, state), state))


def _wanted(meaning: Meaning) -> tuple[Description, ...]:
    """Of "not the table, the sofa", the sofa."""
    return tuple(thing for thing in meaning.things if not thing.only_denies)


def _takes_back_a_statement(meaning: Meaning, state: State) -> bool:
    """By "forget that", or by saying the same of another thing: "no, I bought the blue cup"."""
    note, is_a_repair = state.memory.last_note, not {"no", "fix"}.isdisjoint(meaning.signals)
    says_it_again = note is not None and any(one.said == note.said and not one.name for one in meaning.statements)
    return note is not None and ("cancel" in meaning.signals or (is_a_repair and says_it_again))


def _remark(meaning: Meaning, state: State, is_understood: bool) -> Remark:
    things = (entity.label for entity in state.scene.entities if not ENGLISH.nouns.is_structure(entity.label))
    talk = next((signal for signal in meaning.signals if signal in ENGLISH.wording.talk_signals), None)
    is_understood |= bool(meaning.signals or meaning.conditions) and not meaning.unheard
    return Remark(is_understood, next(things, None), talk, meaning.unheard)
