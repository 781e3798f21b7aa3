"""The open question, from asking to answering. Nothing else looks inside it, but to save it."""

from dataclasses import replace

from whichone.core.description import EVERY, THE, Description, Determiner, Relation
from whichone.core.meaning import Meaning, Signal
from whichone.core.scene import Entity
from whichone.dialogue import own_names
from whichone.dialogue.acts import Reference, Remark
from whichone.dialogue.binding import of_kind
from whichone.dialogue.memory import Memory, Offered, Question
from whichone.dialogue.referring import Referral, narrowed, picked, widened
from whichone.dialogue.replies.offers import numbering
from whichone.dialogue.request import CONSENT, Ids
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.attributes import goes_by, stated_numbers
from whichone.listener.clicks.choosing import match_by_click
from whichone.listener.conventions import Whose
from whichone.listener.evidence.gestures import as_pointed
from whichone.listener.resolution import resolution_of

ANAPHORA = ENGLISH.anaphora


def is_open(memory: Memory) -> bool:
    return memory.question is not None


def contenders(memory: Memory) -> Ids:
    """What the open question is about. Nothing, if none is open."""
    return memory.question.contenders if memory.question else ()


def numbered(memory: Memory) -> list[Offered]:
    """What "1", "2" and so on would choose now. Nothing, if no question is open."""
    return _numbered(memory.question) if memory.question else []


def _numbered(question: Question) -> list[Offered]:
    words = {option.ids: option.description for option in question.options}
    numbers = question.numbers or numbering([*words], question.contenders)
    return [Offered(words.get(ids, Description()), ids) for ids in numbers]


def naming_options(state: State) -> State:
    """An option's words stay the name of its thing, if they tell it from every like thing that is listed."""
    question, scene = state.memory.question, state.scene
    if question is None or not state.context.is_perceived:
        return state
    left_out = {thing.label for thing in scene.entities if thing.id not in question.contenders}
    nameable = {thing.id for thing in scene.entities if thing.label not in left_out}
    lone = (option for option in question.options if len(option.ids) == 1 and option.description.is_modified)
    return own_names.giving({one.ids[0]: one.description for one in lone if one.ids[0] in nameable}, state)


def invites_yes_or_no(memory: Memory) -> bool:
    asked = memory.request and memory.request.asked
    return len(memory.question.options) == 1 if memory.question else bool(asked and asked.role == CONSENT)


def opened(memory: Memory, act: Reference) -> Memory:
    """With the question that a protest asks. Its contenders are in focus meanwhile."""
    known, resolution = act.referral.known, act.referral.resolution
    # A place was relative to contenders that the answer may change.
    so_far = replace(known, ranks=()) if act.outcome == "ambiguous" else Description(type=known.type)
    offered = (entity for option in act.options for entity in option.entities)
    contenders = tuple(dict.fromkeys(entity.id for entity in (*offered, *act.referents)))
    options = tuple(Offered(one.description, tuple(entity.id for entity in one.entities)) for one in act.options)
    is_about_several = resolution.description.determiner.take != 1
    question = Question(so_far, contenders, options, act.referral.note, resolution.by_convention, is_about_several)
    question = replace(question, taken=act.referral.taken, numbers=act.kept_numbers)
    return replace(memory, question=question, focus=contenders)


def dropped(memory: Memory) -> Memory:
    """With the request that it was for."""
    return replace(memory, question=None, request=None)


def in_new_view(memory: Memory) -> Memory:
    """The question stays open and keeps its numbering, but the words of its options may no longer be true."""
    if (question := memory.question) is None:
        return memory
    numbered = tuple(Offered(Description(), option.ids) for option in question.options)
    return replace(memory, question=replace(question, options=numbered if len(numbered) > 1 else ()))


def answered_by_pointing(entity: Entity, seen_as: Description, state: State) -> Referral | None:
    """None if the thing is no contender."""
    question = state.memory.question
    if question is None or entity.id not in question.contenders:
        return None
    referral = picked([entity.id], question.known.plus(seen_as), state, question.note)
    return _teaching(_with_verdicts(referral, question), question, state)


