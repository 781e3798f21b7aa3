"""The goal of an act: its places, and the things that those are given by."""

from dataclasses import replace

from whichone.core.description import DIRECTIONS, EVERY, PLURAL, THE, Description, Determiner, Relation
from whichone.core.meaning import ARRANGING, Act
from whichone.dialogue.commands.goals.pointed_spots import spot_shown
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.moving.restoring import has_moved
from whichone.dialogue.commands.plan import Destination, Role, Snag
from whichone.dialogue.commands.planned_scene import PlannedScene, pointed_things
from whichone.dialogue.commands.role_context import RoleContext
from whichone.dialogue.handled_things import last_holder, last_pair
from whichone.dialogue.request import Slot
from whichone.language import ENGLISH

ANAPHORA = ENGLISH.anaphora
_POINTED_AT = Description(proform="thing", demonstrative=True, words="there")
_SPEAKER = Description(person="i", words="me")


def goal_for(cast: RoleContext, themes: tuple[Role, ...]) -> Destination | None:
    """None if it is "there", and nothing says where that is."""
    places = _as_regions(_without_idle_back(cast.act.goal), cast.act)
    if not places:
        return None
    if is_only_there(cast.act):
        return _there(cast, places[0], themes)
    roles = {said: landmark_for(cast, number, said, themes) for number, said in enumerate(cast.act.landmarks)}
    floors = [said for said, role in roles.items() if themes and _is_unlisted_floor(role)]  # every scene has one
    places = tuple(place if set(place.landmarks).isdisjoint(floors) else _on_the_floor(place) for place in places)
    roles = {said: role for said, role in roles.items() if said not in floors}
    unlisted = next((role for role in roles.values() if role.outcome == "missing"), None)
    if unlisted and cast.stage.state.scene.source.is_partial and not cast.act.forbidden and themes:
        return Destination(places, snag=Snag.NO_GOAL, unlisted=unlisted)
    return _in_with_them(Destination(places, roles), cast.stage)


def landmark_for(cast: RoleContext, number: int, said: Description, themes: tuple[Role, ...]) -> Role:
    stage, own = cast.stage, {one for role in themes for one in role.ids}
    slot = Slot(cast.step, "goal", number)
    names = {place.name for place in cast.act.goal if said in place.landmarks}
    is_free = not cast.grounder.is_given(slot) and slot != cast.hindsight.pointed
    if is_free and (earlier := stage.role_of(said)) and earlier not in themes:
        return earlier
    if is_free and "between" in names and ANAPHORA.is_plural(said) and len(cast.before.memory.focus) < 2:
        return among(slot, said, last_pair(stage.state), stage.state, PLURAL)
    if is_free and ANAPHORA.is_pronoun(said):
        others = (role for task in reversed(stage.tasks) for role in reversed((*task.themes, *task.landmarks)))
        other = next((role for role in others if role not in themes and own.isdisjoint(role.ids)), None)
        return other or cast.role(slot, _as_asked_about(names, stage) or said, stage.state, own)
    state = stage.focused_on(themes) if themes else cast.before
    if cast.act.kind == "sort" and said.determiner == THE and not said.is_modified:  # "in the matching bowl"
        said = replace(said, determiner=EVERY)
    elif any(role.said.each for role in themes):
        said = for_each(said, len(own))
    labels = {thing.label for role in themes for thing in role.best}
    has_its_like = any(one.label in labels and one.id not in own for one in stage.things.values())
    is_like_the_last = said.content == ANAPHORA.the_other or (ANAPHORA.borrows_noun(said) and not has_its_like)
    if is_like_the_last and names <= {"on", "in", "to"} and (holder := last_holder(stage.state)):
        state = stage.focused_on([among(slot, said, holder, stage.state, EVERY)])  # "the lemon in the other"
    if "former" in names:
        unmoved = {one for one, thing in stage.things.items() if not has_moved(thing, stage)}
        return cast.role(slot, said, state, unmoved)
    if not (themes and names <= {"on", "to", "above"}):
        return cast.role(slot, said, state, own)
    unlikely = [own, pointed_things(stage), {stage.origins.get(one, "") for one in own}, _buried(stage, own)]
    role = cast.role(slot, said, state, *unlikely)
    if said.determiner == PLURAL and not said.shape:  # a thing goes onto one stack: "on the green cubes"
        stack = cast.role(slot, replace(said, shape="stack", determiner=THE), state, *unlikely)
        role = stack if stack.reference and stack.reference.referral.resolution.match.members else role
    return role


def is_only_there(act: Act) -> bool:
    """True of "there" and "on top", whose landmark is not said."""
    is_vague = all(place.name in ("there", "on", "in", "to", "near") and place.marker != "floor" for place in act.goal)
    return bool(act.goal) and is_vague and not act.landmarks


