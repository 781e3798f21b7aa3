"""Fill the roles of one reading of an instruction, as the steps before it leave the scene."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from whichone.core.command import THERE, Instruction, Phrase, Place, Roles
from whichone.core.description import EVERY, PLURAL, Description, Determiner, Relation
from whichone.core.gesture import Gesture
from whichone.dialogue.commands.goals import destination
from whichone.dialogue.commands.grounding import Grounder, among, every
from whichone.dialogue.commands.plan import Destination, Move, Role, Snag
from whichone.dialogue.commands.stage import LIFTING, Stage
from whichone.dialogue.memory import Slot
from whichone.dialogue.state import State
from whichone.language import ENGLISH

ANAPHORA = ENGLISH.anaphora
_POINTED_AT = Description(proform="thing", demonstrative=True)


@dataclass(frozen=True)
class Hindsight:
    """What the rest of the command, or of the conversation, shows about a step."""

    forbidden: frozenset[str] = frozenset()
    goals: frozenset[str] = frozenset()  # what its theme is to be put on or by
    gesture: Gesture | None = None
    pointed: Collection[str] = field(default=())  # the roles that the gesture may go with


@dataclass(frozen=True)
class Casting:
    step: int
    instruction: Instruction
    stage: Stage
    grounder: Grounder
    hindsight: Hindsight

    def move(self, roles: Roles) -> Move:
        source = self._role("source", roles.source, self._before) if roles.source else None
        themes = tuple(role for phrase in roles.themes for role in self._theme(phrase, source))
        if source and source.outcome == "ambiguous":
            source = self._under(themes, source)
        recipient = self._role("recipient", roles.recipient, self._before) if roles.recipient else None
        goal = self._goal(roles.goal, themes) if roles.goal else None
        snag = goal.snag if goal else None
        if roles.lacks_goal or (roles.goal and not goal):
            snag = Snag.NO_GOAL
        if not (themes or goal or snag):
            snag = Snag.NO_GOAL if self.instruction.action == "go" else Snag.NO_THEME
        snag = None if self.instruction.forbidden else snag
        instrument = self._role("instrument", roles.instrument, self._before) if roles.instrument else None
        lifted = {one for role in themes for one in role.ids} if self.instruction.action in LIFTING else set()
        load = self.stage.resting_on(lifted) if lifted else frozenset()
        return Move(self.instruction, themes, goal, source, recipient, roles.unheard, snag, instrument, load)

    @property
    def _before(self) -> State:
        """With the last step's things in focus."""
        last = self.stage.moves[-1:]
        return self.stage.focused_on(role for move in last for role in move.themes or move.landmarks)

    def _role(self, name: str, phrase: Phrase, state: State, *unlikely: Collection[str]) -> Role:
        if name in self.hindsight.pointed:
            state = state.seeing(self.hindsight.gesture)
        phrase = every(phrase) if self.instruction.forbidden else phrase
        return self.grounder.role(Slot(self.step, name, phrase.words), phrase, state, [*filter(None, unlikely)])

    def _theme(self, phrase: Phrase, source: Role | None) -> tuple[Role, ...]:
        slot, stage = Slot(self.step, "theme", phrase.words), self.stage
        is_free = not self.grounder.is_given(slot) and "theme" not in self.hindsight.pointed
        if is_free and _is_pronoun(phrase) and (antecedents := self._antecedents(slot, phrase)):
            return antecedents
        if source and source.reference and source.outcome != "missing":
            phrase = _from(source, phrase, stage)
        role = self._role("theme", phrase, self._before, *self._unlikely_themes())
        is_a_stack = role.ids and role.reference and role.reference.meaning.resolution.match.is_stack
        return _whole_stack(role, stage) if is_a_stack and not stage.state.context.room.is_board else (role,)

    def _unlikely_themes(self) -> list[Collection[str]]:
        stage, hindsight = self.stage, self.hindsight
        if self.instruction.forbidden:
            return []
        if self.instruction.action not in LIFTING:
            return [hindsight.forbidden]
        not_held = stage.state.scene.by_id.keys() - stage.held if stage.held and not stage.moves else ()
        by_grip = stage.held if self.instruction.action == "take" else not_held
        return [hindsight.forbidden, hindsight.goals, by_grip, stage.covered, stage.resting_on(hindsight.goals)]

    def _antecedents(self, slot: Slot, pronoun: Phrase) -> tuple[Role, ...]:
        """Within the command; none if it is for the conversation to say."""
        stage, is_lifted = self.stage, self.instruction.action in LIFTING
        if ANAPHORA.is_plural(pronoun.readings[0]):
            lifted = [
                move for move in stage.moves if move.instruction.action == "take" and not move.instruction.forbidden
            ]
            if len(lifted) > 1:
                return tuple(dict.fromkeys(role for move in lifted for role in move.themes))
        opened = [move.themes for move in stage.moves if move.instruction.action == "open"]
        if opened and self.instruction.action == "close" and not stage.moves[-1].instruction.forbidden:
            return opened[-1]
        for move in reversed(stage.moves):
            things = [entity.id for role in (*move.themes, *move.landmarks) for entity in role.best]
            if move.themes and move.landmarks and move.is_settled and not (is_lifted or self.instruction.forbidden):
                return (among(slot, pronoun, things, stage.state),)  # "put the milk in the fridge and close it"
            if found := tuple(role for role in move.themes or move.landmarks if not role.phrase.person):
                return found
        is_in_hand = stage.held and (self.instruction.action == "put" or not stage.state.memory.focus)
        return (among(slot, pronoun, stage.held, stage.state, EVERY),) if is_in_hand else ()

    def _under(self, themes: tuple[Role, ...], source: Role) -> Role:
        """Of several tables, the source is the one that the theme is on."""
        contenders = {entity.id for entity in source.reference.referents} if source.reference else set()
        for one in (one for role in themes for one in role.ids):
            while (one := self.stage.supports.get(one, "")) and one not in contenders:
                pass
            if one:
                return among(source.slot, source.phrase, [one], self.stage.state)
        return source

    def _goal(self, place: Place, themes: tuple[Role, ...]) -> Destination | None:
        """None if it is "there", and nothing says where that is."""
        if place.relation == THERE:
            return self._there(place, themes)
        landmarks = tuple(self._landmark(phrase, place, themes) for phrase in place.landmarks)
        is_on_the_floor = place.relation in ("on", "to") and themes and any(map(_is_unlisted_floor, landmarks))
        if is_on_the_floor:  # every scene has one
            place, landmarks = replace(place, relation="on"), ()
        return destination(place, landmarks, themes, self.stage)

    def _landmark(self, phrase: Phrase, place: Place, themes: tuple[Role, ...]) -> Role:
        stage, own = self.stage, {one for role in themes for one in role.ids}
        is_free = not self.grounder.is_given(Slot(self.step, "goal", phrase.words))
        if is_free and _is_pronoun(phrase) and "goal" not in self.hindsight.pointed:
            just_placed = sorted(_just_placed(stage, place) - own)
            if len(just_placed) > 1:
                return among(Slot(self.step, "goal", phrase.words), phrase, just_placed, stage.state)
            earlier = (role for move in reversed(stage.moves) for role in reversed((*move.themes, *move.landmarks)))
            other = next((role for role in earlier if role not in themes and own.isdisjoint(role.ids)), None)
            return other or self._role("goal", phrase, stage.state, own)
        unlikely: list[Collection[str]] = [own]
        if themes and place.relation in ("on", "to"):
            unlikely += [_pointed_things(stage), {stage.origins.get(one, "") for one in own}]
            unlikely += [{below for one, below in stage.supports.items() if one not in own}] * stage.is_board
            phrase = _as_a_stack(phrase) if stage.is_board else phrase
        state = stage.focused_on(themes) if themes else self._before
        return self._role("goal", phrase, state, *unlikely)

    def _there(self, place: Place, themes: tuple[Role, ...]) -> Destination | None:
        relation, phrase = ENGLISH.commands.relation_in(place), Phrase(place.words, (_POINTED_AT,))
        if "goal" in self.hindsight.pointed or self.grounder.is_given(Slot(self.step, "goal", phrase.words)):
            landmark = self._role("goal", phrase, self.stage.state, {one for role in themes for one in role.ids})
            return destination(replace(place, relation=relation), (landmark,), themes, self.stage)
        for move in reversed(self.stage.moves):
            if move.goal and move.themes and place.words == "on top" and not move.instruction.forbidden:
                return destination(replace(place, relation=relation), move.themes[:1], themes, self.stage)
            if move.goal and not move.instruction.forbidden:
                said = move.goal.place if relation == "to" else replace(place, relation=relation)
                return destination(said, move.landmarks, themes, self.stage)
            if others := tuple(role for role in move.themes if role not in themes and not move.instruction.forbidden):
                return destination(replace(place, relation=relation), others[:1], themes, self.stage)
        return None


