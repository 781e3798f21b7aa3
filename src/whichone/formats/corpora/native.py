"""Our own corpus format: JSON Lines, a dialogue a line. docs/corpora.md defines it."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whichone.core.dialogue import NOWHERE, Corpus, Dialogue, Mention, Utterance
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity, Scene, poses_of
from whichone.formats import fields
from whichone.formats.corpora.labels import labelled, parser_for, pattern_of
from whichone.formats.entities import aliases_of
from whichone.formats.files import StrPath, files_in, naming, replacing
from whichone.formats.poses import POSE_KEYS, SOLID_KEYS, pose_under, solid_of
from whichone.formats.results import check_named_as_json_lines
from whichone.formats.tables import read_rows
from whichone.formats.upgrading import CORPUS_VERSION, current_dialogue
from whichone.language.content import ContentParser
from whichone.language.wordkinds import LANGUAGES

_DIALOGUE_KEYS = "version id people dyad number ink head tolerances language views utterances conversation"
_UTTERANCE_KEYS = "number speaker role text mentions view partner_view"
_MENTION_KEYS = "referents words pattern pronoun plural repetition reply columns"


def read_native(path: Path) -> Corpus:
    """A file, or a folder of them such as saved conversations."""
    files = files_in(path, "*.jsonl", "*.json")
    dialogues = []
    for row in (row for file in files for row in read_rows(file, ("utterances",))):
        with naming(row.place):
            row["utterances"]  # raises the row's own fault, if it could not be read
            dialogues.append(dialogue_from_dict(row.cells))
    spellings = fields.Spellings()
    return Corpus([_spelt_alike(dialogue, spellings) for dialogue in dialogues])


def _spelt_alike(dialogue: Dialogue, spellings: fields.Spellings) -> Dialogue:
    """Roles and the ink's orderliness are conditions that the studies group by. Ids stay as they are."""
    utterances = [replace(one, role=one.role and spellings.first(one.role)) for one in dialogue.utterances]
    return replace(dialogue, utterances=utterances, ink=dialogue.ink and spellings.first(dialogue.ink))


def write_corpus(corpus: Corpus, out: StrPath) -> None:
    """Write a corpus in whichone's own format, which docs/corpora.md defines.

    Args:
        corpus: What `read_corpus` returned.
        out: The JSON Lines file to write, a dialogue a line. It is replaced whole or not at all.

    Example:
        >>> write_corpus(read_corpus("talk.eaf"), "talk.jsonl")
    """
    check_named_as_json_lines(Path(out))
    with replacing(Path(out)) as draft, draft.open("w", encoding="utf-8") as file:
        for dialogue in corpus.dialogues:
            seen = (view for one in dialogue.utterances for view in (one.view, one.partner_view) if view)
            views = {view: place for place, view in enumerate(dict.fromkeys(seen))}
            utterances = [utterance_to_dict(utterance, views.__getitem__) for utterance in dialogue.utterances]
            document = {**heading_of(dialogue), "views": [*map(view_to_dict, views)], "utterances": utterances}
            file.write(json.dumps(document) + "\n")


def heading_of(dialogue: Dialogue) -> dict[str, Any]:
    stated = {key: value for key, value in vars(dialogue).items() if key != "utterances" and value not in (None, {})}
    return {"version": CORPUS_VERSION, **stated}


def view_to_dict(view: Scene) -> dict[str, Any]:
    def as_dict(entity: Entity) -> dict[str, Any]:
        placed = {key: numbers for key, numbers in entity.placement.items() if not math.isnan(numbers[0])}
        optional = {"yaw": entity.yaw, "aliases": entity.aliases or None}
        stated = {key: value for key, value in optional.items() if value is not None}
        return {"id": entity.id, "label": entity.label, **placed, **stated, "attributes": dict(entity.attributes)}

    return {**poses_of(view), "entities": [as_dict(entity) for entity in view.entities]}


def utterance_to_dict(utterance: Utterance, place_of: Callable[[Scene], int]) -> dict[str, Any]:
    """`place_of` gives a view's place in the dialogue's list."""
    seen = {"view": utterance.view, "partner_view": utterance.partner_view}
    mentions = [
        {"referents": mention.referents, "words": mention.words, "pattern": sorted(mention.pattern)}
        | {flag: True for flag in ("pronoun", "plural") if getattr(mention, flag)}
        | _trial_keys(mention)
        for mention in utterance.mentions
    ]
    return {
        "number": utterance.number,
        "speaker": utterance.speaker,
        **({"role": utterance.role} if utterance.role else {}),
        "text": utterance.text,
        **{key: place_of(view) for key, view in seen.items() if view},
        "mentions": mentions,
    }


def _trial_keys(mention: Mention) -> dict[str, Any]:
    stated = {"repetition": mention.repetition, "reply": mention.reply, "columns": dict(mention.columns)}
    return {key: value for key, value in stated.items() if value}


