"""Fit all of the listener's models at once, by the log loss of the outcome and of the referent."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from whichone.core import boxes as box_math
from whichone.core.outcome import OUTCOMES
from whichone.formats.cases import Case
from whichone.listener.counting import outcome_probabilities
from whichone.listener.fit import Evidence
from whichone.listener.resolution import MOST_OVERLOOKED, Resolution
from whichone.listener.weights import Weights

SHRINKAGE = 0.25  # a Gaussian prior on every weight but the biases
UNBOXED = 0.05  # the weight of a case whose referent no candidate boxes
WIDEST = 24  # candidates in a case; the least likely beyond these are left out


@dataclass(frozen=True)
class Example:
    case: Case
    resolution: Resolution
    weight: float  # of the case's outcome; its referent always counts once


def fit(examples: Sequence[Example], start: Weights) -> Weights:
    """The evidence stays as it was under the weights that gathered it, so callers alternate the two a few times."""
    batch = _Batch([example for example in examples if _presupposition(example) in ((1, 1), (1, None))])
    names = list(batch.columns)
    values = torch.tensor([start.get(model, {}).get(name, 0.0) for model, name in names])
    shrunk = torch.tensor([SHRINKAGE * (0.05 if name == "bias" else 1) for _, name in names])
    values = _minimise(lambda free: batch.loss(free, as_they_come=False) + (shrunk * free**2).sum(), values)
    # Weighting the cases buys accuracy with overconfidence. The chance of an overlooked thing, which hardly
    # changes a decision, is therefore fitted again to the cases as they come.
    again = torch.tensor([model == "overlooked" for model, _ in names])
    fixed = values
    values = _minimise(
        lambda free: batch.loss(torch.where(again, free, fixed), as_they_come=True) + (shrunk * again * free**2).sum(),
        values,
    )
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for (model, name), value in sorted(zip(names, values.tolist(), strict=True)):
        weights[model][name] = round(value, 3)
    return dict(weights)


def _minimise(loss: Callable[[Tensor], Tensor], start: Tensor) -> Tensor:
    values = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([values], max_iter=150, history_size=30, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss(values)
        torch.autograd.backward(total)
        return total

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return values.detach()


def _presupposition(example: Example) -> tuple[int, int | None]:
    match = example.resolution.match
    return match.description.determiner.least + match.nth - 1, match.description.determiner.most


class _Batch:
    """The evidence of many cases as one sparse matrix, whose rows land in a grid of cells (case, candidate)."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.columns: dict[tuple[str, str], int] = {}
        self._entries: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        self._cells: list[np.ndarray] = []
        self._roles: list[str] = []
        # The last column of the grid is the thing that perception may have overlooked.
        stated, contention, right = (np.zeros((len(examples), WIDEST + 1), dtype=np.float32) for _ in range(3))
        for number, example in enumerate(examples):
            match, overlooked = example.resolution.match, example.resolution.overlooked
            count = min(len(match.found.entities), WIDEST)
            stated[number, :count] = match.found.fit.stated[:count]
            contention[number, :count] = 1 if match.choice.evidence else match.choice.contention[:count]
            if example.case.boxes and count:
                overlap = box_math.iou(match.found.boxes[:count], box_math.stack(example.case.boxes)).max(1)
                right[number, :count] = (overlap >= box_math.SAME_THING_IOU) * (stated[number, :count] > 0)
            for evidence in (*match.found.fit.evidence, *match.choice.evidence):
                self._add(evidence, number * (WIDEST + 1) + evidence.rows, evidence.rows < WIDEST)
            if overlooked:
                stated[number, -1], contention[number, -1] = MOST_OVERLOOKED, not match.description.ranks
                self._add(overlooked, np.array([number * (WIDEST + 1) + WIDEST]), np.array([True]))

        rows, columns, values = map(np.concatenate, zip(*self._entries, strict=True))
        self.matrix = torch.zeros(len(self._roles), len(self.columns))
        self.matrix[rows, columns] = torch.tensor(values, dtype=torch.float32)
        self.cells = torch.tensor(np.concatenate(self._cells))
        self.is_prominence = torch.tensor([role == "prominence" for role in self._roles])
        self.is_rivalry = torch.tensor([role == "rivalry" for role in self._roles])
        self.stated, self.contention, self.right = map(torch.tensor, (stated, contention, right))
        self.outcomes = torch.tensor([OUTCOMES.index(example.case.outcome) for example in examples])
        self.weights = torch.tensor([example.weight for example in examples])
        self.is_definite = torch.tensor([_presupposition(example)[1] == 1 for example in examples])
        self.is_ranked = torch.tensor([bool(example.resolution.description.ranks) for example in examples])
        self.by_prominence = torch.tensor([bool(example.resolution.match.choice.evidence) for example in examples])

    def _add(self, evidence: Evidence, cells: np.ndarray, kept: np.ndarray) -> None:
        rows = len(self._roles) + np.arange(kept.sum())
        bias = {} if evidence.judge.name == "prominence" else {"bias": 1}  # a softmax has no use for one
        for name, values in {**bias, **evidence.features}.items():
            column = self.columns.setdefault((evidence.judge.name, name), len(self.columns))
            self._entries.append((rows, np.full(len(rows), column), np.broadcast_to(values, kept.shape)[kept] * 1.0))
        self._cells.append(cells[kept])
        self._roles += [evidence.judge.name] * len(rows)

    def loss(self, values: Tensor, as_they_come: bool) -> Tensor:
        scores = self.matrix @ values
        chances = torch.nn.functional.logsigmoid(scores)
        fits = self.stated * self._summed(chances, ~(self.is_prominence | self.is_rivalry)).exp()
        contending = fits * self.contention * self._summed(chances, self.is_rivalry).exp()
        definite = torch.stack(outcome_probabilities(fits, 1, 1, contending), 1)
        indefinite = torch.stack(outcome_probabilities(fits, 1, None), 1)
        outcome = torch.where(self.is_definite[:, None], definite, indefinite).gather(1, self.outcomes[:, None])[:, 0]

        has_referent = self.right.any(1)
        # With a rank in the phrase, things other than the referent may fit as well as it does.
        by_fit = (fits * self.right).sum(1) / (fits.sum(1) + 1e-6)
        standing = self._summed(scores, self.is_prominence)[:, :-1].masked_fill(self.stated[:, :-1] == 0, -1e4)
        by_standing = (standing.softmax(1) * self.right[:, :-1]).sum(1)
        referent = _surprise(by_fit) * ~self.is_ranked + _surprise(by_standing) * self.by_prominence
        # Where no candidate has the right box, "found" would be wrong as well, so the case says less.
        trust = torch.where((self.outcomes == 0) & ~has_referent, UNBOXED, 1)
        weights = 1 if as_they_come else self.weights * trust
        return (weights * _surprise(outcome) + referent * has_referent).sum()

    def _summed(self, values: Tensor, chosen: Tensor) -> Tensor:
        return torch.zeros(self.stated.numel()).index_add(0, self.cells, values * chosen).view_as(self.stated)


def _surprise(probability: Tensor) -> Tensor:
    """Log loss, bounded: some labels are wrong, and some phrases are misread."""
    return -(probability + 0.005).log()
