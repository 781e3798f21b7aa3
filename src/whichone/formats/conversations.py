"""A saved conversation: one dialogue of a corpus, with what is needed to go on under the key "conversation"."""

import base64
import hashlib
import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from whichone.core.dialogue import Dialogue, Utterance
from whichone.core.errors import InputError
from whichone.core.jsonable import jsonable
from whichone.core.scene import Entity, Photo, Scene
from whichone.formats import fields
from whichone.formats.confining import is_within
from whichone.formats.corpora.native import dialogue_from_dict, heading_of, utterance_to_dict, view_to_dict
from whichone.formats.entities import gone_from
from whichone.formats.files import beside, naming, read_json, write_text
from whichone.formats.photos import photo_in, read_photo
from whichone.formats.results import check_named_as_json_lines
from whichone.formats.scenes import scene_from_dict


class Transcript:
    """Each utterance is turned into text once, so that saving after every turn stays cheap."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._heading = heading_of(dialogue)
        self._places = WeakKeyDictionary[Scene, int]()  # of a view that has passed, only the text is needed
        self._view_texts: list[str] = []
        self._texts: list[str] = []
        self.pieces: list[str] = []  # the texts of both kinds, as they were added

    def append(self, utterance: Utterance) -> None:
        self._texts.append(_json(utterance_to_dict(utterance, self._place_of)))
        self.pieces.append(self._texts[-1])

    def _place_of(self, view: Scene) -> int:
        if view not in self._places:
            self._places[view] = len(self._view_texts)
            self._view_texts.append(_json(view_to_dict(view)))
            self.pieces.append(self._view_texts[-1])
        return self._places[view]

    def text(self, scene: Scene, memory: dict[str, Any]) -> str:
        state = {"scene": scene.to_dict(), "pixels": scene.photo and digest(scene.photo), "memory": memory}
        opening = _json({**self._heading, "conversation": state}).removesuffix("}")
        return f'{opening}, "views": [{", ".join(self._view_texts)}], "utterances": [{", ".join(self._texts)}]}}\n'


@dataclass(frozen=True)
class Saved:
    dialogue: Dialogue
    scene: Scene  # without its photo, if that has been moved or overwritten
    pixels: str | None
    memory: dict[str, Any]
    gone: tuple[Entity, ...]

    @property
    def aside(self) -> tuple[Entity, ...]:
        """The things that are out of view, and that the scene has no place for."""
        sightings = fields.record(self.memory.get("sightings", {}), '"sightings"')
        return gone_from(fields.listed(sightings.get("aside", []), "aside"))


def check_name(path: Path) -> None:
    """Its one line is JSON as well as JSON Lines. A number may follow, as on a file that was set aside."""
    named = path.with_suffix("") if path.suffix[1:].isdecimal() else path
    if named.suffix.lower() != ".json":
        check_named_as_json_lines(named)


def write_conversation(path: Path, text: str) -> None:
    check_name(path)
    write_text(path, text)


def read_conversation(path: Path, offered: Photo | None = None) -> Saved:
    document = read_json(path)
    with naming(path):
        return conversation_from_dict(document, path, offered)


def read_to_resume(path: Path, seen: Scene | None) -> Saved:
    """`seen` is the scene that it is to go on with, if the user has named one."""
    saved = read_conversation(path, seen.photo if seen else None)
    if saved.pixels and not (seen or saved.scene.photo):
        raise InputError(f"{path}: its photo has been moved or changed; name the scene too")
    return saved


def conversation_from_dict(document: Any, path: Path | None, offered: Photo | None) -> Saved:
    """Without a `path`, as for an upload, no file that it names is opened. `offered` may be its photo."""
    whole = fields.record(document, "a conversation")
    if "conversation" not in whole:
        raise InputError("this is not a conversation that whichone has saved")
    dialogue, state = dialogue_from_dict(whole), fields.record(whole["conversation"], '"conversation"')
    stored, memory = fields.record(fields.required(state, "scene"), '"scene"'), fields.required(state, "memory")
    image, pixels = stored.pop("image", None), state.get("pixels")
    gone = gone_from(fields.listed(fields.record(memory, '"memory"').get("gone", []), "gone"))
    photo = _if_same(offered, pixels) or _embedded(state.get("photo"))
    if photo is None and path and image:
        photo = _if_same(_photo_at(beside(path, str(image))), pixels)
    return Saved(dialogue, scene_from_dict(stored, path, photo), pixels, memory, gone)


def _if_same(photo: Photo | None, pixels: str | None) -> Photo | None:
    return photo if photo and digest(photo) == pixels else None


def _photo_at(file: Path) -> Photo | None:
    return read_photo(file) if is_within(file) and file.is_file() else None


def _embedded(text: Any) -> Photo | None:
    """The page puts the photo's file into what it downloads. Another decoder may give other pixels for it."""
    if not text:
        return None
    with naming('"photo"'):
        try:
            content = base64.b64decode(text, validate=True)
        except (TypeError, ValueError) as error:
            raise InputError("this must be a photo's file, in Base64") from error
        return photo_in(io.BytesIO(content))


def digest(photo: Photo) -> str:
    if "digest" not in photo.memo:
        photo.memo["digest"] = hashlib.sha256(photo.pixels.tobytes()).hexdigest()
    return str(photo.memo["digest"])


def _json(value: Any) -> str:
    return json.dumps(jsonable(value), default=str)  # an entity made in Python may carry anything
