"""Change one part of a request's meaning: "no, the blue one", "not the table, the sofa", "on the shelf"."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from whichone.core.description import DIRECTIONS, EVERY, REGIONS, Description, Relation
from whichone.core.meaning import Act, Meaning
from whichone.core.scene import Entity
from whichone.dialogue.binding import of_kind, shared_noun
from whichone.dialogue.commands.plan import Plan, Role
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.commands.role_context import slots_of
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.reference_acts import meant
from whichone.dialogue.request import Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA, NOUNS = ENGLISH.anaphora, ENGLISH.nouns

RoleTest = Callable[[Role], bool]

_AXES = (("left", "right"), ("before", "behind", "above", "under"))
# The relation of a goal, for the key of a rank that is said in answer to "where to?".
_PLACE_OF = {key: key for key in ("left", "right", *REGIONS)} | {"top": "above", "bottom": "under"}
_PLACE_OF |= dict.fromkeys(("front", "ahead"), "before") | dict.fromkeys(("back", "astern"), "behind")


def corrected(fragment: Meaning, request: Request, state: State) -> Request | None:
    """None unless the line corrects the request."""
    cuts_a_list = "only" in fragment.signals and any(len(act.themes) > 1 for act in request.meaning.orders)
    is_a_correction = fragment.is_a_repair or (cuts_a_list and request.progress != "done")
    if not (is_a_correction and request.meaning.orders and (fragment.things or state.memory.focus)):
        return None
    said, *more = fragment.wanted or [ANAPHORA.the_other]
    request = replace(request, is_confirmed=False, sureness=1)
    placing = [step for step, act in enumerate(request.meaning.acts) if act.goal and not act.forbidden]
    if placing and _is_a_place(said) and said.relations:
        return with_goal(request, placing[-1], said)
    is_in_a_region = bool(placing) and any(one.name in REGIONS for one in request.meaning.acts[placing[-1]].goal)
    if (
        is_in_a_region
        and _is_a_place(said)
        and sides_of(said)
        and not any(one.ranks for one in request.meaning.acts[placing[-1]].themes)
    ):
        return with_goal(request, placing[-1], said)
    if placing and _is_a_place(said) and (goal := _on_another_side(request.meaning.acts[placing[-1]], said)):
        return with_act(request, placing[-1], replace(request.meaning.acts[placing[-1]], goal=goal))
    resembling = _resembling(said, fragment.refused, request, state)
    if not resembling:
        return None
    role = resembling[0]
    act = request.meaning.acts[role.slot.step]
    is_of_a_list = role.slot.role == "theme" and len(act.themes) > 1
    changes_one = not (more or cuts_a_list) and (bool(fragment.refused) or _is_another_like(role, said, state))
    if is_of_a_list and (said.type or cuts_a_list) and not changes_one:  # "no, just the cup"
        return with_act(request, role.slot.step, replace(act, themes=fragment.wanted))
    edited = _with_thing(request, role, _in_place_of(role, said, state), more)
    if not fragment.things and not _has_its_like(role, state):
        return None
    is_plain = len(resembling) == 1 and bool(fragment.things)  # a bare "no" may as well mean "don't"
    return replace(edited, sureness=1 if is_plain else SURENESS["guess"])


def _is_another_like(role: Role, said: Description, state: State) -> bool:
    """After "the red cup and the laptop", "no, the blue cup" changes the cup and keeps the laptop."""
    is_of_the_kind = bool(said.type and of_kind(said.type, role.ids, state))
    ordered = {*role.ids, *state.memory.focus}
    return is_of_the_kind and said.is_modified and ordered.isdisjoint(meant(said, state).resolution.best_ids)


def _has_its_like(role: Role, state: State) -> bool:
    labels = {thing.label for thing in role.best}
    return any(thing.label in labels and thing.id not in role.ids for thing in state.scene.entities)


def with_goal(request: Request, step: int, said: Description) -> Request:
    """ "The far left one" completes a corner. Any other place, or a thing, takes the place of the goal."""
    act, sides = request.meaning.acts[step], sides_of(said)
    if sides and not said.relations and any(place.name in REGIONS for place in act.goal):
        new = {side.name: side for side in sides if side.name not in REGIONS}
        replaced = {name for pair in _AXES if not new.keys().isdisjoint(pair) for name in pair}
        goal = (*(place for place in act.goal if place.name not in replaced), *new.values())
    elif _is_a_place(said) and (sides or said.relations):
        goal = (*said.relations, *sides)
    else:
        goal = (Relation("to", (said,)),)
    return with_act(request, step, replace(act, goal=goal))


def with_act(request: Request, step: int, act: Act) -> Request:
    """What had been settled of a role that has changed is open again."""
    acts = request.meaning.acts
    before, after = dict(slots_of(step, acts[step])), dict(slots_of(step, act))
    pins = {slot: ids for slot, ids in request.pins.items() if slot.step != step or before.get(slot) == after.get(slot)}
    meaning = replace(request.meaning, acts=(*acts[:step], act, *acts[step + 1 :]))
    return replace(request, meaning=meaning, pins=pins, is_confirmed=False)


def sides_of(said: Description) -> tuple[Relation, ...]:
    """Its ranks as places, if that is all that they can be."""
    if said.type or any(rank.key not in _PLACE_OF for rank in said.ranks):
        return ()
    return tuple(Relation(_PLACE_OF[rank.key], anchor=rank.anchor) for rank in said.ranks)


def _on_another_side(act: Act, said: Description) -> tuple[Relation, ...]:
    """After "right of the plate", "no, left" is left of the plate. Empty unless that is all that it can be."""
    sides = [side for side in sides_of(said) if side.name in DIRECTIONS]
    old = [place for place in act.goal if place.name in (*DIRECTIONS, "near")]
    says_which = any(thing.ranks for thing in act.things) or replace(said, ranks=()).is_modified
    if len(sides) != 1 or len(old) != 1 or says_which:
        return ()
    return tuple(replace(one, name=sides[0].name, words="") if one in old else one for one in act.goal)


def _is_a_place(said: Description) -> bool:
    return said.type is None and said.proform is None


def _resembling(said: Description, refused: Sequence[Description], request: Request, state: State) -> list[Role]:
    """The roles that the correction may be for, the likeliest first. The first test that tells them apart decides."""
    plan = planned(request, state.seeing(None).as_when_said(request), {})
    roles = [*dict.fromkeys(role for task in plan.orders for role in task.roles if not role.said.person)]
    ruled_out = {entity.id for part in refused for entity, _ in meant(part, state.seeing(None)).resolution.candidates}
    refused_nouns = {part.type for part in refused if part.type}
    tests: list[RoleTest] = [
        lambda role: any(one.id in ruled_out for one in role.best) or role.said.type in refused_nouns,
        lambda role: bool(said.type and of_kind(said.type, [one.id for one in role.best], state)),
        lambda role: role.outcome != "found",
    ]
    candidates = meant(said, state).resolution.candidates if said.type or state.context.gesture else []
    tests += _tests_by_thing(candidates[0][0], plan) if candidates else _tests_by_words(said, request, state)
    for test in tests:
        roles = [*filter(test, roles)] or roles
    return roles


def _tests_by_thing(offered: Entity, plan: Plan) -> list[RoleTest]:
    """What bears things takes the place of its like, and nothing goes onto or into what is smaller."""
    bears = NOUNS.is_support(offered.label)
    placings = [task for task in plan.orders if task.goal and task.goal.place.name in ("on", "in")]
    bearers = [one for task in placings for role in task.landmarks for one in role.best]
    is_too_large = any(_footprint(offered) > _footprint(bearer) > 0 for bearer in bearers)
    return [
        lambda role: any(NOUNS.is_support(one.label) == bears for one in role.best),
        lambda role: (bears or is_too_large) and role.slot.role != "theme",
    ]


def _footprint(thing: Entity) -> float:
    return thing.size[0] * thing.size[1] if thing.size else 0


def _tests_by_words(said: Description, request: Request, state: State) -> list[RoleTest]:
    """For "the blue one": the role that was last chosen, that was described so, or that leaves a choice."""
    counts = Counter(entity.label for entity in state.scene.entities)

    def has_such_a_one(role: Role) -> bool:
        return meant(replace(said, type=shared_noun(role.ids, state)), state).resolution.outcome() != "missing"

    return [
        has_such_a_one,
        lambda role: role.slot in [*request.pins][-1:] and request.progress != "done",
        lambda role: bool(said.colours and role.said.colours),
        lambda role: bool(said.ranks and role.said.ranks),
        lambda role: any(counts[one.label] > 1 for one in role.best),
    ]


def _in_place_of(role: Role, said: Description, state: State) -> Description:
    """Another thing of that type, without the modifiers that led to the wrong one."""
    said = replace(ANAPHORA.compared_with(said, role.ids) if role.ids else said, mention=role.said.mention)
    if state.context.gesture and said.type is None:
        return replace(said, attributes=(), proform="thing", demonstrative=True)
    own_noun, earlier_noun = (None if ANAPHORA.is_personal(one) else one.type for one in (said, role.said))
    attributes = tuple(words for words in said.attributes if words != ANAPHORA.other)
    may_say_it_more_fully = said.type is not None and said.is_modified and said.attributes == attributes
    if len(role.ids) == 1 and said.determiner.take == 1 and not may_say_it_more_fully:
        said = replace(said, excluded=(*said.excluded, Description(EVERY, among=frozenset(role.ids))))
    noun = own_noun or earlier_noun or shared_noun(role.ids, state)
    return replace(said, type=noun, attributes=attributes, demonstrative=False, words="")


def _with_thing(request: Request, role: Role, new: Description, more: Sequence[Description]) -> Request:
    """In every step that has it. `more` are further themes."""
    for step, act in enumerate(request.meaning.acts):
        old = [said for slot, said in slots_of(step, act) if slot == role.slot or _is_the_same(said, new)]
        if old:
            act = _replacing(old, new, act)
            themes = (*act.themes, *more) if role.slot == Slot(step, "theme") else act.themes
            request = with_act(request, step, replace(act, themes=themes))
    return replace(request, pins={slot: ids for slot, ids in request.pins.items() if slot != role.slot})


def _is_the_same(said: Description, other: Description) -> bool:
    return said.mention is not None and said.mention == other.mention


def _replacing(old: Sequence[Description], new: Description, act: Act) -> Act:
    changed = act.with_things(lambda said: new if said in old else said)
    return replace(changed, goal=tuple(replace(place, words="") for place in changed.goal))
