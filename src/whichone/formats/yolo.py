"""Entities from YOLO labels: a text file for each photo, a line for each thing."""

import logging
import re
from functools import cached_property
from pathlib import Path

from whichone.core.boxes import as_box
from whichone.core.classes import COCO_CLASSES
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Photo
from whichone.formats import fields
from whichone.formats.files import naming, read_text

_NAME_FILES = ("classes.txt", "obj.names", "classes.names", "data.yaml", "data.yml", "dataset.yaml")


class YoloBoxes:
    """One label file, or a folder of them named after their photos."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._only_photo: Path | None = None

    def entities(self, photo: Photo, file: Path) -> tuple[Entity, ...]:
        """Ids are e1, e2, ... in the order of the lines."""
        labels = self.path / f"{file.stem}.txt" if self.path.is_dir() else self.path
        if labels == self.path:
            self._only_photo = self._only_photo or file.resolve()
            if self._only_photo != file.resolve():
                raise InputError(f"{labels}: one label file cannot serve several photos; name the folder of labels")
        text = read_text(labels, may_be_empty=True)
        lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        with naming(labels):
            fields.check_count(len(lines))
        entities: list[Entity] = []
        for number, line in lines:
            with naming(f"{labels}, line {number}"):
                entities.append(self._entity(f"e{len(entities) + 1}", line, photo))
        return tuple(entities)

    def _entity(self, name: str, line: str, photo: Photo) -> Entity:
        kind, *cells = re.split(r",?\s+|;\s*" if re.search(r"[\s;]", line.strip()) else ",", line.strip())
        values = [fields.number(cell, "a coordinate") for cell in cells]
        score = values.pop() if len(values) % 2 else 1
        if len(values) < 4 or not all(-1 <= value <= 2 for value in values):
            raise InputError("expected a class, then centre x, centre y, width and height as shares of the photo")
        xs, ys = values[::2], values[1::2]  # more than four values are an outline
        if len(values) == 4:
            xs, ys = ([middle - side / 2, middle + side / 2] for middle, side in (xs, ys))
        width, height = photo.size
        box = as_box((min(xs) * width, min(ys) * height, max(xs) * width, max(ys) * height))
        return Entity(
            name, self._label(kind), fields.box_within(box, photo.size), score=fields.probability(score, "score")
        )

    def _label(self, kind: str) -> str:
        if not (index := re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", kind)):
            raise InputError(f'the class must be a whole number, not "{kind[:40]}"')
        if int(index[1]) not in self._names:
            raise InputError(
                f"class {kind} has no name; list the names in a classes.txt or data.yaml beside the labels"
            )
        return self._names[int(index[1])]

    @cached_property
    def _names(self) -> dict[int, str]:
        start = self.path.absolute() if self.path.is_dir() else self.path.absolute().parent
        # Ultralytics keeps data.yaml two folders above labels/train.
        files = (folder / name for folder in (start, *start.parents[:2]) for name in _NAME_FILES)
        if (file := next(filter(Path.is_file, files), None)) is None:
            logging.getLogger("whichone").warning(
                "%s: no classes.txt or data.yaml; taking the classes as COCO's", self.path
            )
            return dict(enumerate(COCO_CLASSES))
        text = read_text(file)
        with naming(file):
            names = (
                _yaml_names(text) if file.suffix in (".yaml", ".yml") else dict(enumerate(text.strip().splitlines()))
            )
        return {index: name.strip() for index, name in names.items() if name.strip()}


def _yaml_names(text: str) -> dict[int, str]:
    import yaml

    try:
        names = fields.required(fields.record(yaml.load(text, yaml.BaseLoader), "the file"), "names")
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from error
    pairs = names.items() if isinstance(names, dict) else enumerate(fields.listed(names, "names"))
    return {int(fields.number(index, "a class")): fields.name(name, "a name") for index, name in pairs}
