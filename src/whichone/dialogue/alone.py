"""A phrase or a command that stands alone, with no talk before or after it."""

from dataclasses import replace

from whichone.core.command import Command
from whichone.dialogue.acknowledging import reply_to_request
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Plan
from whichone.dialogue.heard import Heard
from whichone.dialogue.interpreting import interpret
from whichone.dialogue.phrases import resolve_request
from whichone.dialogue.referring import Meaning
from whichone.dialogue.replying import excused, reply
from whichone.dialogue.state import State
from whichone.language import ENGLISH


def commanded(text: str, state: State) -> tuple[Heard, str]:
    """What the line does, and the reply. No statement can be noted, nor asked about later."""
    heard = interpret(text, state)
    is_a_statement = isinstance(heard.last, Reference) and heard.last.is_statement
    return heard, ENGLISH.wording.nothing_to_do if is_a_statement else reply(Heard(heard.last))


def pointed_at(text: str, state: State) -> tuple[tuple[Reference, ...], str]:
    """What a phrase denotes, or what a command or a question is about; and the reply."""
    if _is_more_than_a_phrase(ENGLISH.commands.read(text, state.names), state):
        heard = interpret(text, state)
        is_acted_on = isinstance(heard.last, Plan) and heard.subject
        subject = tuple(_held_to(state.threshold, one) for one in heard.subject)
        unsettled = [one for one in subject if one.outcome != "found"]
        spoken = [Heard(one) for one in unsettled[:1] or subject] if is_acted_on else [Heard(heard.last)]
        return subject, " ".join(map(reply, spoken))
    resolution = resolve_request(text, state.context)
    if resolution.outcome() == "missing" and (request := ENGLISH.commands.for_each_of(text, state.names)):
        return pointed_at(request, state)
    reference = Reference(Meaning(resolution, resolution.description, resolution.description), state)
    return (reference,), excused(reply_to_request(resolution, reference.outcome, reference.offer), reference)


def _held_to(threshold: float, reference: Reference) -> Reference:
    """A plan's roles are not, one by one."""
    return replace(reference, read_in=replace(reference.read_in, threshold=threshold)) if threshold else reference


def _is_more_than_a_phrase(command: Command, state: State) -> bool:
    """People also say where a thing is by commands: "go in, turn left and choose the nearest chair"."""
    is_a_question = command.query and command.query.about and command.query.form != "other"
    if command.is_withdrawn or command.talk or is_a_question or (command.cue == "cancel" and command.is_empty):
        return True
    instructions = [one for one in command.instructions if not ENGLISH.commands.may_open_a_phrase(one)]
    if any(one.forbidden for one in instructions) or (command.is_revised and instructions):
        return True
    may_give_directions = bool(command.doubts) or any(one.picks_out for one in instructions)
    if not instructions or (state.scene.source.is_partial and may_give_directions):
        return False
    handles = [one for one in instructions if one.action in ("take", "put", "bring", "open", "close", "switch")]
    # About a photo nobody gives directions, so whatever the verb, its theme is what is meant.
    is_plain = state.names.has_pixels and not command.doubts and any(one.readings[0].themes for one in instructions)
    is_to_handle = any(not one.picks_out for one in handles)
    return is_plain or is_to_handle or all(one.readings[0].goal for one in instructions)