def dialogue_from_dict(stored: Mapping[str, Any]) -> Dialogue:
    document = current_dialogue(stored)
    fields.check_keys(document, _DIALOGUE_KEYS.split())
    views = []
    for number, view in enumerate(fields.listed(document.get("views", []), "views")):
        with naming(f"view {number}"):
            views.append(_view(view))
    head = fields.one_of(("type", "other"), document.get("head", "type"), '"head"')
    language = fields.one_of(LANGUAGES, document.get("language", "en"), '"language"')
    parser = parser_for([entity for view in views for entity in view.entities], language, head)
    utterances: list[Utterance] = []
    for number, item in enumerate(fields.listed(fields.required(document, "utterances"), "utterances"), 1):
        with naming(f"utterance {number}"):
            utterances.append(_utterance(item, utterances[-1].number if utterances else None, views, parser))
    people, tolerances = (document.get(key, {}) for key in ("people", "tolerances"))
    fields.record(people, '"people"')
    return Dialogue(
        fields.name(fields.required(document, "id"), "id"),
        utterances,
        {speaker: fields.name(person, "people") for speaker, person in people.items()},
        _optional(document, "dyad"),
        fields.whole(document["number"], "number") if "number" in document else None,
        _optional(document, "ink"),
        head,
        {key: fields.number(value, key) for key, value in fields.record(tolerances, '"tolerances"').items()},
        None if language == "en" else language,
    )


def _view(document: Any) -> Scene:
    def entity(item: Any) -> Entity:
        stated = fields.record(item, "an entity")
        fields.check_keys(stated, ("id", "label", "xyxy", "attributes", "aliases", *SOLID_KEYS))
        solid = solid_of(stated)
        no_box = None if solid else NOWHERE
        return Entity(
            fields.name(fields.required(stated, "id"), "id"),
            fields.name(stated.get("label", UNNAMED), "label"),
            fields.four_numbers(stated["xyxy"], "xyxy") if "xyxy" in stated else no_box,
            fields.attributes(stated.get("attributes", {})),
            aliases=aliases_of(stated),
            **solid,
        )

    view = fields.record(document, "a view")
    listed = fields.listed(fields.required(view, "entities"), "entities")
    fields.check_count(len(listed))
    viewpoint, speaker = (pose_under(key, view) for key in POSE_KEYS)
    return Scene(fields.distinct(map(entity, listed)), viewpoint=viewpoint, speaker=speaker)


def _utterance(item: Any, last: int | None, views: Sequence[Scene], parser: ContentParser) -> Utterance:
    def view(key: str) -> Scene | None:
        if key not in stated:
            return None
        place = fields.whole(stated[key], key)
        if place not in range(len(views)):
            raise InputError(f'"{key}" is {stated[key]}, but the dialogue lists {len(views)} views, counted from 0')
        return views[place]

    stated = fields.record(item, "an utterance")
    fields.check_keys(stated, _UTTERANCE_KEYS.split())
    number = fields.whole(stated.get("number", (last or 0) + 1), "number")
    if last is not None and number < last:
        raise InputError(f'"number" goes back from {last} to {number}')
    return Utterance(
        number,
        fields.name(fields.required(stated, "speaker"), "speaker"),
        str(stated.get("text", "")),
        tuple(_mention(mention, parser) for mention in fields.listed(stated.get("mentions", []), "mentions")),
        view("view"),
        view("partner_view"),
        _optional(stated, "role"),
    )


def _mention(item: Any, parser: ContentParser) -> Mention:
    stated = fields.record(item, "a mention")
    fields.check_keys(stated, _MENTION_KEYS.split())
    referents = [
        fields.name(one, "referents") for one in fields.listed(fields.required(stated, "referents"), "referents")
    ]
    words = str(stated.get("words", "") if "pattern" in stated else fields.required(stated, "words"))
    pattern = pattern_of(fields.listed(stated["pattern"], "pattern")) if "pattern" in stated else None
    flags = {key: fields.truth(stated[key], key) for key in ("pronoun", "plural") if key in stated}
    if pattern is not None:
        flags.setdefault("pronoun", False)
    repetition = fields.whole(stated["repetition"], "repetition") if "repetition" in stated else None
    if repetition is not None and repetition < 1:
        raise InputError(f'"repetition" counts from 1, so it cannot be {repetition}')
    columns = stated.get("columns", {})
    fields.record(columns, '"columns"')
    return replace(
        labelled(parser, words, referents, pattern, **flags),
        repetition=repetition,
        reply=fields.truth(stated.get("reply", False), "reply"),
        columns={heading: str(cell) for heading, cell in columns.items() if cell is not None},
    )


def _optional(document: Mapping[str, Any], key: str) -> str | None:
    return fields.name(document[key], key) if key in document else None
