"""Cases for taught names and for separate pictures, made from pictures whose classes are known."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image
from tqdm import tqdm

from training.photos.trials import COCO, Trial
from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.lessons import Lesson, Lessons
from whichone.core.outcome import Outcome
from whichone.core.scene import Photo
from whichone.formats.cases import Case
from whichone.formats.coco import CocoBoxes
from whichone.formats.photos import photo_of_image, read_photo
from whichone.formats.picture_folders import list_objects
from whichone.formats.separate_pictures import fitted, sheet
from whichone.vision.crops import whole
from whichone.vision.detector import detect
from whichone.vision.encoder import Crop, Encoder

NAME = "blicket"
LESSON, SHOWN = 6, 5  # pictures of a class to teach from, and to ask about
SHEETS, COLLAGES = 450, 60
VISIBLE = 0.015  # of a photo: nobody expects a taught name to find smaller things
_OUTCOME_OF_COUNT: tuple[Outcome, ...] = ("missing", "found", "ambiguous")


def taught_trials(data: Path, others: Sequence[Trial], encoder: Encoder) -> list[Trial]:
    """Every second Caltech class is used. The rest are left for benchmarks/teaching.py."""
    caltech = list_objects(data / "objects" / "caltech")
    classes = {name: caltech[name] for name in list(caltech)[::2]}
    crops = {
        name: [_whole_crop(read_photo(path), encoder) for path in paths[:LESSON]]
        for name, paths in tqdm(classes.items(), "Teaching", disable=None)
    }
    shown = {name: paths[LESSON : LESSON + SHOWN] for name, paths in classes.items()}
    coco = [trial for trial in others if trial.case_set == COCO]
    grounds = sorted({trial.case.image for trial in coco})
    random = Random(0)
    sheets = list(_sheets(crops, shown, random))
    in_photos = [*_collages(crops, shown, grounds, encoder, random), *_renamed(coco, data / "scenes", encoder, random)]
    return [*sheets, *in_photos]


def _sheets(crops: Mapping[str, list[Crop]], shown: Mapping[str, list[Path]], random: Random) -> Iterator[Trial]:
    """Two to five separate pictures. The class that is asked for stands in for the photo's name."""
    picture = cache(lambda path: fitted(read_photo(path)))
    for number in range(SHEETS):
        name, count = random.choice(list(shown)), number % 3
        lessons, fillers = _course(name, crops, random)
        wanted = random.sample(shown[name], count)
        size = random.randint(2, 5)
        paths = wanted + [random.choice(shown[other]) for other in fillers[: size - count]]
        scene = sheet({str(path): picture(path) for path in paths})
        boxes = [entity.box for entity in scene.entities[:count]]
        yield Trial("taught, separate pictures", _case(Path(name), NAME, boxes), scene, lessons=lessons)
        if number < SHEETS / 3:
            yield Trial("own names, separate pictures", _case(Path(name), name, boxes), scene)


def _collages(
    crops: Mapping[str, list[Crop]],
    shown: Mapping[str, list[Path]],
    grounds: list[Path],
    encoder: Encoder,
    random: Random,
) -> Iterator[Trial]:
    """Three pictures pasted into a photo, so that each of the three outcomes can be asked for."""
    for ground in tqdm(random.sample(grounds, COLLAGES), "Pasting", disable=None):
        once, twice, never = random.sample(list(shown), 3)
        canvas = Image.fromarray(read_photo(ground).pixels)
        pasted: dict[str, list[Box]] = {once: [], twice: [], never: []}
        paths = [(once, random.choice(shown[once])), *((twice, path) for path in random.sample(shown[twice], 2))]
        for (name, path), quarter in zip(paths, random.sample(range(4), 3), strict=True):
            pasted[name].append(_paste(path, canvas, quarter, random))
        scene = detect(photo_of_image(canvas), encoder.models)
        for name, boxes in pasted.items():
            lessons, _ = _course(name, crops, random)
            yield Trial("taught, pasted into photos", _case(ground, NAME, boxes), scene, lessons=lessons)


def _paste(path: Path, canvas: Image.Image, quarter: int, random: Random) -> Box:
    picture = Image.fromarray(read_photo(path).pixels)
    share = random.uniform(0.28, 0.46)
    picture.thumbnail((share * canvas.width, share * canvas.height))
    row, column = divmod(quarter, 2)
    left = column * canvas.width // 2 + random.randint(0, canvas.width // 2 - picture.width)
    top = row * canvas.height // 2 + random.randint(0, canvas.height // 2 - picture.height)
    canvas.paste(picture, (left, top))
    return left, top, left + picture.width, top + picture.height


def _renamed(coco: Sequence[Trial], scenes: Path, encoder: Encoder, random: Random) -> Iterator[Trial]:
    """COCO's cases under a made-up name, which is taught by the largest instances in other photos."""
    crops = _largest_instances(scenes / "coco-train", encoder)
    truth = CocoBoxes(scenes / COCO / "instances.json")
    for trial in coco:
        name, photo = trial.noun, trial.scene.photo
        assert photo is not None
        boxes = [entity.box for entity in truth.entities(photo, trial.case.image) if entity.label == name]
        if name in crops and all(_share(box, photo) >= VISIBLE for box in boxes):
            lessons, _ = _course(name, crops, random)
            yield Trial("taught, in photos", _case(trial.case.image, NAME, boxes), trial.scene, lessons=lessons)


def _largest_instances(folder: Path, encoder: Encoder) -> dict[str, list[Crop]]:
    truth, instances = CocoBoxes(folder / "instances.json"), defaultdict(list)
    for path in sorted((folder / "images").iterdir()):
        photo = read_photo(path)
        for entity in truth.entities(photo, path):
            if (share := _share(entity.box, photo)) >= 2 * VISIBLE:
                instances[entity.label].append((share, path, entity.box))
    return {
        name: [encoder.crops(read_photo(path), [box])[0] for _, path, box in sorted(found)[-LESSON:]]
        for name, found in tqdm(instances.items(), "Teaching", disable=None)
        if len(found) >= 3
    }


def _course(name: str, crops: Mapping[str, list[Crop]], random: Random) -> tuple[Lessons, list[str]]:
    """Lessons on the name and on 1 to 19 others; and five other classes, some of them taught and some not."""
    others = random.sample([other for other in crops if other != name], 23)
    rivals = others[: random.choice((1, 3, 19))]
    taught = {NAME: name} | {f"wug{number}": rival for number, rival in enumerate(rivals)}
    size = random.randint(3, LESSON)
    lessons = {word: _lesson(crops[kind][:size]) for word, kind in taught.items()}
    return lessons, random.sample(others[: len(taught) + 3], 5)


def _lesson(crops: Sequence[Crop]) -> Lesson:
    return Lesson(np.array([crop.vector for crop in crops]), np.array([crop.subject for crop in crops]))


def _whole_crop(photo: Photo, encoder: Encoder) -> Crop:
    return encoder.crops(photo, [whole(photo)])[0]


def _case(image: Path, noun: str, boxes: Sequence[Box]) -> Case:
    outcome = _OUTCOME_OF_COUNT[min(len(boxes), 2)]
    return Case(image, f"the {noun}", outcome, tuple(boxes) if outcome == "found" else ())


def _share(box: Box, photo: Photo) -> float:
    return float(box_math.areas(np.array(box))) / (photo.size[0] * photo.size[1])
