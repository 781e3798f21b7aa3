"""Change one part of a request's meaning: "no, the blue one", "not the table, the sofa", "on the shelf"."""

from dataclasses import replace

from whichone.core.description import EVERY, REGIONS, Description, Relation
from whichone.core.meaning import Act, Meaning
from whichone.dialogue.binding import of_kind, shared_noun
from whichone.dialogue.commands.casting import slots_of
from whichone.dialogue.commands.plan import Role
from whichone.dialogue.commands.planning import planned
from whichone.dialogue.commands.tuning import SURENESS
from whichone.dialogue.memory import Request, Slot
from whichone.dialogue.references import meant
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA, NOUNS = ENGLISH.anaphora, ENGLISH.nouns

_PLACE_OF = {"top": "above", "bottom": "under", "front": "before", "back": "behind", "ahead": "before", "astern": "behind"}


def corrected(fragment: Meaning, request: Request, state: State) -> Request | None:
    """None unless the line corrects the request."""
    wanted = [thing for thing in fragment.things if not thing.only_denies]
    denied = [part for thing in fragment.things if thing.only_denies for part in thing.excluded]
    is_a_repair = denied or not {"no", "fix"}.isdisjoint(fragment.signals)
    if not is_a_repair or not (wanted or denied or state.memory.focus) or not request.meaning.orders:
        return None
    said, request = wanted[0] if wanted else ANAPHORA.the_other, replace(request, is_confirmed=False, sureness=1)
    placing = [step for step, act in enumerate(request.meaning.acts) if act.goal and not act.forbidden]
    if placing and _is_a_place(said) and said.relations:
        return with_goal(request, placing[-1], said)
    as_said = replace(state.seeing(None), memory=replace(state.memory, focus=request.focus, noun=request.noun))
    roles = [role for move in planned(request, as_said, {}).orders for role in move.roles if not role.said.person]
    resembling = _resembling(said, denied, list(dict.fromkeys(roles)), request, state)
    if not resembling:
        return None
    role = resembling[0]
    if role.slot.role == "theme" and len(request.meaning.acts[role.slot.step].themes) > 1 and (wanted[1:] or not denied) and said.type:
        return with_act(request, role.slot.step, replace(request.meaning.acts[role.slot.step], themes=tuple(wanted)))
    edited = _with_thing(request, role, _in_place_of(role, said, state), more=wanted[1:])
    return replace(edited, sureness=1 if len(resembling) == 1 else SURENESS["guess"])


def with_goal(request: Request, step: int, said: Description) -> Request:
    """ "The far left one" completes a corner. Any other place, or a thing, takes the place of the goal."""
    act = request.meaning.acts[step]
    sides = tuple(Relation(_PLACE_OF.get(rank.key, rank.key), anchor=rank.anchor) for rank in said.ranks if rank.landmark is None)
    regions = tuple(place for place in act.goal if place.name in REGIONS)
    is_a_side = said.type is None and bool(sides) and all(one.name in (*_PLACE_OF.values(), "left", "right", *REGIONS) for one in sides)
    if is_a_side and regions and not said.relations:
        goal = (*(one for one in act.goal if one in regions or one.name not in {side.name for side in sides}), *(one for one in sides if one.name not in REGIONS))
        return with_act(request, step, replace(act, goal=goal))
    is_a_place = _is_a_place(said) and (is_a_side or bool(said.relations))
    return with_act(request, step, replace(act, goal=(*said.relations, *sides) if is_a_place else (Relation("to", (said,)),)))


def with_act(request: Request, step: int, act: Act) -> Request:
    """What had been settled of a role that has changed is open again."""
    acts = request.meaning.acts
    before, after = dict(slots_of(step, acts[step])), dict(slots_of(step, act))
    pins = {slot: ids for slot, ids in request.pins.items() if slot.step != step or before.get(slot) == after.get(slot)}
    return replace(request, meaning=replace(request.meaning, acts=(*acts[:step], act, *acts[step + 1 :])), pins=pins, is_confirmed=False)


def _is_a_place(said: Description) -> bool:
    return said.type is None and said.proform is None


def _resembling(said: Description, denied: list[Description], roles: list[Role], request: Request, state: State) -> list[Role]:
    """The roles that the correction may be for, the likeliest first. The first test that tells them apart decides."""
    ruled_out = {entity.id for part in denied for entity, _ in meant(part, state.seeing(None)).resolution.candidates}
    offered = [entity for entity, _ in meant(said, state).resolution.candidates[:1]] if said.type or state.context.gesture else []
    last_chosen: list[Slot] = [*request.pins][-1:]
    tests = [
        lambda role: any(one.id in ruled_out for one in role.best) or any(one.type and one.type == role.said.type for one in denied),
        lambda role: bool(said.type) and bool(of_kind(said.type, [one.id for one in role.best], state)),
        lambda role: role.outcome != "found",
        lambda role: not offered and role.slot in last_chosen,
        lambda role: not offered and bool(said.colours) and bool(role.said.colours),
        lambda role: not offered and bool(said.ranks) and bool(role.said.ranks),
        lambda role: not offered and sum(one.label == role.best[0].label for one in state.scene.entities) > 1 if role.best else False,
        lambda role: any(NOUNS.is_support(one.label) == NOUNS.is_support(new.label) for one in role.best for new in offered),
    ]
    for test in tests:
        roles = [*filter(test, roles)] or roles
    return roles


def _in_place_of(role: Role, said: Description, state: State) -> Description:
    """Another thing of that type, without the modifiers that led to the wrong one."""
    if state.context.gesture and said.type is None:
        return replace(said, attributes=(), proform="thing", demonstrative=True, mention=role.said.mention)
    noun = said.type if said.type and not ANAPHORA.is_personal(said) else role.said.type or shared_noun(role.ids, state)
    attributes = tuple(words for words in said.attributes if words != ANAPHORA.other)
    wrong = (Description(EVERY, among=frozenset(role.ids)),) if role.ids and said.determiner.take == 1 else ()
    is_the_same = said.type is not None and said.is_modified and said.attributes == attributes  # it may only be said more fully
    typed = replace(said, type=noun, attributes=attributes, demonstrative=False, mention=role.said.mention, words="")
    return replace(typed, excluded=(*said.excluded, *(() if is_the_same else wrong)))


def _with_thing(request: Request, role: Role, new: Description, more: list[Description]) -> Request:
    """In every step that has it."""
    for step, act in enumerate(request.meaning.acts):
        old = [said for slot, said in slots_of(step, act) if slot == role.slot or (said.mention is not None and said.mention == new.mention)]

        def changed(said: Description | None, old: list[Description] = old) -> Description | None:
            return new if said in old else said

        goal = tuple(replace(place, landmarks=tuple(filter(None, map(changed, place.landmarks))), words="") for place in act.goal)
        themes = (*filter(None, map(changed, act.themes)), *(more if role.slot == Slot(step, "theme") else ()))
        extras = {name: changed(getattr(act, name)) for name in ("source", "recipient", "instrument")}
        request = with_act(request, step, replace(act, themes=themes, goal=goal, **extras)) if old else request
    return replace(request, pins={slot: ids for slot, ids in request.pins.items() if slot != role.slot})
