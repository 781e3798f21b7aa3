"""The log loss of outcomes and referents, as a function of all weights. It repeats the listener's sums in torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from whichone.core import boxes as box_math
from whichone.core.boxes import Floats
from whichone.core.outcome import OUTCOMES
from whichone.formats.cases import Case
from whichone.listener.counting import outcome_probabilities
from whichone.listener.fit import Evidence, Rows
from whichone.listener.judges import JUDGES, Role
from whichone.listener.resolution import Resolution

COLUMNS = [(judge, name) for judge in JUDGES for name in judge.weight_names]  # the order of a vector of weights
UNBOXED = 0.05  # the weight of a case whose referent no candidate boxes
WIDEST = 24  # candidates in a case; the least likely beyond these are left out

_EXACTLY_ONE, _AT_LEAST_ONE = (1, 1), (1, None)
_COLUMN_OF = {column: number for number, column in enumerate(COLUMNS)}


@dataclass(frozen=True)
class Example:
    case: Case
    resolution: Resolution
    weight: float  # of the case's outcome; its referent always counts once


class Loss:
    """Each row of one matrix is what a judge sees of a candidate. Its score lands in a grid of (case, slot)."""

    def __init__(self, examples: Sequence[Example]) -> None:
        examples = [example for example in examples if _presupposed(example) in (_EXACTLY_ONE, _AT_LEAST_ONE)]
        blocks, cells, roles = [], [], []
        for number, example in enumerate(examples):
            for evidence, slots, is_kept in _placed_evidence(example.resolution):
                blocks.append(_feature_rows(evidence)[is_kept])
                cells.append(number * WIDEST + slots[is_kept])
                roles += [evidence.judge.role] * int(is_kept.sum())
        self._features = torch.tensor(np.vstack(blocks))
        self._cells = torch.tensor(np.concatenate(cells))
        self._has_role = {role: torch.tensor([own is role for own in roles], dtype=torch.bool) for role in Role}

        resolutions = [example.resolution for example in examples]
        self._stated = _grid([_stated_fit(resolution) for resolution in resolutions])
        self._contention = _grid([_stated_contention(resolution) for resolution in resolutions])
        self._is_referent = _grid([_is_referent(example) for example in examples]) * (self._stated > 0)
        self._has_referent = self._is_referent.any(1)
        self._outcomes = torch.tensor([OUTCOMES.index(example.case.outcome) for example in examples])
        self._is_definite = torch.tensor([_presupposed(example) == _EXACTLY_ONE for example in examples])
        self._is_ranked = torch.tensor([bool(resolution.description.ranks) for resolution in resolutions])
        self._is_by_standing = torch.tensor([bool(resolution.match.choice.evidence) for resolution in resolutions])
        # Where no candidate has the right box, "found" would be wrong as well, so the case says less.
        is_unboxed = (self._outcomes == OUTCOMES.index("found")) & ~self._has_referent
        trust = torch.where(is_unboxed, UNBOXED, 1)
        self._case_weights = trust * torch.tensor([example.weight for example in examples])

    def weighted(self, values: Tensor) -> Tensor:
        outcome, referent = self._surprises(values)
        return (self._case_weights * outcome + referent).sum()

    def _surprises(self, values: Tensor) -> tuple[Tensor, Tensor]:
        """For each case, at its outcome and at its referent."""
        scores = self._features @ values
        log_chances = torch.nn.functional.logsigmoid(scores)
        fits = self._stated * self._summed(log_chances, Role.FIT).exp()
        contending = fits * self._contention * self._summed(log_chances, Role.RIVALRY).exp()
        return self._at_outcome(fits, contending), self._at_referent(fits, self._summed(scores, Role.STANDING))

    def _at_outcome(self, fits: Tensor, contending: Tensor) -> Tensor:
        definite = torch.stack(outcome_probabilities(fits, *_EXACTLY_ONE, contending), 1)
        indefinite = torch.stack(outcome_probabilities(fits, *_AT_LEAST_ONE), 1)
        chances = torch.where(self._is_definite[:, None], definite, indefinite)
        return _surprise(chances.gather(1, self._outcomes[:, None])[:, 0])

    def _at_referent(self, fits: Tensor, standing: Tensor) -> Tensor:
        by_fit = (fits * self._is_referent).sum(1) / (fits.sum(1) + 1e-6)
        ruled_out = self._stated == 0
        chosen = standing.masked_fill(ruled_out, -1e4).softmax(1)
        by_standing = (chosen * self._is_referent).sum(1)
        # With a rank in the phrase, things other than the referent may fit as well as it does.
        surprise = _surprise(by_fit) * ~self._is_ranked + _surprise(by_standing) * self._is_by_standing
        return surprise * self._has_referent

    def _summed(self, by_row: Tensor, role: Role) -> Tensor:
        """For each cell of the grid, the sum over the judges that have a role."""
        cells = torch.zeros(self._stated.numel()).index_add(0, self._cells, by_row * self._has_role[role])
        return cells.view_as(self._stated)


def _presupposed(example: Example) -> tuple[int, int | None]:
    """The fewest and the most things that may fit, for the outcome to be `found`."""
    match = example.resolution.match
    determiner = match.description.determiner
    return determiner.least + match.nth - 1, determiner.most


def _placed_evidence(resolution: Resolution) -> Iterator[tuple[Evidence, Rows, np.ndarray]]:
    """Each piece of evidence, the slots of its rows, and which of those are within the grid."""
    for evidence in (*resolution.match.found.fit.evidence, *resolution.match.choice.evidence):
        yield evidence, evidence.rows, evidence.rows < WIDEST


def _feature_rows(evidence: Evidence) -> np.ndarray:
    judge = evidence.judge
    rows = np.zeros((len(evidence.rows), len(COLUMNS)), dtype=np.float32)
    for name in judge.weight_names:
        is_bias = name not in judge.features
        rows[:, _COLUMN_OF[judge, name]] = 1 if is_bias else evidence.features.get(name, 0)
    return rows


def _stated_fit(resolution: Resolution) -> Floats:
    return _slots(resolution.match.found.fit.stated)


def _stated_contention(resolution: Resolution) -> Floats:
    choice = resolution.match.choice
    unjudged = np.ones_like(choice.contention) if choice.evidence else choice.contention
    return _slots(unjudged)


def _is_referent(example: Example) -> Floats:
    overlaps = box_math.iou(example.resolution.match.found.boxes, box_math.stack(example.case.boxes))
    return _slots(overlaps.max(1, initial=0) >= box_math.SAME_THING_IOU)


def _slots(candidates: np.ndarray) -> Floats:
    """One case's row of the grid."""
    slots, count = np.zeros(WIDEST), min(len(candidates), WIDEST)
    slots[:count] = candidates[:count]
    return slots


def _grid(rows: Sequence[Floats]) -> Tensor:
    return torch.tensor(np.array(rows), dtype=torch.float32)


def _surprise(probability: Tensor) -> Tensor:
    """Log loss, bounded: some labels are wrong, and some phrases are misread."""
    return -(probability + 0.005).log()
