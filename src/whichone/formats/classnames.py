"""The files that say what a model's numbers mean: a list of names, or Ultralytics' data.yaml."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from whichone.core.classes import COCO_CLASSES, COCO_NAMES
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.files import StrPath, naming, read_text

Labels = Sequence[str] | Mapping[int, str]

COCO = "coco"  # stands for COCO's classes wherever labels are given

_TASKS = ("detect", "segment", "obb", "pose")


class Layout(NamedTuple):
    """What a data.yaml declares of the rows of YOLO labels."""

    file: Path | None = None
    task: str | None = None
    keypoints: tuple[int, int] | None = None  # how many, and the values of each
    tracked: bool | None = None


def labels_file(labels: StrPath) -> Path:
    """The word "coco" stands for COCO's classes, unless a file has that name."""
    return COCO_NAMES if str(labels).lower() == COCO and not Path(labels).is_file() else Path(labels).absolute()


def names_by_number(labels: Labels) -> Mapping[Any, str]:
    """From the labels that a program gives."""
    if isinstance(labels, Mapping):
        return labels
    if not isinstance(labels, str):
        return dict(enumerate(labels))
    if labels.lower() != COCO:
        raise InputError(f'labels are a list of names, a dictionary of them, or "{COCO}", and not "{labels[:40]}"')
    return dict(enumerate(COCO_CLASSES))


def is_yaml(file: Path) -> bool:
    return file.suffix.lower() in (".yaml", ".yml")


def read_names(file: Path) -> dict[int, str]:
    """By class number. Empty for a data.yaml that has none."""
    if file == COCO_NAMES:  # it lies outside any folder that reading is confined to
        return dict(enumerate(COCO_CLASSES))
    if not is_yaml(file):
        lines = enumerate(read_text(file).strip().splitlines())
        return {number: line.strip() for number, line in lines if line.strip()}
    names = _read_yaml(file).get("names", [])
    with naming(file):
        pairs = names.items() if isinstance(names, dict) else enumerate(fields.listed(names, "names"))
        return {fields.whole(number, "a class"): fields.label(name, "a name") for number, name in pairs}


def read_layout(file: Path) -> Layout:
    stated = _read_yaml(file)
    with naming(file):
        return Layout(
            file,
            fields.one_of(_TASKS, stated["task"], '"task"') if stated.get("task") else None,
            _keypoints(stated["kpt_shape"]) if stated.get("kpt_shape") else None,
            fields.truth(stated["tracked"], "tracked") if stated.get("tracked") else None,
        )


def _keypoints(shape: Any) -> tuple[int, int]:
    numbers = [fields.whole(number, "kpt_shape") for number in fields.listed(shape, "kpt_shape")]
    if len(numbers) != 2 or numbers[1] not in (2, 3):
        raise InputError('"kpt_shape" must be the number of keypoints and then 2 or 3, such as [17, 3]')
    return numbers[0], numbers[1]


def _read_yaml(file: Path) -> dict[str, Any]:
    import yaml

    text = read_text(file)
    with naming(file):
        try:
            return fields.record(yaml.load(text, yaml.BaseLoader), "the file")
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from error
