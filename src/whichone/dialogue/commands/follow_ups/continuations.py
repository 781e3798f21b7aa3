"""A line that goes on from the last: it answers, confirms, corrects or repeats. It does so by editing that meaning."""

from dataclasses import replace

from whichone.core.meaning import Act, Meaning
from whichone.dialogue import questions
from whichone.dialogue.acts import Cancel, Reference, Remark
from whichone.dialogue.commands import requests
from whichone.dialogue.commands.follow_ups import late_corrections, repeats
from whichone.dialogue.commands.follow_ups.edits import corrected, with_act, with_goal
from whichone.dialogue.heard import Heard
from whichone.dialogue.request import CONSENT, PLACE, SIDE, Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH
from whichone.listener.conventions import Convention


def with_reservations(meaning: Meaning, state: State) -> State:
    """A line may answer or correct the last request, and yet hold it back: "the blue one, but not yet"."""
    request = state.memory.request
    if request is None or not meaning.doubts:
        return state
    earlier = request.meaning
    conditions, unheard = (*earlier.conditions, *meaning.conditions), (*earlier.unheard, *meaning.unheard)
    held = replace(earlier, conditions=conditions, unheard=unheard)
    return replace(state, memory=replace(state.memory, request=replace(request, meaning=held, is_confirmed=False)))


def continued(meaning: Meaning, state: State) -> Heard | None:
    """None if the line stands on its own."""
    request, job = state.memory.request, state.memory.history.latest
    if meaning.query or meaning.statements:
        return None
    has_acts = request is not None and bool(request.meaning.acts)
    fragment = _as_a_fragment(meaning, request or (job.request if job else None))
    if request and has_acts and (heard := _consented(meaning, request, state)):
        return heard
    if remark := questions.unoffered(meaning, state):
        return Heard(remark)
    if fragment is None:
        return _as_the_theme(meaning, state)
    if "also" not in fragment.signals and (answer := questions.answered(fragment, state)):
        return requests.answered(Reference(answer, state), state)
    is_settled = request is None or request.progress != "said"
    if (
        job
        and is_settled
        and "also" in fragment.signals
        and fragment.things
        and (again := repeats.repeated(fragment, job, state))
    ):
        return requests.carried_on(again, state, {})
    if request is None or not has_acts:
        return None
    if heard := _sided(fragment, request, state):
        return heard
    if edited := _supplied(fragment, request) or _repeated(fragment, request, state):
        return requests.carried_on(repeats.recalled(edited, state), state, {})
    if fragment.things and _invites_another_thing(request, state):
        fragment = replace(fragment, signals=(*fragment.signals, "fix"))
    edited = corrected(fragment, late_corrections.without_putting_back(request), state)
    if edited:
        return requests.carried_on(late_corrections.after_the_deed(edited, request, state), state, {})
    is_a_bare_no = fragment.signals == ("no",) and not (fragment.things or fragment.doubts)
    return Heard(Remark(True, None), (Cancel(),)) if is_a_bare_no and request.progress != "said" else None


def _invites_another_thing(request: Request, state: State) -> bool:
    """A thing that is named in place of a "yes", or of one that a robot does not see, corrects the order."""
    role = request.asked.role if request.asked else None
    return role == CONSENT or (role == "theme" and state.has_a_robot and not questions.is_open(state.memory))


def _as_a_fragment(meaning: Meaning, request: Request | None) -> Meaning | None:
    """ "Use the left one" only names a thing. None if the line asks for something of its own."""
    if not meaning.acts:
        return meaning
    act = meaning.acts[0]
    if not (request and request.meaning.orders and len(meaning.acts) == 1 and _has_only_themes(act)):
        return None
    if act.kind == "again":  # "do the same with the bowl"
        return replace(meaning, acts=(), things=act.themes, signals=("also",))
    return replace(meaning, acts=(), things=act.themes) if _only_picks(act, meaning.is_a_repair, request) else None


