"""Train the reader's network on labelled sentences, which are varied as they are drawn."""

import random
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

import numpy as np
import torch
from torch import Tensor

from training.reader.examples import UNKNOWN, Example, as_rows
from training.reader.model import Batch, Model
from training.reader.varying import Stock, Varier
from whichone.language.reader.network import MOST_WORDS
from whichone.language.reader.tags import TAGS
from whichone.language.reader.word_pieces import Pieces

BATCH = 24
FASTER_HEADS = 5  # the layers that are new learn so many times as fast as the pretrained ones
WARMING_UP = 150  # steps
NONSENSE = 0.005  # of the sentences
MISREAD = 0.6  # the probability of a sentence's label, below which it counts as misread

_COLUMN = {tag: column for column, tag in enumerate(TAGS)}
_SORTED_TOGETHER = 8  # batches, so that each has sentences of about one length
_NEW_LAYERS = ("tag", "heads", "same")
_STEPS_A_REPORT = 50
_USUAL_LENGTH = 14.0  # words


def trained(model: Model, stock: Stock, pieces: Pieces, steps: int, rate: float, seed: int) -> Model:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    model = model.to(device).train()
    learning = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    new = [weights for name, weights in learning.items() if name.startswith(_NEW_LAYERS)]
    old = [weights for name, weights in learning.items() if not name.startswith(_NEW_LAYERS)]
    groups = [{"params": old, "lr": rate}, {"params": new, "lr": FASTER_HEADS * rate}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / WARMING_UP, 1 - step / steps))
    start = time.monotonic()
    for step, examples in zip(range(steps), _drawn(stock, seed), strict=False):
        batch = Batch(*(part.to(device) for part in batch_of(examples, pieces)))
        loss = _loss(model(batch), batch)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(learning.values(), 1)
        optimiser.step()
        schedule.step()
        if step % _STEPS_A_REPORT == 0:
            seconds = time.monotonic() - start
            print(f"round {seed}, step {step} of {steps}: loss {loss.item():.3f}, {seconds:.0f} s", flush=True)
    return model.eval().cpu()


@torch.no_grad()
def misread(model: Model, examples: Sequence[Example], pieces: Pieces) -> list[Example]:
    by_length, found = sorted(examples, key=len), list[Example]()
    for start in range(0, len(by_length), BATCH):
        own = by_length[start : start + BATCH]
        batch = batch_of(own, pieces)
        found += compress(own, (_surprises(model(batch), batch) > -np.log(MISREAD)).tolist())
    return found


def weights_of(model: Model, vocabulary: Sequence[str]) -> Mapping[str, np.ndarray]:
    return {**model.in_bytes(), "vocabulary": np.frombuffer("\n".join(vocabulary).encode(), np.uint8)}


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


def _drawn(stock: Stock, seed: int) -> Iterator[list[Example]]:
    varier, draw = Varier(stock, 100 * seed), random.Random(-100 * seed)

    def one() -> Example:
        return (
            varier.nonsense() if draw.random() < NONSENSE else varier.varied(draw.choice(stock.examples))[:MOST_WORDS]
        )

    while True:
        drawn = sorted((one() for _ in range(BATCH * _SORTED_TOGETHER)), key=len)
        for start in draw.sample(range(0, len(drawn), BATCH), _SORTED_TOGETHER):
            yield drawn[start : start + BATCH]


def _surprises(scores: Sequence[Tensor], batch: Batch) -> Tensor:
    """The negative log probability of each sentence's label."""
    tags, *pointers = (table.log_softmax(-1) for table in scores)
    of_words = tags.masked_fill(~batch.tags, -1e4).logsumexp(-1) * batch.tags.any(-1)
    for table, wanted in zip(pointers, (batch.heads, batch.same), strict=True):
        of_words = of_words + table.gather(-1, (wanted % table.shape[-1])[..., None])[..., 0] * (wanted != UNKNOWN)
    return -of_words.sum(1)


def _loss(scores: Sequence[Tensor], batch: Batch) -> Tensor:
    """Between a mean over words and one over sentences, so that neither long nor short batches count for too much."""
    words, usual_words = (batch.firsts > 0).sum(), _USUAL_LENGTH * len(batch.firsts)
    return _surprises(scores, batch).sum() / (words * usual_words).sqrt()
