"""Memory as a saved conversation holds it: with meanings, so that nothing has to be read again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args
from weakref import WeakKeyDictionary

from whichone.core import limits
from whichone.core.description import Description, Relation, Said
from whichone.core.gesture import Gesture, Pixel, Ray
from whichone.core.last_place import LastPlace
from whichone.core.meaning import Act, Meaning, as_json
from whichone.core.scene import Entity
from whichone.dialogue.history import History, Job
from whichone.dialogue.memory import Ban, Memory, Name, Note, Offered, Pact, Question, StandingBan
from whichone.dialogue.memory_upgrades import MEMORY_VERSION, current_memory
from whichone.dialogue.request import Progress, Request, Slot
from whichone.dialogue.views.sightings import Doubt, Sightings
from whichone.formats.entities import gone_from
from whichone.formats.meanings import parsed
from whichone.language import Names
from whichone.listener.conventions import Convention, Habits

Stored = dict[str, Any]

_stored_jobs = WeakKeyDictionary[Job, Stored]()  # so that saving after every turn stays cheap


def memory_to_dict(memory: Memory) -> Stored:
    return {
        "version": MEMORY_VERSION,
        "pacts": {one: [pact.stored for pact in pacts] for one, pacts in memory.pacts.items()},
        "settled": dict(memory.settled),
        "mentioned_by": {one: sorted(speakers) for one, speakers in memory.mentioned_by.items()},
        "notes": {one: [_note_to_dict(note) for note in notes] for one, notes in memory.notes.items()},
        "names": {name.text: bearer for name, bearer in memory.names.items()},
        "focus": memory.focus,
        "noun": memory.noun,
        "holder": as_json(memory.holder),
        "last_note": memory.last_note and _note_to_dict(memory.last_note),
        "question": memory.question and _question_to_dict(memory.question),
        "gone": [entity.to_dict() for entity in memory.gone.values()],
        "sightings": _sightings_to_dict(memory.sightings),
        "request": memory.request and _request_to_dict(memory.request),
        "forbidden": sorted(memory.forbidden),
        "bans": [vars(ban) for ban in memory.bans],
        "standing": [{"act": as_json(ban.act), "covered": ban.covered} for ban in memory.standing],
        "habits": vars(memory.habits),
        "history": _history_to_dict(memory.history),
    }


def memory_from_dict(stored: Stored, gone: Iterable[Entity], names: Names) -> Memory:
    """`names` are the scene's. Raises KeyError, TypeError, ValueError or AttributeError if it is damaged."""
    stored = current_memory(stored, names)
    return Memory(
        pacts={one: tuple(Pact(parsed(Description, pact)) for pact in own) for one, own in stored["pacts"].items()},
        settled={one: bool(is_settled) for one, is_settled in stored["settled"].items()},
        mentioned_by={one: frozenset(_texts(speakers)) for one, speakers in stored["mentioned_by"].items()},
        notes={one: tuple(map(_note, notes)) for one, notes in stored["notes"].items()},
        names={Name(str(given)): str(bearer) for given, bearer in stored["names"].items()},
        focus=_texts(stored["focus"]),
        noun=_optional(stored["noun"]),
        holder=parsed(Relation, stored["holder"]) if stored["holder"] else None,
        last_note=_note(stored["last_note"]) if stored["last_note"] else None,
        question=_question(stored["question"]) if stored["question"] else None,
        request=_request(stored["request"]) if stored["request"] else None,
        forbidden=frozenset(_texts(stored["forbidden"])),
        bans=tuple(parsed(Ban, ban) for ban in stored["bans"]),
        standing=tuple(StandingBan(parsed(Act, ban["act"]), _texts(ban["covered"])) for ban in stored["standing"]),
        gone={entity.id: entity for entity in gone},
        sightings=_sightings(stored["sightings"]),
        habits=parsed(Habits, stored["habits"]),
        history=_history(stored["history"]),
    )


def _sightings_to_dict(sightings: Sightings) -> Stored:
    return vars(sightings) | {
        "aside": [entity.to_dict() for entity in sightings.aside.values()],
        "places": [(one, vars(place)) for one, place in sightings.places.items()],
        "temporary_ids": sorted(sightings.temporary_ids),
        "unchecked": sorted(sightings.unchecked),
        "doubts": {one: vars(doubt) for one, doubt in sightings.doubts.items()},
    }


