"""Entities from YOLO labels: a text file for each photo, a line for each thing."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from whichone.core.boxes import as_box
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Photo, Scene
from whichone.core.source import Source
from whichone.formats import fields
from whichone.formats.classnames import Layout, is_yaml, read_layout, read_names
from whichone.formats.files import files_in, naming, read_text
from whichone.formats.masks import filled
from whichone.formats.yolorows import Peers, Reading, Row, parse_row, reading_of

_NAME_FILES = ("classes.txt", "obj.names", "classes.names", "_darknet.labels", "data.yaml", "data.yml", "dataset.yaml")
_NAME_THEM = "list the names in a classes.txt or data.yaml, beside the labels or named with --labels"
_NO_LABELS = "this folder holds no YOLO label files; name the one that does, as labels/val"
_SAMPLED_FILES, _SAMPLED_ROWS = 100, 200  # of a folder, to tell what kind of rows it holds

_log = logging.getLogger("whichone")


class YoloBoxes:
    """One label file, or a folder of them named after their photos. `labels` is a classes.txt or data.yaml."""

    def __init__(self, path: Path, labels: Path | None = None) -> None:
        self.path, self._labels = path, labels
        self._only_photo: Path | None = None
        self._has_warned_of_absence = False
        self._holds_labels = cache(lambda folder: folder.is_dir() and any(_label_files(folder, "*.txt")))
        if path.is_dir() and not (self._holds_labels(path) or any(_label_files(path, "*/*.txt"))):
            raise InputError(f"{path}: {_NO_LABELS}")
        if labels:
            read_names(labels)  # a bad file is reported at once, and not for every photo

    def scene(self, photo: Photo, file: Path) -> Scene:
        """Ids are the track ids, or else e1, e2, ... in the order of the lines."""
        label_file = self._file_for(file)
        rows = _read_rows(label_file) if label_file else {}
        peers = cache(lambda: Peers([*rows.values(), *self._sample_without(label_file)]))
        entities = []
        for count, (number, row) in enumerate(rows.items(), 1):
            with naming(place := f"{label_file}, line {number}"):
                reading = reading_of(row, lambda: self._layout, peers)
                if entity := self._entity(f"e{count}", row, reading, photo):
                    entities.append(entity)
                else:
                    _log.warning("%s: the box has no area, and is skipped", place)
        tracks = {entity.id: int(entity.id) for entity in entities if entity.id.isdecimal()}
        vocabulary = {name: number for number, name in self._names.items()} if entities else {}
        untracked = frozenset(entity.id for entity in entities) - tracks.keys()
        with naming(label_file or self.path):
            source = Source(vocabulary=vocabulary, temporary_ids=frozenset(untracked), tracks=tracks)
            return Scene(tuple(entities), photo, source=source)

    def _file_for(self, photo: Path) -> Path | None:
        if not self.path.is_dir():
            self._only_photo = self._only_photo or photo.resolve()
            if self._only_photo != photo.resolve():
                raise InputError(f"{self.path}: one label file cannot serve several photos; name the folder of labels")
            return self.path
        folder, name = self._folder_for(photo), f"{photo.stem}.txt"
        if file := next(filter(os.path.exists, (folder / name, folder / f"{name}.gz")), None):
            return file
        if not self._has_warned_of_absence:
            self._has_warned_of_absence = True
            _log.warning("%s: no %s; a photo without a label file is taken as empty", folder, name)
        return None

    def _folder_for(self, photo: Path) -> Path:
        """Labels may be in subfolders as their photos are: labels/val/a.txt for images/val/a.jpg."""
        above = [part for part in photo.absolute().parent.parts[1:] if part != ".."]
        deepest_first = (self.path.joinpath(*above[start:]) for start in range(len(above) + 1))
        if folder := next(filter(self._holds_labels, deepest_first), None):
            return folder
        raise InputError(f"{self.path}: {_NO_LABELS}")

    def _entity(self, untracked_id: str, row: Row, reading: Reading, photo: Photo) -> Entity | None:
        """None for a box of no area."""
        box = as_box([share * side for share, side in zip(reading.box, photo.size * 2, strict=True)])
        if box[2] <= box[0] or box[3] <= box[1]:
            return None
        if row.category not in self._names:
            raise InputError(f"class {row.category} has no name; {_NAME_THEM}")
        return Entity(
            untracked_id if reading.track in (None, -1) else str(reading.track),
            self._names[row.category],
            fields.box_within(box, photo.size),
            score=1 if reading.score is None else reading.score,
            mask=filled([np.reshape(reading.coordinates, (-1, 2)) * photo.size], photo.size)
            if reading.shape == "outline"
            else None,
        )

    @cached_property
    def _sample(self) -> dict[Path, list[Row]]:
        is_split = self.path.is_dir() and not self._holds_labels(self.path)
        return dict(islice(_label_files(self.path, "*/*.txt" if is_split else "*.txt"), _SAMPLED_FILES))

    def _sample_without(self, label_file: Path | None) -> Iterator[Row]:
        return islice((row for file, rows in self._sample.items() if file != label_file for row in rows), _SAMPLED_ROWS)

    @cached_property
    def _describing_files(self) -> list[Path]:
        """The nearest first. Ultralytics keeps data.yaml two folders above labels/train."""
        start = self.path.absolute() if self.path.is_dir() else self.path.absolute().parent
        nearby = (folder / name for folder in (start, *start.parents[:2]) for name in _NAME_FILES)
        return [file for file in (self._labels, *nearby) if file and file.is_file()]

    @cached_property
    def _layout(self) -> Layout:
        file = next(filter(is_yaml, self._describing_files), None)
        return read_layout(file) if file else Layout()

    @cached_property
    def _names(self) -> dict[int, str]:
        if names := next(filter(None, map(read_names, self._describing_files)), None):
            return names
        raise InputError(
            f"nothing says what the class numbers mean; {_NAME_THEM}. "
            "If they are COCO's, where 0 is a person, give --labels coco"
        )


def _label_files(folder: Path, pattern: str) -> Iterator[tuple[Path, list[Row]]]:
    """With their rows. A read-me or a list of photos is none."""
    for file in files_in(folder, pattern):
        with suppress(InputError):
            if file.name not in _NAME_FILES:
                yield file, [*_read_rows(file).values()]


def _read_rows(file: Path) -> dict[int, Row]:
    """By line number."""
    text = read_text(file, may_be_empty=True)
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if line.strip()}
    with naming(file):
        fields.check_count(len(lines))
    rows = {}
    for number, line in lines.items():
        with naming(f"{file}, line {number}"):
            rows[number] = parse_row(line)
    return rows
