"""Work out what a line does. Nothing here changes anything."""

from dataclasses import replace

from whichone.core.command import Command
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Forget, Reference, Remark
from whichone.dialogue.commands import requests
from whichone.dialogue.commands.permits import permit_in
from whichone.dialogue.commands.plan import Plan
from whichone.dialogue.heard import Heard
from whichone.dialogue.references import correction, has_phrase, meant_by, stated
from whichone.dialogue.referring import picked
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH, Line
from whichone.speaker.properties import noun_for


def interpret(text: str, state: State) -> Heard:
    permit = permit_in(text, state)
    if permit is None:
        return _interpreted(text, state)
    heard = _interpreted(text, update(state, permit))
    is_an_order_too = isinstance(heard.last, Plan) and not ENGLISH.commands.only_handles(permit.moves[0].instruction)
    heard = heard if is_an_order_too else Heard(_remark(state, True), (Cancel(),))
    return replace(heard, earlier=(permit, *heard.earlier))


def _interpreted(text: str, state: State) -> Heard:
    memory, state = state.memory, requests.with_reservation(text, replace(state, line=text))
    line = ENGLISH.lines.read(text, memory.people, questions.is_open(memory), state.names)
    command = ENGLISH.commands.read(text, state.names, memory.people)
    is_a_naming = any(statement.name for statement in line.statements) and not (command.remarks or line.phrase)
    if line.signal == "any" and (answer := questions.answered(line, state)):  # though "don't care" looks like a ban
        return requests.answered(Reference(answer, state), state)
    if heard := requests.continued(text, line, command, state):
        return heard
    if requests.is_one(command) and not is_a_naming:
        return requests.begun(text, line, command, state)
    if command.is_withdrawn or command.talk:
        return Heard(_remark(state, True, command.talk), (Cancel(),) * command.is_withdrawn)
    return _without_request(text, line, command, state)


def interpret_pointing(entity: Entity, state: State) -> Heard:
    """The user points at a thing of the scene."""
    seen_as = Description(type=noun_for(entity, state.context))
    if answer := questions.answered_by_pointing(entity, seen_as, state):
        return requests.answered(Reference(answer, state), state)
    return Heard(Reference(picked([entity.id], seen_as, state, None), state))


def _without_request(text: str, line: Line, command: Command, state: State) -> Heard:
    """Each part of the line is read in the state that the parts before it would leave."""
    earlier: list[Reference | Cancel | Forget] = []
    if _takes_back_a_statement(line, command, state):
        earlier.append(Forget())
        state = update(state, earlier[-1])
    for statement in line.statements:
        reference = stated(statement, text, line, state)
        if statement is line.statements[-1] and not has_phrase(line, state):
            return Heard(reference or _remark(state, False), tuple(earlier))
        if state.context.gesture and reference and reference.outcome != "found":
            reference = stated(statement, text, line, state.seeing(None))  # the gesture goes with a later part
        if reference and reference.outcome == "found":
            earlier.append(reference)
            state = update(state, reference)
    if "cancel" in (line.signal, command.cue):
        earlier.append(Cancel())
        state = update(state, earlier[-1])
        if command.cue and (line.signal != "cancel" or line.phrase in (["that"], ["it"], ["this"])):
            return Heard(_remark(state, True), tuple(earlier))
    heard = _after_statements(line, command, state)
    return replace(heard, earlier=(*earlier, *heard.earlier))


def _takes_back_a_statement(line: Line, command: Command, state: State) -> bool:
    """By "forget that", or by saying the same of another thing: "no, I bought the blue cup"."""
    note = state.memory.last_note
    if note is None or command.cue is None:
        return False
    return command.cue == "cancel" or any(one.said == note.said and not one.name for one in line.statements)


def _after_statements(line: Line, command: Command, state: State) -> Heard:
    if answer := questions.answered(line, state):
        is_a_question = command.query is not None
        reference = Reference(answer, state)
        return Heard(reference) if is_a_question else requests.answered(reference, state)
    memory = state.memory
    is_a_repair = line.signal == "no" or (command.cue == "repair" and has_phrase(line, state))
    if is_a_repair and memory.focus and not (questions.is_open(memory) or line.is_request):
        return Heard(correction(line, state))
    if has_phrase(line, state):
        return Heard(Reference(meant_by(line.phrase, line, state), state))
    return Heard(_remark(state, is_understood=line.signal is not None or command.cue is not None))


def _remark(state: State, is_understood: bool, talk: str | None = None) -> Remark:
    things = (entity.label for entity in state.scene.entities if not ENGLISH.nouns.is_structure(entity.label))
    return Remark(is_understood, next(things, None), talk)
