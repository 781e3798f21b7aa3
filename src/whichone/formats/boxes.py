"""The user's own entities, in whichever format they come."""

from pathlib import Path

from whichone.core.classes import COCO_NAMES
from whichone.core.errors import InputError
from whichone.formats.classnames import read_names
from whichone.formats.coco import CocoBoxes, listed_images
from whichone.formats.files import naming, read_json, starts_like_json
from whichone.formats.yolo import YoloBoxes


def open_boxes(path: Path, labels: Path | None = None) -> CocoBoxes | YoloBoxes:
    """`labels` says what the numbers in the boxes mean: an instances file, a classes.txt or a data.yaml."""
    if labels == COCO_NAMES:
        return CocoBoxes(path, labels) if _is_json(path) else YoloBoxes(path, labels)
    if _is_json(path):
        return CocoBoxes(path, labels if labels is None or _is_json(labels) else read_names(labels))
    if labels and _is_json(labels):
        raise InputError(f"{labels}: YOLO does not number its classes as COCO does; name a classes.txt or data.yaml")
    return YoloBoxes(path, labels)


def photos_by_id(folder: Path, boxes: Path, labels: Path | None = None) -> dict[str, Path]:
    """Where the photo of each image id should be, if the boxes or their labels are a COCO file that lists images."""
    instances = labels if labels and _is_json(labels) else boxes
    if not _is_json(instances) or not isinstance(document := read_json(instances), dict):
        return {}
    with naming(instances):
        return listed_images(document).photos_in(folder)


def _is_json(path: Path) -> bool:
    return not path.is_dir() and (path.name.lower().endswith((".json", ".json.gz")) or starts_like_json(path))
