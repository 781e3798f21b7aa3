"""A saved memory of an earlier version, turned into today's form."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from whichone.core.description import Description
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning, as_json
from whichone.dialogue.commands.follow_ups.edits import with_goal
from whichone.dialogue.commands.role_context import slots_of
from whichone.dialogue.request import Request, Slot
from whichone.language import ENGLISH, Names

MEMORY_VERSION = 3

Stored = dict[str, Any]
Read = Callable[[str], Meaning]

_SIDES = {"forward": "behind", "backward": "before", "edge": "end"}  # as a ban's region was spelt
_UNSURE = 0.5  # of a request that today's reader may take otherwise than it was first taken, so that it is asked about


def current_memory(stored: Stored, names: Names) -> Stored:
    version = stored.get("version", 1)
    if version not in range(1, MEMORY_VERSION + 1):
        raise InputError(f'its "memory" has version {version!r:.20}, which is newer than this whichone; upgrade it')
    if version < 2:
        stored = _with_meanings(stored, names)
    if version < 3:
        stored = _with_a_past(stored)
    return stored


def _with_a_past(stored: Stored) -> Stored:
    """Version 2 kept nothing of earlier views, or of what was done."""
    return stored | {
        "sightings": _sightings([str(entity["id"]) for entity in stored.get("gone", ())]),
        "holder": None,
        "history": {"jobs": [], "promised": None, "is_whole": True, "is_withdrawn": False},
        "request": stored["request"] and stored["request"] | {"spot": None, "progress": "said"},
    }


def _sightings(gone: list[str]) -> Stored:
    """As if what has gone had been there one view earlier, so that it is recognised if it comes back."""
    lists = ("aside", "places", "temporary_ids", "new_labels", "gone_labels", "unchecked")
    numbers = {"view": 1, "last_seen": dict.fromkeys(gone, 0), "tracks": {}, "highest_forgotten": 0}
    return numbers | {key: [] for key in lists}


def _with_meanings(stored: Stored, names: Names) -> Stored:
    """Version 1 held phrases."""

    @cache
    def read(text: str) -> Meaning:
        return ENGLISH.read(text, names)[0].meaning

    question, request = stored["question"], stored.get("request")
    return stored | {
        "pacts": {one: [_described(phrase, read) for phrase in own] for one, own in stored["pacts"].items()},
        "question": question and _question(question, read),
        "request": request and _request(request, read),
        "forbidden": stored.get("forbidden", []),
        "bans": [*map(_ban, stored.get("bans", []))],
        "standing": _standing(stored.get("ban_lines", {}), read),
        "habits": {},
    }


def _described(phrase: Any, read: Read) -> Any:
    return as_json(next(read(str(phrase)).descriptions(), Description()).content)


def _question(stored: Stored, read: Read) -> Stored:
    return stored | {
        "known": _described(stored["phrase"], read),
        "options": [(_described(phrase, read), ids) for phrase, ids in stored["options"]],
        "by_convention": [],
        "is_about_several": False,
    }


def _ban(stored: Stored) -> Stored:
    return stored | {"region": sorted(_SIDES.get(one, one) for one in stored["region"])}


def _standing(lines: Stored, read: Read) -> list[Stored]:
    acts = ((act, covered) for text, covered in lines.items() for act in read(text).acts)
    return [{"act": as_json(act), "covered": covered} for act, covered in acts if act.forbidden]


def _request(stored: Stored, read: Read) -> Stored | None:
    meaning = read(str(stored["text"]))
    if not (meaning.acts or meaning.query):
        return None
    for step, words in stored["places"]:
        if int(step) < len(meaning.acts) and (answers := read(str(words)).things):
            meaning = with_goal(Request(meaning), int(step), answers[0]).meaning
    conditions = dict.fromkeys((*meaning.conditions, *map(str, stored.get("doubts", ()))))
    meaning = replace(meaning, conditions=tuple(conditions))
    slots = dict(pair for step, act in enumerate(meaning.acts) for pair in slots_of(step, act))
    pins = [(_slot(slots, *where), ids) for where, ids in stored["pins"]]
    asked = stored["asked"] and _slot(slots, *stored["asked"])
    if any(slot.step >= max(len(meaning.acts), 1) for slot in filter(None, [asked, *dict(pins)])):
        return None  # it is now read as fewer steps, so it had better be said again
    is_read_alike = all(slot in slots for slot, _ in pins)
    return stored | {
        "meaning": meaning.to_dict(),
        "pins": pins,
        "asked": asked,
        "sureness": 1 if is_read_alike else _UNSURE,
    }


def _slot(slots: Mapping[Slot, Description], step: int, role: str, words: str) -> Slot:
    """A slot went by its words, and now goes by its number."""
    alike = [slot for slot in slots if (slot.step, slot.role) == (step, role)]
    return max(alike, key=lambda slot: len({*words.split()} & {*slots[slot].words.split()}), default=Slot(step, role))
