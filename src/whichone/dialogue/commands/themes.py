"""The things that an act is done to."""

from collections.abc import Collection
from dataclasses import replace

from whichone.core.description import EVERY, THE, Description, Determiner, Relation
from whichone.core.meaning import LIFTING
from whichone.dialogue.commands.bans.enforcement import is_sweeping
from whichone.dialogue.commands.goals.landmarks import for_each, landmark_for
from whichone.dialogue.commands.grounding import among
from whichone.dialogue.commands.moving.restoring import has_moved
from whichone.dialogue.commands.plan import Role
from whichone.dialogue.commands.planned_scene import PlannedScene
from whichone.dialogue.commands.role_context import RoleContext
from whichone.dialogue.handled_things import last_pair
from whichone.dialogue.request import Slot
from whichone.language import ENGLISH
from whichone.listener.attributes import is_area

ANAPHORA = ENGLISH.anaphora


def themes_for(cast: RoleContext, source: Role | None) -> tuple[Role, ...]:
    if source and not cast.act.themes and cast.act.action in LIFTING and not cast.act.forbidden:  # "clear the tray"
        return _theme(cast, 0, Description(EVERY, proform="thing"), source)
    themes = _themes(cast, source) or _understood_themes(cast)
    return _moved_ones(cast, themes) if cast.act.takes_back and not cast.act.forbidden else themes


def source_under(cast: RoleContext, themes: tuple[Role, ...], source: Role) -> Role:
    """Of several tables, the source is the one that the theme is on."""
    assert source.reference is not None
    contenders = {entity.id for entity, _ in source.reference.referral.resolution.candidates}
    beneath = (below for role in themes for one in role.ids for below in cast.stage.beneath(one))
    bearer = next((one for one in beneath if one in contenders), None)
    if bearer is None and not all(role.ids for role in themes):
        return source
    return among(source.slot, source.said, [bearer or source.best[0].id], cast.stage.state)


def _themes(cast: RoleContext, source: Role | None) -> tuple[Role, ...]:
    """A ban on "anything" has none, since it is about the act or the place."""
    if is_sweeping(cast.act, cast.stage.state):
        return ()
    roles = (role for number, said in enumerate(cast.act.themes) for role in _theme(cast, number, said, source))
    return tuple(dict.fromkeys(roles))


def _theme(cast: RoleContext, number: int, said: Description, source: Role | None) -> tuple[Role, ...]:
    slot = Slot(cast.step, "theme", number)
    is_free = not cast.grounder.is_given(slot) and slot != cast.hindsight.pointed
    if is_free and (earlier := cast.stage.role_of(said)):
        return (earlier,)
    if is_free and ANAPHORA.is_pronoun(said) and (antecedents := _antecedents(cast, slot, said)):
        return antecedents
    is_a_pair = ANAPHORA.is_pronoun(said) and len(cast.act.themes) == 1
    if is_free and is_a_pair and cast.act.kind == "swap" and len(cast.before.memory.focus) != 2:
        pair = last_pair(cast.stage.state)
        return (among(slot, said, pair, cast.stage.state, EVERY),) if pair else ()
    if source and source.reference and source.outcome != "missing":
        said = _from(source, said, cast.stage)
    each = [landmark_for(cast, at, one, ()) for at, one in enumerate(cast.act.landmarks) if one.each]
    said = for_each(said, len(each[0].best)) if each and not cast.act.forbidden else said
    return (cast.role(slot, said, cast.before, *_unlikely_themes(cast)),)


def _understood_themes(cast: RoleContext) -> tuple[Role, ...]:
    """In "take the cup and put on the shelf", what is put is what was taken."""
    act = cast.act
    is_placing = act.action in ("put", "bring") and bool(act.goal or act.recipient) and not act.forbidden
    return _antecedents(cast, Slot(cast.step, "theme"), Description(type="it")) if is_placing else ()


