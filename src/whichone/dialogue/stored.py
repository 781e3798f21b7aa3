"""Memory as a saved conversation holds it, with phrases in the place of descriptions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from whichone.core.description import Description, Said
from whichone.core.scene import Entity
from whichone.dialogue.memory import Ban, Memory, Note, Offered, Pact, Question, Request, Slot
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
        **({"bans": [vars(ban) for ban in memory.bans]} if memory.bans else {}),
        **({"ban_lines": dict(memory.ban_lines)} if memory.ban_lines else {}),
    }


def memory_from_dict(stored: Stored, gone: Iterable[Entity], state: State) -> Memory:
    """For the scene of `state`. Raises KeyError, TypeError, ValueError or AttributeError if it is damaged."""
    memory = Memory(
        settled={one: bool(is_settled) for one, is_settled in stored["settled"].items()},
        mentioned_by={one: frozenset(_texts(speakers)) for one, speakers in stored["mentioned_by"].items()},
        names={read_name(given, state.nouns): str(bearer) for given, bearer in stored["names"].items()},
        focus=_texts(stored["focus"]),
        noun=_optional(stored["noun"]),
        request=_request(stored["request"]) if stored.get("request") else None,
        forbidden=frozenset(_texts(stored.get("forbidden", ()))),
        bans=tuple(map(_ban, stored.get("bans", ()))),
        ban_lines={text: _texts(covered) for text, covered in stored.get("ban_lines", {}).items()},
        gone={entity.id: entity for entity in gone},
    )
    names = replace(state, memory=memory).names
    return replace(
        memory,
        pacts={one: tuple(Pact(_read(text, names)) for text in _texts(own)) for one, own in stored["pacts"].items()},
        notes={one: tuple(_note(note, names) for note in notes) for one, notes in stored["notes"].items()},
        last_note=_note(stored["last_note"], names) if stored["last_note"] else None,
        question=_question(stored["question"], names) if stored["question"] else None,
    )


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


def _note(stored: Stored, names: Names) -> Note:
    facts = tuple(
        Said(str(fact["verb"]), _optional(fact["subject"]), bool(fact["negated"]), _texts(fact["extras"]))
        for fact in stored["said"]
    )
    return Note(str(stored["text"]), facts, read_name(str(stored["name"]), names.nouns) if stored["name"] else None)


def _question(stored: Stored, names: Names) -> Question:
    options = tuple(Offered(_read(str(phrase), names), _texts(ids)) for phrase, ids in stored["options"])
    note = _note(stored["note"], names) if stored["note"] else None
    return Question(_read(str(stored["phrase"]), names), _texts(stored["contenders"]), options, note)


def _read(phrase: str, names: Names) -> Description:
    return read_phrase(ENGLISH.lines.words(phrase), names)[0].content


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(str, values))


def _optional(value: Any) -> str | None:
    return None if value is None else str(value)
