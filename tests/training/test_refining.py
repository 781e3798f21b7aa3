from pathlib import Path

import numpy as np
import torch

from training.photos import nyu
from training.photos.refining import Example, fit
from whichone.vision.models import unit
from whichone.vision.refiner import Refiner


def test_a_run_of_photos_is_one_room():
    photos = [Path(f"nyu{number:04}.jpg") for number in (7, 3, 4, 5, 8, 20)]
    assert [nyu.rooms(photos)[photo].stem[-2:] for photo in photos] == ["07", "03", "03", "03", "07", "20"]


def example(random):
    """The first feature marks the one patch that is the thing. Every box is a tenth too narrow."""
    features, is_it = random.normal(size=(8, 6)).astype(np.float32), np.arange(8) == random.integers(8)
    features[:, 0], is_present = is_it, np.arange(2) == random.integers(2)
    boxes = torch.tensor([[0.1, 0.1, 0.46, 0.5]] * 8)
    return Example(
        features=torch.tensor(features),
        odds=torch.full((8, 2), -3.0),
        is_wrong=torch.tensor(~np.outer(is_it, is_present)),
        boxes=boxes,
        nearest=torch.tensor([[0.1, 0.1, 0.5, 0.5]] * 8),
        overlaps=torch.tensor(0.9 * is_it),
        is_present=torch.tensor(is_present),
        nouns=torch.tensor([is_present.argmax()]),
        agreements=torch.tensor(0.9 * is_it[None]).float(),
    )


def test_the_refiner_learns_which_patch_is_the_thing_and_mends_its_box():
    random = np.random.default_rng(0)
    queries = unit(random.normal(size=(2, 4)).astype(np.float32))
    refiner, unseen = Refiner(fit([example(random) for _ in range(300)], queries)), example(random)
    boxes, rows = refiner.refined(unseen.boxes.numpy(), np.zeros((8, 5)), unseen.features.numpy())
    best = (rows @ [*queries[unseen.nouns[0]], 1]).argmax()
    assert best == unseen.overlaps.argmax() and abs(boxes[best, 2] - 0.5) < 0.02
