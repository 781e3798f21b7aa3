"""The reply to a command: what will be done, or which part stands in the way."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import THE, Description
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import Destination, Hindrance, Plan, Role, Snag, Task
from whichone.dialogue.commands.rooms import phrase_for
from whichone.dialogue.replies.ban_reminders import reminder
from whichone.dialogue.replies.last_seen import in_and_out_of_view
from whichone.dialogue.replies.references import last_seen, reply_to_reference, singled_out, told_apart
from whichone.dialogue.replies.unheard_words import admission
from whichone.language import ENGLISH
from whichone.listener.areas import areas_in
from whichone.speaker.looks import by_looks

WORDING = ENGLISH.wording
_PLAINLY = 0.9  # the probability from which a phrase needs no checking in other words
_LONGEST_REUSED = 8  # words of the user's own for a thing


def reply_to_plan(plan: Plan) -> str:
    if plan.obstacle is None:
        return _promise(plan)
    task, cause = plan.obstacle
    if isinstance(cause, Role):
        assert cause.reference is not None
        question, noun = reply_to_reference(cause.reference), cause.reference.referral.known.type
        is_plain = cause in task.themes and (len(plan.roles) == 1 or noun is None or _only_fetches(plan))
        place = task.goal.place if task.goal else None
        if task.act.forbidden and cause.outcome == "missing" and not plan.orders:
            return f"{question} {WORDING.ban_kept}"
        return question if is_plain else WORDING.about_role(question, cause.slot.role, place, noun)
    verb, theme = task.act.verb, called(task.themes)
    match cause:
        case Snag.DOUBT:
            return _check(plan)
        case Snag.CONFLICT:
            return WORDING.conflict(theme or called(task.landmarks))
        case Snag.NO_THEME:
            return WORDING.what_to(verb, task.act.particle)
        case Snag.NO_GOAL:
            unlisted = task.goal and task.goal.unlisted and task.goal.unlisted.reference
            return f"{reply_to_reference(unlisted) if unlisted else ''} {WORDING.where_to(verb, theme)}".strip()
        case Snag.UNABLE:
            return WORDING.unable(verb if task.act.action == "other" else task.act.action, plan.read_in.actions or ())
        case Snag.HINDERED if task.hindrance:
            return _hindered(task.hindrance, plan)
    assert task.goal is not None
    if cause is Snag.WHOSE_SIDE:
        return WORDING.whose_side(task.goal.places)
    if cause is Snag.WHICH_REGION:
        return WORDING.which_region(task.goal.place.name)
    return (WORDING.no_room if cause is Snag.NO_ROOM else WORDING.unmeasurable)(_goal(task.goal))


def _check(plan: Plan) -> str:
    """Asks for a yes, after the reasons for asking."""
    conditions, steps = plan.request.meaning.conditions, worded(plan.orders)
    matches = [role.reference.referral.resolution.match for role in plan.roles if role.reference]
    warning = "".join(f"{_hindered(one.hindrance, plan)} " for one in plan.orders if one.hindrance)
    in_the_way = WORDING.condition(conditions[0]) if conditions else admission(plan.unheard, matches)
    reasons = warning + reminder(plan) + in_the_way
    if not reasons and (doubted := _doubted_thing(plan)):
        return WORDING.check_thing(steps, doubted.referral.known.type)
    return reasons + WORDING.check(steps)


def _doubted_thing(plan: Plan) -> Reference | None:
    """The least certain of its things, if that is less certain than how the line was read."""

    def sureness(reference: Reference) -> float:
        return reference.referral.resolution.probabilities["found"]

    weakest = min((role.reference for role in plan.roles if role.reference), key=sureness, default=None)
    return weakest if weakest and sureness(weakest) < min(plan.request.sureness, _PLAINLY) else None


def _hindered(hindrance: Hindrance, plan: Plan) -> str:
    by_role = {role.ids: role for role in plan.roles}
    names = [
        _called(by_role[thing.id,])
        if (thing.id,) in by_role
        else ENGLISH.realise(told_apart(thing, None, plan.read_in.context))
        for thing in hindrance.things
    ]
    return WORDING.hindered(hindrance.cause, names)


def called(roles: Sequence[Role], are_denied: bool = False) -> str:
    return WORDING.things([_called(role) for role in roles], are_denied)


def _called(role: Role) -> str:
    """In the user's own words where those single the thing out, and else afresh, so that they can check it."""
    reference = role.reference
    if reference is None or role.said.person or not role.ids:
        return WORDING.turned_round(role.words)
    known, state = reference.referral.known, reference.read_in
    noun = known.type or next((one.type for one in state.memory.called(role.ids[0]) if one.type), None)
    if len(role.ids) > 1:
        return WORDING.several([entity.label for entity in role.best], noun)
    (thing,) = role.best
    if name := state.memory.name_of(thing.id):
        return ENGLISH.replies.name(name)
    if areas_in(state.scene).has(thing) and not known.ranks:
        return phrase_for(thing, state)
    if noun in (None, ENGLISH.nouns.name_of(thing.label)) and (plural := ENGLISH.nouns.plural_name(thing.label)):
        noun = plural  # "the keys"
    as_said = replace(known, determiner=THE, type=noun or ENGLISH.nouns.name_of(thing.label))
    own_words = WORDING.turned_round(ENGLISH.realise(as_said))
    if _is_plainly_described(reference) and len(own_words.split()) <= _LONGEST_REUSED:
        return own_words
    looks = by_looks(thing, state.context) if state.context.likeness is None else Description()
    if looks.determiner == THE and looks.is_modified and not (known.attributes or known.measures or known.owner):
        return ENGLISH.realise(looks)
    is_vague = noun is not None and (ENGLISH.nouns.is_broad(noun) or _is_a_guess_at_the_kind(reference))
    afresh = singled_out(thing, replace(known, type=None if is_vague else noun), state.context)
    has_its_like = any(one.label == thing.label and one.id != thing.id for one in state.scene.entities)
    is_no_help = has_its_like and not afresh.is_modified
    return own_words if is_no_help and known.is_modified else ENGLISH.realise(afresh)


