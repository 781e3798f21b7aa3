"""The user's own entities, in whichever format they come."""

from pathlib import Path

from whichone.formats.coco import CocoBoxes
from whichone.formats.files import starts_like_json
from whichone.formats.yolo import YoloBoxes


def open_boxes(path: Path) -> CocoBoxes | YoloBoxes:
    is_coco = not path.is_dir() and (path.suffix.lower() == ".json" or starts_like_json(path))
    return CocoBoxes(path) if is_coco else YoloBoxes(path)
