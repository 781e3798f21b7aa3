"""The open question, from asking to answering. Nothing else looks inside it, but to save it."""

from dataclasses import replace

from whichone.core.description import EVERY, Description, Relation
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.binding import of_kind
from whichone.dialogue.memory import CONSENT, Memory, Offered, Question
from whichone.dialogue.offers import numbering
from whichone.dialogue.phrases import read_phrase
from whichone.dialogue.referring import Meaning, narrowed, picked, widened
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Line
from whichone.listener.proposals.names import goes_by, stated_numbers

ANAPHORA = ENGLISH.anaphora


def is_open(memory: Memory) -> bool:
    return memory.question is not None


def numbered(memory: Memory) -> list[Offered]:
    """What "1", "2" and so on would choose now. Nothing, if no question is open."""
    return _numbered(memory.question) if memory.question else []


def _numbered(question: Question) -> list[Offered]:
    words = {option.ids: option.description for option in question.options}
    return [Offered(words.get(ids, Description()), ids) for ids in numbering([*words], question.contenders)]


def invites_yes_or_no(memory: Memory) -> bool:
    asked = memory.request and memory.request.asked
    return len(memory.question.options) == 1 if memory.question else bool(asked and asked.role == CONSENT)


def opened(memory: Memory, act: Reference) -> Memory:
    """With the question that a protest asks. Its contenders are in focus meanwhile."""
    known = act.meaning.known
    # A place was relative to contenders that the answer may change.
    so_far = replace(known, ranks=()) if act.outcome == "ambiguous" else Description(type=known.type)
    offered = (entity for option in act.options for entity in option.entities)
    contenders = tuple(dict.fromkeys(entity.id for entity in (*offered, *act.referents)))
    options = tuple(Offered(one.description, tuple(entity.id for entity in one.entities)) for one in act.options)
    return replace(memory, question=Question(so_far, contenders, options, act.meaning.note), focus=contenders)


def dropped(memory: Memory) -> Memory:
    """With the request that it was for."""
    return replace(memory, question=None, request=None)


def in_new_view(memory: Memory) -> Memory:
    """The question stays open and keeps its numbering, but the words of its options may no longer be true."""
    if (question := memory.question) is None:
        return memory
    numbered = tuple(Offered(Description(), option.ids) for option in question.options)
    return replace(memory, question=replace(question, options=numbered if len(numbered) > 1 else ()))


def answered_by_pointing(entity: Entity, seen_as: Description, state: State) -> Meaning | None:
    """None if the thing is no contender."""
    question = state.memory.question
    if question is None or entity.id not in question.contenders:
        return None
    return picked([entity.id], question.known.plus(seen_as), state, question.note)


def answered(line: Line, state: State) -> Meaning | None:
    """None if the line is no answer."""
    question = state.memory.question
    if question is None:
        return None
    unwanted = line.ruled_out and _answered(line.ruled_out, question, state)
    meaning = (unwanted and _without(unwanted, question, state)) or _answered(line, question, state)
    if meaning and len(question.options) > 1 and set(_ids_of(meaning)) == set(question.contenders):
        return replace(meaning, is_no_help=True)
    return meaning


def _ids_of(meaning: Meaning) -> list[str]:
    return [entity.id for entity in meaning.resolution.referents(meaning.resolution.outcome())]


def _without(unwanted: Meaning, question: Question, state: State) -> Meaning | None:
    """None if what is unwanted is no contender."""
    ruled_out = _ids_of(unwanted)
    rest = [one for one in question.contenders if one not in ruled_out]
    if len(rest) == len(question.contenders) or (not rest and len(ruled_out) > 1):
        return None
    return replace(picked(rest, question.known, state, question.note), rejects_all=not rest)


