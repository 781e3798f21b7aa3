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

    `categorical` gives the columns, as indices or a mask, that hold categories numbered from 0; a test on one has a
    branch for each. A lower `confidence` prunes more. `min_leaf` is the weight that two branches of a test must reach.
    With `raising`, a node's largest branch may take its place.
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
        check_is_fitted(self)
        values = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return class_probabilities(self.tree_, values.T)

    def predict(self, X: ArrayLike) -> np.ndarray:
        chosen = _first_best(self.predict_proba(X))
        return np.asarray(self.classes_[chosen])

    def rules(
        self,
        names: Sequence[str] | None = None,
        categories: Mapping[str, Sequence[str]] | None = None,
        depth: int | None = None,
    ) -> str:
        """The tree as indented tests, down to `depth`. A leaf shows its class, its weight and its errors.

        `names` are the columns' names, and `categories` the names of each categorical column's values.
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
