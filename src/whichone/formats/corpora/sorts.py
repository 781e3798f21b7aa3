"""A Game of Sorts (Willemsen et al. 2022, 2023): chats that rank nine pictures of one type. It gives no attributes."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import naming
from whichone.formats.tables import Row, read_rows
from whichone.language import ENGLISH
from whichone.language.content import ContentParser

_KEY = ("interaction_id", "round_number", "message_number")


def read_sorts(folder: Path) -> Corpus:
    """A dialogue is an interaction, with all its rounds: the pictures stay, and so do their names."""
    annotations = {_key(row): row for row in _rows(folder, "annotations.jsonl")}
    chats: dict[str, list[Utterance]] = defaultdict(list)
    parsers: dict[str, ContentParser] = {}
    events = 0
    for row in _rows(folder, "*log_interaction_all.jsonl"):
        if "lock_event_type" in row.cells:
            events += 1
            continue
        key = _key(row)
        with naming(row.place):
            game, speaker, text = (str(row[name]) for name in ("game_id", "username", "body_text"))
        if game not in parsers:
            parsers[game] = _parser(game)
        mentions = _mentions(annotations.pop(key), parsers[game]) if key in annotations else ()
        chats[key[0]].append(Utterance(len(chats[key[0]]) + 1, speaker, text, mentions))
    if annotations:
        raise InputError(f"{next(iter(annotations.values())).place}: the log has no such message")
    dialogues = []
    for chat, utterances in chats.items():
        people = {utterance.speaker: utterance.speaker for utterance in utterances}
        dialogues.append(Dialogue(chat, utterances, people, "+".join(sorted(people)), head="other"))
    return Corpus(dialogues, [f"{events:,} rows of the log are locks on pictures, and no messages."] if events else [])


def _rows(folder: Path, name: str) -> list[Row]:
    if (file := next(folder.glob(f"**/{name}"), None)) is None:
        raise InputError(f"{folder}: no {name} below here; name the folder that holds the log and the annotations")
    return list(read_rows(file, _KEY))


def _key(row: Row) -> tuple[str, ...]:
    with naming(row.place):
        return tuple(str(row[name]) for name in _KEY)


def _parser(game: str) -> ContentParser:
    """In "game_1_dogs_1", "dog" is the type. A poodle is a kind of dog, and a kind counts as other."""
    noun = ENGLISH.nouns.singular((re.findall(r"[a-z]+", game) or [game])[-1])
    return ContentParser("en", ENGLISH.nouns.senses(noun), head="other")


def _mentions(row: Row, parser: ContentParser) -> tuple[Mention, ...]:
    def mention(stated: dict[str, Any]) -> Mention:
        image_ids = fields.listed(fields.required(stated, "image_ids"), "image_ids")
        referents = [str(image_id) for image_id in image_ids if image_id]
        return parser.mention(str(fields.required(stated, "mention")), referents, plural=not stated.get("single", True))

    with naming(row.place):
        listed = [fields.record(item, "an annotation") for item in fields.listed(row["annotations"], "annotations")]
        return tuple(map(mention, sorted(listed, key=lambda stated: fields.whole(stated.get("start", 0), "start"))))
