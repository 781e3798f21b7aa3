"""The user's own entities, in whichever format they come."""

from pathlib import Path

from whichone.core.errors import InputError
from whichone.formats.classnames import read_names
from whichone.formats.coco import CocoBoxes
from whichone.formats.files import starts_like_json
from whichone.formats.yolo import YoloBoxes


def open_boxes(path: Path, labels: Path | None = None) -> CocoBoxes | YoloBoxes:
    """`labels` says what the numbers in the boxes mean: an instances file, a classes.txt or a data.yaml."""
    if _is_json(path):
        return CocoBoxes(path, labels if labels is None or _is_json(labels) else read_names(labels))
    if labels and _is_json(labels):
        raise InputError(f"{labels}: YOLO does not number its classes as COCO does; name a classes.txt or data.yaml")
    return YoloBoxes(path, labels)


def _is_json(path: Path) -> bool:
    return not path.is_dir() and (path.name.lower().endswith((".json", ".json.gz")) or starts_like_json(path))
