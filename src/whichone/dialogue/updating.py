"""Apply an act to the state of a conversation."""

from dataclasses import replace
from functools import reduce

from whichone.core.description import Description
from whichone.dialogue import questions
from whichone.dialogue.acts import Act, Cancel, Describe, Heard, Reference, Remark
from whichone.dialogue.memory import BY_AGENT, BY_USER, Memory
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.speaker.properties import noun_for


def update(state: State, act: Act) -> State:
    """The state after the act. The one that is given stays as it is."""
    match act:
        case Heard():
            return reduce(update, (*act.earlier, act.last), state)
        case Reference():
            state = state.adopting(act.entities)
            memory = _after_reference(state.memory, act)
            return replace(state, memory=replace(memory, noun=_topic(act, state)))
        case Describe():
            return replace(state, memory=_after_describing(state.memory, act))
        case Cancel():
            return replace(state, memory=questions.dropped(state.memory))
        case Remark():
            return state


def _after_reference(memory: Memory, act: Reference) -> Memory:
    meaning = act.meaning
    if meaning.is_correction:
        memory = memory.taken_back()
    memory = replace(questions.dropped(memory), last_note=None)
    if act.outcome == "found":
        ids = tuple(dict.fromkeys(entity.id for entity in act.referents))
        memory = memory.with_mention(ids, BY_USER, meaning.note)
        is_worth_a_pact = len(ids) == 1 and meaning.known != Description()
        return memory.with_pact(ids[0], meaning.known) if is_worth_a_pact else memory
    if act.entities:
        return questions.opened(memory, act)
    has_pronoun = any(map(ENGLISH.anaphora.is_pronoun, meaning.said.parts()))
    if has_pronoun or meaning.resolution.description.excluded:
        return memory
    return replace(memory, focus=())  # after "the fork", which is not there, "it" is not what came before


def _topic(act: Reference, state: State) -> str | None:
    """The noun that "one" will stand for."""
    if act.meaning.known.type:
        return act.meaning.known.type
    are_of_one_kind = len({entity.label for entity in act.referents}) == 1
    return noun_for(act.referents[0], state.context) if are_of_one_kind else None


def _after_describing(memory: Memory, act: Describe) -> Memory:
    if act.description:
        memory = replace(memory.with_pact(act.entity_id, act.description), noun=act.description.type)
    return memory.with_mention((act.entity_id,), BY_AGENT)
