"""A phrase of a line, or a statement, as a Reference."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Statement
from whichone.dialogue.acts import Reference
from whichone.dialogue.binding import of_kind
from whichone.dialogue.memory import Name, Note
from whichone.dialogue.referring import Referral, narrowed, referral_of, widened
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA = ENGLISH.anaphora


def meant(said: Description, state: State, note: Note | None = None) -> Referral:
    """What a phrase means. "The blue one" is a cup if cups were the topic, unless no cup is blue."""
    memory = state.memory
    if not (memory.noun and ANAPHORA.borrows_noun(said)):
        return referral_of(said, state, note)
    wants_other = ANAPHORA.other in said.attributes or said.another
    if len(memory.focus) > 1 and not wants_other:  # after "both black books", "the left one" is one of those
        topic = Description(type=memory.noun)
        of_those = narrowed(said, topic, memory.focus, state, note) or widened(said, topic, state, note)
        if of_those.resolution.outcome() == "found":
            return of_those
    borrowing = replace(referral_of(replace(said, type=memory.noun), state, note), borrows_noun=True)
    is_in_view = bool(of_kind(memory.noun, state.scene.by_id, state))
    keeps_the_noun = wants_other and is_in_view and said.proform != "thing"
    if keeps_the_noun or borrowing.resolution.outcome() != "missing":
        return borrowing
    as_said = referral_of(said, state, note)
    return borrowing if as_said.resolution.outcome() == "missing" else as_said


def stated(statement: Statement, text: str, state: State) -> Reference | None:
    """None for small talk, such as "the weather is nice" or "it is raining"."""
    name, about = Name(statement.name) if statement.name else None, statement.about
    referral = meant(about, state, Note(" ".join(text.split()), statement.said, name))
    is_idle_pronoun = ANAPHORA.is_pronoun(about) and not (state.memory.focus or state.context.gesture)
    is_about_a_thing = (
        name
        or (referral.resolution.outcome() != "missing" and not is_idle_pronoun)
        or about.said
        or any(fact.subject for fact in statement.said)
        or (about.type and ENGLISH.nouns.is_physical(about.type))
    )
    return Reference(referral, state, is_statement=True) if is_about_a_thing else None


def correction(said: Description | None, state: State) -> Reference:
    """After "no": another thing of the same type, without the modifiers that led to the wrong one."""
    if said is None or ANAPHORA.is_pronoun(said):
        said = ANAPHORA.the_other
    if said.type is None:  # a gesture may show a thing of any type
        said = replace(said.plus(ANAPHORA.the_other), type=None if state.context.gesture else state.memory.noun)
    said = ANAPHORA.compared_with(said, state.memory.focus) if state.memory.focus else said
    undone = replace(state, memory=state.memory.taken_back())
    referral = referral_of(said, undone, state.memory.last_note)
    if said.proform == "thing" and referral.resolution.outcome() == "missing":  # "the other thing" may be of any kind
        referral = referral_of(replace(said, type=None), undone, state.memory.last_note)
    return Reference(replace(referral, is_correction=True), undone)
