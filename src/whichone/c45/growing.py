"""Grow a tree until no test gains anything."""

import numpy as np

from whichone.c45.splitting import CLOSE, best_test, orders_within
from whichone.c45.tree import LEAF, Tree, divide

DEEPEST = 200  # pruning recurses


def grow(columns: np.ndarray, arities: np.ndarray, labels: np.ndarray, classes: int, min_leaf: float) -> Tree:
    everything, ones = np.arange(len(labels)), np.ones(len(labels))
    orders = np.argsort(columns, axis=1, kind="stable").astype(np.int32)
    in_order = np.take_along_axis(columns, orders, axis=1)
    tests, counts = {}, [np.bincount(labels, ones, classes)]
    weight_of, scratch = np.zeros(len(labels)), np.zeros(len(labels), dtype=bool)
    waiting = [(0, 0, everything, ones, orders)]
    while waiting:
        node, depth, rows, weights, parents_orders = waiting.pop()
        total = counts[node].sum()
        if total < 2 * min_leaf - CLOSE or total - counts[node].max() < CLOSE or depth == DEEPEST:
            continue
        orders, weight_of[rows] = orders_within(parents_orders, rows, scratch), weights
        feature, threshold = best_test(columns, arities, labels, classes, weight_of, orders, min_leaf)
        if feature == LEAF:
            continue
        if not arities[feature]:  # C4.5 moves a threshold down to a value that occurs in the data
            threshold = in_order[feature, np.searchsorted(in_order[feature], threshold + CLOSE) - 1]
        tests[node] = feature, threshold, len(counts)
        for own_rows, own_weights in divide(columns[feature], arities[feature], threshold, rows, weights):
            waiting.append((len(counts), depth + 1, own_rows, own_weights, orders))
            counts.append(np.bincount(labels[own_rows], own_weights, classes))
    features, thresholds, firsts = zip(*(tests.get(node, (LEAF, 0.0, 0)) for node in range(len(counts))), strict=True)
    return Tree(
        np.array(features), np.array(thresholds, dtype=float), np.array(firsts), np.array(counts, float), arities
    )
