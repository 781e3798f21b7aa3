"""Minimise a loss over groups of unequal size."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor


def minimise(loss: Callable[[Tensor], Tensor], start: Tensor, steps: int = 120) -> np.ndarray:
    values = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([values], max_iter=steps, history_size=20, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss(values)
        torch.autograd.backward(total)
        return total

    optimiser.step(step)  # type: ignore[no-untyped-call]
    return values.detach().numpy()


def group_sum(values: Tensor, groups: Tensor, count: int) -> Tensor:
    return torch.zeros(count, *values.shape[1:]).index_add(0, groups, values)


def group_log_softmax(scores: Tensor, groups: Tensor) -> Tensor:
    count = int(groups.max()) + 1
    peaks = torch.zeros(count).scatter_reduce(0, groups, scores.detach(), "amax", include_self=False)
    shifted = scores - peaks[groups]
    return shifted - group_sum(shifted.exp(), groups, count).log()[groups]
