"""Work out what a line does. Nothing here changes anything."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.dialogue import questions
from whichone.dialogue.absences import absence_of
from whichone.dialogue.acts import Cancel, Heard, Reference, Remark
from whichone.dialogue.memory import Note
from whichone.dialogue.phrases import read_name, read_phrase
from whichone.dialogue.referring import Meaning, meaning_of, narrowed, picked, widened
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH, Line, Statement
from whichone.speaker.properties import noun_for

ANAPHORA, LINES = ENGLISH.anaphora, ENGLISH.lines


def interpret(text: str, state: State) -> Heard:
    """Each part of the line is read in the state that the parts before it would leave."""
    line = LINES.read(text, state.memory.people, questions.is_open(state.memory), state.names)
    earlier: list[Reference | Cancel] = []
    for statement in line.statements:
        meaning = _stated(statement, text, line, state)
        if statement is line.statements[-1] and not _has_phrase(line, state):
            last = _reference(meaning, state, is_statement=True) if meaning else _remark(state, is_understood=False)
            return Heard(last, tuple(earlier))
        if state.context.gesture and meaning and meaning.resolution.outcome(state.caution) != "found":
            meaning = _stated(statement, text, line, state.seeing(None))  # the gesture goes with a later part
        if meaning and meaning.resolution.outcome(state.caution) == "found":
            earlier.append(_reference(meaning, state, is_statement=True))
            state = update(state, earlier[-1])
    if line.signal == "cancel":
        earlier.append(Cancel())
        state = update(state, earlier[-1])
    return Heard(_after_statements(line, state), tuple(earlier))


def interpret_pointing(entity: Entity, state: State) -> Heard:
    """The user points at a thing of the scene."""
    seen_as = Description(type=noun_for(entity, state.context))
    meaning = questions.answered_by_pointing(entity, seen_as, state) or picked([entity.id], seen_as, state, None)
    return Heard(_reference(meaning, state))


def _after_statements(line: Line, state: State) -> Reference | Remark:
    if answer := questions.answered(line, state):
        return _reference(answer, state)
    memory = state.memory
    if line.signal == "no" and memory.focus and not (questions.is_open(memory) or line.is_request):
        return _correction(line, state)
    if _has_phrase(line, state):
        return _reference(_meant(line.phrase, line, state), state)
    return _remark(state, is_understood=line.signal is not None)


def _has_phrase(line: Line, state: State) -> bool:
    return line.is_request or LINES.refers(line.phrase, state.nouns)


def _stated(statement: Statement, text: str, line: Line, state: State) -> Meaning | None:
    """None for small talk, such as "the weather is nice" or "it is raining"."""
    name = read_name(statement.name, state.nouns) if statement.name else None
    meaning = _meant(statement.about, line, state, Note(" ".join(text.split()), statement.said, name))
    is_about_a_thing = (
        name
        or meaning.resolution.outcome() != "missing"
        or meaning.resolution.description.among
        or meaning.said.said
        or statement.said[0].subject
        or LINES.names_a_thing(statement.about, state.nouns)
    )
    return meaning if is_about_a_thing else None


def _meant(phrase: list[str], line: Line, state: State, note: Note | None = None) -> Meaning:
    """What a phrase means. "The blue one" is a cup if cups were the topic, unless no cup is blue."""
    readings = read_phrase(phrase, state.names, line)
    said, memory = readings[0], state.memory
    if not (memory.noun and ANAPHORA.borrows_noun(said)):
        return meaning_of(readings, state, note)
    wants_other = ANAPHORA.other in said.attributes
    if len(memory.focus) > 1 and not wants_other:  # after "both black books", "the left one" is one of those
        topic = Description(type=memory.noun)
        of_those = narrowed(said, topic, memory.focus, state, note)
        if of_those is None and LINES.refers(line.phrase, state.nouns):
            of_those = widened(said, topic, state, note)
        if of_those and of_those.resolution.outcome() == "found":
            return of_those
    with_noun = [replace(reading, type=memory.noun) for reading in readings]
    borrowing = replace(meaning_of(with_noun, state, note), borrows_noun=True)
    if wants_other or borrowing.resolution.outcome() != "missing":
        return borrowing
    as_said = meaning_of(readings, state, note)
    return borrowing if as_said.resolution.outcome() == "missing" else as_said


def _correction(line: Line, state: State) -> Reference:
    """After "no": another thing of the same type, without the modifiers that led to the wrong one."""
    said = read_phrase(line.phrase, state.names, line)[0] if _has_phrase(line, state) else ANAPHORA.the_other
    if ANAPHORA.is_pronoun(said):
        said = ANAPHORA.the_other
    if said.type is None:  # a gesture may show a thing of any type
        said = replace(said.plus(ANAPHORA.the_other), type=None if state.context.gesture else state.memory.noun)
    undone = replace(state, memory=state.memory.taken_back())
    meaning = meaning_of([said], undone, state.memory.last_note)
    return _reference(replace(meaning, is_correction=True), undone)


def _reference(meaning: Meaning, state: State, is_statement: bool = False) -> Reference:
    outcome = meaning.resolution.outcome(state.caution)
    absence = absence_of(meaning, state) if outcome == "missing" else None
    offer = None if absence else questions.offer_in_turn(meaning, outcome, state.context)
    return Reference(meaning, outcome, state, absence, offer, is_statement)


def _remark(state: State, is_understood: bool) -> Remark:
    return Remark(is_understood, next((entity.label for entity in state.scene.entities), None))
