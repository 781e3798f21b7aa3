"""What a conversation has settled. Phrases are kept as text, so that all of it can be saved as it is."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from whichone.core.description import Said
from whichone.core.scene import Entity
from whichone.language.english.statements import OWNS

PACTS_KEPT = 4  # for each entity

Ids = tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """What a statement says of whatever its phrase turns out to mean."""

    text: str
    said: tuple[Said, ...] = ()
    name: str | None = None

    @property
    def names_an_owner(self) -> bool:
        return any(said.verb == OWNS and not said.negated for said in self.said)


@dataclass(frozen=True)
class Question:
    phrase: str  # all that is known so far of the thing that is meant
    contenders: Ids
    options: tuple[tuple[str, Ids], ...] = ()  # a single one asks for yes or no
    note: Note | None = None


@dataclass
class Memory:
    pacts: dict[str, list[str]] = field(default_factory=dict)  # what each entity has been called, the latest last
    settled: dict[str, bool] = field(default_factory=dict)  # false once a newcomer could be meant by a shortened form
    mentioned_by: dict[str, list[str]] = field(default_factory=dict)  # "i" is the user, and "you" the agent
    notes: dict[str, list[Note]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # a given name, with its article if it has one -> an id
    focus: Ids = ()  # what a pronoun means
    noun: str | None = None  # what "one" means
    last_note: Note | None = None  # of the last turn, which a correction moves
    question: Question | None = None
    gone: dict[str, Entity] = field(default_factory=dict)

    @property
    def people(self) -> set[str]:
        return {said.subject for notes in self.notes.values() for note in notes for said in note.said if said.subject}

    def agree(self, name: str, phrase: str) -> None:
        earlier = [other for other in self.pacts.pop(name, []) if other != phrase]
        self.pacts[name], self.settled[name] = [*earlier, phrase][-PACTS_KEPT:], True

    def name_of(self, entity: str) -> str | None:
        return next((name for name in reversed(self.names) if self.names[name] == entity), None)

    def unsettle(self, ids: Iterable[str]) -> None:
        self.settled |= {name: False for name in ids if name in self.settled}

    def mention(self, ids: Ids, speaker: str, note: Note | None = None) -> None:
        self.focus, self.last_note = ids, note
        if note:
            self._note(ids, note)
        for name in ids:
            self.mentioned_by[name] = sorted({*self.mentioned_by.get(name, ()), speaker})

    def _note(self, ids: Ids, note: Note) -> None:
        """A later statement takes back an earlier one that it contradicts, and a name has one bearer."""
        denied = {Said(said.verb, said.subject, not said.negated, said.extras) for said in note.said}
        for name in ids:
            kept = [old for old in self.notes.get(name, []) if old != note and not denied & set(old.said)]
            kept = [old for old in kept if not (old.names_an_owner and note.names_an_owner)]
            self.notes[name] = [*kept, note]
        if note.name and len(ids) == 1:
            bare = note.name.removeprefix("the ")
            self.names = {old: owner for old, owner in self.names.items() if old.removeprefix("the ") != bare}
            self.names[note.name] = ids[0]

    def take_back(self) -> Note | None:
        """The last turn meant something else. Returns what it had noted of the wrong thing."""
        self.unsettle(self.focus)
        for name in self.focus:
            self.notes[name] = [note for note in self.notes.get(name, []) if note != self.last_note]
        if self.last_note:
            self.names.pop(self.last_note.name or "", None)
        return self.last_note

    def to_dict(self) -> dict[str, Any]:
        notes = {name: [_note_to_dict(note) for note in own] for name, own in self.notes.items()}
        return vars(self) | {
            "notes": notes,
            "last_note": self.last_note and asdict(self.last_note),
            "question": self.question and asdict(self.question),
            "gone": [entity.to_dict() for entity in self.gone.values()],
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any], gone: tuple[Entity, ...]) -> "Memory":
        """Raises KeyError, TypeError, ValueError or AttributeError if it is damaged."""
        asked = stored["question"]
        return cls(
            {name: list(_texts(phrases)) for name, phrases in stored["pacts"].items()},
            {name: bool(is_settled) for name, is_settled in stored["settled"].items()},
            {name: list(_texts(speakers)) for name, speakers in stored["mentioned_by"].items()},
            {name: [*map(_note, notes)] for name, notes in stored["notes"].items()},
            {given: str(name) for given, name in stored["names"].items()},
            _texts(stored["focus"]),
            _optional(stored["noun"]),
            _note(stored["last_note"]) if stored["last_note"] else None,
            Question(
                str(asked["phrase"]),
                _texts(asked["contenders"]),
                tuple((str(phrase), _texts(ids)) for phrase, ids in asked["options"]),
                _note(asked["note"]) if asked["note"] else None,
            )
            if asked
            else None,
            {entity.id: entity for entity in gone},
        )


def _note_to_dict(note: Note) -> dict[str, Any]:
    return vars(note) | {"said": [vars(said) for said in note.said]}


def _note(stored: dict[str, Any]) -> Note:
    said = (
        Said(str(s["verb"]), _optional(s["subject"]), bool(s["negated"]), _texts(s["extras"])) for s in stored["said"]
    )
    return Note(str(stored["text"]), tuple(said), _optional(stored["name"]))


def _texts(values: list[Any]) -> Ids:
    return tuple(map(str, values))


def _optional(value: Any) -> str | None:
    return None if value is None else str(value)