def unoffered(meaning: Meaning, state: State) -> Remark | None:
    """The protest at an answer such as "5" or "the fifth one", where there are four. The question stays as it is."""
    question = state.memory.question
    if question is None or len(question.contenders) < 2:
        return None
    if len(meaning.acts) > 1 or any(act.forbidden for act in meaning.acts):  # a ban must not be lost
        return None
    options = len(_numbered(question))
    stated = {number for entity in state.scene.entities for number in stated_numbers(entity)}
    for said in (*meaning.things, *(theme for act in meaning.acts for theme in act.themes)):
        number, position = ANAPHORA.option_number(said), ANAPHORA.option_position(said)
        if number is not None and number not in stated and not _option_at(number, question):
            return Remark(True, None, unoffered=(number, options))
        if position and position > len(question.contenders) and said.type is None and not meaning.acts:
            return Remark(True, None, unoffered=(position, options))
    return None


def answered(meaning: Meaning, state: State) -> Referral | None:
    """None if the line is no answer."""
    question = state.memory.question
    if question is None or (referral := _answered(meaning, question, state)) is None:
        return None
    leaves_all = not _is_found(referral) and set(_ids_of(referral)) == set(question.contenders)
    if leaves_all and len(question.options) > 1:
        referral = replace(referral, is_no_help=True)
    referral = replace(referral, numbers=tuple(option.ids for option in _numbered(question)))
    return _teaching(_with_verdicts(referral, question), question, state)


def _with_verdicts(referral: Referral, question: Question) -> Referral:
    """Where the question was whether a thing in view is one of an earlier photo."""
    if referral.rejects_all:
        return replace(referral, verdicts=dict.fromkeys(question.taken))
    chosen = _ids_of(referral) if _is_found(referral) and referral.resolution.description.among else []
    return replace(referral, verdicts={one: now for one, now in question.taken.items() if now in chosen})


def _teaching(referral: Referral, question: Question, state: State) -> Referral:
    """Where the question was which convention holds, its answer settles that for the rest of the talk."""
    used = [one for one, ids in question.by_convention.items() if ids == tuple(_ids_of(referral))]
    others = [one for one in question.by_convention if one not in used]
    return replace(referral, habits=state.memory.habits.confirming(used, others)) if used and others else referral


def _ids_of(referral: Referral) -> list[str]:
    return [entity.id for entity in referral.resolution.referents(referral.resolution.outcome())]


def _is_found(referral: Referral) -> bool:
    return referral.resolution.outcome() == "found"


def _without(unwanted: list[Referral], question: Question, state: State) -> Referral | None:
    """None if what is unwanted is no contender. "Not the left one" rules nothing out while that is unclear."""
    if any(one.said.ranks and one.resolution.outcome() == "ambiguous" for one in unwanted):
        return picked(question.contenders, question.known, state, question.note)
    ruled_out = [entity_id for one in unwanted for entity_id in _ids_of(one)]
    rest = [one for one in question.contenders if one not in ruled_out]
    if len(rest) == len(question.contenders) or (not rest and len(ruled_out) > 1):
        return None
    return replace(picked(rest, question.known, state, question.note), rejects_all=not rest)


def _answered(meaning: Meaning, question: Question, state: State) -> Referral | None:
    known, note, signals = question.known, question.note, set(meaning.signals)
    if "whichever" in signals and not any(thing.is_modified for thing in meaning.wanted):
        return picked(question.contenders, known, state, note, Determiner.any(1))
    if not meaning.things:
        if state.context.gesture is not None and not signals:
            return picked(question.contenders, known, state, note)
        return _accepted_or_rejected(question, signals, None, state)
    things = meaning.wanted or meaning.refused
    parts = [part for thing in things if (part := _described(thing, signals, question, state))]
    if len(parts) < len(things):
        return None
    if not meaning.wanted:
        return _without(parts, question, state)
    if len(parts) == 1:
        return parts[0]
    ids = [one for part in parts for one in _ids_of(part)]
    return picked(ids, known, state, note, EVERY) if all(map(_is_found, parts)) else None


def _described(said: Description, signals: set[Signal], question: Question, state: State) -> Referral | None:
    """What one thing of an answer means. None if it is about something else."""
    known, note, contenders = question.known, question.note, question.contenders
    if sided := _seen_from(ANAPHORA.whose_side(said), question):
        return picked(sided, known, state, note)
    if (number := ANAPHORA.option_number(said)) is not None:
        return _by_number(number, question, state)
    only_counts = not said.is_modified and said.determiner != THE and not said.another  # "both", "any of them"
    if only_counts and _is_of_the_kind(said, question, state):
        return picked(contenders, known, state, note, said.determiner)
    if clicked := _clicked(said, question, state):
        return clicked
    if ANAPHORA.is_pronoun(said) or said.content == ANAPHORA.the_other:
        return _accepted_or_rejected(question, signals, said, state)
    return _by_modifiers(_as_a_modifier(said, question, state), question, state)


