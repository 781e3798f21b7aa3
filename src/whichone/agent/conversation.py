"""A conversation about a scene."""

import uuid
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from whichone.agent.agent import Agent, Seeable, resources_of, text_of
from whichone.agent.expression import Expression, calling, entity_in, expression_of
from whichone.agent.functions import default_agent
from whichone.agent.turns import Turn, View, turn_of, view_of
from whichone.core.description import Description
from whichone.core.dialogue import Dialogue, Mention
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.core.spoken_names import distinct
from whichone.dialogue import State, jobs, own_names, reply, update
from whichone.dialogue.acts import Describe
from whichone.dialogue.commands.bans.new_things import with_bans_on_newcomers
from whichone.dialogue.heard import Heard
from whichone.dialogue.memory_json import memory_from_dict, memory_to_dict
from whichone.dialogue.transcript import AGENT, Record
from whichone.dialogue.views import new_view
from whichone.dialogue.views.beyond_picture import hear_anywhere, point_anywhere, state_with
from whichone.formats.conversations import Saved, Transcript, read_to_resume, write_conversation
from whichone.formats.files import StrPath, naming
from whichone.formats.gestures import PixelLike, RayLike, checked_gesture, gesture_of
from whichone.formats.lines import Sayable, line_of
from whichone.language import ENGLISH
from whichone.speaker.describing import Describer, Wording