def _is_plainly_described(reference: Reference) -> bool:
    """Whether the user's words found it, with no help from the talk or from what can be done."""
    known, resolution = reference.referral.known, reference.referral.resolution
    is_whole = known.is_modified and resolution.description.content == known and resolution.description.among is None
    return is_whole and resolution.probabilities["found"] >= _PLAINLY and not resolution.unheard


def _is_a_guess_at_the_kind(reference: Reference) -> bool:
    """Then only its label tells the user what was taken for "the rag". A detector's label tells them nothing."""
    is_labelled = reference.read_in.context.likeness is None
    return is_labelled and reference.referral.resolution.match.kind_fit.max(initial=0) < _PLAINLY


def _promise(plan: Plan) -> str:
    """ "Here is the cup" says it all if the cup is only to be shown, or handed over where no robot will move."""
    promise = WORDING.promise(worded(plan.orders), worded(plan.prohibitions))
    reference = plan.tasks[0].themes[0].reference if _only_fetches(plan) else None
    if reference is None:
        return promise
    action, state = plan.tasks[0].act.action, plan.read_in
    if action == "find" or (action == "bring" and not state.has_a_robot):
        return reply_to_reference(reference)
    _, unseen = in_and_out_of_view(reference.referents, state)
    return f"{last_seen(unseen, reference.referral.known, state)} {promise}" if unseen else promise


def _only_fetches(plan: Plan) -> bool:
    """Whether it has one thing and nothing else to name."""
    task = plan.tasks[0]
    others = [role for role in plan.roles if not role.said.person]
    is_fetching = task.act.action in ("take", "bring", "find") and not task.act.forbidden
    return len(plan.tasks) == 1 and is_fetching and not task.goal and others == [*task.themes] and len(others) == 1


def worded(tasks: Sequence[Task]) -> list[str]:
    steps = []
    for before, task in zip([None, *tasks], tasks, strict=False):
        is_same = before is not None and bool(task.themes) and task.themes == before.themes
        pronoun = WORDING.pronoun(sum(len(role.best) for role in task.themes))
        whole = [role for role in task.themes if len(role.best) == len(task.things) > 1]  # which has the others in it
        theme = pronoun if is_same else called(whole[:1] or task.themes, task.act.forbidden)
        goal = _goal(task.goal) if task.goal else ""
        recipient = called([task.recipient]) if task.recipient and not task.goal else ""
        instrument = called([task.instrument]) if task.instrument else ""
        goal = "" if task.act.kind in ("swap", "undo") else goal
        steps.append(WORDING.step(task.act, theme, goal, recipient, instrument))
    return steps


def _goal(goal: Destination) -> str:
    named = {said: _called(role) for said, role in goal.roles.items()}
    phrases = (WORDING.things([named[one] for one in place.landmarks if one in named]) for place in goal.places)
    return WORDING.goal([*zip(goal.places, phrases, strict=True)])
