"""A conversation about a scene."""

import uuid
from dataclasses import replace
from pathlib import Path

from whichone.agent.agent import Agent, Seeable, mind_of
from whichone.agent.answer import answer_of
from whichone.agent.binding import Binder, description_of, is_pronoun
from whichone.agent.default import default_agent
from whichone.agent.explaining import reasons
from whichone.agent.expression import Expression, entity_in, expression_of
from whichone.agent.memory import Memory, Question
from whichone.agent.record import AGENT, USER, Record
from whichone.agent.replies import Reply
from whichone.agent.responding import census, respond, spoken
from whichone.agent.turns import Turn, View
from whichone.agent.understanding import Meaning, Understanding
from whichone.agent.views import Views, has_own_ids
from whichone.core.description import Description
from whichone.core.dialogue import Dialogue, Mention
from whichone.core.errors import InputError
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity, Scene
from whichone.formats.conversations import digest, read_conversation
from whichone.formats.files import StrPath, write_text
from whichone.language import ENGLISH
from whichone.language.english.lines import read_line
from whichone.speaker.properties import noun_for


class Conversation:
    """Hears lines about a scene, names its things, and remembers both. One thread at a time may use it."""

    def __init__(self, scene: Seeable, *, agent: Agent | None = None) -> None:
        self._agent = agent or default_agent()
        self._mind, self._memory = mind_of(self._agent), Memory()
        self._views = Views(self._agent.look(scene), self._mind)
        self._record = Record(Dialogue(uuid.uuid4().hex[:12]), self.scene)
        self._scene_changed()

    @classmethod
    def resume(cls, file: StrPath, scene: Seeable | None = None, *, agent: Agent | None = None) -> "Conversation":
        """Go on from a saved file. A `scene` that is not the one last seen counts as a new view."""
        saved = read_conversation(Path(file))
        seen = None if scene is None else (agent or default_agent()).look(scene)
        if saved.pixels and not (seen or saved.scene.photo):
            raise InputError(f"{file}: its photo has been moved or changed; name the scene too")
        photo = seen.photo if seen and seen.photo and digest(seen.photo) == saved.pixels else None
        talk = cls(replace(saved.scene, photo=photo or saved.scene.photo), agent=agent)
        try:
            talk._memory = Memory.from_dict(saved.memory, saved.gone)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f'{file}: its "memory" is damaged ({type(error).__name__}: {error})') from error
        talk._record = Record(saved.dialogue, talk.scene)
        if seen and (seen.entities != talk.scene.entities if has_own_ids(seen) else photo is None):
            talk.look(seen)
        return talk

    @property
    def scene(self) -> Scene:
        """The latest view, with whatever searches have found in it. Its ids last for the whole conversation."""
        return self._views.scene

    def hear(self, line: str) -> Turn:
        """Take a request, a statement or the answer to a question."""
        if not isinstance(line, str):
            raise InputError(f"a line is text, not {type(line).__name__}")
        read = read_line(line, self._memory.people, was_asked=self._memory.question is not None)
        for statement in read.statements:
            understanding = Understanding(self._binder(), read)
            meaning = understanding.of_statement(statement, " ".join(line.split()))
            if statement is read.statements[-1] and not understanding.has_phrase:
                return replace(self._answer(line, meaning), kind="noted") if meaning else self._unclear(line)
            if meaning and meaning.resolution.outcome(self._mind.settings.caution) == "found":
                self._remember(meaning, "found", Reply(""))
        if read.signal == "cancel":
            self._memory.question = None
        if meaning := Understanding(self._binder(), read).of_reply():
            return self._answer(line, meaning)
        return self._unclear(line, "All right." if read.signal else None)

    def choose(self, entity: Entity | str) -> Turn:
        """The user points at a thing, which also answers any open question."""
        chosen, question, binder = self._entity(entity), self._memory.question, self._binder()
        known, note = Description(type=noun_for(chosen, binder.context)), None
        if question and chosen.id in question.contenders:
            known, note = description_of(question.phrase, binder.nouns).plus(known), question.note
        return self._answer("this one", Understanding(binder, read_line("", ())).of_choice([chosen.id], known, note))

    def describe(self, entity: Entity | str) -> Expression:
        """Name a thing: in the words that are settled on, and more briefly as the conversation goes on."""
        thing, memory = self._entity(entity), self._memory
        if name := memory.name_of(thing.id):
            expression = Expression(thing.id, thing.xyxy, spoken(name), ("type",), distinguishing=True)
        else:
            wording = self._describer.describe(thing, self._record.situation(thing.id), self._binder().pacts(thing.id))
            expression, memory.noun = expression_of(thing, wording), wording.description.type
            memory.agree(thing.id, expression.phrase)
        memory.mention((thing.id,), "you")
        self._record.say(
            AGENT, expression.phrase, Mention((thing.id,), expression.phrase, frozenset(expression.pattern))
        )
        return expression

    def look(self, scene: Seeable) -> View:
        """Take a new view. Things keep their ids: by the ids of a scene file, or in photos by looks and place."""
        before, memory = self.scene, self._memory
        memory.gone = self._views.advance(self._agent.look(scene), memory.gone)
        self._scene_changed()
        kept = [entity for entity in self.scene.entities if entity.id in before.by_id]
        new = [entity for entity in self.scene.entities if entity.id not in before.by_id]
        gone = [entity for entity in before.entities if entity.id not in self.scene.by_id]
        rivalled = {ENGLISH.nouns.name_of(entity.label) for entity in new}
        memory.unsettle(entity.id for entity in kept if ENGLISH.nouns.name_of(entity.label) in rivalled)
        if memory.question:  # its options may no longer be true
            memory.question = replace(memory.question, options=())
        changes = [f"{title}: {census(things)}." for title, things in (("New", new), ("Gone", gone)) if things]
        kept_ids, new_ids, gone_ids = (tuple(entity.id for entity in things) for things in (kept, new, gone))
        return View(self.scene, kept_ids, new_ids, gone_ids, " ".join(changes) or "Nothing has come or gone.")

    def said_of(self, entity: Entity | str) -> list[str]:
        """What the thing has lately been called, and the statements about it."""
        name = entity.id if isinstance(entity, Entity) else entity
        return [*self._memory.pacts.get(name, []), *(note.text for note in self._memory.notes.get(name, []))]

    def save(self, file: StrPath) -> None:
        """Write a file for `resume`. It is also a corpus of one dialogue."""
        write_text(Path(file), saved_text(self))

    def _answer(self, line: str, meaning: Meaning) -> Turn:
        outcome = meaning.resolution.outcome(self._mind.settings.caution)
        reply = respond(meaning, outcome, self._binder())
        self._remember(meaning, outcome, reply)
        self._record.say(USER, line, meaning.mention(outcome))
        self._record.say(AGENT, reply.text)
        answer = answer_of(line, meaning.resolution, outcome, reply.text, self.scene)
        return Turn(**vars(answer), reasons=reasons(meaning.resolution))

    def _unclear(self, line: str, reply: str | None = None) -> Turn:
        example = ENGLISH.nouns.name_of(self.scene.entities[0].label) if self.scene.entities else "cup"
        reply = reply or f'I heard no phrase that refers to a thing. Try something like "the {example}".'
        self._record.say(USER, line)
        self._record.say(AGENT, reply)
        return Turn(line, "missing", {"found": 0, "missing": 1, "ambiguous": 0}, (), (), reply, self.scene, "unclear")

    def _remember(self, meaning: Meaning, outcome: Outcome, reply: Reply) -> None:
        memory, known, referents = self._memory, meaning.known, meaning.resolution.referents(outcome)
        entities = [*referents, *(entity for option in reply.options for entity in option.entities)]
        self._adopt(entities)
        ids = tuple(dict.fromkeys(entity.id for entity in entities))
        memory.question, memory.last_note = None, None
        if outcome == "found":
            memory.mention(ids, "i", meaning.note)
            if len(ids) == 1 and known != Description():
                memory.agree(ids[0], ENGLISH.realise(known))
        elif ids:
            options = tuple(
                (ENGLISH.realise(o.description), tuple(entity.id for entity in o.entities)) for o in reply.options
            )
            # A place was relative to contenders that the next answer may change.
            so_far = replace(known, ranks=()) if outcome == "ambiguous" else Description(type=known.type)
            memory.question, memory.focus = Question(ENGLISH.realise(so_far), ids, options, meaning.note), ids
        elif not (any(map(is_pronoun, meaning.said.parts())) or meaning.resolution.description.excluded):
            memory.focus = ()  # after "the fork", which is not there, "it" is not what came before
        is_of_one_type = len({entity.label for entity in referents}) == 1
        memory.noun = known.type or (noun_for(referents[0], self._context) if is_of_one_type else None)

    def _entity(self, wanted: Entity | str) -> Entity:
        if isinstance(wanted, Entity) and not has_own_ids(self.scene):  # `look` numbers the same photo otherwise
            wanted = next((entity for entity in self.scene.entities if entity.xyxy == wanted.xyxy), wanted)
        if (name := wanted.id if isinstance(wanted, Entity) else wanted) in self._memory.gone:
            raise InputError(f'the entity "{name}" has gone from the scene')
        entity = entity_in(self.scene, wanted)
        self._adopt([entity])
        return entity

    def _adopt(self, entities: list[Entity]) -> None:
        if self._views.adopt(entities):
            self._scene_changed()

    def _scene_changed(self) -> None:
        self._context = self._mind.context(self.scene)
        self._describer = self._mind.describer(self._context)
        self._record.show(self.scene)

    def _binder(self) -> Binder:
        names = (name.removeprefix("the ") for name in self._memory.names)
        gone = (ENGLISH.nouns.name_of(entity.label) for entity in self._memory.gone.values())
        return Binder(self._memory, self._context, frozenset((*self._context.nouns, *names, *gone)))


def saved_text(talk: Conversation) -> str:
    return talk._record.transcript.text(talk.scene, talk._memory.to_dict())
