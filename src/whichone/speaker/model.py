"""A speaker that chooses between reusing and recomputing, as Viethen et al. propose in closing.

Each of the 15 patterns has cues: it repeats the partner's last one, it shortens the last one, it is what the
Incremental Algorithm would say now, it holds colour, and so on. The situation's features set how much each cue counts.
This is a conditional logit, so one softmax weighs all the ways of reusing against all the ways of recomputing.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.dialogue import ATTRIBUTES
from whichone.speaker.feature_table import BITS, CODES, Codes, Table, includes
from whichone.speaker.features import ALIGNMENT, CHANGE, PRECEDENTS, TRADREG
from whichone.speaker.incremental import incremental

# What a live speaker knows: no identities, nothing of the partner's view, and not how long the dialogue will be.
INPUTS = tuple(name for name in (*TRADREG, *ALIGNMENT, *CHANGE, "Mixedness") if name not in ("Quartile", "Dial_No"))
CUES = (
    *ATTRIBUTES,
    *(f"repeats {name}" for name in PRECEDENTS),
    "shortens",
    "extends",
    "recomputed",
    "distinguishes",
    "one attribute",
)
OPTIONS = CODES[1:]

# Gaussian priors, as precisions: loose on each cue's own weight, tight on how a feature changes it.
_CONSTANT_PRIOR, _FEATURE_PRIOR = 1.0, 500.0
_COMMON, _MOST_TYPES = 10, 100  # a type gets biases of its own from this many references
_FARTHEST = 3  # standard deviations: a conversation may be far longer than any that the model has seen


@dataclass(frozen=True)
class PatternModel:
    means: Floats  # of each input, and then of whether each is missing
    spreads: Floats  # 0 for one that never varied
    weights: Floats  # shape (1 + inputs, cues); the first row is constant
    biases: Floats  # of each pattern
    by_type: Mapping[str, Floats]  # further biases: some types go by their noun, and others by their colour

    def probabilities(self, table: Table) -> Floats:
        """A column for each of OPTIONS."""
        strengths = _standardised(_inputs(table), self.means, self.spreads) @ self.weights
        of_types = np.reshape(list(self.by_type.values()), (-1, len(OPTIONS)))
        return _softmax(strengths, _cues(table), self.biases + _types(table, list(self.by_type)) @ of_types)

    def predict(self, table: Table) -> Codes:
        return np.asarray(OPTIONS[self.probabilities(table).argmax(1)])


def fit(table: Table, said: Codes, importance: Floats | None = None) -> PatternModel:
    from scipy.optimize import minimize

    raw, cues = _inputs(table), _cues(table)
    counts = np.ones(len(said)) if importance is None else importance
    means = _column_means(raw, counts)
    spreads = np.sqrt(_column_means((raw - means) ** 2, counts)).round(6)
    inputs, types = _standardised(raw, means, spreads).astype(np.float32), _common_types(table)
    groups = np.hstack([np.ones((len(said), 1)), _types(table, types)])
    priors = np.array([_CONSTANT_PRIOR, *[_FEATURE_PRIOR] * len(means)])[:, None]
    rows = np.arange(len(said))
    chosen = said - 1  # places in OPTIONS
    size = len(priors) * len(CUES)  # the weights come first among the parameters, and then the biases

    def split(parameters: Floats) -> tuple[Floats, Floats]:
        return parameters[:size].reshape(-1, len(CUES)), parameters[size:].reshape(-1, len(OPTIONS))

    def loss(parameters: Floats) -> tuple[float, Floats]:
        weights, biases = split(parameters)
        error = _softmax(inputs @ weights.astype(np.float32), cues, groups @ biases)
        surprise = -counts @ np.log(error[rows, chosen] + 1e-12)
        error[rows, chosen] -= 1
        error = (error * counts[:, None]).astype(np.float32)
        slopes = (
            inputs.T @ (error[:, None] @ cues)[:, 0] + priors * weights,
            groups.T @ error + _CONSTANT_PRIOR * biases,
        )
        penalty = ((priors * weights**2).sum() + _CONSTANT_PRIOR * (biases**2).sum()) / 2
        return float(surprise + penalty), np.concatenate(slopes, axis=None)

    start = np.zeros(size + groups.shape[1] * len(OPTIONS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200, "ftol": 1e-6})
    weights, (biases, *of_types) = split(best.x)
    return PatternModel(means, spreads, weights, biases, dict(zip(types, of_types, strict=True)))


def _column_means(values: Floats, counts: Floats) -> Floats:
    """Each row weighs its count, and NaN nothing. A column without values has 0."""
    weights = np.where(np.isnan(values), 0, counts[:, None])
    return np.asarray((np.nan_to_num(values) * weights).sum(0) / np.maximum(weights.sum(0), 1e-9))


def _common_types(table: Table) -> list[str]:
    codes = table.columns(["type_Value"])[:, 0]
    counts = Counter(table.categories["type_Value"][int(code)] for code in codes[~np.isnan(codes)])
    return [name for name, count in counts.most_common(_MOST_TYPES) if count >= _COMMON]


def _types(table: Table, types: Sequence[str]) -> Floats:
    places = {name: place for place, name in enumerate(table.categories.get("type_Value", ()))}
    return np.asarray(table.columns(["type_Value"]) == [places.get(name, -1) for name in types], dtype=float)


def _inputs(table: Table) -> Floats:
    values = np.log1p(table.columns(INPUTS))
    return np.hstack([values, np.isnan(values)])


def _standardised(raw: Floats, means: Floats, spreads: Floats) -> Floats:
    scores = np.nan_to_num((raw - means) / np.where(spreads > 0, spreads, np.inf)).clip(-_FARTHEST, _FARTHEST)
    return np.hstack([np.ones((len(raw), 1)), scores])


def _cues(table: Table) -> Floats:
    """Shape (situations, OPTIONS, CUES)."""
    last = table.precedent("content")[:, None]
    has_view = table.confusions.any(1, keepdims=True)
    shortens = includes(last, OPTIONS) & (last != OPTIONS)
    extends = includes(OPTIONS, last) & (last != OPTIONS) & (last > 0)
    recomputed = (incremental(table)[:, None] == OPTIONS) & has_view
    columns = [
        *(includes(OPTIONS, BITS[attribute]) for attribute in ATTRIBUTES),
        *(table.precedent(name)[:, None] == OPTIONS for name in PRECEDENTS),
        shortens,
        extends,
        recomputed,
        table.distinguishes()[:, 1:],
        np.bitwise_count(OPTIONS) == 1,
    ]
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)


def _softmax(strengths: Floats, cues: Floats, biases: Floats) -> Floats:
    scores = (cues @ strengths[:, :, None])[:, :, 0] + biases
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True))
