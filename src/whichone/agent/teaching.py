"""Learn names from pictures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.errors import InputError
from whichone.core.lessons import Lesson, Lessons
from whichone.core.scene import Photo
from whichone.formats.files import StrPath, make_folder
from whichone.formats.listeners import write_listener
from whichone.formats.picture_folders import list_objects, with_enough
from whichone.formats.vector_cache import remembered_vectors
from whichone.language import ENGLISH
from whichone.vision.cache import CONVERTED, cache_root
from whichone.vision.crops import whole
from whichone.vision.download import SIGLIP
from whichone.vision.encoder import CROP_SIDE, Encoder
from whichone.vision.models import shared_models

FEWEST_NAMES, FEWEST_PICTURES = 2, 3
CONFUSED = 0.15  # the share of a name's pictures that must go to one other name for a warning


@dataclass(frozen=True)
class Teaching:
    """How a taught listener does on each picture when that picture is left out of the lessons."""

    pictures: Mapping[str, int]
    accuracy: float
    confusions: Sequence[tuple[str, str, int]]  # a name, the name it is taken for, and in how many pictures

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, as values that JSON can hold.

        Example:
            train_listener("objects", "my-listener").to_dict()["accuracy"]
        """
        return asdict(self)

    def __str__(self) -> str:
        lines = [
            f"Learned {len(self.pictures)} names from {sum(self.pictures.values())} pictures.",
            f"Held-out accuracy: {self.accuracy:.1%} of the pictures get their own name when each is left out in turn.",
        ]
        lines += [
            f'Warning: "{name}" is confused with "{other}" in {count} of its {self.pictures[name]} pictures.'
            for name, other, count in self.confusions
        ]
        return "\n".join(lines)


def train_listener(objects: StrPath, out: StrPath) -> Teaching:
    """Learn names from pictures.

    Args:
        objects: A folder with one folder of pictures for each name.
        out: The folder to write the model to, for `Agent(listener=out)`.

    Returns:
        The number of `pictures` of each name, the held-out `accuracy`, and the `confusions` between names.

    Example:
        print(train_listener("objects", "my-listener"))
    """
    folder, encoder = Path(objects), Encoder(shared_models())
    listed = with_enough(list_objects(folder), folder, FEWEST_NAMES, FEWEST_PICTURES)
    _check_names(list(listed), folder)
    target = make_folder(Path(out))
    store = cache_root() / "pictures" / f"lessons-{CONVERTED}-{CROP_SIDE}.sqlite"
    every = [path for paths in listed.values() for path in paths]
    vectors = remembered_vectors(every, lambda photo: _vectors(photo, encoder), store)
    readable = {name: [path for path in paths if path in vectors] for name, paths in listed.items()}
    lessons = {
        name: Lesson(*np.hsplit(np.array([vectors[path] for path in paths]), 2))
        for name, paths in with_enough(readable, folder, FEWEST_NAMES, FEWEST_PICTURES).items()
    }
    write_listener(target, lessons, SIGLIP)
    return examine(lessons)


def examine(lessons: Lessons) -> Teaching:
    names, taken_for = list(lessons), Counter[tuple[str, str]]()
    for own, (name, lesson) in enumerate(lessons.items()):
        closeness = np.array([other.closeness(lesson.pictures) for other in lessons.values()])
        for row, picture in enumerate(lesson.pictures):
            closeness[own, row] = Lesson(np.delete(lesson.pictures, row, 0), lesson.subjects).closeness(picture)
        taken_for.update((name, names[best]) for best in closeness.argmax(0))
    pictures = {name: len(lesson.pictures) for name, lesson in lessons.items()}
    confusions = [
        (name, other, count)
        for (name, other), count in taken_for.most_common()
        if other != name and count >= CONFUSED * pictures[name]
    ]
    return Teaching(pictures, round(sum(taken_for[name, name] for name in names) / taken_for.total(), 4), confusions)


def _vectors(photo: Photo, encoder: Encoder) -> Floats:
    (crop,) = encoder.crops(photo, [whole(photo)])
    return np.concatenate([crop.vector, crop.subject])


def _check_names(names: Sequence[str], folder: Path) -> None:
    spoken: dict[str, str] = {}
    for name in names:
        if not ENGLISH.nouns.spelt(name):
            raise InputError(f'{folder}: the name "{name}" has no letters, so no phrase could use it')
        if (other := spoken.setdefault(ENGLISH.nouns.spelt(name), name)) != name:
            raise InputError(
                f'{folder}: "{other}" and "{name}" would be the same name in a phrase; merge or rename them'
            )
