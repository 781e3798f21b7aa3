"""A request across turns: begun by a command or a question, and then answered, confirmed or corrected."""

from collections.abc import Mapping
from dataclasses import replace

from whichone.core.command import Command, Phrase
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Reference, Remark
from whichone.dialogue.commands.grounding import Grounder, every
from whichone.dialogue.commands.plan import Inquiry, Plan, Role, Snag
from whichone.dialogue.commands.planning import place_for, planned
from whichone.dialogue.heard import Heard
from whichone.dialogue.memory import CONSENT, PLACE, Request, Slot
from whichone.dialogue.references import correction, has_phrase, other_than, stated
from whichone.dialogue.referring import picked
from whichone.dialogue.state import State
from whichone.dialogue.updating import update
from whichone.language import ENGLISH, Line

Answers = Mapping[Slot, Reference]


def is_one(command: Command) -> bool:
    """Not so of "which book did I recommend?", which is heard as its phrase would be."""
    return bool(command.instructions) or (command.query is not None and command.query.form != "which")


def begun(text: str, line: Line, command: Command, state: State) -> Heard:
    """ "Give me the left one" may also answer a question that a phrase or a statement has left open."""
    request, theme = Request(text, state.memory.focus, state.memory.noun), _only_theme(command)
    if theme and (answer := questions.answered(line, state)):
        return _heard(request, state.seeing(None), {Slot(0, "theme", theme.words): Reference(answer, state)})
    return _heard(request, state, {}, command)


def with_reservation(text: str, state: State) -> State:
    """For reading a line that may answer or correct the last request, and yet hold it back."""
    request = state.memory.request
    doubt = request and ENGLISH.commands.reservation(text, state.names)
    if not (request and doubt):
        return state
    request = replace(request, doubts=(*request.doubts, doubt), is_confirmed=False)
    return replace(state, memory=replace(state.memory, request=request))


def answered(answer: Reference, state: State) -> Heard:
    """Once its question is answered, a turn has the whole of the request that it was asked for."""
    request = state.memory.request
    if request is None or request.asked is None:
        return Heard(answer)
    return _heard(request, state.seeing(None), {request.asked: answer})


def continued(text: str, line: Line, command: Command, state: State) -> Heard | None:
    """None if the line stands on its own, or is a plain answer to "which one?"."""
    request = state.memory.request
    if request and (heard := _said_again(text, request, state)):
        return heard
    if request is None or command.query or command.is_withdrawn or command.cue == "cancel":
        return None
    asked = request.asked.role if request.asked else None
    if asked == CONSENT and (heard := _consent(line, command, request, state)):
        return heard
    if asked == PLACE and (heard := _placed(text, command, request, state)):
        return heard
    if command.instructions and _substitutes(text, command, request, state):
        return _heard(replace(request, text=_run_on(request, text), is_confirmed=False), state, {})
    if command.instructions:
        answer = questions.answered(line, state) if asked and _only_picks(command, request, state) else None
        return answered(Reference(answer, state), state) if answer else None
    if line.adds_an_alternative and not asked and not _read(request, state).orders:  # to a prohibition
        return _heard(replace(request, text=f"{request.text.rstrip('.!? ')} {text}"), state, {})
    if request.asked == Slot(0, "theme") and has_phrase(line, state) and not line.statements:  # "open what?"
        return _heard(Request(f"{request.text.rstrip('.!? ')} {text}", request.focus, request.noun), state, {})
    is_a_repair = command.cue == "repair" and (
        has_phrase(line, state) or ENGLISH.commands.place(text, state.names, None)
    )
    is_an_answer = questions.is_open(state.memory) and questions.answered(line, state)
    return _corrected(text, line, request, state) if is_a_repair and not (is_an_answer or line.statements) else None


def _said_again(text: str, request: Request, state: State) -> Heard | None:
    """For "and the bread too". All that was settled stays, but the theme."""
    is_open = questions.is_open(state.memory) or (request.asked and request.asked.role in (PLACE, CONSENT))
    again = None if is_open else ENGLISH.commands.said_again(request.text, text, state.names)
    if again is None:
        return None
    pins = {slot: ids for slot, ids in request.pins.items() if slot.role not in ("theme", "source")}
    return _heard(Request(again, state.memory.focus, state.memory.noun, pins, request.places), state, {})


def _substitutes(text: str, command: Command, request: Request, state: State) -> bool:
    """True of "actually, use the sink" after "put it in the bin"."""
    first, *others = command.instructions
    if others or first.action != "other" or not ENGLISH.commands.chooses(first):
        return False
    together = _read(replace(request, text=_run_on(request, text)), state)
    return together.is_revised and bool(together.orders) and all(one.verb != first.verb for one in together.orders)


def _run_on(request: Request, text: str) -> str:
    return f"{request.text.rstrip('.!? ')}, {text}"


def _consent(line: Line, command: Command, request: Request, state: State) -> Heard | None:
    if line.signal == "yes" and ENGLISH.commands.only_assents(line.words):
        return _heard(replace(request, is_confirmed=True), state.seeing(None), {})
    is_refusal = (line.signal in ("no", "neither") or command.cue) and not (command.instructions or line.words)
    return Heard(Remark(True, None), (Cancel(),)) if is_refusal else None


