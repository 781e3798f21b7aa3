"""Case files as they are published: other names for the columns, and scenes that go by an id."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path

from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import beside
from whichone.formats.tables import Columns

OF_COMMANDS = ("theme", "steps", "may", "ready")  # a command's case has at least one, or an outcome
TARGETS = ("referent", "xyxy", "xywh")
COLUMNS = ("id", "image", "phrase", "command", "outcome", *TARGETS, "kind", "position", *OF_COMMANDS)
# What ReferIt3D, ScanRefer, Multi3DRefer and RefCOCO call them, best first. A "bbox" may be xyxy or xywh.
_PUBLISHED = {
    "image": ("scan_id", "scene_id", "file_name", "image_id"),
    "phrase": ("utterance", "description", "expression", "sentence", "sent"),
    "referent": ("target_id", "object_id", "target_ids", "object_ids", "ann_id", "annotation_id"),
}
_STAND_INS = {"image": (), "phrase": ("command",), "referent": ("command",)}
_SUFFIXES = (".json", ".json.gz", ".jpg", ".jpeg", ".png", ".webp")


class ColumnNames:
    """`given` is the user's name for some of our columns."""

    def __init__(self, given: Mapping[str, str]) -> None:
        side = "the left side of a column mapping"
        self._given = {fields.one_of(COLUMNS, ours, side): fields.key_of(theirs) for ours, theirs in given.items()}

    def needed(self) -> Columns:
        groups = ("image",), ("phrase", "command"), ("outcome", *TARGETS, *OF_COMMANDS)
        open_groups = (group for group in groups if self._given.keys().isdisjoint(group))
        spelt = (tuple(name for ours in group for name in (ours, *_PUBLISHED.get(ours, ()))) for group in open_groups)
        return (*self._given.values(), *spelt)

    def among(self, rows: Sequence[Collection[str]]) -> dict[str, str]:
        """The file's name for each of our columns that it has. A published name counts only for want of ours."""
        present = dict.fromkeys(name for row in rows for name in row)
        free = [name for name in present if name not in self._given.values()]
        names = {ours: ours for ours in COLUMNS if ours in free} | self._given
        # A box outranks an id, and a reviewer may have drawn boxes for some or all cases of a set that gave ids.
        boxes = {names[ours] for ours in ("xyxy", "xywh") if ours in names}
        without_a_box = {name for row in rows if boxes.isdisjoint(row) for name in row}
        needed = (theirs for ours, theirs in self._given.items() if ours != "referent" or without_a_box)
        if absent := next((theirs for theirs in needed if theirs not in present), None):
            raise InputError(f'no row has "{absent}" (found: {", ".join(present)[:200]})')
        for ours, published in _PUBLISHED.items():
            theirs = next((name for name in published if name in free), None)
            is_wanted = ours != "referent" or theirs in without_a_box
            if theirs and is_wanted and names.keys().isdisjoint((ours, *_STAND_INS[ours])):
                names[ours] = theirs
        return names


class SceneFinder:
    """From what a case calls its scene to the file. `anchor` is a file in the folder where paths start."""

    def __init__(self, anchor: Path, by_id: Mapping[str, Path]) -> None:
        self._anchor, self._by_id = anchor, by_id
        self.path_of = cache(self._path_of)

    def _path_of(self, written: str) -> Path:
        if written in self._by_id:
            return self._by_id[written]
        stems = [written, *([written.zfill(12)] if written.isdecimal() else [])]  # as COCO names its photos
        names = [written, *(stem + suffix for stem in stems for suffix in _SUFFIXES)]
        paths = [beside(self._anchor, name) for name in names]
        return next(filter(os.path.isfile, paths), paths[0])  # pathlib would refuse a name that is too long