class Conversation:
    """Hears lines about a scene, names its things, and remembers both. One thread at a time may use it.

    Args:
        scene: Anything that `Agent.look` takes.
        agent: Whose models and settings to use. By default, those of `whichone.point`.

    Example:
        talk = Conversation("examples/table.json")
        talk.hear("hand me the cup").reply  # 'Which one: the red cup or the blue one?'
        talk.hear("blue").referents[0].id  # 'c2'
    """

    def __init__(self, scene: Seeable, *, agent: Agent | None = None) -> None:
        self._agent = agent or default_agent()
        self._resources = resources_of(self._agent)
        context = self._resources.context(self._agent.look(scene))
        self._state = self._resources.opening(context)
        self._describer: Describer | None = None  # made when it is first needed in each view
        self._record = Record(Dialogue(uuid.uuid4().hex[:12]), self.scene)

    @classmethod
    def resume(
        cls, file: StrPath, scene: Seeable | None = None, *, agent: Agent | None = None, partial: bool = False
    ) -> "Conversation":
        """Go on from a saved file.

        Args:
            file: What `save` has written.
            scene: Needed if the photo has moved. One that is not the one last seen counts as a new view.
            agent: As for a new conversation.
            partial: As for `look`, if `scene` is a new view.

        Returns:
            The conversation, with its memory and any open question.

        Example:
            Conversation.resume("talk.jsonl").hear("pick it up")
        """
        seen = None if scene is None else (agent or default_agent()).look(scene)
        saved = read_to_resume(Path(file), seen)
        with naming(file):
            return cls._resumed(saved, seen, agent, partial)

    @classmethod
    def _resumed(cls, saved: Saved, seen: Scene | None, agent: Agent | None, partial: bool) -> "Conversation":
        talk = cls(saved.scene, agent=agent)
        try:
            memory = memory_from_dict(saved.memory, saved.gone, talk._state.names)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f'its "memory" is damaged ({type(error).__name__}: {error})') from error
        talk._state = talk._state.remembering(memory)
        talk._record = Record(saved.dialogue, talk.scene)
        if seen and not new_view.shows_nothing_new(seen, talk.scene):
            talk.look(seen, partial=partial)
        return talk

    @property
    def scene(self) -> Scene:
        """The latest view, with whatever searches have found in it. Its ids last for the whole conversation.

        After a partial view of a room, it also has what is out of view, at its last position.
        """
        return self._state.scene

    @property
    def words(self) -> tuple[str, ...]:
        """As `Scene.words`, with the names that the user has given first, and what is out of view last."""
        memory = self._state.memory
        out_of_view = Scene(tuple(memory.sightings.aside.values()))
        return distinct([*(name.bare for name in memory.names), *self.scene.words, *out_of_view.words])

    def hear(self, line: Sayable, *, at: PixelLike | None = None, ray: RayLike | None = None) -> Turn:
        """Take the user's turn.

        Args:
            line: A request, a statement or the answer to a question. Or its `Meaning`, or that as JSON values.
                Or a recogniser's guesses, the best first.
            at: The pixel that the speaker points at, as x and y.
            ray: Or the origin and direction of their gesture, in a scene with positions.

        Returns:
            What the line refers to, and the reply.

        Example:
            talk.hear("I bought the red cup").kind  # 'noted'
        """
        said = line_of(line, "line")
        gesture = checked_gesture(gesture_of(at, ray), self.scene)
        state, reader = with_bans_on_newcomers(self._state), self._resources.reader(self, self._open_question())
        heard = hear_anywhere(said, replace(state.seeing(gesture), reader=reader))
        self._move_to(state)  # only now, since a reader may fail
        return self._take_turn(text_of(said, heard), heard)

    @property
    def awaits_done(self) -> bool:
        """Whether there is a ready order that `done` has not yet reported on."""
        return self._state.memory.history.promised is not None

    def done(self, ok: bool = True) -> Scene:
        """Report on the last ready order. If it went well, its things are now where they were to go.

        Args:
            ok: False if it failed. Then nothing has moved, and "try again" repeats the order.

        Returns:
            The scene as the order leaves it. A new view overrules that guess.

        Example:
            talk.hear("put the red cup on the laptop").ready and talk.done()
        """
        if not isinstance(ok, bool | np.bool_):
            raise InputError(f"ok is True or False, not {ok!r:.40}")
        self._move_to(replace(jobs.reported(self._state, bool(ok)), own_names={}))
        return self.scene

    def choose(self, entity: Entity | str) -> Turn:
        """The user points at a thing, which also answers any open question.

        Args:
            entity: An entity of the scene, or its id.

        Returns:
            A turn whose referent is that thing.

        Example:
            talk.choose("c2").reply  # 'Here is the blue cup.'
        """
        self._move_to(with_bans_on_newcomers(self._state))
        chosen = self._adopted(entity)
        return self._take_turn(ENGLISH.replies.pointing, point_anywhere(chosen, self._state))

    def describe(self, entity: Entity | str) -> Expression:
        """Name a thing: in the words that are settled on, and more briefly as the conversation goes on.

        Args:
            entity: An entity of the scene, or its id.

        Returns:
            The phrase, and whether it singles the thing out.

        Example:
            talk.describe("c1").phrase  # 'the red cup'
        """
        thing, memory = self._adopted(entity), self._state.memory
        if name := memory.name_of(thing.id):
            expression = calling(thing, ENGLISH.replies.name(name), ("type",), distinguishing=True)
            act = Describe(thing.id, None)
        else:
            wording = self._wording_for(thing)
            if wording.distinguishing and self._state.context.is_perceived:
                show_names(self, {thing.id: wording.description})
            expression, act = expression_of(thing, wording), Describe(thing.id, wording.description)
        self._move_to(update(self._state, act))
        mention = Mention((thing.id,), expression.phrase, frozenset(expression.pattern))
        self._record.say(AGENT, expression.phrase, mention)
        return expression

    def look(self, scene: Seeable, *, partial: bool = False) -> View:
        """Take a new view. Things keep their ids: by the scene's own ids or tracks, or else by looks and place.

        Args:
            scene: Anything that `Agent.look` takes.
            partial: Whether it shows only a part of the world. What it does not list is then out of view, and has not
                gone: it keeps its last place, and can be asked for and about.

        Returns:
            The ids of what is still there, what is new and what has gone.

        Example:
            talk.look("later.jpg").reply  # 'Gone: a cup.'
        """
        seen = self._resources.context(self._agent.look(scene, after=self.scene))
        state, changes = new_view.advance(self._state, seen, partial)
        self._move_to(replace(state, own_names={}))
        return view_of(self.scene, changes, state.memory.sightings)

    def said_of(self, entity: Entity | str) -> list[str]:
        """Recall what has been said of a thing.

        Args:
            entity: An entity or its id. It may have gone.

        Returns:
            What it has lately been called, and then the statements about it.

        Example:
            talk.said_of("c1")  # ['the red cup', 'I bought the red cup']
        """
        entity_id = entity.id if isinstance(entity, Entity) else entity
        memory = self._state.memory
        called = [pact.phrase for pact in memory.pacts.get(entity_id, ())]
        return called + [note.text for note in memory.notes.get(entity_id, ())]

    def save(self, file: StrPath) -> None:
        """Write a file for `resume`. It is also a corpus of one dialogue.

        Args:
            file: Where to write. A file of that name is replaced.

        Example:
            talk.save("talk.jsonl")
        """
        write_conversation(Path(file), saved_text(self))

    def _open_question(self) -> str | None:
        memory = self._state.memory
        is_open = memory.question is not None or (memory.request is not None and memory.request.asked is not None)
        return self._record.last_question if is_open else None

    def _take_turn(self, line: str, act: Heard) -> Turn:
        text = reply(act)
        self._move_to(update(self._state, act))
        self._record.exchange(line, act, text)
        return turn_of(line, act, text, self.scene)

    def _adopted(self, wanted: Entity | str) -> Entity:
        """The scene's own entity. One that a search has found becomes part of the scene."""
        if isinstance(wanted, Entity):
            wanted = new_view.counterpart(wanted, self.scene)
        entity_id = wanted.id if isinstance(wanted, Entity) else wanted
        if entity_id in self._state.memory.gone:
            fate = "is out of view" if entity_id in self._state.memory.sightings.lost else "has gone from the scene"
            raise InputError(f'the entity "{entity_id}" {fate}')
        entity = entity_in(state_with([entity_id], self._state).scene, wanted)
        self._move_to(self._state.adopting([entity]))
        return entity

    def _wording_for(self, thing: Entity) -> Wording:
        """In a photo, a thing that the speaker cannot single out goes by its place among the like things."""
        state = state_with([thing.id], self._state)
        situation, pacts = self._record.situation(thing.id), state.memory.called(thing.id)
        may_say = partial(own_names.may_name, thing=thing, state=state)
        wording = self._describer_in(state).describe(thing, situation, pacts, may_say)
        if wording.distinguishing or not state.context.is_perceived:
            return wording
        name = own_names.unshared(own_names.quick_names(state)).get(thing.id)
        return Wording(name, distinguishing=True) if name else wording

    def _describer_in(self, state: State) -> Describer:
        if state is not self._state:
            return self._resources.describer(state.context)
        self._describer = self._describer or self._resources.describer(state.context)
        return self._describer

    def _move_to(self, state: State) -> None:
        if state.context is not self._state.context:
            self._describer = None
            self._record.show(state.scene)
        self._state = state


def resumed(saved: Saved, seen: Scene | None, agent: Agent, partial: bool = False) -> Conversation:
    return Conversation._resumed(saved, seen, agent, partial)


def state_of(talk: Conversation) -> State:
    return talk._state


def show_names(talk: Conversation, names: Mapping[str, Description]) -> None:
    """The user has been given these names, by id, and may say them back."""
    talk._move_to(own_names.giving(names, talk._state))


def transcript_of(talk: Conversation) -> Transcript:
    return talk._record.transcript


def saved_text(talk: Conversation) -> str:
    return talk._record.transcript.text(talk.scene, memory_to_dict(talk._state.memory))
