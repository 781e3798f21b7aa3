"""A line that goes on from the last: it answers, confirms, corrects or repeats. It does so by editing that meaning."""

from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import Act, Meaning
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Reference, Remark
from whichone.dialogue.commands import requests
from whichone.dialogue.commands.editing import corrected, with_act, with_goal
from whichone.dialogue.heard import Heard
from whichone.dialogue.memory import CONSENT, PLACE, SIDE, Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.conventions import Convention


def with_reservations(meaning: Meaning, state: State) -> State:
    """A line may answer or correct the last request, and yet hold it back: "the blue one, but not yet"."""
    request = state.memory.request
    if request is None or not meaning.doubts:
        return state
    earlier = request.meaning
    held = replace(earlier, conditions=(*earlier.conditions, *meaning.conditions), unheard=(*earlier.unheard, *meaning.unheard))
    return replace(state, memory=replace(state.memory, request=replace(request, meaning=held, is_confirmed=False)))


def continued(meaning: Meaning, state: State) -> Heard | None:
    """None if the line stands on its own."""
    request = state.memory.request
    if meaning.query or meaning.statements:
        return None
    has_acts = request is not None and bool(request.meaning.acts)
    fragment = _as_a_fragment(meaning, request)
    if request and has_acts and (heard := _consented(meaning, request, state)):
        return heard
    if fragment is None:
        return _as_the_theme(meaning, state)
    if "also" not in fragment.signals and (answer := questions.answered(fragment, state)):
        return requests.answered(Reference(answer, state), state)
    if request is None or not has_acts:
        return None
    edited = _supplied(fragment, request) or _repeated(fragment, request, state) or corrected(fragment, request, state)
    return _sided(fragment, request, state) or (edited and requests.carried_on(edited, state, {}))


def _as_a_fragment(meaning: Meaning, request: Request | None) -> Meaning | None:
    """ "Use the left one" only names a thing. None if the line asks for something of its own."""
    if not meaning.acts:
        return meaning
    act, orders = meaning.acts[0], request.meaning.orders if request else []
    if len(meaning.acts) > 1 or act.mood != "order" or not (request and orders) or act.source or act.instrument:
        return None
    if act.kind == "again" and act.themes and not act.goal:  # "do the same with the bowl"
        return replace(meaning, acts=(), things=act.themes, signals=("also",))
    is_a_repair = not {"fix", "no"}.isdisjoint(meaning.signals)
    is_the_same_act = request.asked is not None and any(one.action == act.action for one in orders)
    only_picks = is_the_same_act or (act.kind in ("choose", "handle") and (request.asked is not None or is_a_repair))
    is_asked_for = request.asked is None or request.asked.role not in (CONSENT, PLACE, SIDE)
    if only_picks and is_asked_for and act.themes and not act.goal and not (act.recipient and not act.recipient.person):
        return replace(meaning, acts=(), things=act.themes) if act.kind == "choose" or is_a_repair or not _is_new(act, request) else None
    return None


def _is_new(act: Act, request: Request) -> bool:
    """Whether it names a kind of thing that the request does not."""
    earlier = [thing.type for one in request.meaning.acts for thing in one.things]
    nouns = [theme.type for theme in act.themes if theme.type and not ENGLISH.anaphora.is_personal(theme)]
    return any(not any(other and ENGLISH.nouns.is_kin(noun, other) for other in earlier) for noun in nouns)


def _as_the_theme(meaning: Meaning, state: State) -> Heard | None:
    """ "Give me the left one" may also answer a question that a phrase or a statement has left open."""
    act = meaning.acts[0]
    if len(meaning.acts) > 1 or len(act.themes) != 1 or act.mood != "order" or act.goal or act.source:
        return None
    is_named_afresh = act.themes[0].type is not None and not ENGLISH.anaphora.is_personal(act.themes[0])
    answer = None if is_named_afresh else questions.answered(Meaning(things=act.themes), state)
    return answer and requests.begun(meaning, state.seeing(None), {Slot(0, "theme"): Reference(answer, state)})


def _consented(meaning: Meaning, request: Request, state: State) -> Heard | None:
    if request.asked is None or request.asked.role != CONSENT:
        return None
    says_more = bool(meaning.things) or any(act.kind != "again" or act.themes for act in meaning.acts)
    if "yes" in meaning.signals and not (says_more or meaning.doubts or "no" in meaning.signals):
        return requests.carried_on(replace(request, is_confirmed=True), state.seeing(None), {})
    if not says_more and not {"no", "neither"}.isdisjoint(meaning.signals):
        return Heard(Remark(True, None), (Cancel(),))
    return requests.carried_on(request, state, {}) if meaning.doubts and not says_more else None


def _supplied(fragment: Meaning, request: Request) -> Request | None:
    """With the answer to "where to?" or "open what?"."""
    asked, things = request.asked, tuple(thing for thing in fragment.things if not thing.only_denies)
    if asked is None or not things:
        return None
    act = request.meaning.acts[asked.step]
    if asked.role == PLACE:
        return with_goal(request, asked.step, things[0])
    return with_act(request, asked.step, replace(act, themes=things)) if asked.role == "theme" and not act.themes else None


def _sided(fragment: Meaning, request: Request, state: State) -> Heard | None:
    """With the answer to "your left or mine?", which then holds for the rest of the talk."""
    whose = next(filter(None, map(ENGLISH.anaphora.whose_side, fragment.things)), None)
    if whose is None or request.asked is None or request.asked.role != SIDE:
        return None
    own, other = (Convention("i"), Convention("you"))[:: 1 if whose == "i" else -1]
    habits = state.memory.habits.confirming([own], [other])
    return requests.carried_on(request, state.remembering(replace(state.memory, habits=habits)), {})


def _repeated(fragment: Meaning, request: Request, state: State) -> Request | None:
    """For "and the bread too". All that was settled stays, but the theme."""
    acts, is_open = request.meaning.acts, request.asked is not None and (questions.is_open(state.memory) or request.asked.role != "theme")
    if "also" not in fragment.signals or not fragment.things or len(acts) != 1 or is_open:
        return None
    themes: tuple[Description, ...] = fragment.things
    again = replace(request.meaning, acts=(replace(acts[0], themes=themes, source=None),), text=fragment.text)
    again = replace(again, conditions=fragment.conditions, unheard=fragment.unheard, statements=())
    pins = {slot: ids for slot, ids in request.pins.items() if slot.role not in ("theme", "source")}
    return Request(again, state.memory.focus, state.memory.noun, pins)
