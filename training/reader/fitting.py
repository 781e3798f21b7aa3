"""Train a few large teachers on the labels, and then the small reader to agree with them all.

Where the teachers disagree, the reader learns to be unsure. That is what its probabilities rest on.
"""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training.reader.examples import UNKNOWN, Example, as_rows, unlabelled
from training.reader.model import Batch, Model
from training.reader.varying import Stock, Varier
from whichone.language.reader.network import MOST_WORDS
from whichone.language.reader.pieces import Pieces
from whichone.language.reader.tags import TAGS

_COLUMN = {tag: column for column, tag in enumerate(TAGS)}
_SORTED_TOGETHER = 8  # batches, so that each has sentences of about one length
TEACHER_BATCH, READER_BATCH = 96, 256
RATE, RATE_OF_HEADS = 2e-4, 1.5e-3
NONSENSE, UNLABELLED, GARBLED = 0.005, 0.35, 0.08  # shares of the sentences; the last two only for the reader
FROM_LABELS = 0.3  # of the reader's loss, beside what the teachers say


@dataclass(frozen=True)
class Material:
    stock: Stock  # whose examples are the labelled sentences, each as often as it is to be drawn
    unlabelled: Sequence[Sequence[str]]
    vocabulary: Sequence[str]


class Batches(IterableDataset[Batch]):
    def __init__(self, material: Material, size: int, seed: int, has_teachers: bool) -> None:
        self._material, self._size, self._seed, self._has_teachers = material, size, seed, has_teachers

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        seed = 100 * self._seed + (worker.id if worker else 0)
        varier, draw, pieces = (
            Varier(self._material.stock, seed),
            random.Random(-seed),
            Pieces(self._material.vocabulary),
        )
        while True:
            drawn = sorted((self._drawn(varier, draw) for _ in range(self._size * _SORTED_TOGETHER)), key=len)
            for start in draw.sample(range(0, len(drawn), self._size), _SORTED_TOGETHER):
                yield batch_of(drawn[start : start + self._size], pieces)

    def _drawn(self, varier: Varier, draw: random.Random) -> Example:
        examples, chance = self._material.stock.examples, draw.random()
        if chance < NONSENSE:
            return varier.nonsense()
        if self._has_teachers and chance < GARBLED:
            return varier.garbled(draw.choice(examples), draw.choice(examples))[:MOST_WORDS]
        if self._has_teachers and chance < GARBLED + UNLABELLED:
            return varier.misheard(unlabelled(draw.choice(self._material.unlabelled)))[:MOST_WORDS]
        return varier.varied(draw.choice(examples))[:MOST_WORDS]


def batch_of(examples: Sequence[Example], pieces: Pieces) -> Batch:
    cut = [pieces.of([token.text for token in tokens]) for tokens in examples]
    shape = len(examples), max(map(len, examples))
    numbers = np.zeros((len(examples), max(len(own) for own, _ in cut)), np.int64)
    firsts, allowed = np.zeros(shape, np.int64), np.zeros((*shape, len(TAGS)), bool)
    heads, same = np.full(shape, UNKNOWN), np.full(shape, UNKNOWN)
    for row, (tokens, (own, starts)) in enumerate(zip(examples, cut, strict=True)):
        numbers[row, : len(own)], firsts[row, : len(starts)] = own, starts
        for word, (_, tags, head, antecedent) in enumerate(as_rows(tokens)):
            heads[row, word], same[row, word] = head, antecedent
            for tag in tags:
                allowed[row, word, _COLUMN[tag]] = True
    return Batch(*map(torch.from_numpy, (numbers, firsts, allowed, heads, same)))


def trained(
    model: Model, material: Material, steps: int, seed: int, teachers: Sequence[Model] = (), workers: int = 3
) -> Model:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    model, teachers = model.to(device).train(), [teacher.to(device).eval() for teacher in teachers]
    learning = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    new = [weights for name, weights in learning.items() if name.startswith(("tag", "heads", "same"))]
    old = [weights for name, weights in learning.items() if not name.startswith(("tag", "heads", "same"))]
    groups = [{"params": old, "lr": RATE * (2 if teachers else 1)}, {"params": new, "lr": RATE_OF_HEADS}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 150, 1 - step / steps))
    batches = Batches(material, READER_BATCH if teachers else TEACHER_BATCH, seed, bool(teachers))
    loader = DataLoader(batches, None, num_workers=workers, multiprocessing_context="fork" if workers else None)
    start = time.monotonic()
    for step, on_the_host in zip(range(steps), loader, strict=False):
        batch = Batch(*(part.to(device) for part in on_the_host))
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            scores = model(batch)
            with torch.no_grad():
                opinions = [teacher(batch) for teacher in teachers]
        loss = loss_against_labels(scores, batch)
        loss = FROM_LABELS * loss + _loss_against(opinions, scores, batch) if teachers else loss
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learning.values(), 1)
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"seed {seed}, step {step}: loss {loss.item():.3f}, {time.monotonic() - start:.0f} s", flush=True)
    return model.eval().cpu()


def loss_against_labels(scores: Sequence[Tensor], batch: Batch) -> Tensor:
    """For each word of an average batch, so that short sentences count no more than their words do."""
    tags, *pointers = (table.log_softmax(-1) for table in scores)
    loss = -(tags.masked_fill(~batch.tags, -1e4).logsumexp(-1) * batch.tags.any(-1)).sum()
    for table, wanted in zip(pointers, (batch.heads, batch.same), strict=True):
        loss = loss - (table.gather(-1, (wanted % table.shape[-1])[..., None])[..., 0] * (wanted != UNKNOWN)).sum()
    return loss / _usual_words(batch)


def _loss_against(opinions: Sequence[Sequence[Tensor]], scores: Sequence[Tensor], batch: Batch) -> Tensor:
    loss = torch.zeros((), device=batch.pieces.device)
    for own, theirs in zip(scores, zip(*opinions, strict=True), strict=True):
        agreed = torch.stack(theirs).softmax(-1).mean(0)
        loss = loss - ((agreed * own.log_softmax(-1)).sum(-1) * (batch.firsts > 0)).sum()
    return loss / _usual_words(batch)


def _usual_words(batch: Batch) -> Tensor:
    return ((batch.firsts > 0).sum() * 14.0 * len(batch.firsts)).sqrt()


def best_temperature(model: Model, examples: Sequence[Example], vocabulary: Sequence[str]) -> float:
    """By which the scores are to be divided for the likeliest fit to sentences that training has not seen."""
    batch = batch_of(examples, Pieces(vocabulary))
    with torch.no_grad():
        scores = model(batch)
    tried = np.arange(0.7, 2.5, 0.05).round(2).tolist()
    return float(min(tried, key=lambda heat: loss_against_labels([table / heat for table in scores], batch).item()))


def weights_of(model: Model, vocabulary: Sequence[str]) -> Mapping[str, np.ndarray]:
    return {**model.in_bytes(), "vocabulary": np.frombuffer("\n".join(vocabulary).encode(), np.uint8)}
