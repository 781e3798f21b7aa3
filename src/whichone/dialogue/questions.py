"""The open question, from asking to answering. Nothing else looks inside it, but to save it."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.dialogue.absences import near_miss
from whichone.dialogue.acts import Asking, Offer, Reference
from whichone.dialogue.binding import of_kind
from whichone.dialogue.memory import Memory, Offered, Question
from whichone.dialogue.phrases import read_phrase
from whichone.dialogue.referring import Meaning, narrowed, picked, widened
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Line
from whichone.listener.context import Context
from whichone.listener.proposals.names import goes_by, numbers_of
from whichone.listener.resolution import Resolution
from whichone.speaker.questions import MOST_OPTIONS, Option, contrast, options_for

ANAPHORA = ENGLISH.anaphora


def offer_for(resolution: Resolution, outcome: Outcome, context: Context) -> Offer | None:
    """What to ask, if anything."""
    description = resolution.description
    if outcome == "found":
        return None
    if outcome != resolution.outcome() and resolution.candidates:
        meant = resolution.referents("found")
        rivals = [entity for entity, _ in resolution.candidates[len(meant) : MOST_OPTIONS]]
        return _yes_or_no(Asking.UNSURE, meant, rivals, description.type, context)
    if outcome == "ambiguous" and (len(resolution.candidates) == 1 or resolution.match.choice.hint is not None):
        best, *rivals = (entity for entity, _ in resolution.candidates[:MOST_OPTIONS])
        return _yes_or_no(Asking.UNSURE, [best], rivals, description.type, context)
    if outcome == "missing":
        return _instead(resolution, context)
    wants_one = description.determiner.most == 1
    options = options_for(resolution.referents(outcome), description.type, context) if wants_one else []
    return Offer(Asking.WHICH, tuple(options))


def offer_in_turn(meaning: Meaning, outcome: Outcome, context: Context) -> Offer | None:
    """As `offer_for`, but "yes" to "this or that?" gets the first option to confirm."""
    offer = offer_for(meaning.resolution, outcome, context)
    if offer and len(offer.options) > 1 and meaning.is_bare_yes:
        first, *others = (entity for option in offer.options for entity in option.entities)
        return _yes_or_no(Asking.CONFIRM, [first], others, meaning.known.type, context)
    return offer


def is_open(memory: Memory) -> bool:
    return memory.question is not None


def opened(memory: Memory, act: Reference) -> Memory:
    """With the question that a protest asks. Its contenders are in focus meanwhile."""
    known = act.meaning.known
    # A place was relative to contenders that the answer may change.
    so_far = replace(known, ranks=()) if act.outcome == "ambiguous" else Description(type=known.type)
    contenders = tuple(dict.fromkeys(entity.id for entity in act.entities))
    options = tuple(Offered(one.description, tuple(entity.id for entity in one.entities)) for one in act.options)
    return replace(memory, question=Question(so_far, contenders, options, act.meaning.note), focus=contenders)


def dropped(memory: Memory) -> Memory:
    return replace(memory, question=None)


def in_new_view(memory: Memory) -> Memory:
    """The question stays open, but its options may no longer be true."""
    return replace(memory, question=memory.question and replace(memory.question, options=()))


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
    if line.quantity:
        return picked(question.contenders, question.known, state, question.note, line.quantity)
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
    said = _as_a_modifier(said, line, question, state)
    if option := _option_at(line.position, question) or _option_repeated(said, question):
        return replace(picked(option.ids, option.description.plus(question.known), state, question.note), said=said)
    if meaning := narrowed(said, question.known, question.contenders, state, question.note):
        return meaning
    is_of_another_kind = said.type and not of_kind(said.type, question.contenders, state)
    return widened(said, question.known, state, question.note) if refers and not is_of_another_kind else None


def _as_a_modifier(said: Description, line: Line, question: Question, state: State) -> Description:
    """The answers "Pepsi" and "number two" name no kind, but what one of the contenders goes by."""
    contenders = [state.scene.by_id[one] for one in question.contenders if one in state.scene.by_id]
    if line.number is not None and any(line.number in numbers_of(entity) for entity in contenders):
        return Description(number=line.number)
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
        return replace(picked(offered, agreed, state, note), is_bare_yes=True)
    return picked(offered, known, state, note) if line.phrase else None


def _option_at(position: int | None, question: Question) -> Offered | None:
    """`position` counts from 1, and -1 is the last."""
    options = question.options
    can_be_counted = len(options) > 1 and all(len(option.ids) == 1 for option in options)
    if not can_be_counted or position is None or position > len(options):
        return None
    return options[-1] if position == -1 else options[position - 1]


def _option_repeated(said: Description, question: Question) -> Offered | None:
    repeated = [
        option
        for option in question.options
        if replace(said.content, type=said.type or option.description.type) == option.description.content
    ]
    return repeated[0] if len(repeated) == 1 and said.determiner.take == 1 else None


def _yes_or_no(
    asking: Asking, meant: Sequence[Entity], rivals: Sequence[Entity], noun: str | None, context: Context
) -> Offer:
    told_apart = contrast(meant[0], rivals, noun, context) if rivals and len(meant) == 1 else None
    return Offer(asking, (Option(told_apart or Description(type=noun), tuple(meant)),))


def _instead(resolution: Resolution, context: Context) -> Offer | None:
    """The things of the right kind, unless it is only their number that is wrong."""
    description, shortfall = resolution.description, resolution.shortfall()
    if description.type is None or not shortfall.of_the_kind:
        return None
    noun_alone = Description(type=description.type)
    if shortfall.absent_landmark:
        return Offer(Asking.INSTEAD, (Option(noun_alone, shortfall.of_the_kind),))
    if shortfall.fitting:
        return None
    near = near_miss(description, shortfall.of_the_kind, context)
    return Offer(Asking.INSTEAD, (Option(noun_alone, near.things),), near)
