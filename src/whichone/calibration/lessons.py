"""Cases for taught names and for separate pictures, made from pictures whose classes are known."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image
from tqdm import tqdm

from whichone.calibration.material import Trial
from whichone.core import boxes as box_math
from whichone.core.boxes import Box
from whichone.core.lessons import Lesson, Lessons
from whichone.core.outcome import Outcome
from whichone.core.scene import Photo
from whichone.formats.cases import Case
from whichone.formats.coco import CocoBoxes
from whichone.formats.objects import list_objects
from whichone.formats.photos import photo_of_image, read_photo
from whichone.formats.sheets import fitted, sheet
from whichone.listener.proposals.perceiving import perceive
from whichone.vision.encoder import Crop, Encoder
from whichone.vision.framing import whole

NAME = "blicket"
LESSON, SHOWN = 6, 5  # pictures of a class to teach from, and to ask about
SHEETS, COLLAGES = 450, 60
VISIBLE = 0.015  # of a photo: nobody expects a taught name to find smaller things
_OUTCOME_OF_COUNT: tuple[Outcome, ...] = ("missing", "found", "ambiguous")


def taught_trials(data: Path, others: Sequence[Trial], encoder: Encoder) -> list[Trial]:
    """Every second Caltech class is used. The rest are left for benchmarks/teaching.py."""
    classes = dict(list(list_objects(data / "objects" / "caltech").items())[::2])
    crops = {
        name: [encoder.crops(photo, [whole(photo)])[0] for photo in map(read_photo, paths[:LESSON])]
        for name, paths in tqdm(classes.items(), "Teaching", disable=None)
    }
    shown = {name: paths[LESSON : LESSON + SHOWN] for name, paths in classes.items()}
    coco, random = [trial for trial in others if trial.source == "coco-val"], Random(0)
    return [
        *_sheets(crops, shown, random),
        *_collages(crops, shown, sorted({trial.case.image for trial in coco}), encoder, random),
        *_renamed(coco, data / "scenes", encoder, random),
    ]


def _sheets(crops: Mapping[str, list[Crop]], shown: Mapping[str, list[Path]], random: Random) -> Iterator[Trial]:
    picture = cache(lambda path: fitted(read_photo(path)))
    for number in range(SHEETS):
        name, count = random.choice(list(shown)), number % 3
        lessons, fillers = _course(name, crops, random)
        wanted = random.sample(shown[name], count)
        paths = wanted + [random.choice(shown[other]) for other in fillers[: random.randint(2, 5) - count]]
        scene = sheet({str(path): picture(path) for path in paths})
        boxes = [entity.xyxy for entity in scene.entities[:count]]
        yield Trial("taught, separate pictures", _case(Path(name), NAME, boxes), scene, 1, lessons)
        if number < SHEETS / 3:
            yield Trial("own names, separate pictures", _case(Path(name), name, boxes), scene, 1)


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
            picture, share = Image.fromarray(read_photo(path).pixels), random.uniform(0.28, 0.46)
            picture.thumbnail((share * canvas.width, share * canvas.height))
            left = quarter % 2 * canvas.width // 2 + random.randint(0, canvas.width // 2 - picture.width)
            top = quarter // 2 * canvas.height // 2 + random.randint(0, canvas.height // 2 - picture.height)
            canvas.paste(picture, (left, top))
            pasted[name].append((left, top, left + picture.width, top + picture.height))
        scene = perceive(photo_of_image(canvas), encoder)
        for name, boxes in pasted.items():
            yield Trial(
                "taught, pasted into photos", _case(ground, NAME, boxes), scene, 1, _course(name, crops, random)[0]
            )


def _renamed(coco: Sequence[Trial], scenes: Path, encoder: Encoder, random: Random) -> Iterator[Trial]:
    """COCO's cases under a made-up name, which is taught by the largest instances in other photos."""
    crops, truth = _largest_instances(scenes / "coco-train", encoder), CocoBoxes(scenes / "coco-val" / "instances.json")
    for trial in coco:
        name, photo = trial.case.phrase.removeprefix("the "), trial.scene.photo
        assert photo is not None
        boxes = [entity.xyxy for entity in truth.entities(photo, trial.case.image) if entity.label == name]
        if name in crops and all(_share(box, photo) >= VISIBLE for box in boxes):
            lessons = _course(name, crops, random)[0]
            yield Trial("taught, in photos", _case(trial.case.image, NAME, boxes), trial.scene, 1, lessons)


def _largest_instances(folder: Path, encoder: Encoder) -> dict[str, list[Crop]]:
    truth, instances = CocoBoxes(folder / "instances.json"), defaultdict(list)
    for path in sorted((folder / "images").iterdir()):
        photo = read_photo(path)
        for entity in truth.entities(photo, path):
            if (share := _share(entity.xyxy, photo)) >= 2 * VISIBLE:
                instances[entity.label].append((share, path, entity.xyxy))
    return {
        name: [encoder.crops(read_photo(path), [box])[0] for _, path, box in sorted(found)[-LESSON:]]
        for name, found in tqdm(instances.items(), "Teaching", disable=None)
        if len(found) >= 3
    }


def _course(name: str, crops: Mapping[str, list[Crop]], random: Random) -> tuple[Lessons, list[str]]:
    """Lessons on the name and on 1 to 19 others; and five other classes, some of them taught and some not."""
    others = random.sample([other for other in crops if other != name], 23)
    taught = {NAME: name} | {f"wug{number}": other for number, other in enumerate(others[: random.choice((1, 3, 19))])}
    size = random.randint(3, LESSON)
    lessons = {
        word: Lesson(
            *(np.array([getattr(crop, part) for crop in crops[kind][:size]]) for part in ("vector", "subject"))
        )
        for word, kind in taught.items()
    }
    return lessons, random.sample(others[: len(taught) + 3], 5)


def _case(image: Path, noun: str, boxes: Sequence[Box]) -> Case:
    return Case(image, f"the {noun}", _OUTCOME_OF_COUNT[min(len(boxes), 2)], tuple(boxes) if len(boxes) == 1 else ())


def _share(box: Box, photo: Photo) -> float:
    return float(box_math.areas(np.array(box))) / (photo.size[0] * photo.size[1])