def _is_pronoun(phrase: Phrase) -> bool:
    return bool(phrase.readings) and ANAPHORA.is_pronoun(phrase.readings[0])


def _just_placed(stage: Stage, place: Place) -> set[str]:
    """After "put the cup on the tray", "next to it" may be next to either. Only "on it" is the same place again."""
    placings = (
        move for move in stage.moves[-1:] if move.themes and move.goal and move.goal.place.relation != place.relation
    )
    return {one for move in placings for role in (*move.themes, *move.landmarks) for one in role.ids}


def _pointed_things(stage: Stage) -> set[str]:
    """Nothing can rest on a cone."""
    scene = stage.state.scene
    pointed = set(filter(ENGLISH.nouns.is_pointed, scene.labels))
    return {entity.id for entity in scene.entities if entity.label in pointed}


def _from(source: Role, theme: Phrase, stage: Stage) -> Phrase:
    """The theme's phrase, narrowed to what is on or in the source."""
    assert source.reference is not None
    ids = frozenset(entity.id for entity in source.reference.referents)
    is_listed = ids <= stage.state.scene.by_id.keys()  # what a search has found can only be described again
    there = Description(Determiner.any(1), among=ids) if is_listed else source.phrase.readings[0]
    ways = [Description(relations=(Relation(name, (there,)),)) for name in ("on", "in", "above")]
    readings = [replace(reading.plus(way), words="") for reading in theme.readings[:1] for way in ways]
    if source.reference.meaning.resolution.match.is_stack:
        room = stage.state.context.room
        parts = frozenset(thing.id for one in ids for thing in room.things(room.column_under(room.row_of[one])))
        readings.append(replace(theme.readings[0], among=parts))
    return replace(theme, readings=tuple(readings)) if readings else theme


def _as_a_stack(phrase: Phrase) -> Phrase:
    """A piece goes onto one stack, so that "on the green cubes" may still need a question."""
    readings = (replace(one, stacked=True) if one.determiner == PLURAL else one for one in phrase.readings)
    return replace(phrase, readings=tuple(readings))


def _is_unlisted_floor(role: Role) -> bool:
    said = role.phrase.readings[0] if role.outcome == "missing" else Description()
    return ENGLISH.nouns.is_floor(said.type or "") and not said.is_modified


def _whole_stack(role: Role, stage: Stage) -> tuple[Role, ...]:
    room = stage.state.context.room
    column = [thing.id for one in role.ids for thing in room.things(room.column_under(room.row_of[one]))]
    return (among(role.slot, role.phrase, column, stage.state, EVERY),)