def beside_the_same(act: Act, earlier: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """After "the fork to the left of the plate", "the knife to the right" is to the right of the plate."""
    sides = [place for place in earlier if place.name in ("left", "right") and place.landmarks]
    (place, *more), names_its_thing = act.goal, not any(map(ANAPHORA.is_pronoun, act.themes))
    is_the_other_side = len(sides) == 1 and {place.name, sides[0].name} == {"left", "right"}
    is_bare = not (more or place.landmarks or place.distance or place.anchor)
    if is_the_other_side and is_bare and act.themes and names_its_thing:
        return (replace(place, landmarks=sides[0].landmarks, words=""),)
    return act.goal


def _as_regions(places: tuple[Relation, ...], act: Act) -> tuple[Relation, ...]:
    """ "To the front" is a part of the table, and "forward" a way. A row is made at a side, and not pushed there."""
    if act.kind == "line":  # how far apart they are to be is no place
        places = tuple(place for place in places if place.name != "far" or place.landmarks)
    are_sides = bool(places) and all(one.name in DIRECTIONS and not (one.landmarks or one.distance) for one in places)
    names_a_side = act.kind in ARRANGING or any(ENGLISH.has_cue(place, "side") for place in places)
    if are_sides and names_a_side and act.themes:
        return (*places, Relation("corner" if len(places) > 1 else "end"))
    return places


def for_each(said: Description, count: int) -> Description:
    """ "An apple" is three apples, if it is one for each of three plates."""
    take = said.determiner.take
    is_indefinite = take is not None and (said.determiner.most is None or said.terse)
    return replace(said, determiner=Determiner.any(take * count)) if take and is_indefinite and count else said


def _there(cast: RoleContext, place: Relation, themes: tuple[Role, ...]) -> Destination | None:
    slot, name = Slot(cast.step, "goal"), "to" if place.name == "there" else place.name
    own = {one for role in themes for one in role.ids}
    spot, thing = spot_shown(cast.hindsight.spot, own, cast.stage) if cast.hindsight.spot else (None, None)
    if thing:
        landmark = among(slot, _POINTED_AT, [thing.id], cast.stage.state)
        return replace(_by(replace(place, name=name), landmark), pointed=spot)
    if spot and place.name == "there":
        return Destination((replace(place, name="on", marker="there"),), pointed=spot)
    if cast.hindsight.spot or cast.grounder.is_given(slot):
        landmark = cast.role(slot, _POINTED_AT, cast.stage.state.seeing(cast.hindsight.spot), own)
        return _by(replace(place, name=name), landmark)
    if ENGLISH.anaphora.is_at_the_speaker(place):
        return _by(replace(place, name=name), cast.role(slot, _SPEAKER, cast.stage.state))
    for task in (task for task in reversed(cast.stage.tasks) if not task.act.forbidden):
        if task.goal and name == "to":
            return Destination(task.goal.places, task.goal.roles)
        earlier = (*task.themes, *task.landmarks) if name == "on" else (*task.landmarks, *task.themes)
        if other := next((role for role in earlier if role not in themes), None):
            return _by(replace(place, name=name), other)
    return None


def _in_with_them(goal: Destination, stage: PlannedScene) -> Destination:
    """ "With the bolts" is in their tin, or on their tray, if they all have the same one."""
    (place, *more), roles = goal.places, list(goal.roles.values())
    if more or len(roles) != 1 or place.name != "near" or not ENGLISH.has_cue(place, "with"):
        return goal
    things = roles[0].ids
    holders = {stage.supports.get(thing) for thing in things}
    if len(holders) != 1 or (holder := holders.pop()) is None or not stage.carries(holder, things[0]):
        return goal
    if ENGLISH.nouns.is_furniture(label := stage.things[holder].label) or ENGLISH.nouns.is_structure(label):
        return goal
    room, slot = stage.state.context.room, Slot(roles[0].slot.step, "goal", 1)  # the bolts keep their own
    is_on_top = room.supports[room.row_of[things[0]]] == room.row_of[holder]
    return _by(
        Relation("on" if is_on_top else "in"),
        among(slot, Description(among=frozenset([holder])), [holder], stage.state),
    )


def _as_asked_about(names: set[str], stage: PlannedScene) -> Description | None:
    """After "what is in the bowl?", "in it" is in the bowl, and not in what is there."""
    memory = stage.state.memory
    if memory.holder is None or names != {memory.holder.name}:
        return None
    (holder,) = memory.holder.landmarks
    are_in_it = all(holder.among and holder.among.intersection(stage.beneath(one)) for one in memory.focus)
    return holder if are_in_it and (len(memory.focus) > 1 or "in" in names) else None


def _without_idle_back(places: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """ "Back on the tray" is only on the tray, and "back where it started" is one place."""
    others = tuple(place for place in places if place.name != "former")
    if any(place.landmarks for place in others):
        return others
    formers = [place for place in places if place.name == "former"]
    fullest = max(formers, key=lambda place: (len(place.landmarks), place.marker == "first"), default=None)
    return tuple(place for place in places if place.name != "former" or place is fullest)


def _by(place: Relation, landmark: Role) -> Destination:
    return Destination((replace(place, landmarks=(landmark.said,)),), {landmark.said: landmark})


def _on_the_floor(place: Relation) -> Relation:
    return replace(place, name="on" if place.name == "to" else place.name, landmarks=(), marker="floor")


def _buried(stage: PlannedScene, moving: set[str]) -> set[str]:
    """The things that something of about their own size rests on, so that they have no room left."""
    staying = ((one, below) for one, below in stage.supports.items() if one not in moving)
    return {below for one, below in staying if stage.has_positions and not stage.carries(below, one)}


def _is_unlisted_floor(role: Role) -> bool:
    return role.outcome == "missing" and ENGLISH.nouns.is_floor(role.said.type or "") and not role.said.is_modified