def _clicked(said: Description, question: Question, state: State) -> Referral | None:
    """In a photo, "that one" may be a thing that was not offered. None unless the click is surely on one thing."""
    if state.context.gesture is None or not _is_of_the_kind(said, question, state):
        return None
    pointed = as_pointed(said)
    clicked = match_by_click(replace(pointed, type=pointed.type or question.known.type), state.context)
    if clicked is None or (resolution := resolution_of(clicked)).outcome() != "found":
        return None
    if resolution.best_ids[0] in question.contenders:
        return picked(resolution.best_ids, question.known, state.seeing(None), question.note)
    return Referral(resolution, said, Description(type=clicked.description.type), question.note)


def _is_of_the_kind(said: Description, question: Question, state: State) -> bool:
    return said.type is None or ANAPHORA.is_personal(said) or bool(of_kind(said.type, question.contenders, state))


def _seen_from(whose: Whose | None, question: Question) -> Ids:
    """What was meant, if it was this person's left. Nothing, unless that is what the question turns on."""
    by_person = {convention.whose: ids for convention, ids in reversed([*question.by_convention.items()])}
    return by_person.get(whose, ()) if whose and len({*by_person.values()}) > 1 else ()


def _by_number(number: int, question: Question, state: State) -> Referral | None:
    chosen = _going_by(number, question, state) or _option_at(number, question)
    return picked(chosen.ids, chosen.description.plus(question.known), state, question.note) if chosen else None


def _by_modifiers(said: Description, question: Question, state: State) -> Referral | None:
    known, note, contenders = question.known, question.note, question.contenders
    is_of_the_kind = _is_of_the_kind(said, question, state)
    position = ANAPHORA.option_position(said) if len(question.options) > 1 and is_of_the_kind else None
    if option := _option_at(position, question) or _option_repeated(said, question):
        return replace(picked(option.ids, option.description.plus(known), state, note), said=said)
    if bearer := own_names.bearer_of(said, state):
        if bearer in contenders:
            return replace(picked([bearer], known, state, note), said=said)
        return widened(said, known, state, note) if is_of_the_kind else None
    has_no_middle = len(contenders) < 3 and any(rank.key == "middle" for rank in said.ranks)
    if not has_no_middle and (referral := narrowed(said, known, contenders, state, note)):
        return referral
    if not is_of_the_kind:
        return _on_or_in(said, question, state) if said.terse else None
    return widened(said, known, state, note)


def _on_or_in(place: Description, question: Question, state: State) -> Referral | None:
    """ "Top shelf" says where the box is."""
    ways = (Description(relations=(Relation(name, (place,)),)) for name in ("on", "in"))
    referrals = (narrowed(way, question.known, question.contenders, state, question.note) for way in ways)
    return next((one for one in referrals if one and _is_found(one)), None)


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


def _accepted_or_rejected(
    question: Question, signals: set[Signal], said: Description | None, state: State
) -> Referral | None:
    """For an answer that describes nothing: "yes", "neither", "that one", "the other one"."""
    known, note = question.known, question.note
    only_option = question.options[0] if len(question.options) == 1 else None
    offered = only_option.ids if only_option else question.contenders
    if signals & {"no", "neither"} or (only_option and said and said.content == ANAPHORA.the_other):
        rest = [one for one in question.contenders if one not in offered]
        return replace(picked(rest, known, state, note), rejects_all=not rest)
    if "yes" in signals:
        agreed = known.plus(only_option.description) if only_option else known
        are_all_meant = only_option is not None and question.is_about_several
        return replace(picked(offered, agreed, state, note, EVERY if are_all_meant else THE), is_no_help=True)
    return picked(offered, known, state, note) if said else None


def _option_at(position: int | None, question: Question) -> Offered | None:
    """`position` counts from 1, and -1 is the last."""
    options = _numbered(question)
    if not position or position > len(options):
        return None
    return options[-1 if position == -1 else position - 1]


def _option_repeated(said: Description, question: Question) -> Offered | None:
    def repeats(offered: Description) -> bool:
        typed = replace(said, type=said.type or offered.type)
        is_worded_alike = not set(own_names.wordings_of(typed)).isdisjoint(own_names.wordings_of(offered))
        return is_worded_alike or typed.content == offered.content

    repeated = [option for option in question.options if repeats(option.description)]
    return repeated[0] if len(repeated) == 1 and said.determiner.take == 1 else None
