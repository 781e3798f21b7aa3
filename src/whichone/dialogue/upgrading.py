"""A saved memory of version 1, which held phrases, turned into today's form, which holds meanings."""

from dataclasses import replace
from functools import cache
from typing import Any

from whichone.core.description import Description
from whichone.core.errors import InputError
from whichone.core.meaning import Meaning, as_json
from whichone.dialogue.commands.casting import slots_of
from whichone.dialogue.commands.editing import with_goal
from whichone.dialogue.memory import Request
from whichone.language import ENGLISH, Names

MEMORY_VERSION = 2

Stored = dict[str, Any]

_SIDES = {"forward": "behind", "backward": "before", "edge": "end"}  # as a ban's region was spelt
_UNSURE = 0.5  # of a request that today's reader may take otherwise than it was first taken, so that it is asked about


def current_memory(stored: Stored, names: Names) -> Stored:
    version = stored.get("version", 1)
    if version == MEMORY_VERSION:
        return stored
    if version != 1:
        raise InputError(f'its "memory" has version {version!r:.20}, which is newer than this whichone; upgrade it')

    @cache
    def read(text: str) -> Meaning:
        return ENGLISH.read(text, names)[0].meaning

    def described(phrase: Any) -> Any:
        return as_json(next(read(str(phrase)).descriptions(), Description()).content)

    question, request = stored["question"], stored.get("request")
    if question:
        options = [(described(phrase), ids) for phrase, ids in question["options"]]
        question = question | {"known": described(question["phrase"]), "options": options}
        question |= {"by_convention": [], "is_about_several": False}
    ban_lines = stored.get("ban_lines", {}).items()
    return stored | {
        "pacts": {one: [*map(described, phrases)] for one, phrases in stored["pacts"].items()},
        "question": question,
        "request": request and _request(request, read(str(request["text"])), [(int(step), read(words)) for step, words in request["places"]]),
        "forbidden": stored.get("forbidden", []),
        "bans": [ban | {"region": sorted(_SIDES.get(one, one) for one in ban["region"])} for ban in stored.get("bans", [])],
        "standing": [{"act": as_json(act), "covered": ids} for text, ids in ban_lines for act in read(text).acts if act.forbidden],
        "habits": {},
    }


def _request(stored: Stored, meaning: Meaning, places: list[tuple[int, Meaning]]) -> Stored | None:
    """A slot went by its words, and now goes by its number."""
    if not (meaning.acts or meaning.query):
        return None
    for step, answer in places:
        if step < len(meaning.acts) and answer.things:
            meaning = with_goal(Request(meaning), step, answer.things[0]).meaning
    meaning = replace(meaning, conditions=(*meaning.conditions, *map(str, stored.get("doubts", ()))))
    slots = [pair for step, act in enumerate(meaning.acts) for pair in slots_of(step, act)]

    def slot(step: int, role: str, words: str) -> tuple[int, str, int]:
        alike = [(own, said) for own, said in slots if (own.step, own.role) == (step, role)]
        best = max(alike, key=lambda pair: len(set(words.split()) & set(pair[1].words.split())), default=None)
        return best[0] if best else (min(step, max(len(meaning.acts) - 1, 0)), role, 0)

    pins = [(slot(*where), ids) for where, ids in stored["pins"]]
    is_alike = all(tuple(own) in dict(slots) for own, _ in pins)
    return stored | {
        "meaning": meaning.to_dict(),
        "pins": pins,
        "asked": stored["asked"] and slot(*stored["asked"]),
        "sureness": 1 if is_alike else _UNSURE,
    }