def _placed(text: str, command: Command, request: Request, state: State) -> Heard | None:
    assert request.asked is not None
    if command.instructions or command.remarks:
        return None
    instruction = _read(request, state).instructions[request.asked.step]
    if not any(place_for(roles.goal, text, state) for roles in instruction.readings):
        return None
    return _heard(replace(request, places={**request.places, request.asked.step: text}), state, {})


def _corrected(text: str, line: Line, request: Request, state: State) -> Heard:
    """ "No, the blue one" mends the last request as it would have within its own line."""
    mended = replace(request, is_confirmed=False)
    if has_phrase(line, state):
        if request.pins and not state.context.gesture:
            slot = [*request.pins][-1]  # the user's last choice
            if other := other_than(request.pins[slot], line, state):
                return _heard(mended, state.seeing(None), {slot: other})
        theme = _only_theme(_read(request, state))
        if theme and state.memory.focus and not ENGLISH.commands.place(text, state.names, None):
            return _heard(mended, state.seeing(None), {Slot(0, "theme", theme.words): correction(line, state)})
    return _heard(replace(mended, text=_run_on(request, text)), state, {})


def _only_theme(command: Command) -> Phrase | None:
    """Of a command that names one thing and no more."""
    if len(command.instructions) != 1 or not command.orders or command.is_revised:
        return None
    roles = command.instructions[0].readings[0]
    names_another = roles.goal or roles.source or (roles.recipient and not roles.recipient.person)
    return roles.themes[0] if len(roles.themes) == 1 and not names_another else None


def _only_picks(command: Command, request: Request, state: State) -> bool:
    """True of "take the left one" and "I want the left one", which ask for nothing new."""
    if _only_theme(command) is None or command.doubts:
        return False
    (instruction,) = command.instructions
    verbs = {one.verb for one in _read(request, state).orders}
    return bool(verbs) and (instruction.picks_out or instruction.verb in verbs or ENGLISH.commands.chooses(instruction))


def _read(request: Request, state: State) -> Command:
    return ENGLISH.commands.read(request.text, state.names, state.memory.people)


def _heard(request: Request, state: State, answers: Answers, command: Command | None = None) -> Heard:
    """The request, read as when it was said, with all that has been settled since."""
    command = command or _read(request, state)
    state = replace(state, memory=replace(state.memory, focus=request.focus, noun=request.noun))
    if command.query:
        return Heard(_inquiry(command, request, state, answers))
    if not command.instructions:
        return Heard(Remark(True, None), (Cancel(),))
    earlier, unsettled = [], None
    for reference in _statements(command, request, state):
        if reference.outcome == "found":
            earlier.append(reference)
        else:
            unsettled = reference
        focus = tuple(entity.id for entity in reference.referents)
        state = update(state, reference) if reference.outcome == "found" else state
        state = replace(state, memory=replace(state.memory, focus=focus))
    plan = _asking(planned(command, request, state, answers))
    if unsettled and (meant := _settled_by_pronoun(unsettled, plan)):
        return Heard(plan, (*earlier, meant))
    return Heard(plan, tuple(earlier), None if plan.request.asked else unsettled)


def _statements(command: Command, request: Request, state: State) -> list[Reference]:
    lines = [ENGLISH.lines.read(remark, state.memory.people, False, state.names) for remark in command.remarks]
    unpointed = state.seeing(None)
    found = (stated(statement, request.text, line, unpointed) for line in lines for statement in line.statements)
    return [reference for reference in found if reference]


def _settled_by_pronoun(statement: Reference, plan: Plan) -> Reference | None:
    """In "I bought the cup, give it to me", to say which is to be given is to say which was bought."""
    contenders = {entity.id for entity in statement.referents}
    for role in plan.subject:
        if role.ids and contenders.issuperset(role.ids) and any(map(ENGLISH.anaphora.is_pronoun, role.phrase.readings)):
            meaning = picked(role.ids, statement.meaning.known, plan.read_in, statement.meaning.note)
            return Reference(meaning, plan.read_in, is_statement=True)
    return None


def _inquiry(command: Command, request: Request, state: State, answers: Answers) -> Inquiry:
    query = command.query
    assert query is not None
    if query.about is None:
        return Inquiry(query, None, request, state)
    phrase = every(query.about) if query.form in ("whether", "how many") else query.about
    about = Grounder(answers).role(Slot(0, "about", phrase.words), phrase, state)
    is_asking = about.outcome != "found" and query.form not in ("whether", "how many", "other")
    return Inquiry(query, about, replace(request, asked=about.slot if is_asking else None), state)


def _asking(plan: Plan) -> Plan:
    """With its question, and with what is settled pinned, so that the next turn cuts the command the same way."""
    obstacle, asked = plan.obstacle, None
    pins = {**plan.request.pins}
    for role in plan.roles:
        if obstacle and role is obstacle[1]:
            break
        is_by_words = role.reference and not (role.reference.read_in.context.gesture or role.phrase.person)
        if role.ids and (obstacle or not is_by_words or role.slot == plan.request.asked):
            pins[role.slot] = role.ids
    if obstacle and isinstance(cause := obstacle[1], Role):
        asked = cause.slot
    elif obstacle:
        roles = {Snag.NO_GOAL: PLACE, Snag.WHICH_REGION: PLACE, Snag.NO_THEME: "theme", Snag.DOUBT: CONSENT}
        step = next(step for step, move in enumerate(plan.moves) if move is obstacle[0])
        asked = Slot(step, roles[cause]) if cause in roles else None
    return replace(plan, request=replace(plan.request, pins=pins, asked=asked))
