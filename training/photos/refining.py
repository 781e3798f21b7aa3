"""Fit the correction of the searcher's boxes and odds to NYU's labelled boxes.

usage: python -m training.photos.refining DATA
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from tqdm import tqdm, trange

from training.photos import nyu
from training.photos.remembering import VECTORS, RememberingModels
from whichone.core import boxes as box_math
from whichone.core.boxes import SAME_THING_IOU, Floats
from whichone.formats.files import replacing
from whichone.formats.photos import read_photo
from whichone.language import ENGLISH
from whichone.vision.crops import cut, whole
from whichone.vision.models import SEARCHED_SIDE, Models
from whichone.vision.refiner import SHIPPED, corrected
from whichone.vision.searcher import input_size

PATCHES = 160  # of each photo that are learned from. The others are far behind for every noun
HIDDEN, RANK = 96, 48
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 3, 4, 5e-4, 0.1, 0.2  # it soon overfits
ABSENT_NOUNS = 8  # the weight of all the nouns that a photo lacks, beside one for each thing that it has
FIRMNESS = 2.0  # against corrections that differ from noun to noun. With less, other photos fare worse
BOX_WEIGHT, NEAR_ENOUGH = 0.2, 0.35  # the second is the IoU from which a box is moved towards a labelled one
HEAD_START = 2.0  # log odds by which the searcher's own are too low on the whole
FAMILIAR = 4  # photos that a noun must be seen in, for its correction to be used
IMPOSSIBLE = -30.0  # log odds


@dataclass(frozen=True)
class Label:
    name: str
    box: Floats  # as shares of the photo
    is_sure: bool  # a guess is no example of its name, and no counterexample either


@dataclass(frozen=True)
class Example:
    """One photo. Rows are its patches, unless they are said to be its things."""

    features: Tensor
    odds: Tensor  # the searcher's own, with a column for each noun
    is_wrong: Tensor  # likewise
    boxes: Tensor
    nearest: Tensor  # the labelled box that each overlaps most
    overlaps: Tensor  # with it
    is_present: Tensor  # for each noun
    nouns: Tensor  # of each thing that some patch has boxed
    agreements: Tensor  # a row for each such thing: its IoU with every patch's box


def read_labels(folder: Path) -> dict[Path, list[Label]]:
    stored, labels = json.loads((folder / "instances.json").read_bytes()), defaultdict(list)
    names = {category["id"]: category["name"] for category in stored["categories"]}
    frames = {image["id"]: np.array([image["width"], image["height"]] * 2) for image in stored["images"]}
    for one in stored["annotations"]:
        left, top, width, height = one["bbox"]
        box = np.array([left, top, left + width, top + height]) / frames[one["image_id"]]
        labels[one["image_id"]].append(Label(names[one["category_id"]], box, one["name_from"] != "prior"))
    for image in stored["images"]:
        guesses = ((name, box) for thing in image["unnamed"] for name in thing["may_be"] for box in thing["xyxy"])
        labels[image["id"]] += [Label(name, box / frames[image["id"]], False) for name, box in guesses]
    return {folder / image["file_name"]: labels[image["id"]] for image in stored["images"]}


def example_of(path: Path, labels: Sequence[Label], nouns: tuple[str, ...], queries: Floats, models: Models) -> Example:
    photo = read_photo(path)
    boxes, rows, features = models.things(cut(photo, whole(photo), input_size(whole(photo), SEARCHED_SIDE)))
    odds = rows[:, :-1] @ queries.T + rows[:, -1:]
    kept = np.argsort(-(odds - odds.max(0).clip(min=-4)).max(1))[:PATCHES]
    labelled = box_math.stack(label.box.tolist() for label in labels)
    overlaps = box_math.iou(boxes[kept], labelled)
    may_be_said = np.array([_may_be_said_of(label.name, nouns) for label in labels])
    things = [row for row, label in enumerate(labels) if label.is_sure and overlaps[:, row].max() >= SAME_THING_IOU]
    return Example(
        features=torch.tensor(features[kept]),
        odds=torch.tensor(odds[kept]),
        is_wrong=torch.tensor(~((overlaps >= SAME_THING_IOU) @ may_be_said)),
        boxes=torch.tensor(boxes[kept]),
        nearest=torch.tensor(labelled[overlaps.argmax(1)]).float(),
        overlaps=torch.tensor(overlaps.max(1)),
        is_present=torch.tensor(may_be_said.any(0)),
        nouns=torch.tensor([nouns.index(labels[row].name) for row in things], dtype=torch.long),
        agreements=torch.tensor(overlaps[:, things].T).float(),
    )


@cache
def _may_be_said_of(name: str, nouns: tuple[str, ...]) -> np.ndarray:
    """People call a desk a table, whatever a data set does."""
    fits = (ENGLISH.nouns.kinds.noun_fits(noun, ((name,),)) for noun in nouns)
    ways = [
        one.is_same | one.is_synonym | one.is_kind | one.is_above | one.is_near_synonym | one.is_loose for one in fits
    ]
    return np.asarray(np.concatenate(ways) | [noun == name for noun in nouns])


class Network(nn.Module):
    """The layers of `corrected`, in terms that are easier to fit: standardised features, and centred queries."""

    def __init__(self, features: Tensor, queries: Tensor) -> None:
        super().__init__()
        self._mean, self._spread, self._usual = features.mean(0), features.std(0), queries.mean(0)
        self.hidden, self.down = nn.Linear(features.shape[1], HIDDEN), nn.Linear(features.shape[1], RANK)
        self.out = nn.Parameter(torch.zeros(HIDDEN, 5))  # four steps, and how much of a thing it is
        self.up = nn.Parameter(torch.zeros(RANK, queries.shape[1]))

    def layers(self) -> dict[str, Tensor]:
        hidden, down = (layer.weight.T / self._spread[:, None] for layer in (self.hidden, self.down))
        up = 2 * torch.column_stack([self.up, -self.up @ self._usual])
        return {
            "hidden": hidden,
            "hidden_bias": self.hidden.bias - self._mean @ hidden,
            "down": down,
            "down_bias": self.down.bias - self._mean @ down,
            "up": up,
            "steps": self.out[:, :4] / 10,
            "thingness": self.out[:, 4:],
            "thingness_bias": torch.tensor([HEAD_START]),
        }

    def dropped_out(self, features: Tensor) -> Tensor:
        return self._mean + nn.functional.dropout(features - self._mean, DROPOUT)


def fit(examples: Sequence[Example], queries: Floats) -> dict[str, Floats]:
    torch.manual_seed(0)
    network = Network(torch.cat([example.features for example in examples]), torch.tensor(queries))
    extended = torch.column_stack([torch.tensor(queries), torch.ones(len(queries))])
    counts = torch.bincount(torch.cat([torch.unique(example.nouns) for example in examples]), minlength=len(queries))
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY)
    steps = EPOCHS * int(np.ceil(len(examples) / BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.15)
    for _ in trange(EPOCHS, desc="Fitting", disable=None):
        for batch in torch.randperm(len(examples)).split(BATCH):  # type: ignore[no-untyped-call]
            layers = network.layers()
            losses = [_loss(examples[row], network, layers, extended, counts) for row in batch]
            optimiser.zero_grad()
            torch.autograd.backward(torch.stack(losses).sum())
            optimiser.step()
            schedule.step()
    return {name: values.detach().numpy() for name, values in network.layers().items()}


def _loss(example: Example, network: Network, layers: Mapping[str, Tensor], queries: Tensor, counts: Tensor) -> Tensor:
    """`counts` are the photos that each noun is seen in."""
    steps, rows = corrected(layers, network.dropped_out(example.features))
    change = rows @ queries.T
    odds = example.odds + change
    against = nn.functional.softplus(odds.masked_fill(~example.is_wrong, IMPOSSIBLE).logsumexp(0))
    how_often_asked = counts.sqrt() * ~example.is_present
    of_absent_nouns = ABSENT_NOUNS * (against * how_often_asked).sum() / how_often_asked.sum()
    of_things = _surprise_at_things(example, odds, against, counts)
    unevenness = torch.var(change, 1).mean()
    return torch.add(of_things + of_absent_nouns, BOX_WEIGHT * _misplacement(example, steps) + FIRMNESS * unevenness)


def _surprise_at_things(example: Example, odds: Tensor, against: Tensor, counts: Tensor) -> Tensor:
    """A thing's boxes, pooled, should beat the wrong ones and the chance that there is none. Tight ones count most."""
    tightness = 2 * (example.agreements / example.agreements.amax(1, keepdim=True)).log()
    pooled = (odds[:, example.nouns].T + tightness.where(example.agreements >= SAME_THING_IOU, IMPOSSIBLE)).logsumexp(1)
    rarity = (counts + 3).rsqrt()
    rarity = rarity / (rarity * counts).sum() * counts.sum()
    crowd = torch.bincount(example.nouns, minlength=len(counts))
    weights = (rarity * crowd.rsqrt())[example.nouns]
    return (weights * nn.functional.softplus(against[example.nouns] - pooled)).sum()