def _sightings(stored: Stored) -> Sightings:
    return Sightings(
        view=int(stored["view"]),
        last_seen={one: int(view) for one, view in stored["last_seen"].items()},
        aside={entity.id: entity for entity in gone_from(list(stored["aside"]))},
        places={str(one): _last_place(place) for one, place in stored["places"]},
        temporary_ids=frozenset(_texts(stored["temporary_ids"])),
        tracks={one: int(track) for one, track in stored["tracks"].items()},
        highest_forgotten=int(stored["highest_forgotten"]),
        new_labels=_texts(stored["new_labels"]),
        gone_labels=_texts(stored["gone_labels"]),
        unchecked=frozenset(_texts(stored["unchecked"])),
        lost_labels=_texts(stored.get("lost_labels", ())),
        unsure_labels=_texts(stored.get("unsure_labels", ())),
        doubts={one: _doubt(doubt) for one, doubt in stored.get("doubts", {}).items()},
    )


def _doubt(stored: Stored) -> Doubt:
    if not 0 <= (sureness := float(stored["sureness"])) <= 1:
        raise ValueError(f"{sureness} is no probability")
    return Doubt(sureness, bool(stored["is_lost"]), _optional(stored["double"]))


def _last_place(stored: Stored) -> LastPlace:
    if stored["relation"] not in ("on", "in", "near"):
        raise ValueError(f"nothing is last seen {stored['relation']!r:.20} a thing")
    x, y, z = map(float, stored["centre"] or (0, 0, 0))
    return LastPlace(stored["relation"], str(stored["landmark"]), (x, y, z) if stored["centre"] else None)


def _note_to_dict(note: Note) -> Stored:
    return {"text": note.text, "said": [vars(fact) for fact in note.said], "name": note.name and note.name.text}


def _note(stored: Stored) -> Note:
    facts = tuple(parsed(Said, fact) for fact in stored["said"])
    return Note(str(stored["text"]), facts, Name(str(stored["name"])) if stored["name"] else None)


def _question_to_dict(question: Question) -> Stored:
    return {
        "known": as_json(question.known),
        "contenders": question.contenders,
        "options": [(as_json(option.description), option.ids) for option in question.options],
        "note": question.note and _note_to_dict(question.note),
        "by_convention": [(vars(convention), ids) for convention, ids in question.by_convention.items()],
        "is_about_several": question.is_about_several,
        "taken": dict(question.taken),
        "numbers": question.numbers,
    }


def _question(stored: Stored) -> Question:
    return Question(
        parsed(Description, stored["known"]),
        _texts(stored["contenders"]),
        tuple(Offered(parsed(Description, description), _texts(ids)) for description, ids in stored["options"]),
        _note(stored["note"]) if stored["note"] else None,
        {parsed(Convention, convention): _texts(ids) for convention, ids in stored["by_convention"]},
        bool(stored["is_about_several"]),
        {str(one): str(now) for one, now in stored.get("taken", {}).items()},
        tuple(map(_texts, stored.get("numbers", ()))),
    )


def _request_to_dict(request: Request) -> Stored:
    spot = as_json(request.spot)
    return vars(request) | {"meaning": request.meaning.to_dict(), "pins": [*request.pins.items()], "spot": spot}


def _request(stored: Stored) -> Request:
    def slot(step: Any, role: Any, number: Any) -> Slot:
        if not 0 <= int(step) < max(len(meaning.acts), 1):
            raise ValueError(f"its request has no step {step}")
        return Slot(int(step), str(role), int(number))

    meaning = parsed(Meaning, stored["meaning"])
    return Request(
        meaning,
        _texts(stored["focus"]),
        _optional(stored["noun"]),
        {slot(*where): _texts(ids) for where, ids in stored["pins"]},
        slot(*stored["asked"]) if stored["asked"] else None,
        bool(stored["is_confirmed"]),
        float(stored["sureness"]),
        _gesture(stored["spot"]) if stored["spot"] else None,
        {one: one for one in get_args(Progress)}[stored["progress"]],
    )


def _gesture(stored: Stored) -> Gesture:
    return parsed(Ray, stored) if "origin" in stored else parsed(Pixel, stored)


def _history_to_dict(history: History) -> Stored:
    promised = history.promised and _job_to_dict(history.promised)
    return vars(history) | {"jobs": [*map(_job_to_dict, history.jobs)], "promised": promised}


def _history(stored: Stored) -> History:
    promised = _job(stored["promised"]) if stored["promised"] else None
    return History(
        tuple(map(_job, stored["jobs"][-limits.ORDERS_KEPT :])),
        promised,
        bool(stored["is_whole"]),
        bool(stored["is_withdrawn"]),
    )


def _job_to_dict(job: Job) -> Stored:
    if job not in _stored_jobs:
        own = {name: as_json(value) for name, value in vars(job).items() if name != "request"}
        _stored_jobs[job] = own | {"request": _request_to_dict(job.request)}
    return _stored_jobs[job]


def _job(stored: Stored) -> Job:
    return replace(parsed(Job, stored | {"request": {"meaning": {}}}), request=_request(stored["request"]))


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(str, values))


def _optional(value: Any) -> str | None:
    return None if value is None else str(value)
