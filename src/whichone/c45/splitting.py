"""Choose the test at one node. Compiled, since it runs over every row of every feature at every node.

`columns` has a row for each feature, NaN where a value is missing. `arities` has the number of a feature's categories,
or 0 if it is numeric. All information is in bits times weight, as Quinlan has it.
"""

import math

import numpy as np
from numba import njit

CLOSE = 1e-6  # J48 takes numbers that are this close as equal, which decides its ties


@njit(cache=True, inline="always")
def _term(weight: float) -> float:
    return weight * math.log2(weight) if weight >= CLOSE else 0.0


@njit(cache=True)
def _information(counts: np.ndarray) -> float:
    total = terms = 0.0
    for count in counts:
        total += count
        terms += _term(count)
    return _term(total) - terms


@njit(cache=True)
def best_test(
    columns: np.ndarray,
    arities: np.ndarray,
    labels: np.ndarray,
    classes: int,
    weights: np.ndarray,
    orders: np.ndarray,
    min_leaf: float,
) -> tuple[int, float]:
    """The feature with the best gain ratio among those of at least average gain, and its threshold; or -1.

    `orders` lists the node's rows once for each feature, sorted by it. `weights` is indexed by row.
    """
    gains, ratios, thresholds = np.full(len(columns), np.nan), np.zeros(len(columns)), np.zeros(len(columns))
    total = weights[orders[0]].sum()
    for feature in range(len(columns)):
        values, rows = columns[feature], orders[feature]
        known = len(rows)
        while known and np.isnan(values[rows[known - 1]]):
            known -= 1
        if arities[feature]:
            gain, branches = _by_category(values, labels, classes, weights, rows[:known], arities[feature], min_leaf)
        else:
            gain, branches, thresholds[feature] = _by_threshold(
                values, labels, classes, weights, rows[:known], min_leaf
            )
        # The rows that lack a value are one more branch, which gains nothing.
        spread = _information(np.append(branches, total - branches.sum()))
        gains[feature], ratios[feature] = gain / total, gain / spread if spread > CLOSE else 0

    # A feature with nearly a category for each row would raise the average beyond reach.
    is_many_valued = arities >= 0.3 * columns.shape[1]
    averaged = gains[~np.isnan(gains) & (~is_many_valued | is_many_valued.all())]
    best, best_ratio = -1, 0.0
    for feature in range(len(columns) if len(averaged) else 0):
        if ratios[feature] > best_ratio + CLOSE and gains[feature] >= averaged.mean() - 1e-3:
            best, best_ratio = feature, ratios[feature]
    return best, thresholds[best]


@njit(cache=True)
def _by_category(
    values: np.ndarray,
    labels: np.ndarray,
    classes: int,
    weights: np.ndarray,
    rows: np.ndarray,
    arity: int,
    least: float,
) -> tuple[float, np.ndarray]:
    counts = np.zeros((arity, classes))
    for row in rows:
        counts[int(values[row]), labels[row]] += weights[row]
    branches = counts.sum(axis=1)
    if (branches > least - CLOSE).sum() < 2:
        return np.nan, branches
    gain = _information(counts.sum(axis=0))
    for branch in counts:
        gain -= _information(branch)
    return gain, branches


@njit(cache=True)
def _by_threshold(
    values: np.ndarray, labels: np.ndarray, classes: int, weights: np.ndarray, rows: np.ndarray, min_leaf: float
) -> tuple[float, np.ndarray, float]:
    below, above = np.zeros(classes), np.zeros(classes)
    if len(rows) < 2 or values[rows[0]] == values[rows[-1]]:
        return np.nan, below, 0.0
    for row in rows:
        above[labels[row]] += weights[row]
    known, before = above.sum(), _information(above)
    least = min_leaf if 0.1 * known / classes < min_leaf + CLOSE else min(0.1 * known / classes, 25.0)
    terms = np.full(classes, np.nan)  # each class's part of the sum, NaN once its counts have moved
    best, best_left, threshold, cuts, left = 0.0, 0.0, 0.0, 0, 0.0
    for place in range(len(rows) - 1 if len(rows) > 2 * least - CLOSE else 0):
        row, following = rows[place], values[rows[place + 1]]
        below[labels[row]] += weights[row]
        above[labels[row]] -= weights[row]
        terms[labels[row]] = np.nan
        left += weights[row]
        if values[row] + 1e-5 < following and min(left, known - left) > least - CLOSE:
            cuts += 1
            gain = before - _term(left) - _term(known - left)
            for label in range(classes):
                if np.isnan(terms[label]):
                    terms[label] = _term(below[label]) + _term(above[label])
                gain += terms[label]
            if gain > best + CLOSE * known:
                best, best_left, threshold = gain, left, (values[row] + following) / 2
    best -= math.log2(max(cuts, 1))  # the price of choosing among the thresholds (Quinlan 1996)
    return best if best > CLOSE * known else np.nan, np.array([best_left, known - best_left]), threshold


@njit(cache=True)
def orders_within(orders: np.ndarray, rows: np.ndarray, is_in: np.ndarray) -> np.ndarray:
    """A child's `orders`, without sorting again. `is_in` is scratch, all false before and after."""
    is_in[rows] = True
    kept = np.empty((len(orders), len(rows) + 1), dtype=orders.dtype)
    for feature in range(len(orders)):
        count = 0
        for row in orders[feature]:
            kept[feature, count] = row
            count += is_in[row]
    is_in[rows] = False
    return np.ascontiguousarray(kept[:, :-1])
