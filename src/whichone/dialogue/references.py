"""A phrase of a line, or a statement, as a Reference."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.dialogue.acts import Reference
from whichone.dialogue.binding import of_kind, shared_noun
from whichone.dialogue.memory import Ids, Note
from whichone.dialogue.phrases import read_name, read_phrase
from whichone.dialogue.referring import Meaning, meaning_of, narrowed, widened
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Line, Statement

ANAPHORA, LINES = ENGLISH.anaphora, ENGLISH.lines


def has_phrase(line: Line, state: State) -> bool:
    return line.is_request or LINES.refers(line.phrase, state.nouns)


def meant_by(phrase: list[str], line: Line, state: State, note: Note | None = None) -> Meaning:
    return meant(read_phrase(phrase, state.names, line), state, note, LINES.refers(line.phrase, state.nouns))


def meant(readings: Sequence[Description], state: State, note: Note | None = None, refers: bool = True) -> Meaning:
    """What a phrase means. "The blue one" is a cup if cups were the topic, unless no cup is blue."""
    said, memory = readings[0], state.memory
    if not (memory.noun and ANAPHORA.borrows_noun(said)):
        return meaning_of(readings, state, note)
    wants_other = ANAPHORA.other in said.attributes
    if len(memory.focus) > 1 and not wants_other:  # after "both black books", "the left one" is one of those
        topic = Description(type=memory.noun)
        of_those = narrowed(said, topic, memory.focus, state, note)
        if of_those is None and refers:
            of_those = widened(said, topic, state, note)
        if of_those and of_those.resolution.outcome() == "found":
            return of_those
    with_noun = [replace(reading, type=memory.noun) for reading in readings]
    borrowing = replace(meaning_of(with_noun, state, note), borrows_noun=True)
    is_in_view = bool(of_kind(memory.noun, state.scene.by_id, state))
    keeps_the_noun = wants_other and is_in_view and said.proform != "thing"
    if keeps_the_noun or borrowing.resolution.outcome() != "missing":
        return borrowing
    as_said = meaning_of(readings, state, note)
    return borrowing if as_said.resolution.outcome() == "missing" else as_said


def stated(statement: Statement, text: str, line: Line, state: State) -> Reference | None:
    """None for small talk, such as "the weather is nice" or "it is raining"."""
    name = read_name(statement.name, state.nouns) if statement.name else None
    meaning = meant_by(statement.about, line, state, Note(" ".join(text.split()), statement.said, name))
    is_about_a_thing = (
        name
        or meaning.resolution.outcome() != "missing"
        or meaning.resolution.description.among
        or meaning.said.said
        or statement.said[0].subject
        or LINES.names_a_thing(statement.about, state.nouns)
    )
    return Reference(meaning, state, is_statement=True) if is_about_a_thing else None


def correction(line: Line, state: State) -> Reference:
    """After "no": another thing of the same type, without the modifiers that led to the wrong one."""
    said = read_phrase(line.phrase, state.names, line)[0] if has_phrase(line, state) else ANAPHORA.the_other
    if ANAPHORA.is_pronoun(said):
        said = ANAPHORA.the_other
    if said.type is None:  # a gesture may show a thing of any type
        said = replace(said.plus(ANAPHORA.the_other), type=None if state.context.gesture else state.memory.noun)
    undone = replace(state, memory=state.memory.taken_back())
    meaning = meaning_of([said], undone, state.memory.last_note)
    if said.proform == "thing" and meaning.resolution.outcome() == "missing":  # "the other thing" may be of any kind
        meaning = meaning_of([replace(said, type=None)], undone, state.memory.last_note)
    return Reference(replace(meaning, is_correction=True), undone)


def other_than(ids: Ids, line: Line, state: State) -> Reference | None:
    """Another thing of their kind, as in "no, the orange one". None if the line names a different kind."""
    said = read_phrase(line.phrase, state.names, line)[0]
    noun = shared_noun(ids, state)
    is_a_place = said.terse and said.type is None and bool(said.relations)  # "no, on the shelf"
    if noun is None or is_a_place or not (said.type is None or of_kind(said.type, ids, state)):
        return None
    wanted = replace(said.plus(ANAPHORA.the_other), type=said.type or noun)
    in_focus = replace(state, memory=replace(state.memory, focus=ids))
    return Reference(meaning_of([wanted], in_focus, None), in_focus)
