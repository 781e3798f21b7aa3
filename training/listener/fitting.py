"""Listen to the trials under one model, and fit a better one to what was measured."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from training.listener.generating import GENERATED
from training.listener.trials import Trial
from whichone.core.boxes import Floats
from whichone.core.logistic import fit_logistic
from whichone.listener.context import Context
from whichone.listener.fit import Evidence
from whichone.listener.geometry_model import COLUMN, ELSEWHERE, FEATURES, SURE, Model, anchored
from whichone.listener.judges import Judge
from whichone.listener.resolution import resolve

WIDTH, EPOCHS, BATCH, RATE, DECAY, DROPOUT = 64, 12, 128, 4e-3, 0.8, 0.15
RAREST_CUE = 12  # parts that must have a cue, for it to get weights
MOST_CANDIDATES = 24
MISLABELLED = 0.03  # the share of answers that are taken to be wrong, or misread
FIRMNESS = 1.0  # of the judges' prior


@dataclass(frozen=True)
class Heard:
    """What one trial has to teach."""

    corpus: str
    fold: int
    base: Floats  # each candidate's log odds, apart from the parts
    parts: list[tuple[list[str], Floats, bool]]  # the cues, the features and whether it is denied
    target: int | None  # its place among the candidates
    is_there: bool
    is_right: bool
    verdicts: list[Evidence]


def listened(trials: Iterable[Trial], model: Model) -> list[Heard]:
    heard = []
    for trial in trials:
        resolution = resolve(trial.description, Context(trial.scene, None, {}, model=model))
        matched, ids = resolution.match, [entity.id for entity in resolution.match.found.entities]
        if matched.base is None or matched.members:
            continue
        possible = np.flatnonzero(np.isfinite(matched.base))
        kept = sorted(possible, key=lambda row: (ids[row] != trial.target, -matched.choice.standing[row]))[
            :MOST_CANDIDATES
        ]
        is_a_choice = len(kept) > 1 and ids[kept[0]] == trial.target
        parts = [(part.cues, part.matrix[kept], part.is_denied) for part in matched.parts] if is_a_choice else []
        is_right = ids[matched.choice.standing.argmax()] == trial.target
        target = 0 if is_a_choice else None
        heard.append(
            Heard(
                trial.corpus,
                trial.fold,
                matched.base[kept],
                parts,
                target,
                trial.target is not None,
                is_right,
                matched.verdicts,
            )
        )
    return heard


class _Network(nn.Module):
    """`Model.log_odds`, for many parts at once."""

    def __init__(self, cues: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(len(FEATURES), WIDTH, bias=False), nn.Linear(WIDTH, WIDTH // 2)
        self.out, self.dropout = nn.Linear(WIDTH // 2, 1, bias=False), nn.Dropout(DROPOUT)
        self.cue_biases, self.cue_weights = (
            nn.Embedding(cues + 1, width, padding_idx=cues) for width in (WIDTH, len(FEATURES))
        )
        nn.init.normal_(self.cue_biases.weight[:cues], std=0.1)
        nn.init.zeros_(self.cue_weights.weight)

    def forward(self, features: Tensor, cues: Tensor, part_of_row: Tensor) -> Tensor:
        biases, weights = (table(cues).sum(1)[part_of_row] for table in (self.cue_biases, self.cue_weights))
        second = self.second(self.dropout((self.first(features) + biases).relu())).relu()
        return torch.add(self.out(second)[:, 0], (features * weights).sum(1))

    def layers(self) -> dict[str, Floats]:
        tensors = {"first": self.first.weight.T, "second": self.second.weight.T, "second_bias": self.second.bias}
        tensors |= {
            "out": self.out.weight[0],
            "cue_biases": self.cue_biases.weight[:-1],
            "cue_weights": self.cue_weights.weight[:-1],
        }
        return {name: np.ascontiguousarray(tensor.detach().numpy()) for name, tensor in tensors.items()}


def with_network(model: Model, heard: Sequence[Heard], seed: int = 0) -> Model:
    choices = [one for one in heard if one.parts]
    counts = Counter(cue for one in choices for cues, _, _ in one.parts for cue in cues)
    cues = {cue: row for row, cue in enumerate(sorted(cue for cue, count in counts.items() if count >= RAREST_CUE))}
    torch.manual_seed(seed)
    shuffled = [choices[at] for at in torch.randperm(len(choices)).tolist()]
    batches = [_Batch(shuffled[start : start + BATCH], cues) for start in range(0, len(shuffled), BATCH)]
    network = _Network(len(cues))
    linear = network.cue_weights.weight
    groups: list[dict[str, Any]] = [
        {"params": [linear], "weight_decay": 4 * DECAY, "lr": RATE / 2},
        {"params": [one for one in network.parameters() if one is not linear]},
    ]
    optimiser = torch.optim.AdamW(groups, RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * len(batches))
    for _ in range(EPOCHS):
        for at in torch.randperm(len(batches)).tolist():
            optimiser.zero_grad()
            torch.autograd.backward(batches[at].loss(network))
            optimiser.step()
            schedule.step()
    return replace(model, cues=cues, layers=network.layers())


class _Batch:
    """A row for each part and candidate. Its log odds land in a grid of trials and candidates, the target first."""

    def __init__(self, heard: Sequence[Heard], cues: dict[str, int]) -> None:
        parts = [(number, *part) for number, one in enumerate(heard) for part in one.parts]
        features = np.concatenate([matrix for _, _, matrix, _ in parts])
        lengths = [len(matrix) for _, _, matrix, _ in parts]
        known = [[cues[cue] for cue in own if cue in cues] for _, own, _, _ in parts]
        widest = max(map(len, known))
        self._cues = torch.tensor([own + [len(cues)] * (widest - len(own)) for own in known])
        self._features, self._anchors = torch.tensor(features), torch.tensor(anchored(features[:, COLUMN["truth"]]))
        self._part_of_row = torch.tensor(np.repeat(np.arange(len(parts)), lengths))
        self._signs = torch.tensor(np.repeat([-1.0 if is_denied else 1.0 for *_, is_denied in parts], lengths)).float()
        self._cells = torch.tensor(
            np.concatenate([number * MOST_CANDIDATES + np.arange(len(matrix)) for number, _, matrix, _ in parts])
        )
        self._base = torch.full((len(heard), MOST_CANDIDATES), -1e4)
        for number, one in enumerate(heard):
            self._base[number, : len(one.base)] = torch.tensor(one.base)
        noise = [MISLABELLED * (one.corpus != GENERATED) / len(one.base) for one in heard]
        self._by_chance = torch.tensor(noise).clamp(min=1e-9).log()

    def chances(self, network: _Network) -> Tensor:
        odds = (network(self._features, self._cues, self._part_of_row) + self._anchors) * self._signs
        return self._base.flatten().index_add(0, self._cells, odds).view_as(self._base).log_softmax(1)

    def loss(self, network: _Network) -> Tensor:
        return -torch.logaddexp(self.chances(network)[:, 0], self._by_chance).mean()


def with_judges(model: Model, heard: Sequence[Heard]) -> Model:
    """The trials must be ones that the network which listened to them has not seen."""
    sure = [
        (evidence, one.is_right) for one in heard if one.is_there for evidence in one.verdicts if evidence.judge is SURE
    ]
    elsewhere = [
        (evidence, not one.is_there) for one in heard for evidence in one.verdicts if evidence.judge is ELSEWHERE
    ]
    return replace(model, judges={SURE.name: _fitted(SURE, sure), ELSEWHERE.name: _fitted(ELSEWHERE, elsewhere)})


def _fitted(judge: Judge, examples: Sequence[tuple[Evidence, bool]]) -> dict[str, float]:
    features = np.array(
        [[1, *(evidence.features[name] for name in judge.features)] for evidence, _ in examples], dtype=float
    )
    weights = fit_logistic(features, np.array([truth for _, truth in examples]), np.zeros(features.shape[1]), FIRMNESS)
    return dict(zip(judge.weight_names, weights.round(3).tolist(), strict=True))
