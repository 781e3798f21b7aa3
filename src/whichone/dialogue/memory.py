"""What a conversation has settled. A Memory never changes: each method that adds to it returns a new one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from whichone.core.description import Description, Relation, Said
from whichone.core.meaning import Act, as_json
from whichone.core.scene import Entity
from whichone.dialogue.history import History
from whichone.dialogue.request import Ids, Request
from whichone.dialogue.views.sightings import Sightings
from whichone.language import ENGLISH
from whichone.listener.conventions import Convention, Habits

PACTS_KEPT = 4  # for each entity
BY_USER, BY_AGENT = "i", "you"  # as a Description names them


@dataclass(frozen=True)
class Name:
    """A name that the user has given."""

    text: str  # in lower case, with its article if it has one

    @property
    def bare(self) -> str:
        return ENGLISH.anaphora.bare_name(self.text)


@dataclass(frozen=True)
class Note:
    """What a statement says of whatever its phrase turns out to mean."""

    text: str
    said: tuple[Said, ...] = ()
    name: Name | None = None

    def replaces(self, earlier: Note) -> bool:
        """A statement takes the place of one that it repeats or contradicts, and a thing has one owner."""
        denied = set(map(ENGLISH.facts.denial, self.said))
        both_name_owners = all(any(map(ENGLISH.facts.names_an_owner, note.said)) for note in (self, earlier))
        return self == earlier or both_name_owners or not denied.isdisjoint(earlier.said)


@dataclass(frozen=True)
class Pact:
    """What a thing has been called."""

    description: Description

    @cached_property
    def phrase(self) -> str:
        return ENGLISH.realise(self.description)

    @cached_property
    def stored(self) -> Any:
        """Made once, so that saving after every turn stays cheap."""
        return as_json(self.description)


@dataclass(frozen=True)
class Offered:
    """One answer that the open question invites."""

    description: Description
    ids: Ids


@dataclass(frozen=True)
class Question:
    """`questions.py` opens, answers and drops it."""

    known: Description  # all that is known so far of the thing that is meant
    contenders: Ids
    options: tuple[Offered, ...] = ()  # a single one asks for yes or no
    note: Note | None = None  # the statement that waits for the answer
    by_convention: Mapping[Convention, Ids] = field(default_factory=dict)  # what each would have made the answer
    is_about_several: bool = False  # then "yes" takes all that a single option offers
    taken: Mapping[str, str] = field(default_factory=dict)  # the contender that may be each thing of an earlier photo
    numbers: tuple[Ids, ...] = ()  # what "1", "2" and so on mean, where they are kept from the question before


@dataclass(frozen=True)
class StandingBan:
    """A prohibition as it was said, which also holds for things that come into view later."""

    act: Act
    covered: Ids  # the things that it has been found to mean


@dataclass(frozen=True)
class Ban:
    """A prohibition of some act: "don't open the fridge", "put nothing in the sink"."""

    verb: str
    particle: str | None
    action: str
    is_about_handling: bool
    things: Ids = ()  # none, if it holds for any. An area stands for all that is in it
    landmarks: Ids = ()  # of its goal
    region: tuple[str, ...] = ()  # the names of that goal's relations and sides
    open_request: str = ""  # its text, while it is not settled which thing is meant
    spared: Ids = ()  # the exceptions to a ban on anything

    @property
    def whole_verb(self) -> str:
        """With its particle. However it was said, as by "avoid", a ban on handling is one on touching."""
        return "touch" if self.is_about_handling else " ".join(filter(None, (self.verb, self.particle)))


@dataclass(frozen=True)
class Memory:
    """The keys are entities' ids, except in `names`."""

    pacts: Mapping[str, tuple[Pact, ...]] = field(default_factory=dict)  # the latest entity and pact come last
    settled: Mapping[str, bool] = field(default_factory=dict)  # false once a shortened form could mean a newcomer
    mentioned_by: Mapping[str, frozenset[str]] = field(default_factory=dict)
    notes: Mapping[str, tuple[Note, ...]] = field(default_factory=dict)
    names: Mapping[Name, str] = field(default_factory=dict)  # the id of each name's bearer
    focus: Ids = ()  # what a pronoun means
    noun: str | None = None  # what "one" means
    holder: Relation | None = None  # that a question has asked about since the last order, which "there" then means
    last_note: Note | None = None  # of the last turn, which a correction moves
    question: Question | None = None
    request: Request | None = None  # of the last turn, which may still be answered or corrected
    forbidden: frozenset[str] = frozenset()  # what the user has said to leave alone
    bans: tuple[Ban, ...] = ()  # the narrower prohibitions, and those whose thing is still unsettled
    standing: tuple[StandingBan, ...] = ()
    gone: Mapping[str, Entity] = field(default_factory=dict)  # each as it last looked
    sightings: Sightings = field(default_factory=Sightings)
    habits: Habits = field(default_factory=Habits)
    history: History = field(default_factory=History)

    def bearer_of(self, description: Description) -> str | None:
        """The thing whose given name it is."""
        spoken = ENGLISH.anaphora.names_in(description) if self.names else ()
        return next((bearer for name in spoken if (bearer := self._bearers.get(name))), None)

    @cached_property
    def _bearers(self) -> dict[str, str]:
        return {name.bare: bearer for name, bearer in self.names.items()}

    def called(self, entity_id: str) -> list[Description]:
        """The latest comes first."""
        return [pact.description for pact in reversed(self.pacts.get(entity_id, ()))]

    def name_of(self, entity_id: str) -> str | None:
        return next((name.text for name, bearer in reversed([*self.names.items()]) if bearer == entity_id), None)

    def with_pact(self, entity_id: str, description: Description) -> Memory:
        pacts = dict(self.pacts)
        earlier = [pact for pact in pacts.pop(entity_id, ()) if pact.description != description]
        pacts[entity_id] = (*earlier, Pact(description))[-PACTS_KEPT:]
        return replace(self, pacts=pacts, settled={**self.settled, entity_id: True})

    def with_mention(self, ids: Ids, speaker: str, note: Note | None = None) -> Memory:
        mentioned = {one: self.mentioned_by.get(one, frozenset()) | {speaker} for one in ids}
        memory = replace(self, focus=ids, last_note=note, mentioned_by={**self.mentioned_by, **mentioned})
        return memory._with_note(ids, note) if note else memory

    def with_standing_ban(self, act: Act, covered: Ids) -> Memory:
        return replace(self, standing=(*(ban for ban in self.standing if ban.act != act), StandingBan(act, covered)))

    def unsettled(self, ids: Iterable[str]) -> Memory:
        doubted = {one: False for one in ids if one in self.settled}
        return replace(self, settled={**self.settled, **doubted})

    def taken_back(self) -> Memory:
        """Without what the last turn noted, since that turn meant something else."""
        wrong = self.last_note
        notes = {one: tuple(note for note in self.notes.get(one, ()) if note != wrong) for one in self.focus}
        names = {name: bearer for name, bearer in self.names.items() if wrong is None or name != wrong.name}
        return replace(self.unsettled(self.focus), notes={**self.notes, **notes}, names=names)

    def _with_note(self, ids: Ids, note: Note) -> Memory:
        notes, names = dict(self.notes), self.names
        for one in ids:
            kept = [earlier for earlier in notes.get(one, ()) if not note.replaces(earlier)]
            notes[one] = (*kept, note)
        if note.name and len(ids) == 1:  # a name has one bearer
            others = {name: bearer for name, bearer in names.items() if name.bare != note.name.bare}
            names = {**others, note.name: ids[0]}
        return replace(self, notes=notes, names=names)
