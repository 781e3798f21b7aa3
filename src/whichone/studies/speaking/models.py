"""Every model of the study, fitted to some references and run on the others."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from whichone.c45 import C45
from whichone.speaker.feature_table import BITS, NAMES, Codes, Table
from whichone.speaker.features import ALIGNMENT, FEATURES, IND, TRADREG
from whichone.speaker.incremental import incremental, preference_order
from whichone.speaker.model import fit
from whichone.speaker.references import References
from whichone.studies.speaking.findings import AT_ONCE, COMBINED, OURS, Model, Predictions

FEATURE_SETS = {
    "TradREG": TRADREG,
    "Alignment": ALIGNMENT,
    "Ind": IND,
    "Alignment+Ind": IND + ALIGNMENT,
    "TradREG+Ind": IND + TRADREG,
    "TradREG+Alignment": TRADREG + ALIGNMENT,
    "AllFeatures": IND + TRADREG + ALIGNMENT,
}
RULE_DEPTH = 3


def predict_later(train: References, test: References) -> Predictions:
    table, majority, order = test.table, _majority(train), preference_order(train.said)
    last = table.precedent("single")
    found = Predictions()
    found.patterns = {
        Model("baseline", "HeadNounOnly"): table.heads,
        Model("baseline", "RepeatLast"): table.precedent("last"),
        Model("baseline", "RepeatLastNonPronoun"): np.where(last > 0, last, majority),
        Model("baseline", "MajorityClass"): np.full(len(test), majority),
    }
    for name in FEATURE_SETS:
        _trees(name, train, table, found)
    found.patterns[OURS] = fit(train.table, train.said).predict(table)
    found.patterns[Model("reference", "Boosting")] = _boosted(train, table)
    traditional, aligned = (found.patterns[Model(COMBINED, name)] for name in ("TradREG", "Alignment+Ind"))
    found.patterns[Model("reference", "Ceiling")] = np.where(traditional == test.said, traditional, aligned)
    if train.table.confusions.any():
        found.patterns |= {
            Model("reference", "Incremental"): incremental(table, order),
            Model("reference", "GuptaStent-Prefer"): incremental(table, order, favoured=last),
            Model("reference", "GuptaStent-Require"): incremental(table, order, kept=last),
        }
    return found


def predict_first(train: References, test: References) -> Predictions:
    patterns = {
        Model("baseline", "HeadNounOnly"): test.table.heads,
        Model("baseline", "MajorityClass"): np.full(len(test), _majority(train)),
        Model("ours", "FirstMention"): fit(train.table, train.said).predict(test.table),
    }
    if train.table.confusions.any():
        patterns[Model("reference", "Incremental")] = incremental(test.table, preference_order(train.said))
    return Predictions(patterns)


def _majority(train: References) -> int:
    return int(np.bincount(train.said).argmax())


def _trees(name: str, train: References, test: Table, found: Predictions) -> None:
    features = _varying(FEATURE_SETS[name], train.table)
    seen, unseen = train.table.columns(features), test.columns(features)

    def fitted(title: str, labels: np.ndarray) -> C45:
        tree = C45(categorical=[feature in test.categories for feature in features]).fit(seen, labels)
        found.rules[f"{name}: {title}"] = tree.rules(features, test.categories, RULE_DEPTH)
        return tree

    said = fitted("pattern", NAMES[train.said]).predict(unseen)
    found.patterns[Model(AT_ONCE, name)] = (said[:, None] == NAMES).argmax(1)

    trees = [fitted(attribute, np.where(train.said & bit, "yes", "no")) for attribute, bit in BITS.items()]
    chances = np.column_stack([tree.predict_proba(unseen) @ (tree.classes_ == "yes") for tree in trees])
    bits = np.array(list(BITS.values()))
    combined = np.where(chances > 0.5 + 1e-6, bits, 0).sum(1)
    found.attributes[Model(COMBINED, name)] = combined
    found.patterns[Model(COMBINED, name)] = np.where(combined > 0, combined, bits[chances.argmax(1)])


def _boosted(train: References, test: Table) -> Codes:
    features = _varying(FEATURES, train.table)
    if len(set(train.said)) == 1 or np.isnan(train.table.columns(features)).all():
        return np.full(len(test), _majority(train))
    booster = HistGradientBoostingClassifier(
        max_iter=50,
        max_leaf_nodes=8,
        max_bins=63,
        max_features=0.3,
        l2_regularization=10,
        early_stopping=False,
        categorical_features=[0 < len(test.categories.get(name, ())) < 64 for name in features],
        random_state=0,
    )
    return np.asarray(booster.fit(train.table.columns(features), train.said).predict(test.columns(features)))


def _varying(features: tuple[str, ...], table: Table) -> tuple[str, ...]:
    """No model could use the others. One is kept in any case, since scikit-learn needs a column."""
    values = table.columns(features)
    varies = np.fmax.reduce(values) > np.fmin.reduce(values)
    return tuple(name for name, kept in zip(features, varies, strict=True) if kept) or features[:1]