def _misplacement(example: Example, steps: Tensor) -> Tensor:
    is_near = example.overlaps > NEAR_ENOUGH
    moved = (example.boxes + steps * _sides(example.boxes).repeat(1, 2))[is_near]
    wanted = example.nearest[is_near]
    shared = (moved[:, 2:].minimum(wanted[:, 2:]) - moved[:, :2].maximum(wanted[:, :2])).clamp(min=0).prod(1)
    return (1 - shared / (_sides(moved).prod(1) + _sides(wanted).prod(1) - shared)).sum()


def _sides(boxes: Tensor) -> Tensor:
    return boxes[:, 2:] - boxes[:, :2]


def main(folder: Path, models: Models) -> None:
    uses = nyu.uses(folder)
    labels = {path: own for path, own in read_labels(folder).items() if own and uses[path] is nyu.Use.SEARCHER}
    photos_with = Counter(name for own in labels.values() for name in {one.name for one in own if one.is_sure})
    nouns = tuple(sorted(photos_with))
    queries = np.array([models.query(ENGLISH.captions.of_noun(noun)) for noun in nouns])
    examples = [example_of(*photo, nouns, queries, models) for photo in tqdm(labels.items(), "Searching", disable=None)]
    familiar = queries[[photos_with[noun] >= FAMILIAR for noun in nouns]]
    layers = fit(examples, queries) | {"nouns": familiar, "usual": queries.mean(0)}
    with replacing(SHIPPED) as draft:
        save_file({name: np.ascontiguousarray(values, np.float16) for name, values in layers.items()}, draft)


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "nyu", RememberingModels(VECTORS))