def _has_only_themes(act: Act) -> bool:
    is_for_another = act.recipient is not None and not act.recipient.person
    has_more = act.goal or act.source or act.instrument or is_for_another
    return act.mood == "order" and bool(act.themes) and not has_more


def _only_picks(act: Act, is_a_repair: bool, request: Request) -> bool:
    """Whether its verb adds nothing, so that it only says which thing the request is about."""
    is_vague = act.kind in ("choose", "handle")
    if request.asked is None:
        return is_vague and is_a_repair
    if request.asked.role in (CONSENT, PLACE, SIDE):
        return False
    is_the_same_act = any(order.kind == act.kind for order in request.meaning.orders)
    return (is_vague or is_the_same_act) and (act.kind == "choose" or is_a_repair or not _is_new(act, request))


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
    if answer is None:
        return None
    return requests.begun(meaning, state.seeing(None), {Slot(0, "theme"): Reference(answer, state)})


def _consented(meaning: Meaning, request: Request, state: State) -> Heard | None:
    if request.asked is None or request.asked.role != CONSENT:
        return None
    says_more = bool(meaning.things) or not all(_only_echoes(act, request) for act in meaning.acts)
    if "yes" in meaning.signals and not (says_more or meaning.doubts or "no" in meaning.signals):
        return requests.carried_on(replace(request, is_confirmed=True), state.seeing(None), {})
    if not says_more and not {"no", "neither"}.isdisjoint(meaning.signals):
        return Heard(Remark(True, None), (Cancel(),))
    return requests.carried_on(request, state, {}) if meaning.doubts and not says_more else None


def _only_echoes(act: Act, request: Request) -> bool:
    """True of "go on" and "move it there", where that is what was asked about."""
    if act.kind == "again":
        return not (act.themes or act.goal or act.distance)
    is_the_same_act = act.mood == "order" and any(order.action == act.action for order in request.meaning.orders)
    is_the_same_place = all(
        place.name == "there" and not ENGLISH.anaphora.is_at_the_speaker(place) for place in act.goal
    )
    is_bare = not (act.source or act.recipient or act.instrument) and act.kind == act.action
    return is_the_same_act and is_the_same_place and is_bare and all(map(ENGLISH.anaphora.is_pronoun, act.themes))


def _supplied(fragment: Meaning, request: Request) -> Request | None:
    """With the answer to "where to?" or "open what?"."""
    asked, things = request.asked, fragment.wanted
    if asked is None or not things:
        return None
    act = request.meaning.acts[asked.step]
    if asked.role == PLACE:
        return with_goal(request, asked.step, things[0])
    lacks_a_theme = asked.role == "theme" and not act.themes
    return with_act(request, asked.step, replace(act, themes=things)) if lacks_a_theme else None


def _sided(fragment: Meaning, request: Request, state: State) -> Heard | None:
    """With the answer to "your left or mine?", which then holds for the rest of the talk."""
    whose = next(filter(None, map(ENGLISH.anaphora.whose_side, fragment.things)), None)
    if whose is None or request.asked is None or request.asked.role != SIDE:
        return None
    habits = state.memory.habits.confirming([Convention(whose)], [Convention("you" if whose == "i" else "i")])
    return requests.carried_on(request, state.used_to(habits), {})


def _repeated(fragment: Meaning, request: Request, state: State) -> Request | None:
    """For "and the bread too". All that was settled stays, but the theme."""
    acts, asked = request.meaning.acts, request.asked
    is_open = asked is not None and (questions.is_open(state.memory) or asked.role != "theme")
    if "also" not in fragment.signals or not fragment.things or len(acts) != 1 or is_open:
        return None
    act = replace(acts[0], themes=fragment.things, source=None)
    again = Meaning((act,), conditions=fragment.conditions, unheard=fragment.unheard, text=fragment.text)
    pins = {slot: ids for slot, ids in request.pins.items() if slot.role not in ("theme", "source")}
    return Request(again, state.memory.focus, state.memory.noun, pins, sureness=repeats.sureness_of_repeating(act))
