"""COCO's 80 classes in their usual order: what the built-in detector knows, and what stock YOLO models number."""

from pathlib import Path

COCO_NAMES = Path(__file__).with_name("coco.names")  # the file that `--labels coco` stands for
COCO_CLASSES = tuple(COCO_NAMES.read_text(encoding="utf-8").splitlines())
