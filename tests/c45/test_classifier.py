import numpy as np
import pytest
import weka
from sklearn.utils.estimator_checks import check_estimator

from whichone.c45 import C45
from whichone.formats.arff import write_arff


def test_it_follows_scikit_learns_conventions():
    assert len(check_estimator(C45(), on_skip=None)) > 40  # a check that fails raises


def test_rules_read_as_tests_with_a_branch_for_each_category():
    rows = [[sky, humidity] for sky in range(3) for humidity in (60, 65, 70, 90, 95)] * 2
    plays = ["no" if sky == 2 or (sky == 0 and humidity > 70) else "yes" for sky, humidity in rows]
    rules = C45(categorical=[0]).fit(rows, plays).rules(["sky", "humidity"], {"sky": ["sun", "cloud", "rain"]})
    assert rules.splitlines() == [
        "sky = sun",
        "|   humidity <= 70: yes (6/0)",
        "|   humidity > 70: no (4/0)",
        "sky = cloud: yes (10/0)",
        "sky = rain: no (10/0)",
    ]


def test_a_missing_value_goes_down_every_branch_in_proportion():
    tree = C45().fit([[0]] * 30 + [[1]] * 10, ["a"] * 30 + ["b"] * 10)
    assert tree.predict_proba([[np.nan], [1]]).tolist() == [[0.75, 0.25], [0, 1]]


def test_an_unseen_category_gets_the_distribution_above_it():
    tree = C45(categorical=[0]).fit([[0]] * 30 + [[2]] * 10, ["a"] * 30 + ["b"] * 10)
    assert tree.predict_proba([[1], [7]]).tolist() == [[0.75, 0.25]] * 2


def test_a_categorical_column_must_hold_codes():
    with pytest.raises(ValueError, match="whole numbers"):
        C45(categorical=[0]).fit([[0.5], [1]], [0, 1])


@pytest.mark.parametrize(
    "name", ["breast-cancer", "credit-g", "diabetes", "glass", "labor", "segment-challenge", "soybean", "vote"]
)
def test_it_agrees_with_weka_on_unseen_rows(name, j48, tmp_path):
    values, nominal = weka.load(weka.EXAMPLES / f"{name}.arff")
    random = np.random.default_rng(0)
    values[:, :-1][random.random(values[:, :-1].shape) < 0.05] = np.nan
    names = [f"x{column}" for column in range(len(nominal))]
    categories = {
        name: [f"v{code}" for code in range(int(np.nanmax(column)) + 1)]
        for name, column, is_nominal in zip(names, values.T, nominal, strict=True)
        if is_nominal
    }
    is_test = random.random(len(values)) < 0.3
    train, test = values[~is_test], values[is_test]
    write_arff(tmp_path / "train.arff", names, categories, train)
    write_arff(tmp_path / "test.arff", names, categories, test)
    ours = C45(categorical=nominal[:-1]).fit(train[:, :-1], train[:, -1]).predict(test[:, :-1])
    assert (ours == j48(tmp_path / "train.arff", tmp_path / "test.arff")).mean() >= 0.98
