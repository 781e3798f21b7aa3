"""A tree as arrays, and how weighted rows flow down it."""

from typing import NamedTuple

import numpy as np
from numba import njit

from whichone.c45.splitting import CLOSE

LEAF = -1


class Tree(NamedTuple):
    """Each array has an entry for each node. The root is node 0, and a node's children are neighbours."""

    features: np.ndarray  # LEAF, or the feature that is tested
    thresholds: np.ndarray
    firsts: np.ndarray  # the first child
    counts: np.ndarray  # the training weight of each class
    arities: np.ndarray  # for each feature: its number of categories, or 0 if it is numeric

    def children(self, node: int) -> range:
        feature = self.features[node]
        return (
            range(0) if feature == LEAF else range(self.firsts[node], self.firsts[node] + (self.arities[feature] or 2))
        )


@njit(cache=True)
def divide(
    values: np.ndarray, arity: int, threshold: float, rows: np.ndarray, weights: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """The rows and weights of each branch. A row without a value goes down all, in proportion to the rest."""
    branches, sizes = np.full(len(rows), -1), np.zeros(arity or 2)
    for place, row in enumerate(rows):
        if not np.isnan(values[row]):
            branches[place] = int(values[row]) if arity else int(values[row] > threshold)
            sizes[branches[place]] += weights[place]
    shares = sizes / sizes.sum() if sizes.sum() > CLOSE else np.full(len(sizes), 1 / len(sizes))
    parts = []
    for branch, share in enumerate(shares):
        places = np.flatnonzero((branches == branch) | ((branches < 0) & (share > CLOSE)))
        parts.append((rows[places], weights[places] * np.where(branches[places] < 0, share, 1.0)))
    return parts


def class_probabilities(tree: Tree, columns: np.ndarray) -> np.ndarray:
    count = columns.shape[1]
    probabilities = np.zeros((count, tree.counts.shape[1]))
    waiting = [(0, np.arange(count), np.ones(count))]
    while waiting:
        node, rows, weights = waiting.pop()
        unplaced = np.ones(len(rows), dtype=bool)  # at a leaf, or with a category that no training row here had
        if tree.features[node] != LEAF:
            values = columns[tree.features[node], rows]
            missing = np.isnan(values)
            branches = values if tree.arities[tree.features[node]] else values > tree.thresholds[node]
            for branch, child in enumerate(tree.children(node)):
                share, taken = tree.counts[child].sum() / tree.counts[node].sum(), missing | (branches == branch)
                if share > 0 and taken.any():
                    waiting.append((child, rows[taken], (weights * np.where(missing, share, 1))[taken]))
                    unplaced &= ~taken
        probabilities[rows[unplaced]] += weights[unplaced, None] * tree.counts[node] / tree.counts[node].sum()
    return probabilities
