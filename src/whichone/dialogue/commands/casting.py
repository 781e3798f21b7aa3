"""Fill the roles of one act, as the steps before it leave the scene."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from whichone.core.description import EVERY, PLURAL, THE, Description, Determiner, Relation
from whichone.core.gesture import Gesture
from whichone.core.meaning import LIFTING, Act
from whichone.dialogue.commands.bans import closed_off, is_sweeping
from whichone.dialogue.commands.grounding import Grounder, among, every
from whichone.dialogue.commands.last import about_the_last
from whichone.dialogue.commands.moving.moves import with_moves
from whichone.dialogue.commands.moving.restoring import has_moved
from whichone.dialogue.commands.plan import Destination, Role, Snag, Task
from whichone.dialogue.commands.rooms import located
from whichone.dialogue.commands.spots import spot_shown
from whichone.dialogue.commands.stage import Stage, pointed_things
from whichone.dialogue.request import Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA = ENGLISH.anaphora
_POINTED_AT = Description(proform="thing", demonstrative=True, words="there")
_SPEAKER = Description(person="i", words="me")


@dataclass(frozen=True)
class Hindsight:
    """What the rest of the command, or of the conversation, shows about a step."""

    forbidden: frozenset[str] = frozenset()
    goals: frozenset[str] = frozenset()  # what its theme is to be put on or by
    gesture: Gesture | None = None
    pointed: Slot | None = None  # that the gesture goes with
    spot: Gesture | None = None  # that goes with "there"


def slots_of(step: int, act: Act) -> Iterator[tuple[Slot, Description]]:
    roles: dict[str, Sequence[Description | None]] = {
        "theme": act.themes,
        "source": [act.source],
        "goal": act.landmarks,
        "recipient": [act.recipient],
        "instrument": [act.instrument],
    }
    for name, things in roles.items():
        yield from ((Slot(step, name, number), said) for number, said in enumerate(things) if said)


@dataclass(frozen=True)
class Casting:
    step: int
    act: Act
    stage: Stage
    grounder: Grounder
    hindsight: Hindsight

    def task(self) -> Task:
        act, unheard = self.act, tuple[str, ...]()
        source, recipient, instrument = (self._extra(name) for name in ("source", "recipient", "instrument"))
        if source and source.outcome == "missing" and self.stage.state.scene.source.is_partial:
            unheard, source = (source.words,), None
        themes = self._themes(source) or self._understood_themes()
        if act.takes_back and not act.forbidden:
            themes = self._moved_ones(themes)
        if source and source.outcome == "ambiguous":
            source = self._under(themes, source)
        goal = self._goal(themes) if act.goal else None
        lifted = {one for role in themes for one in role.ids} if act.action in LIFTING else set()
        load = self.stage.resting_on(lifted) if lifted else frozenset()
        snag = None if act.forbidden else self._snag(themes, goal)
        task = Task(act, themes, goal, source, recipient, unheard, snag, instrument, load)
        if act.forbidden:
            return task
        if act.kind in ("undo", "again") and not act.themes:
            return about_the_last(task, Slot(self.step, "theme"), self.stage)
        if snag is None and _places_things(task):
            return with_moves(task, self.stage)
        if snag is None and goal:
            goal = located(goal, themes, self.stage, next(iter(task.things), None))
        return replace(task, goal=goal, snag=snag or (goal.snag if goal else None))

    def _snag(self, themes: tuple[Role, ...], goal: Destination | None) -> Snag | None:
        act = self.act
        if not themes and act.action != "go" and (act.action != "other" or not goal):
            return Snag.NO_THEME
        if act.action == "go" and any(place.name == "former" for place in act.goal):
            return Snag.NO_GOAL
        if goal:
            return goal.snag
        needs_a_goal = act.action == "go" or (act.kind == "put" and ENGLISH.facts.needs_a_place(act) and not act.source)
        says_enough = act.recipient or (act.particle and not themes)  # "turn around"
        return Snag.NO_GOAL if act.goal or (needs_a_goal and not says_enough) else None

    @property
    def _before(self) -> State:
        """With the last step's things in focus."""
        last = self.stage.tasks[-1:]
        return self.stage.focused_on(role for task in last for role in task.themes or task.landmarks)

    def _extra(self, name: str) -> Role | None:
        said: Description | None = getattr(self.act, name)
        if said is None:
            return None
        return self.stage.role_of(said) or self._role(Slot(self.step, name), said, self._before)

    def _role(self, slot: Slot, said: Description, state: State, *unlikely: Collection[str]) -> Role:
        if slot == self.hindsight.pointed:
            state = state.seeing(self.hindsight.gesture)
        said = every(said) if self.act.forbidden else said
        unlikely = unlikely if self.act.forbidden else (closed_off(state), *unlikely)
        return self.grounder.role(slot, said.with_parts(self._as_cast), state, [*filter(None, unlikely)])

    def _as_cast(self, part: Description) -> Description:
        """A landmark that an earlier step has settled is that thing, wherever it has been moved to."""
        role = self.stage.role_of(part)
        if role and role.ids:
            return Description(EVERY, among=frozenset(role.ids), words=part.words)
        return part.with_parts(self._as_cast)

    def _themes(self, source: Role | None) -> tuple[Role, ...]:
        """A ban on "anything" has none, since it is about the act or the place."""
        if is_sweeping(self.act, self.stage.state):
            return ()
        roles = (role for number, said in enumerate(self.act.themes) for role in self._theme(number, said, source))
        return tuple(dict.fromkeys(roles))

    def _theme(self, number: int, said: Description, source: Role | None) -> tuple[Role, ...]:
        slot = Slot(self.step, "theme", number)
        is_free = not self.grounder.is_given(slot) and slot != self.hindsight.pointed
        if is_free and (earlier := self.stage.role_of(said)):
            return (earlier,)
        if is_free and ANAPHORA.is_pronoun(said) and (antecedents := self._antecedents(slot, said)):
            return antecedents
        if source and source.reference and source.outcome != "missing":
            said = _from(source, said, self.stage)
        each = [self._landmark(at, one, ()) for at, one in enumerate(self.act.landmarks) if one.each]
        said = _for_each(said, len(each[0].best)) if each and not self.act.forbidden else said
        return (self._role(slot, said, self._before, *self._unlikely_themes()),)

    def _understood_themes(self) -> tuple[Role, ...]:
        """In "take the cup and put on the shelf", what is put is what was taken."""
        act = self.act
        is_placing = act.action in ("put", "bring") and bool(act.goal or act.recipient) and not act.forbidden
        return self._antecedents(Slot(self.step, "theme"), Description(type="it")) if is_placing else ()

    def _moved_ones(self, themes: tuple[Role, ...]) -> tuple[Role, ...]:
        """Only what has been moved can be put back, which also settles "the cup" and "it"."""
        state, last = self.stage.state, self.stage.state.memory.history.in_force[:1]
        if not themes and last and self.act.kind != "undo":
            return (among(Slot(self.step, "theme"), Description(type="it"), last[0].handled, state, EVERY),)
        return tuple(self._moved_of(role) for role in themes)

    def _moved_of(self, role: Role) -> Role:
        if role.reference is None or role.outcome == "missing":
            return role
        state, last = self.stage.state, self.stage.state.memory.history.in_force[:1]
        if ANAPHORA.is_pronoun(role.said) and role.outcome != "found" and last:
            return among(role.slot, role.said, last[0].handled, state, EVERY)
        moved = [one.id for one in role.reference.referents if has_moved(one, self.stage)]
        if not moved or len(moved) == len(role.reference.referents):
            return role
        return among(role.slot, role.said, moved, state, EVERY if role.outcome == "found" else THE)

    def _unlikely_themes(self) -> list[Collection[str]]:
        stage, hindsight = self.stage, self.hindsight
        if self.act.forbidden:
            return []
        if self.act.action not in LIFTING or self.act.takes_back:
            return [hindsight.forbidden]
        not_held = stage.state.scene.by_id.keys() - stage.held if stage.held and not stage.tasks else ()
        by_grip = stage.held if self.act.action == "take" else not_held
        return [hindsight.forbidden, hindsight.goals, by_grip, stage.covered, stage.resting_on(hindsight.goals)]

    def _antecedents(self, slot: Slot, pronoun: Description) -> tuple[Role, ...]:
        """Within the command, where the reader has not said which; none if it is for the conversation to say."""
        stage, is_lifted = self.stage, self.act.action in LIFTING
        if ANAPHORA.is_plural(pronoun):
            lifted = [task for task in stage.tasks if task.act.action == "take" and not task.act.forbidden]
            if len(lifted) > 1:
                return tuple(dict.fromkeys(role for task in lifted for role in task.themes))
        for task in reversed(stage.tasks):
            things = [entity.id for role in (*task.themes, *task.landmarks) for entity in role.best]
            if task.themes and task.landmarks and task.is_settled and not (is_lifted or self.act.forbidden):
                return (among(slot, pronoun, things, stage.state),)  # "put the milk in the fridge and close it"
            if found := tuple(role for role in task.themes or task.landmarks if not role.said.person):
                return found
        is_in_hand = stage.held and (self.act.action == "put" or not stage.state.memory.focus)
        return (among(slot, pronoun, stage.held, stage.state, EVERY),) if is_in_hand else ()

    def _under(self, themes: tuple[Role, ...], source: Role) -> Role:
        """Of several tables, the source is the one that the theme is on."""
        assert source.reference is not None
        contenders = {entity.id for entity, _ in source.reference.referral.resolution.candidates}
        beneath = (below for role in themes for one in role.ids for below in self.stage.beneath(one))
        bearer = next((one for one in beneath if one in contenders), None)
        if bearer is None and not all(role.ids for role in themes):
            return source
        return among(source.slot, source.said, [bearer or source.best[0].id], self.stage.state)

    def _goal(self, themes: tuple[Role, ...]) -> Destination | None:
        """None if it is "there", and nothing says where that is."""
        places = _without_idle_back(self.act.goal)
        if is_only_there(self.act):
            return self._there(places[0], themes)
        roles = {said: self._landmark(number, said, themes) for number, said in enumerate(self.act.landmarks)}
        floors = [said for said, role in roles.items() if themes and _is_unlisted_floor(role)]  # every scene has one
        places = tuple(place if set(place.landmarks).isdisjoint(floors) else _on_the_floor(place) for place in places)
        roles = {said: role for said, role in roles.items() if said not in floors}
        unlisted = next((role for role in roles.values() if role.outcome == "missing"), None)
        if unlisted and self.stage.state.scene.source.is_partial and not self.act.forbidden and themes:
            return Destination(places, snag=Snag.NO_GOAL, unlisted=unlisted)
        return Destination(places, roles)

    def _landmark(self, number: int, said: Description, themes: tuple[Role, ...]) -> Role:
        stage, own = self.stage, {one for role in themes for one in role.ids}
        slot = Slot(self.step, "goal", number)
        names = {place.name for place in self.act.goal if said in place.landmarks}
        is_free = not self.grounder.is_given(slot) and slot != self.hindsight.pointed
        if is_free and (earlier := stage.role_of(said)) and earlier not in themes:
            return earlier
        if is_free and ANAPHORA.is_pronoun(said):
            others = (role for task in reversed(stage.tasks) for role in reversed((*task.themes, *task.landmarks)))
            other = next((role for role in others if role not in themes and own.isdisjoint(role.ids)), None)
            return other or self._role(slot, said, stage.state, own)
        state = stage.focused_on(themes) if themes else self._before
        if self.act.kind == "sort" and said.determiner == THE and not said.is_modified:  # "in the matching bowl"
            said = replace(said, determiner=EVERY)
        elif any(role.said.each for role in themes):
            said = _for_each(said, len(own))
        if "former" in names:
            unmoved = {one for one, thing in stage.things.items() if not has_moved(thing, stage)}
            return self._role(slot, said, state, unmoved)
        if not (themes and names <= {"on", "to", "above"}):
            return self._role(slot, said, state, own)
        unlikely = [own, pointed_things(stage), {stage.origins.get(one, "") for one in own}, _buried(stage, own)]
        role = self._role(slot, said, state, *unlikely)
        if said.determiner == PLURAL and not said.shape:  # a thing goes onto one stack: "on the green cubes"
            stack = self._role(slot, replace(said, shape="stack", determiner=THE), state, *unlikely)
            role = stack if stack.reference and stack.reference.referral.resolution.match.members else role
        return role

    def _there(self, place: Relation, themes: tuple[Role, ...]) -> Destination | None:
        slot, name = Slot(self.step, "goal"), "to" if place.name == "there" else place.name
        own = {one for role in themes for one in role.ids}
        spot, thing = spot_shown(self.hindsight.spot, own, self.stage) if self.hindsight.spot else (None, None)
        if thing:
            landmark = among(slot, _POINTED_AT, [thing.id], self.stage.state)
            return replace(_by(replace(place, name=name), landmark), pointed=spot)
        if spot and place.name == "there":
            return Destination((replace(place, name="on", marker="there"),), pointed=spot)
        if self.hindsight.spot or self.grounder.is_given(slot):
            landmark = self._role(slot, _POINTED_AT, self.stage.state.seeing(self.hindsight.spot), own)
            return _by(replace(place, name=name), landmark)
        if ENGLISH.anaphora.is_at_the_speaker(place):
            return _by(replace(place, name=name), self._role(slot, _SPEAKER, self.stage.state))
        for task in (task for task in reversed(self.stage.tasks) if not task.act.forbidden):
            if task.goal and name == "to":
                return Destination(task.goal.places, task.goal.roles)
            earlier = (*task.themes, *task.landmarks) if name == "on" else (*task.landmarks, *task.themes)
            if other := next((role for role in earlier if role not in themes), None):
                return _by(replace(place, name=name), other)
        return None


