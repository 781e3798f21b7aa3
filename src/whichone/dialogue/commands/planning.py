"""Choose, for each instruction in turn, the reading that the scene best allows."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from whichone.core.command import THERE, Command, Instruction, Place, Roles
from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.bans import banned_things, heeding
from whichone.dialogue.commands.casting import Casting, Hindsight
from whichone.dialogue.commands.grounding import Grounder
from whichone.dialogue.commands.plan import Move, Plan, Role, Snag
from whichone.dialogue.commands.stage import LIFTING, Stage
from whichone.dialogue.commands.tuning import COSTS
from whichone.dialogue.memory import Request, Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH

_BULKY = 0.5  # metres along its longest side


def planned(command: Command, request: Request, state: State, answers: Mapping[Slot, Reference]) -> Plan:
    """A second pass lets a later prohibition or goal settle an earlier theme."""
    instructions = [_with_place(one, request.places.get(step), state) for step, one in enumerate(command.instructions)]
    grounder, known = Grounder(answers, request.pins), state.memory.forbidden
    sights = [Hindsight(known) for _ in instructions]
    if gesture := state.context.gesture:
        step, role = _pointed_role(instructions, grounder)
        sights[step] = replace(sights[step], gesture=gesture, pointed=(role,))
    # A threshold holds back the whole plan. Were it to steer the choice of readings, its promise would not hold.
    stage = Stage.of(replace(state.seeing(None), threshold=0))
    moves = _moves(instructions, stage, grounder, sights)
    wiser = [
        replace(sight, forbidden=known | banned_things(move, moves), goals=_goals_for(move, moves))
        for sight, move in zip(sights, moves, strict=True)
    ]
    if any(_may_change(move, sight) for move, sight in zip(moves, wiser, strict=True)):
        moves = _moves(instructions, stage, grounder, wiser)
    return Plan(heeding(moves, state.memory), request, state, (*command.doubts, *request.doubts))


def _moves(instructions: list[Instruction], stage: Stage, grounder: Grounder, sights: list[Hindsight]) -> list[Move]:
    moves: list[Move] = []
    for step, (instruction, sight) in enumerate(zip(instructions, sights, strict=True)):
        stage = stage.after(moves[-1]) if moves else stage
        moves.append(_best_move(Casting(step, instruction, stage, grounder, sight)))
    return moves


def _best_move(casting: Casting) -> Move:
    grounder, tried = casting.grounder, list[tuple[float, Move]]()
    has_bonus = any(slot.step == casting.step for slot in (*grounder.answers, *grounder.pins))
    for roles in casting.instruction.readings:
        if tried and not has_bonus and roles.cost > min(cost for cost, _ in tried) + COSTS["rival"]:
            break  # they are in order of cost, and the scene only adds to that
        move = casting.move(roles)
        tried.append((roles.cost + sum(COSTS[name] for name in _faults(move, casting)), move))
    least, best = min(tried, key=lambda one: one[0])
    rivals = [move for cost, move in tried if cost < least + COSTS["rival"] and move.is_settled]
    is_doubtful = any(_result(rival) != _result(best) for rival in rivals) or "impossible" in _faults(best, casting)
    is_doubtful |= any(_excepts_nothing(role) or _is_too_few(role) for role in best.themes)
    if is_doubtful and best.is_settled and not best.instruction.forbidden:
        return replace(best, snag=Snag.DOUBT)
    return best


def _is_too_few(role: Role) -> bool:
    """True where "them" has found one thing, unless that is a pair of scissors or the like."""
    is_plural = ENGLISH.anaphora.is_plural(Description(type=role.phrase.words))
    return is_plural and len(role.best) == 1 and not ENGLISH.nouns.plural_name(role.best[0].label)


def _excepts_nothing(role: Role) -> bool:
    """True of "all the mugs but Anna's", where none is known to be hers."""
    if role.reference is None or not any(reading.excluded for reading in role.phrase.readings[:1]):
        return False
    return 1 < len(role.best) == len(role.reference.meaning.resolution.shortfall().of_the_kind)


def _faults(move: Move, casting: Casting) -> Iterator[str]:
    """The names of the costs that the scene adds."""
    stage, goal = casting.stage, move.goal
    for role in move.roles:
        yield "settled" if casting.grounder.is_given(role.slot) else role.outcome
        yield from ("unheard" for _ in (role.reference.meaning.resolution.unheard if role.reference else ()))
    if move.instruction.action not in LIFTING or move.instruction.forbidden:
        return
    themes = {entity.id for role in move.themes for entity in role.best}
    landmarks = [entity for role in move.landmarks for entity in role.best]
    if stage.resting_on(themes) - themes:
        yield "covered"
    if not stage.is_board and any(_is_bulky(entity) for role in move.themes for entity in role.best):
        yield "bulky"
    if themes and stage.held and not stage.moves and themes.isdisjoint(stage.held):
        yield "not_held"
    is_onto = goal is not None and goal.place.relation == "on"
    if is_onto and themes and themes <= stage.resting_on({entity.id for entity in landmarks}):
        yield "pointless"
    is_own_goal = any(entity.id in themes for entity in landmarks) and move.is_settled
    is_on_a_point = is_onto and any(ENGLISH.nouns.is_pointed(entity.label) for entity in landmarks)
    is_onto_its_load = is_onto and not stage.resting_on(themes).isdisjoint(entity.id for entity in landmarks)
    if is_own_goal or is_on_a_point or is_onto_its_load or move.snag in (Snag.NO_ROOM, Snag.UNMEASURABLE):
        yield "impossible"


def _is_bulky(entity: Entity) -> bool:
    return ENGLISH.nouns.is_furniture(entity.label) or max(entity.size or [0]) >= _BULKY


def _result(move: Move) -> object:
    goal = move.goal and (move.goal.position or (move.goal.place.relation, [role.ids for role in move.landmarks]))
    return [role.ids for role in move.themes], goal


def _goals_for(move: Move, moves: list[Move]) -> frozenset[str]:
    """In this step or a later one that has the same theme."""
    sharing = (one for one in moves if one.themes == move.themes and not one.instruction.forbidden)
    return frozenset(entity_id for one in sharing for role in one.landmarks for entity_id in role.ids)


def _may_change(move: Move, sight: Hindsight) -> bool:
    is_open = any(role.outcome == "ambiguous" for role in move.themes) and bool(sight.goals or sight.forbidden)
    return is_open or any(one in sight.goals | sight.forbidden for role in move.themes for one in role.ids)


def _with_place(instruction: Instruction, answer: str | None, state: State) -> Instruction:
    """With the answer to "where to?" or "which corner?" as its goal."""

    def placed(roles: Roles) -> Roles:
        place = place_for(roles.goal, answer, state) if answer else None
        return replace(roles, goal=place, lacks_goal=False) if place else roles

    return replace(instruction, readings=tuple(map(placed, instruction.readings)))


def place_for(goal: Place | None, answer: str, state: State) -> Place | None:
    """None if the answer is no place, or if the goal needed none."""
    if goal is None or goal.relation == THERE:
        return ENGLISH.commands.place(answer, state.names, None)
    return ENGLISH.commands.place(answer, state.names, goal) if goal.relation in ("corner", "edge") else None


def _pointed_role(instructions: list[Instruction], grounder: Grounder) -> tuple[int, str]:
    """A gesture goes with the first "that" or "there" that is still open, or else with the first thing named."""
    slots = []
    for step, instruction in enumerate(instructions):
        roles = instruction.readings[0]
        phrases = [("theme", one) for one in roles.themes] + [("source", roles.source), ("recipient", roles.recipient)]
        phrases += [("goal", one) for one in roles.goal.landmarks] if roles.goal else []
        for name, phrase in phrases:
            if phrase and phrase.readings:
                slots.append((Slot(step, name, phrase.words), phrase.readings[0].demonstrative))
        if roles.goal and roles.goal.relation == THERE:
            slots.append((Slot(step, "goal", roles.goal.words), True))
    still_open = [(slot, points) for slot, points in slots if not grounder.is_given(slot)]
    slot, _ = max(still_open, key=lambda one: one[1], default=(Slot(0, ""), False))
    return slot.step, slot.role
