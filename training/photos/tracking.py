"""Refit the rule that follows things into a new view: `python -m training.photos.tracking DATA`.

Each coco-val photo gets two altered copies, in each of which one thing is also painted out or replaced.
The tracker follows listed things, so this uses the listener's shipped weights: refit those first.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageEnhance, ImageOps
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from training.photos.remembering import RememberingModels
from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.scene import Entity, Scene
from whichone.dialogue import tracking
from whichone.dialogue.tracking import Tracker
from whichone.formats.files import write_json
from whichone.formats.photos import photo_of_image, read_photo
from whichone.listener.fit import Evidence
from whichone.listener.judges import Judge
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.weights import Weights, weights_file
from whichone.vision.encoder import Encoder
from whichone.vision.motion import camera_motion

FOLDS = 4
MOSTLY = 0.7  # of a thing must stay in the frame, and uncovered, for its identity to count
MOVED = 0.15  # the weight of each pair again without its geometry: things move too, which no copy shows
REMOVED = 5  # the weight of a thing that has gone, against one that is in its place
LARGEST_EDIT = 0.3  # of the photo
REPLACED = 0.4  # the share of edits that put in another thing of the same kind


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

    @property
    def counted(self) -> Floats:
        """One for each old entity whose fate is clear, and zero for the others."""
        return np.asarray(self.kept | self.removed, dtype=float)


@dataclass(frozen=True)
class Labelled:
    evidence: Evidence
    truth: np.ndarray  # for each of its rows
    importance: Floats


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
        donors |= {entity.label: Image.fromarray(scene.photo.pixels).crop(entity.box) for entity in scene.entities}


def _copy(
    fold: int, scene: Scene, is_mirrored: bool, donors: dict[str, Image.Image], random: Random, encoder: Encoder
) -> Copy:
    assert scene.photo is not None
    image = Image.fromarray(scene.photo.pixels)
    boxes = box_math.stack(entity.box for entity in scene.entities)
    row = random.randrange(len(boxes))
    removed, covered = np.zeros(len(boxes), dtype=bool), np.zeros(len(boxes))
    if box_math.areas(boxes[row]) < LARGEST_EDIT * image.width * image.height:
        _paint_out(image, boxes[row], donors.get(scene.entities[row].label), random)
        removed[row] = True
        covered = box_math.shared_areas(boxes, boxes[[row]])[:, 0] / box_math.areas(boxes)

    image, truth = _reframed(image, boxes, random)
    for kind in (ImageEnhance.Brightness, ImageEnhance.Contrast, ImageEnhance.Color):
        image = kind(image).enhance(random.uniform(0.65, 1.35))
    if is_mirrored:
        left, top, right, bottom = truth.T
        image, truth = ImageOps.mirror(image), np.column_stack([image.width - right, top, image.width - left, bottom])
    seen = truth.clip(0, np.tile(image.size, 2))
    in_view = box_math.areas(seen) / box_math.areas(truth) >= MOSTLY
    kept = in_view & (covered <= 1 - MOSTLY)

    photo = photo_of_image(image)
    tracker = Tracker(scene.photo, photo, camera_motion(scene.photo, photo), encoder)
    return Copy(fold, is_mirrored, tracker, scene.entities, perceive(photo, encoder).entities, seen, kept, removed)


def _paint_out(image: Image.Image, box: Floats, donor: Image.Image | None, random: Random) -> None:
    """Cover a box with a blur of its surroundings or, at times, with another thing of its kind."""
    left, top, right, bottom = map(round, box + np.array([-1, -1, 1, 1]))
    backdrop = image.crop((max(left - 8, 0), max(top - 8, 0), right, bottom)).resize((2, 2))
    cover = donor if random.random() < REPLACED and donor is not None else backdrop
    image.paste(cover.resize((right - left, bottom - top), Image.Resampling.BILINEAR), (left, top))


def _reframed(image: Image.Image, boxes: Floats, random: Random) -> tuple[Image.Image, Floats]:
    """The image, cropped and rescaled, and where the boxes then lie."""
    margins = np.array([random.uniform(-0.05, 0.18) for _ in range(4)]) * np.tile(image.size, 2)
    window = (margins * (1, 1, -1, -1) + (0, 0, *image.size)).round()
    size = (box_math.sides(window) * random.uniform(0.8, 1.3)).round()
    moved = (boxes - np.tile(window[:2], 2)) * np.tile(size / box_math.sides(window), 2)
    return image.crop(tuple(window)).resize((int(size[0]), int(size[1]))), moved


def fit(material: Sequence[Copy]) -> Weights:
    by_judge: dict[Judge, list[Labelled]] = defaultdict(list)
    for copy in material:
        for labelled in (*_labelled_pairs(copy), *_labelled_places(copy)):
            by_judge[labelled.evidence.judge].append(labelled)
    return {judge.name: _regress(judge, examples) for judge, examples in by_judge.items()}


def _labelled_pairs(copy: Copy) -> Iterator[Labelled]:
    """Whether each old entity is each new one."""
    if not copy.new:
        return
    overlaps = box_math.iou(copy.truth, box_math.stack(entity.box for entity in copy.new))
    best_both_ways = (overlaps == overlaps.max(0)) & (overlaps == overlaps.max(1, keepdims=True))
    is_same = (best_both_ways & (overlaps >= box_math.SAME_THING_IOU) & copy.kept[:, None]).ravel()
    importance = np.repeat(copy.counted, len(copy.new))
    pairs = copy.tracker.pairs(copy.old, copy.new)
    yield Labelled(pairs, is_same, importance)
    moved = replace(pairs, features={**pairs.features, "overlap": np.zeros(len(is_same))})
    yield Labelled(moved, is_same, MOVED * importance)


def _labelled_places(copy: Copy) -> Iterator[Labelled]:
    """Whether each old entity is still in its place."""
    importance = copy.counted * np.where(copy.removed, REMOVED, 1)
    for row, entity in enumerate(copy.old):
        if place := copy.tracker.in_its_place(entity):
            _, evidence = place
            yield Labelled(evidence, copy.kept[[row]], importance[[row]])


def _regress(judge: Judge, examples: Sequence[Labelled]) -> dict[str, float]:
    columns = [np.concatenate([one.evidence.features[name] for one in examples]) for name in judge.features]
    truth = np.concatenate([one.truth for one in examples])
    importance = np.concatenate([one.importance for one in examples])
    fitted = LogisticRegression(max_iter=1000).fit(np.column_stack(columns), truth, importance)
    values = np.concatenate([fitted.intercept_, fitted.coef_[0]])
    return dict(zip(judge.weight_names, values.round(3).tolist(), strict=True))


def cross_validate(material: Sequence[Copy]) -> Iterator[str]:
    verdicts: dict[str, list[bool]] = defaultdict(list)
    for fold in range(FOLDS):
        weights = fit([copy for copy in material if copy.fold != fold])
        for copy in (copy for copy in material if copy.fold == fold):
            for measure, is_right in _verdicts(copy, weights):
                verdicts[f"{measure}, mirrored" if copy.is_mirrored else measure].append(is_right)
    return (f"{measure}: {np.mean(own):.1%} of {len(own)}" for measure, own in sorted(verdicts.items()))


def _verdicts(copy: Copy, weights: Weights) -> Iterator[tuple[str, bool]]:
    now = copy.tracker.follow(copy.old, copy.new, weights)
    for entity, box, is_kept, is_removed in zip(copy.old, copy.truth, copy.kept, copy.removed, strict=True):
        followed = [now[entity.id].box] if entity.id in now else []
        if is_kept:
            overlap = box_math.iou(box[None], box_math.stack(followed))
            yield "identities kept", bool((overlap >= box_math.SAME_THING_IOU).any())
        elif is_removed:
            yield "removed things gone", not followed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.photos.tracking", description="Refit the tracker.")
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
    parser.add_argument("--vectors", type=Path, default=Path("build/vectors"), help="where model outputs are kept")
    parser.add_argument("--out", type=Path, default=tracking.SHIPPED)
    arguments = parser.parse_args()
    made = list(
        copies(arguments.data / "scenes" / "coco-val" / "images", Encoder(RememberingModels(arguments.vectors)))
    )
    write_json(arguments.out, weights_file(fit(made)))
    print("\n".join(cross_validate(made)))
