"""The estimator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from whichone.c45.growing import grow
from whichone.c45.pruning import prune
from whichone.c45.splitting import CLOSE
from whichone.c45.tree import LEAF, class_probabilities

_MOST_CATEGORIES = 100_000


class C45(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A C4.5 decision tree. The defaults are J48's. NaN is a missing value.

    Args:
        categorical: The columns, as indices or a mask, that hold categories numbered from 0. A test on one has a
            branch for each.
        confidence: Above 0 and at most 0.5. A lower one prunes more.
        min_leaf: The weight that two branches of a test must reach.
        raising: Whether pruning may put a node's largest branch in its place.

    Example:
        >>> tree = C45().fit([[1], [2], [8], [9]], ["near", "near", "far", "far"])
        >>> tree.score([[0], [7]], ["near", "far"])
        1.0
    """

    def __init__(
        self,
        *,
        categorical: ArrayLike | None = None,
        confidence: float = 0.25,
        min_leaf: float = 2,
        raising: bool = True,
    ) -> None:
        self.categorical, self.confidence, self.min_leaf, self.raising = categorical, confidence, min_leaf, raising

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree and prune it.

        Args:
            X: Numbers, with a row for each case and a column for each feature.
            y: The class of each row.

        Returns:
            This estimator, with its sorted classes in `classes_`.

        Example:
            >>> C45().fit([[1], [2], [8], [9]], ["near", "near", "far", "far"]).classes_.tolist()
            ['far', 'near']
        """
        if not 0 < self.confidence <= 0.5 or not self.min_leaf > 0:
            raise ValueError("confidence must be above 0 and at most 0.5, and min_leaf above 0")
        values, targets = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        columns, arities = np.array(values.T, order="C"), np.zeros(values.shape[1], dtype=int)
        if self.categorical is not None and len(chosen := np.asarray(self.categorical)):
            codes = np.nan_to_num(columns[chosen])
            if not np.isin(codes, np.arange(_MOST_CATEGORIES)).all():
                raise ValueError(f"a categorical column must hold whole numbers from 0 to {_MOST_CATEGORIES:,}, or NaN")
            arities[chosen] = codes.max(1, initial=0) + 1
        self.tree_ = grow(columns, arities, labels, len(self.classes_), float(self.min_leaf))
        prune(self.tree_, columns, labels, float(self.confidence), self.raising)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Give each class its share of the leaf that a row reaches. A row that lacks a value takes every branch.

        Args:
            X: Rows with the columns that `fit` had.

        Returns:
            An array with a row for each of `X` and a column for each of `classes_`.

        Example:
            >>> tree = C45().fit([[1], [2], [8], [9]], ["near", "near", "far", "far"])
            >>> tree.predict_proba([[1], [float("nan")]]).tolist()
            [[0.0, 1.0], [0.5, 0.5]]
        """
        check_is_fitted(self)
        values = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return class_probabilities(self.tree_, values.T)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Choose the likeliest class. A tie goes to the first in `classes_`.

        Args:
            X: Rows with the columns that `fit` had.

        Returns:
            An array with a class for each row.

        Example:
            >>> tree = C45().fit([[1], [2], [8], [9]], ["near", "near", "far", "far"])
            >>> tree.predict([[0], [7]]).tolist()
            ['near', 'far']
        """
        chosen = _first_best(self.predict_proba(X))
        return np.asarray(self.classes_[chosen])

    def rules(
        self,
        names: Sequence[str] | None = None,
        categories: Mapping[str, Sequence[str]] | None = None,
        depth: int | None = None,
    ) -> str:
        """Write the tree as indented tests.

        Args:
            names: The columns' names. The default is those of the data frame that was fitted, or x0, x1 and so on.
            categories: For a categorical column, by its name, the names of its values.
            depth: How many levels to show. The default is all.

        Returns:
            A line for each branch. A leaf shows its class, its weight and its errors.

        Example:
            >>> tree = C45().fit([[1], [2], [8], [9]], ["near", "near", "far", "far"])
            >>> print(tree.rules(["distance"]))
            distance <= 2: near (2/0)
            distance > 2: far (2/0)
        """
        check_is_fitted(self)
        tree, default = self.tree_, [f"x{column}" for column in range(self.n_features_in_)]
        titles = list(getattr(self, "feature_names_in_", default) if names is None else names)

        def verdict(node: int) -> str:
            counts = tree.counts[node]
            more = "" if tree.features[node] == LEAF else " ..."
            return f"{self.classes_[_first_best(counts)]} ({counts.sum():.0f}/{counts.sum() - counts.max():.0f}){more}"

        def lines(node: int, level: int) -> Iterator[str]:
            title = titles[tree.features[node]]
            for branch, child in enumerate(tree.children(node)):
                test = f"{('<=', '>')[branch > 0]} {tree.thresholds[node]:g}"
                if tree.arities[tree.features[node]]:
                    test = f"= {categories[title][branch] if categories and title in categories else branch}"
                if tree.features[child] != LEAF and level + 1 != depth:
                    yield f"{'|   ' * level}{title} {test}"
                    yield from lines(child, level + 1)
                elif tree.counts[child].any():
                    yield f"{'|   ' * level}{title} {test}: {verdict(child)}"

        return verdict(0) if tree.features[0] == LEAF else "\n".join(lines(0, 0))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _first_best(scores: np.ndarray) -> np.ndarray:
    return np.asarray((scores > scores.max(-1, keepdims=True) - CLOSE).argmax(-1))