def is_only_there(act: Act) -> bool:
    """True of "there" and "on top", whose landmark is not said."""
    is_vague = all(place.name in ("there", "on", "in", "to", "near") for place in act.goal)
    return bool(act.goal) and is_vague and not act.landmarks


def _places_things(task: Task) -> bool:
    """What is handed to somebody is not placed."""
    if task.act.action not in LIFTING or not task.themes:
        return False
    return task.goal is not None or (task.act.action == "put" and task.recipient is None)


def _for_each(said: Description, count: int) -> Description:
    """ "An apple" is three apples, if it is one for each of three plates."""
    take = said.determiner.take
    is_indefinite = take is not None and (said.determiner.most is None or said.terse)
    return replace(said, determiner=Determiner.any(take * count)) if take and is_indefinite and count else said


def _without_idle_back(places: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """ "Back on the tray" is only on the tray."""
    others = tuple(place for place in places if place.name != "former")
    return others if any(place.landmarks for place in others) else places


def _by(place: Relation, landmark: Role) -> Destination:
    return Destination((replace(place, landmarks=(landmark.said,)),), {landmark.said: landmark})


def _on_the_floor(place: Relation) -> Relation:
    return replace(place, name="on" if place.name == "to" else place.name, landmarks=())


def _buried(stage: Stage, moving: set[str]) -> set[str]:
    """The things that something of about their own size rests on, so that they have no room left."""
    staying = ((one, below) for one, below in stage.supports.items() if one not in moving)
    return {below for one, below in staying if stage.has_positions and not stage.carries(below, one)}


def _from(source: Role, theme: Description, stage: Stage) -> Description:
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


def _is_unlisted_floor(role: Role) -> bool:
    return role.outcome == "missing" and ENGLISH.nouns.is_floor(role.said.type or "") and not role.said.is_modified