def _moved_ones(cast: RoleContext, themes: tuple[Role, ...]) -> tuple[Role, ...]:
    """Only what has been moved can be put back, which also settles "the cup" and "it"."""
    state, last = cast.stage.state, cast.stage.state.memory.history.in_force[:1]
    if not themes and last and cast.act.kind != "undo":
        return (among(Slot(cast.step, "theme"), Description(type="it"), last[0].handled, state, EVERY),)
    return tuple(_moved_of(cast, role) for role in themes)


def _moved_of(cast: RoleContext, role: Role) -> Role:
    if role.reference is None or role.outcome == "missing":
        return role
    state, last = cast.stage.state, cast.stage.state.memory.history.in_force[:1]
    if ANAPHORA.is_pronoun(role.said) and role.outcome != "found" and last:
        return among(role.slot, role.said, last[0].handled, state, EVERY)
    moved = [one.id for one in role.reference.referents if has_moved(one, cast.stage)]
    if not moved or len(moved) == len(role.reference.referents):
        return role
    return among(role.slot, role.said, moved, state, EVERY if role.outcome == "found" else THE)


def _unlikely_themes(cast: RoleContext) -> list[Collection[str]]:
    stage, hindsight = cast.stage, cast.hindsight
    if cast.act.forbidden:
        return []
    if cast.act.action not in LIFTING or cast.act.takes_back:
        return [hindsight.forbidden]
    not_held = stage.state.scene.by_id.keys() - stage.held if stage.held and not stage.tasks else ()
    by_grip = stage.held if cast.act.action == "take" else not_held
    return [hindsight.forbidden, hindsight.goals, by_grip, stage.covered, stage.resting_on(hindsight.goals)]


def _antecedents(cast: RoleContext, slot: Slot, pronoun: Description) -> tuple[Role, ...]:
    """Within the command, where the reader has not said which; none if it is for the conversation to say."""
    stage, is_lifted = cast.stage, cast.act.action in LIFTING
    if ANAPHORA.is_plural(pronoun):
        lifted = [task for task in stage.tasks if task.act.action == "take" and not task.act.forbidden]
        if len(lifted) > 1:
            return tuple(dict.fromkeys(role for task in lifted for role in task.themes))
    for task in reversed(stage.tasks):
        things = [entity.id for role in (*task.themes, *task.landmarks) for entity in role.best]
        if task.themes and task.landmarks and task.is_settled and not (is_lifted or cast.act.forbidden):
            return (among(slot, pronoun, things, stage.state),)  # "put the milk in the fridge and close it"
        if found := tuple(role for role in task.themes or task.landmarks if not role.said.person):
            return found
    focus, latest = stage.state.memory.focus, stage.state.memory.history.in_force[:1]
    has_moved_on = any(job.handled and stage.held.isdisjoint(job.handled) for job in latest)
    if not stage.held or (focus and (cast.act.action != "put" or cast.act.forbidden or has_moved_on)):
        return ()
    named = [stage.things[one] for one in focus if one in stage.things and one not in stage.held]
    rivals = [one.id for one in named if not (ENGLISH.nouns.is_furniture(one.label) or is_area(one))]
    if rivals and cast.act.goal:  # it may be what is held, or what has been spoken of since
        return (among(slot, pronoun, (*sorted(stage.held), *rivals), stage.state),)
    in_hand = [one for one in focus if one in stage.held] or sorted(stage.held)
    return (among(slot, pronoun, in_hand, stage.state, EVERY),)


def _from(source: Role, theme: Description, stage: PlannedScene) -> Description:
    """The theme's description, narrowed to what is on or in the source, or is a part of it."""
    assert source.reference is not None
    resolution = source.reference.referral.resolution
    ids = frozenset(entity.id for entity in source.reference.referents)
    if resolution.match.members or (source.said.shape and not stage.state.scene.photo):
        return replace(theme.plus(Description(relations=(Relation("among", (source.said,)),))), words="")
    is_listed = ids <= stage.state.scene.by_id.keys()  # what a search has found can only be described again
    there = Description(Determiner.any(1), among=ids, words=source.said.words) if is_listed else source.said
    relation = Relation("from", (there,), words=f"from {source.words}")
    return replace(theme.plus(Description(relations=(relation,))), words="")
