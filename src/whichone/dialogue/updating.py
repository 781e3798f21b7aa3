"""Apply an act to the state of a conversation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from whichone.core.description import Description, Relation
from whichone.dialogue import jobs, questions
from whichone.dialogue.acts import Cancel, Describe, Forget, Reference, Remark
from whichone.dialogue.commands.bans import enforcement
from whichone.dialogue.commands.plan import Inquiry, Permit, Plan, Role
from whichone.dialogue.heard import Act, Heard
from whichone.dialogue.memory import BY_AGENT, BY_USER, Memory
from whichone.dialogue.reference_acts import meant
from whichone.dialogue.state import State
from whichone.dialogue.unconfirmed_finds import with_guesses_noted
from whichone.dialogue.views import identity_doubts
from whichone.dialogue.views.memory_limit import forgetting
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.speaker.properties import noun_for


def update(state: State, act: Act) -> State:
    """The state after the act. The one that is given stays as it is."""
    match act:
        case Heard():
            state = jobs.withdrawing(state) if _withdraws(act, state) else state
            state = reduce(update, (*act.earlier, act.last), state)
            if act.rival_bans:
                state = replace(state, memory=reduce(enforcement.after_plan, act.rival_bans, state.memory))
            return update(state, act.unsettled) if act.unsettled and act.unsettled.entities else state
        case Plan():
            return _after_plan(state, act)
        case Permit():
            focus = state.memory.focus if set(act.things) <= set(state.memory.focus) else act.things
            return replace(state, memory=replace(state.memory, forbidden=act.forbidden, bans=act.bans, focus=focus))
        case Inquiry():
            return _after_inquiry(state, act)
        case Reference():
            state = _with_doubts_settled(_marking(act, state), act)
            memory = replace(_after_reference(with_guesses_noted(state, act), act), noun=_topic(act, state))
            state = replace(state, memory=memory).used_to(act.referral.habits or memory.habits)
            return questions.naming_options(state)
        case Describe():
            return replace(state, memory=_after_describing(state.memory, act))
        case Cancel():
            return replace(state, memory=questions.dropped(state.memory))
        case Forget():
            return replace(state, memory=replace(state.memory.taken_back(), last_note=None))
        case Remark():
            return state


def _withdraws(act: Heard, state: State) -> bool:
    """Whether it speaks against a ready order that is yet to be done. If it makes a new one ready, that one stands."""
    meaning, job = act.meaning, state.memory.history.promised
    if job is None:
        return False
    if "cancel" in meaning.signals:
        return True
    if meaning.acts or meaning.query or meaning.statements:
        return False
    if meaning.is_a_repair or (meaning.conditions and not meaning.things):  # "no", "wait"
        return True
    labels = {state.scene.by_id[one].label for one in job.handled if one in state.scene.by_id}
    named = act.last.referents if isinstance(act.last, Reference) else []
    return any(thing.label in labels and thing.id not in job.handled for thing in named)  # a hurried correction


def _marking(act: Reference, state: State) -> State:
    """Whatever a reply offers or counts joins the scene, so that it can be shown."""
    areas = areas_in(act.read_in.scene)
    return state.adopting(one for one in (*act.entities, *act.counted) if not areas.has(one))


def _after_plan(state: State, plan: Plan) -> State:
    asked = [cause for cause in plan.obstacle or () if isinstance(cause, Role)]
    state = _after_roles(state.used_to(plan.read_in.memory.habits), plan.roles, plan.subject, asked)
    request = replace(plan.request, progress="said")
    state = replace(state, memory=replace(enforcement.after_plan(state.memory, plan), request=request))
    return jobs.promising(state, plan) if plan.is_ready else state


def _after_inquiry(state: State, inquiry: Inquiry) -> State:
    request, subject = inquiry.request, inquiry.subject
    for reference in (role.reference for role in subject if role.reference):
        state = _marking(reference, state)
    state = _after_roles(state, subject, subject, [role for role in subject if role.slot == request.asked])
    holder = _holder_in(inquiry)
    memory = replace(state.memory, request=request if request.asked else None, holder=holder or state.memory.holder)
    if holder and not any(role.ids for role in subject):  # nothing is on the coaster, so "it" is the coaster
        memory = replace(memory, focus=tuple(holder.landmarks[0].among or ()))
    return replace(state, memory=memory)


def _holder_in(inquiry: Inquiry) -> Relation | None:
    """The one thing that it asks what is on, or in."""
    query = inquiry.query
    asked = query.claim or (query.about if query.form in ("whether", "what", "how many") else None)
    for place in (one for one in (asked.relations if asked else ()) if one.name in ("on", "in") and one.landmarks):
        resolution = meant(place.landmarks[0], inquiry.read_in).resolution
        if resolution.outcome() == "found" and len(things := resolution.referents("found")) == 1:
            return Relation(place.name, (Description(among=frozenset([things[0].id])),))
    return None


def _after_roles(state: State, roles: Sequence[Role], subject: Sequence[Role], asked: Sequence[Role]) -> State:
    """All that is found has been mentioned, and "it" is now the subject. Only one role is asked about."""
    state = update(state, Cancel())
    in_order = sorted((role for role in roles if role.ids and not role.said.person), key=lambda role: role in subject)
    state = reduce(update, (role.reference for role in in_order if role.reference), state)
    if len(subject) > 1 and all(role.ids for role in subject):
        state = replace(state, memory=replace(state.memory, focus=tuple(one for role in subject for one in role.ids)))
    return reduce(update, (role.reference for role in asked if role.reference), state)


def _with_doubts_settled(state: State, act: Reference) -> State:
    if not state.memory.sightings.doubts:
        return state
    memory, verdicts = state.memory, act.referral.verdicts
    for one, now in verdicts.items():
        memory = identity_doubts.confirmed(memory, one, now) if now else identity_doubts.denied(memory, one)
    if act.outcome == "found" and not act.referral.taken:
        memory = reduce(identity_doubts.singled_out_afresh, (entity.id for entity in act.referents), memory)
    replaced = frozenset(one for one, now in verdicts.items() if now and one not in state.scene.by_id)
    state = replace(state, memory=memory)
    return forgetting(replaced, state) if replaced else state


def _after_reference(memory: Memory, act: Reference) -> Memory:
    referral = act.referral
    if referral.is_correction:
        memory = memory.taken_back()
    memory = replace(questions.dropped(memory), last_note=None)
    if act.outcome == "found":
        ids = tuple(dict.fromkeys(entity.id for entity in act.referents))
        memory = memory.with_mention(ids, BY_USER, referral.note)
        is_worth_a_pact = len(ids) == 1 and referral.known != Description()
        return memory.with_pact(ids[0], referral.known) if is_worth_a_pact else memory
    if _is_misunderstood(act):
        return replace(questions.opened(memory, act), focus=memory.focus) if act.entities else memory
    if act.entities:
        return questions.opened(memory, act)
    if ENGLISH.anaphora.is_pronoun(referral.said) or referral.resolution.description.excluded:
        return memory
    return replace(memory, focus=())  # after "the fork", which is not there, "it" is not what came before


def _is_misunderstood(act: Reference) -> bool:
    """Whether it names nothing that could be there. Then "it" is still what it was."""
    noun, resolution = act.referral.said.type, act.referral.resolution
    if noun is None or act.referral.borrows_noun:
        return bool(resolution.unheard)
    return not (ENGLISH.nouns.is_physical(noun) or noun in act.read_in.nouns or resolution.shortfall().of_the_kind)


def _topic(act: Reference, state: State) -> str | None:
    """The noun that "one" will stand for."""
    if act.referral.known.type:
        return act.referral.known.type
    are_of_one_kind = len({entity.label for entity in act.referents}) == 1
    return noun_for(act.referents[0], state.context) if are_of_one_kind else None


def _after_describing(memory: Memory, act: Describe) -> Memory:
    if act.description:
        memory = replace(memory.with_pact(act.entity_id, act.description), noun=act.description.type)
    return memory.with_mention((act.entity_id,), BY_AGENT)
