import math

import numpy as np
import pytest
from scipy import stats

from whichone.studies.conventions.estimates import Key, Scale, Tally

KEY, UNBOUNDED = Key("length", "", 1), Scale(-math.inf, math.inf)


def estimate(pairs, scale=UNBOUNDED):
    tally = Tally()
    for pair, values in enumerate(pairs):
        tally.add(KEY, pair, sum(values), len(values))
    return tally.estimate(KEY, scale)


def test_with_pairs_of_one_size_it_is_students_interval_on_their_means():
    pairs = np.random.default_rng(0).normal(size=(9, 4))
    found = estimate(pairs)
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(pairs.mean(1), 0).confidence_interval())


def test_saying_everything_ten_times_does_not_narrow_it():
    pairs = [[1, 2], [3], [4, 9], [2], [7]]
    assert estimate([values * 10 for values in pairs]).high == pytest.approx(estimate(pairs).high)


@pytest.mark.parametrize("pairs", [[[1], [2], [3], [4]], [[2]] * 9])
def test_too_few_pairs_or_no_spread_give_no_interval(pairs):
    assert math.isnan(estimate(pairs).low)


def test_it_covers_the_truth_when_pairs_differ_in_level_and_size():
    draw = np.random.default_rng(0)
    samples = ([draw.normal(draw.normal(), size=draw.integers(1, 40)) for _ in range(8)] for _ in range(600))
    assert 0.93 < np.mean([found.low < 0 < found.high for found in map(estimate, samples)]) < 0.99