def _answered(line: Line, question: Question, state: State) -> Meaning | None:
    if line.quantity:
        return picked(question.contenders, question.known, state, question.note, line.quantity)
    several = [_going_by(number, question, state) or _option_at(number, question) for number in line.numbers]
    if several and all(several):
        ids = [one for option in several if option for one in option.ids]
        return picked(ids, question.known, state, question.note, EVERY)
    if line.number is not None:
        chosen = _going_by(line.number, question, state) or _option_at(line.number, question)
        if chosen is None and len(question.contenders) == 1:
            return None
        chosen = chosen or Offered(Description(), question.contenders)
        return picked(chosen.ids, chosen.description.plus(question.known), state, question.note)
    said = read_phrase(line.phrase, state.names, line)[0] if line.phrase else Description()
    refers, is_pronoun = ENGLISH.lines.refers(line.phrase, state.nouns), ANAPHORA.is_pronoun(said)
    is_new_request = line.is_request and said.type and not is_pronoun
    says_nothing = said.content == Description() and not (line.signal or line.is_request or refers)
    if state.context.gesture and says_nothing:
        return picked(question.contenders, question.known, state, question.note)
    if is_new_request or says_nothing:
        return None
    if not line.phrase or is_pronoun or said.content == ANAPHORA.the_other:
        return _accepted_or_rejected(question, line, said, state)
    said = _as_a_modifier(said, question, state)
    position = line.position if len(question.options) > 1 else None
    if option := _option_at(position, question) or _option_repeated(said, question):
        return replace(picked(option.ids, option.description.plus(question.known), state, question.note), said=said)
    has_no_middle = len(question.contenders) < 3 and any(rank.key == "middle" for rank in said.ranks)
    if not has_no_middle and (meaning := narrowed(said, question.known, question.contenders, state, question.note)):
        return meaning
    if said.type and not of_kind(said.type, question.contenders, state):
        return _on_or_in(said, question, state) if said.terse else None
    return widened(said, question.known, state, question.note) if refers else None


def _on_or_in(place: Description, question: Question, state: State) -> Meaning | None:
    """ "Top shelf" says where the box is."""
    ways = (Description(relations=(Relation(name, (place,)),)) for name in ("on", "in"))
    meanings = (narrowed(way, question.known, question.contenders, state, question.note) for way in ways)
    return next((one for one in meanings if one and one.resolution.outcome() == "found"), None)


def _present(question: Question, state: State) -> list[Entity]:
    return [state.scene.by_id[one] for one in question.contenders if one in state.scene.by_id]


def _going_by(number: int, question: Question, state: State) -> Offered | None:
    """Between bin 2 and bin 7, "two" is no place in the question."""
    ids = tuple(entity.id for entity in _present(question, state) if number in stated_numbers(entity))
    return Offered(Description(number=number), ids) if ids else None


def _as_a_modifier(said: Description, question: Question, state: State) -> Description:
    """The answer "Pepsi" names no kind, but what one of the contenders goes by."""
    contenders = _present(question, state)
    if said.type and said.type not in state.nouns and any(goes_by(said.type, entity) for entity in contenders):
        return replace(said, type=None, attributes=(*said.attributes, said.type))
    return said


def _accepted_or_rejected(question: Question, line: Line, said: Description, state: State) -> Meaning | None:
    """For an answer that describes nothing: "yes", "neither", "that one", "the other one"."""
    known, note = question.known, question.note
    only_option = question.options[0] if len(question.options) == 1 else None
    offered = only_option.ids if only_option else question.contenders
    if line.signal in ("no", "neither") or (only_option and said.content == ANAPHORA.the_other):
        rest = [one for one in question.contenders if one not in offered]
        return replace(picked(rest, known, state, note), rejects_all=not rest)
    if line.signal == "yes":
        agreed = known.plus(only_option.description) if only_option else known
        return replace(picked(offered, agreed, state, note), is_no_help=True)
    return picked(offered, known, state, note) if line.phrase else None


def _option_at(position: int | None, question: Question) -> Offered | None:
    """`position` counts from 1, and -1 is the last."""
    options = _numbered(question)
    if not position or position > len(options):
        return None
    return options[-1 if position == -1 else position - 1]


def _option_repeated(said: Description, question: Question) -> Offered | None:
    repeated = [
        option
        for option in question.options
        if replace(said.content, type=said.type or option.description.type) == option.description.content
    ]
    return repeated[0] if len(repeated) == 1 and said.determiner.take == 1 else None
