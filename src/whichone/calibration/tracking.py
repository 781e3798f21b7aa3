"""Refit the rule that follows things into a new view: `python -m whichone.calibration.tracking DATA`.

Each coco-val photo gets two altered copies, in each of which one thing is also painted out or replaced.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageEnhance, ImageOps
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from whichone.calibration.remembering import RememberingModels
from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.scene import Entity, Scene
from whichone.dialogue import tracking
from whichone.dialogue.tracking import Tracker
from whichone.formats.files import write_json
from whichone.formats.photos import photo_of_image, read_photo
from whichone.listener.fit import Evidence
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.weights import Weights
from whichone.vision.encoder import Encoder
from whichone.vision.motion import camera_motion

FOLDS = 4
MOSTLY = 0.7  # of a thing must stay in the frame, and uncovered, for its identity to count
MOVED = 0.15  # the weight of each pair again without its geometry: things move too, which no copy shows


@dataclass(frozen=True)
class Copy:
    fold: int
    is_mirrored: bool  # stands in for a view that cannot be aligned
    tracker: Tracker
    old: Sequence[Entity]
    new: Sequence[Entity]
    truth: Floats  # each old entity's box in the copy
    kept: np.ndarray
    removed: np.ndarray


def copies(folder: Path, encoder: Encoder) -> Iterator[Copy]:
    random, donors = Random(0), dict[str, Image.Image]()
    for number, path in enumerate(tqdm(sorted(folder.iterdir()), "Detecting", disable=None)):
        scene = perceive(read_photo(path), encoder)
        assert scene.photo is not None
        if scene.entities:
            yield from (
                _copy(number % FOLDS, scene, is_mirrored, donors, random, encoder)
                for is_mirrored in (False, number % 2 == 0)
            )
        donors |= {entity.label: Image.fromarray(scene.photo.pixels).crop(entity.xyxy) for entity in scene.entities}


def _copy(
    fold: int, scene: Scene, is_mirrored: bool, donors: dict[str, Image.Image], random: Random, encoder: Encoder
) -> Copy:
    assert scene.photo is not None
    image, boxes = Image.fromarray(scene.photo.pixels), box_math.stack(entity.xyxy for entity in scene.entities)
    row = random.randrange(len(boxes))
    is_edited = box_math.areas(boxes[row]) < 0.3 * image.width * image.height
    if is_edited:
        left, top, right, bottom = map(round, boxes[row] + (-1, -1, 1, 1))
        backdrop = image.crop((max(left - 8, 0), max(top - 8, 0), right, bottom)).resize((2, 2))
        cover = donors.get(scene.entities[row].label, backdrop) if random.random() < 0.4 else backdrop
        image.paste(cover.resize((right - left, bottom - top), Image.Resampling.BILINEAR), (left, top))
    covered = box_math.shared_areas(boxes, boxes[[row]])[:, 0] / box_math.areas(boxes) * is_edited

    margins = np.array([random.uniform(-0.05, 0.18) for _ in range(4)]) * np.tile(image.size, 2)
    window = (margins * (1, 1, -1, -1) + (0, 0, *image.size)).round()
    size = (box_math.sides(window) * random.uniform(0.8, 1.3)).round()
    image = image.crop(tuple(window)).resize((int(size[0]), int(size[1])))
    for kind in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = kind(image).enhance(random.uniform(0.65, 1.35))
    truth = (boxes - np.tile(window[:2], 2)) * np.tile(size / box_math.sides(window), 2)
    if is_mirrored:
        image, truth = ImageOps.mirror(image), truth[:, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (size[0], 0, size[0], 0)
    seen, later = truth.clip(0, np.tile(size, 2)), perceive(photo := photo_of_image(image), encoder)
    in_view = box_math.areas(seen) / box_math.areas(truth) >= MOSTLY
    tracker = Tracker(scene.photo, photo, camera_motion(scene.photo, photo), encoder)
    removed = (np.arange(len(boxes)) == row) & is_edited
    return Copy(
        fold, is_mirrored, tracker, scene.entities, later.entities, seen, in_view & (covered <= 1 - MOSTLY), removed
    )


def fit(material: Sequence[Copy]) -> Weights:
    examples: dict[str, list[tuple[Evidence, np.ndarray, Floats]]] = defaultdict(list)
    for copy in material:
        counted = (copy.kept | copy.removed) * 1.0
        if copy.new:
            overlaps = box_math.iou(copy.truth, box_math.stack(entity.xyxy for entity in copy.new))
            best = (overlaps == overlaps.max(0)) & (overlaps == overlaps.max(1, keepdims=True))
            same = (best & (overlaps >= box_math.SAME_THING_IOU) & copy.kept[:, None]).ravel()
            pairs, weight = copy.tracker.pairs(copy.old, copy.new), np.repeat(counted, len(copy.new))
            moved = replace(pairs, features={**pairs.features, "overlap": np.zeros(len(same))})
            examples["same"] += [(pairs, same, weight), (moved, same, MOVED * weight)]
        for row, entity in enumerate(copy.old):
            if unmoved := copy.tracker.in_its_place(entity):
                examples["unmoved"].append((unmoved[1], copy.kept[[row]], counted[[row]] * (1 + 4 * copy.removed[row])))
    weights = {}
    for model, own in examples.items():
        names = list(own[0][0].features)
        values = np.vstack([np.column_stack([evidence.features[name] for name in names]) for evidence, *_ in own])
        labels, importance = (np.concatenate([example[part] for example in own]) for part in (1, 2))
        fitted = LogisticRegression(max_iter=1000).fit(values, labels, importance)
        weights[model] = dict(
            zip(["bias", *names], np.r_[fitted.intercept_, fitted.coef_[0]].round(3).tolist(), strict=True)
        )
    return weights


def cross_validate(material: Sequence[Copy]) -> Iterator[str]:
    right, total = Counter[str](), Counter[str]()
    for fold in range(FOLDS):
        weights = fit([copy for copy in material if copy.fold != fold])
        for copy in (copy for copy in material if copy.fold == fold):
            now = copy.tracker.follow(copy.old, copy.new, weights)
            for entity, box, is_kept, is_removed in zip(copy.old, copy.truth, copy.kept, copy.removed, strict=True):
                overlap = (
                    box_math.iou(box[None], box_math.stack([now[entity.id].xyxy])).item() if entity.id in now else 0
                )
                name = ("identities kept" if is_kept else "removed things gone") + ", mirrored" * copy.is_mirrored
                total[name] += is_kept or is_removed
                right[name] += (is_kept and overlap >= box_math.SAME_THING_IOU) or (is_removed and entity.id not in now)
    return (f"{name}: {right[name] / count:.1%} of {count}" for name, count in sorted(total.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m whichone.calibration.tracking", description="Refit the tracker.")
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--vectors", type=Path, default=Path("build/vectors"), help="where model outputs are kept")
    parser.add_argument("--out", type=Path, default=tracking.SHIPPED)
    arguments = parser.parse_args()
    made = list(
        copies(arguments.data / "scenes" / "coco-val" / "images", Encoder(RememberingModels(arguments.vectors)))
    )
    write_json(arguments.out, fit(made))
    print("\n".join(cross_validate(made)))
