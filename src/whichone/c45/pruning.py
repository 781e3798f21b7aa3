"""Prune a tree in place, by a pessimistic estimate of its errors on unseen rows."""

import math
from statistics import NormalDist

import numpy as np
from numba import njit

from whichone.c45.splitting import CLOSE
from whichone.c45.tree import LEAF, Tree, divide

_SLACK = 0.1  # errors that a smaller tree may cost and still be preferred


def prune(tree: Tree, columns: np.ndarray, labels: np.ndarray, confidence: float, raising: bool) -> None:
    deviate = NormalDist().inv_cdf(1 - confidence)

    def pruned(node: int, rows: np.ndarray, weights: np.ndarray) -> float:
        """Returns the estimated errors of what is left."""
        tree.counts[node] = np.bincount(labels[rows], weights, tree.counts.shape[1])
        as_leaf = _estimate(tree.counts[node], confidence, deviate)
        while (feature := tree.features[node]) != LEAF:
            children = tree.children(node)
            parts = divide(columns[feature], tree.arities[feature], tree.thresholds[node], rows, weights)
            as_it_is = sum(pruned(child, *part) for child, part in zip(children, parts, strict=True))
            sizes = tree.counts[children].sum(1)
            largest = children[np.flatnonzero(sizes > sizes.max() - CLOSE)[-1]]
            raised = math.inf
            if raising:
                raised = _estimate_if_given(tree, largest, columns, labels, rows, weights, confidence, deviate)
            if as_leaf < min(as_it_is, raised) + _SLACK + CLOSE:
                tree.features[node] = LEAF
            elif raised < as_it_is + _SLACK + CLOSE:
                for array in (tree.features, tree.thresholds, tree.firsts):
                    array[node] = array[largest]
            else:
                return as_it_is
        return as_leaf

    _collapse(tree)
    pruned(0, np.arange(len(labels)), np.ones(len(labels)))


def _collapse(tree: Tree) -> None:
    """Drop the subtrees that do no better than a leaf even on the training rows."""
    as_leaf = tree.counts.sum(1) - tree.counts.max(1)
    errors = as_leaf.copy()
    for node in np.flatnonzero(tree.features != LEAF)[::-1]:  # children come after their parents
        errors[node] = errors[tree.children(node)].sum()
    tree.features[errors >= as_leaf - 1e-3] = LEAF


@njit(cache=True)
def _estimate(counts: np.ndarray, confidence: float, deviate: float) -> float:
    """A leaf's errors at the upper end of their binomial confidence interval."""
    total = counts.sum()
    errors = total - counts.max()
    if total < CLOSE:
        return 0.0
    if errors >= 1:
        return float(errors + _excess(total, errors, deviate))
    # The normal approximation fails here: take the exact bound for no error, and interpolate up to one.
    faultless = total * (1 - confidence ** (1 / total))
    return float(errors + faultless + errors * (_excess(total, 1.0, deviate) - faultless))


@njit(cache=True)
def _excess(total: float, errors: float, deviate: float) -> float:
    if errors + 0.5 >= total:
        return max(total - errors, 0.0)
    rate, widening = (errors + 0.5) / total, deviate**2 / total
    upper = (rate + widening / 2 + math.sqrt(widening * (rate - rate**2 + widening / 4))) / (1 + widening)
    return upper * total - errors


@njit(cache=True)
def _estimate_if_given(
    tree: Tree,
    top: int,
    columns: np.ndarray,
    labels: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    confidence: float,
    deviate: float,
) -> float:
    """The estimated errors of a subtree, were it to get these rows."""
    errors, waiting = 0.0, [(top, rows, weights)]
    while waiting:
        node, rows, weights = waiting.pop()
        feature = tree.features[node]
        if feature == LEAF:
            counts = np.zeros(tree.counts.shape[1])
            for place, row in enumerate(rows):
                counts[labels[row]] += weights[place]
            errors += _estimate(counts, confidence, deviate)
        else:
            parts = divide(columns[feature], tree.arities[feature], tree.thresholds[node], rows, weights)
            for branch, (own_rows, own_weights) in enumerate(parts):
                waiting.append((tree.firsts[node] + branch, own_rows, own_weights))
    return errors
