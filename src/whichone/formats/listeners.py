"""A taught listener on disk: a folder with listener.json and listener.safetensors."""

import hashlib
import json
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from whichone.core.errors import InputError
from whichone.core.lessons import Lesson, Lessons
from whichone.formats import fields
from whichone.formats.files import naming, read_bytes, read_json, replacing

VERSION = 1
_ABOUT, _VECTORS = "listener.json", "listener.safetensors"


def write_listener(folder: Path, lessons: Lessons, encoder: str) -> None:
    vectors = save(
        {
            part: np.vstack([getattr(lesson, part) for lesson in lessons.values()]).astype(np.float16)
            for part in ("pictures", "subjects")
        }
    )
    about = {
        "version": VERSION,
        "encoder": encoder,
        "names": [{"name": name, "pictures": len(lesson.pictures)} for name, lesson in lessons.items()],
        "sha256": hashlib.sha256(vectors).hexdigest(),
    }
    with replacing(folder / _ABOUT) as about_draft, replacing(folder / _VECTORS) as vectors_draft:
        about_draft.write_text(json.dumps(about, indent=2) + "\n", "utf-8")
        vectors_draft.write_bytes(vectors)


def read_listener(folder: Path, encoder: str) -> dict[str, Lesson]:
    if not (folder / _ABOUT).is_file():
        raise InputError(f"{folder}: no {_ABOUT} here; name a folder that `whichone train listener` has written")
    document = read_json(folder / _ABOUT)
    with naming(folder / _ABOUT):
        about = fields.record(document, "a listener")
        fields.check_version(about, VERSION, "listeners")
        if (made_for := fields.required(about, "encoder")) != encoder:
            raise InputError(
                f"this listener was made for the encoder {made_for}, but {encoder} is in use; train it again"
            )
        entries = [fields.record(entry, "a name") for entry in fields.listed(fields.required(about, "names"), "names")]
        names = [fields.name(fields.required(entry, "name"), "name") for entry in entries]
        counts = [int(fields.number(fields.required(entry, "pictures"), "pictures")) for entry in entries]
    with naming(folder / _VECTORS):
        content = read_bytes(folder / _VECTORS)
        try:
            pictures, subjects = (load(content)[part].astype(np.float32) for part in ("pictures", "subjects"))
        except (SafetensorError, KeyError) as error:
            raise InputError("the file is cut off or damaged; train the listener again") from error
        is_whole = len(pictures) == sum(counts) and min(counts, default=0) >= 2
        if not is_whole or hashlib.sha256(content).hexdigest() != about.get("sha256"):
            raise InputError(f"these are not the vectors that {_ABOUT} describes; train the listener again")
    ends = np.cumsum(counts)[:-1]
    return dict(zip(names, map(Lesson, np.split(pictures, ends), np.split(subjects, ends)), strict=True))
