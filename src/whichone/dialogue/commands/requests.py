"""A request: a command or a question, planned with all that has been settled of it, and with what is left to ask."""

from collections.abc import Mapping
from dataclasses import replace

from whichone.core.description import EVERY, Description, Relation
from whichone.core.meaning import Meaning, Query
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.follow_ups.repeats import recalled
from whichone.dialogue.commands.grounding import Grounder, every
from whichone.dialogue.commands.plan import Inquiry, Plan, Role, Snag
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.heard import Heard
from whichone.dialogue.memory import Note
from whichone.dialogue.reference_acts import meant, stated
from whichone.dialogue.referring import picked
from whichone.dialogue.request import CONSENT, PLACE, SIDE, Request, Slot
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH

Answers = Mapping[Slot, Reference]

_ASKED_FOR = {
    Snag.NO_GOAL: PLACE,
    Snag.WHICH_REGION: PLACE,
    Snag.WHOSE_SIDE: SIDE,
    Snag.NO_THEME: "theme",
    Snag.DOUBT: CONSENT,
}


def begun(meaning: Meaning, state: State, answers: Answers | None = None) -> Heard:
    """What merely allows an act that nobody has forbidden may well be asking for it."""
    acts = tuple(replace(act, mood="order") if act.mood == "permit" else act for act in meaning.acts)
    also_asks = meaning.query is not None and bool(acts)  # the order may well depend on the answer
    sureness = SURENESS["guess"] if also_asks or acts != meaning.acts else 1
    acts = tuple(map(ENGLISH.facts.without_staying, acts))
    request = Request(replace(meaning, acts=acts), state.memory.focus, state.memory.noun, sureness=sureness)
    return carried_on(recalled(request, state), state, answers or {})


def answered(answer: Reference, state: State) -> Heard:
    """Once its question is answered, a turn has the whole of the request that it was asked for."""
    request = state.memory.request
    if request is None or request.asked is None:
        return Heard(answer)
    state = state.used_to(answer.referral.habits or state.memory.habits)
    return carried_on(request, state.seeing(None), {request.asked: answer})


def carried_on(request: Request, state: State, answers: Answers) -> Heard:
    """The request, taken as when it was said, with all that has been settled since."""
    state, meaning = state.as_when_said(request), request.meaning
    if not meaning.acts:
        inquiry = _inquiry(request, state, answers)
        return _noted(inquiry) if is_news_of_a_list(meaning) and inquiry.request.asked is None else Heard(inquiry)
    earlier, unsettled = [], None
    for statement in () if state.is_alone else meaning.statements:
        reference = stated(statement, meaning.text, state.seeing(None))
        if reference and reference.outcome == "found":
            earlier.append(reference)
            state = update(state, reference)
        elif reference and reference.outcome == "ambiguous":
            unsettled = reference
    plan = asking(planned(request, state, answers))
    if unsettled and (settled := _settled_by(plan, unsettled)):
        return Heard(plan, (*earlier, settled))
    return Heard(plan, tuple(earlier), None if plan.request.asked else unsettled)


def asking(plan: Plan) -> Plan:
    """With its question, and with what is settled pinned, so that the next turn finds the same things."""
    obstacle, asked, pins = plan.obstacle, None, {**plan.request.pins}
    for role in plan.roles:
        if obstacle and role is obstacle[1]:
            break
        is_by_words = role.reference and not (role.reference.read_in.context.gesture or role.said.person)
        if role.ids and (obstacle or not is_by_words or role.slot == plan.request.asked):
            pins[role.slot] = role.ids
    if obstacle and isinstance(cause := obstacle[1], Role):
        asked = cause.slot
    elif obstacle and cause in _ASKED_FOR:
        asked = Slot(next(step for step, task in enumerate(plan.tasks) if task is obstacle[0]), _ASKED_FOR[cause])
    return replace(plan, request=replace(plan.request, pins=pins, asked=asked))


def is_news_of_a_list(meaning: Meaning) -> bool:
    """True of "I bought the cup and the book". Its things are asked about one by one, as those of any list are."""
    facts = {(statement.said, statement.name) for statement in meaning.statements}
    is_one_fact = len(facts) == 1 and len(meaning.statements) > 1 and not meaning.statements[0].name
    return is_one_fact and not (meaning.acts or meaning.query)


def _noted(settled: Inquiry) -> Heard:
    """One statement about them all, so that "them" and "forget that" take them all."""
    meaning, state = settled.request.meaning, settled.read_in
    note = Note(" ".join(meaning.text.split()), meaning.statements[0].said)
    referral = picked((one for role in settled.subject for one in role.ids), Description(), state, note, EVERY)
    mentions = tuple(role.reference for role in settled.subject if role.reference)
    return Heard(Reference(referral, state, is_statement=True), mentions)


def _settled_by(plan: Plan, statement: Reference) -> Reference | None:
    """In "I bought the cup, give it to me", to say which is to be given is to say which was bought."""
    mention = statement.referral.said.mention
    for role in plan.roles:
        if role.ids and mention is not None and role.said.mention == mention:
            referral = picked(role.ids, statement.referral.known, plan.read_in, statement.referral.note)
            return Reference(referral, plan.read_in, is_statement=True)
    return None


def _is_the_most(said: Description) -> bool:
    """True of "what is closest to the oil?"."""
    return any(rank.strict for rank in said.ranks)


def _anywhere_over_the_table(said: Description, state: State) -> Description:
    """Where the table is the whole setting, a book that lies on another is on it too."""
    table = state.context.table
    if table is None or said.type is None:
        return said

    def is_the_table(place: Relation) -> bool:
        found = (meant(one, state).resolution.referents("found") for one in place.landmarks if place.name == "on")
        return [thing.id for things in found for thing in things] == [table]

    return replace(said, relations=tuple(place for place in said.relations if not is_the_table(place)))


def _inquiry(request: Request, state: State, answers: Answers) -> Inquiry:
    query = request.meaning.query or Query("which")
    things = [query.about] if query.about else request.meaning.things
    if is_news_of_a_list(request.meaning):
        things = [statement.about for statement in request.meaning.statements]
    if query.form in ("whether", "how many", "what"):
        things = [
            replace(said, determiner=EVERY) if query.form == "what" and not _is_the_most(said) else every(said)
            for said in things
        ]
    if query.form == "how many":
        things = [_anywhere_over_the_table(said, state) for said in things]
    grounder = Grounder(answers, request.pins)
    roles = tuple(grounder.role(Slot(0, "about", number), said, state) for number, said in enumerate(things))
    may_ask = query.form not in ("whether", "how many", "what", "other")
    asked = next((role.slot for role in roles if role.outcome != "found" and may_ask), None)
    pins = {**request.pins, **{role.slot: role.ids for role in roles if role.ids and asked}}
    return Inquiry(query, roles, replace(request, asked=asked, pins=pins), state)
