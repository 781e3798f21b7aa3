"""Fit the weights of all of the listener's judges at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from training.photos.loss import COLUMNS, Example, Loss
from whichone.core.boxes import SAME_THING_IOU, iou, stack
from whichone.core.logistic import fit_logistic
from whichone.listener.fit import Evidence
from whichone.listener.judges import ABSENT, BOXED, JUDGES, Judge
from whichone.listener.weights import Weights

SHRINKAGE = 0.25  # a Gaussian prior on every feature's weight
BIAS_SHRINKAGE = 0.0125
DESCRIBED_AND_THERE = 2.0  # people seldom describe an absent thing in detail, although the case sets often do
LEAST_COUNT = -1.0  # log odds of a find; below these its box never comes into question


@dataclass(frozen=True)
class Decision:
    evidence: Evidence
    truth: bool
    weight: float = 1


def fit(examples: Sequence[Example], start: Weights) -> Weights:
    """Every declared weight. The evidence stays as it was under the weights that gathered it."""
    loss = Loss(examples)
    shrinkage = torch.tensor([SHRINKAGE if name in judge.features else BIAS_SHRINKAGE for judge, name in COLUMNS])

    def weighted_loss(values: Tensor) -> Tensor:
        return loss.weighted(values) + (shrinkage * values**2).sum()

    values = _minimise(weighted_loss, torch.tensor([start[judge.name][name] for judge, name in COLUMNS]))
    fitted = dict(zip(COLUMNS, values.tolist(), strict=True))
    fitted |= _fit_boxed(examples) | _fit_absent(examples)
    return {judge.name: {name: round(fitted[judge, name], 3) for name in judge.weight_names} for judge in JUDGES}


def _fit_boxed(examples: Sequence[Example]) -> dict[tuple[Judge, str], float]:
    """Among the cases that have one referent and where the count says so, whether the best candidate is it."""
    decisions = []
    for example in examples:
        case, resolution = example.case, example.resolution
        if resolution.boxed and len(case.boxes) == 1 and np.asarray(resolution.boxed.features["count"]) > LEAST_COUNT:
            overlap = iou(stack([resolution.candidates[0][0].box]), stack(case.boxes)).item()
            decisions.append(Decision(resolution.boxed, overlap >= SAME_THING_IOU, example.weight))
    return _fit_decisions(BOXED, decisions)


def _fit_absent(examples: Sequence[Example]) -> dict[tuple[Judge, str], float]:
    """Among the cases where nothing fits, whether the thing is absent."""
    judged = ((one, evidence) for one in examples if (evidence := one.resolution.absent))
    decisions = []
    for example, evidence in judged:
        is_absent, is_described = example.case.outcome == "missing", example.resolution.description.is_modified
        cost = DESCRIBED_AND_THERE if is_described and not is_absent else 1
        decisions.append(Decision(evidence, is_absent, cost * example.weight))
    return _fit_decisions(ABSENT, decisions)


def _fit_decisions(judge: Judge, decisions: Sequence[Decision]) -> dict[tuple[Judge, str], float]:
    rows = [[1, *(one.evidence.features[name] for name in judge.features)] for one in decisions]
    features = np.array(rows, float).reshape(-1, len(judge.weight_names))
    truths, counts = np.array([one.truth for one in decisions]), np.array([one.weight for one in decisions])
    weights = fit_logistic(features, truths, np.zeros(features.shape[1]), 2 * SHRINKAGE, counts)
    return {(judge, name): float(weight) for name, weight in zip(judge.weight_names, weights, strict=True)}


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
