"""Memory as a saved conversation holds it, with phrases in the place of descriptions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from whichone.core.description import Description, Said
from whichone.core.scene import Entity
from whichone.dialogue.memory import Ban, Memory, Name, Note, Offered, Pact, Question, Request, Slot
from whichone.dialogue.phrases import read_name, read_phrase
from whichone.dialogue.state import State
from whichone.language import ENGLISH, Names

Stored = dict[str, Any]


def memory_to_dict(memory: Memory) -> Stored:
    return {
        "pacts": {one: [pact.phrase for pact in pacts] for one, pacts in memory.pacts.items()},
        "settled": dict(memory.settled),
        "mentioned_by": {one: sorted(speakers) for one, speakers in memory.mentioned_by.items()},
        "notes": {one: [_note_to_dict(note) for note in notes] for one, notes in memory.notes.items()},
        "names": {name.text: bearer for name, bearer in memory.names.items()},
        "focus": memory.focus,
        "noun": memory.noun,
        "last_note": memory.last_note and _note_to_dict(memory.last_note),
        "question": memory.question and _question_to_dict(memory.question),
        "gone": [entity.to_dict() for entity in memory.gone.values()],
        "request": memory.request and _request_to_dict(memory.request),
        "forbidden": sorted(memory.forbidden),
        "bans": [vars(ban) for ban in memory.bans],
        "ban_lines": dict(memory.ban_lines),
    }


def memory_from_dict(stored: Stored, gone: Iterable[Entity], state: State) -> Memory:
    """For the scene of `state`. Raises KeyError, TypeError, ValueError or AttributeError if it is damaged."""
    of_scene = _Reader(state.names)
    memory = Memory(
        settled={one: bool(is_settled) for one, is_settled in stored["settled"].items()},
        mentioned_by={one: frozenset(_texts(speakers)) for one, speakers in stored["mentioned_by"].items()},
        names={of_scene.name(given): str(bearer) for given, bearer in stored["names"].items()},
        focus=_texts(stored["focus"]),
        noun=_optional(stored["noun"]),
        request=_request(stored["request"]) if stored.get("request") else None,
        forbidden=frozenset(_texts(stored.get("forbidden", ()))),
        bans=tuple(map(_ban, stored.get("bans", ()))),
        ban_lines={text: _texts(covered) for text, covered in stored.get("ban_lines", {}).items()},
        gone={entity.id: entity for entity in gone},
    )
    read = _Reader(replace(state, memory=memory).names)
    return replace(
        memory,
        pacts={one: tuple(Pact(read.phrase(text)) for text in _texts(own)) for one, own in stored["pacts"].items()},
        notes={one: tuple(_note(note, read) for note in notes) for one, notes in stored["notes"].items()},
        last_note=_note(stored["last_note"], read) if stored["last_note"] else None,
        question=_question(stored["question"], read) if stored["question"] else None,
    )


class _Reader:
    """Reads each text once, and among only the names that occur in it. Among all, each would take as long as all."""

    def __init__(self, names: Names) -> None:
        self._names, self._nouns, self._values = names, _Index(names.nouns), _Index(names.values)
        self.phrase, self.name = cache(self._phrase), cache(self._name)

    def _phrase(self, text: str) -> Description:
        words = ENGLISH.lines.words(text)
        names = replace(self._names, nouns=self._nouns.found_in(words), values=self._values.found_in(words))
        return read_phrase(words, names)[0].content

    def _name(self, given: str) -> Name:
        return read_name(given, self._nouns.found_in(ENGLISH.lines.words(given)))


class _Index:
    """Names, by their letters without spaces."""

    def __init__(self, names: Collection[str]) -> None:
        self._by_letters: dict[str, set[str]] = defaultdict(set)
        for name in names:
            self._by_letters[name.replace(" ", "")].add(name)
        self._endings = {word for name in names for word in name.split()[-1:]}
        self._longest = max(map(len, self._by_letters), default=0)

    def found_in(self, words: list[str]) -> frozenset[str]:
        """In the singular or the plural, however they are spaced."""
        return frozenset(name for run in self._runs(words) for name in self._by_letters.get(run, ()))

    def _runs(self, words: list[str]) -> Iterator[str]:
        for end, last in enumerate(words):
            for run in {last, ENGLISH.nouns.singular(last, self._endings)}:
                yield run
                for earlier in reversed(words[:end]):
                    if len(run := earlier + run) > self._longest:
                        break
                    yield run


def _note_to_dict(note: Note) -> Stored:
    return {"text": note.text, "said": [vars(fact) for fact in note.said], "name": note.name and note.name.text}


def _question_to_dict(question: Question) -> Stored:
    return {
        "phrase": ENGLISH.realise(question.known),
        "contenders": question.contenders,
        "options": [(ENGLISH.realise(option.description), option.ids) for option in question.options],
        "note": question.note and _note_to_dict(question.note),
    }


def _request_to_dict(request: Request) -> Stored:
    return vars(request) | {"pins": [*request.pins.items()], "places": [*request.places.items()]}


def _request(stored: Stored) -> Request:
    def slot(step: Any, role: Any, words: Any) -> Slot:
        return Slot(int(step), str(role), str(words))

    return Request(
        str(stored["text"]),
        _texts(stored["focus"]),
        _optional(stored["noun"]),
        {slot(*where): _texts(ids) for where, ids in stored["pins"]},
        {int(step): str(words) for step, words in stored["places"]},
        slot(*stored["asked"]) if stored["asked"] else None,
        bool(stored["is_confirmed"]),
        _texts(stored.get("doubts", ())),
    )


def _ban(stored: Stored) -> Ban:
    return Ban(
        str(stored["verb"]),
        _optional(stored["particle"]),
        str(stored["action"]),
        bool(stored["is_about_handling"]),
        _texts(stored["things"]),
        _texts(stored["landmarks"]),
        _texts(stored["region"]),
        str(stored["open_request"]),
    )


def _note(stored: Stored, read: _Reader) -> Note:
    facts = tuple(
        Said(str(fact["verb"]), _optional(fact["subject"]), bool(fact["negated"]), _texts(fact["extras"]))
        for fact in stored["said"]
    )
    return Note(str(stored["text"]), facts, read.name(str(stored["name"])) if stored["name"] else None)


def _question(stored: Stored, read: _Reader) -> Question:
    options = tuple(Offered(read.phrase(str(phrase)), _texts(ids)) for phrase, ids in stored["options"])
    note = _note(stored["note"], read) if stored["note"] else None
    return Question(read.phrase(str(stored["phrase"])), _texts(stored["contenders"]), options, note)


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(str, values))


def _optional(value: Any) -> str | None:
    return None if value is None else str(value)
