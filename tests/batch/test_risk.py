import numpy as np
import pytest
from scipy.stats import binom

from whichone.batch.risk import NO_FIND, Sample, fewest_scenes, threshold_for, thresholds_to_test
from whichone.core.calibration import NEVER

RUNS = 100


def overconfident(random, scenes, each):
    """Answers that are less sure than they say, in scenes that differ in how hard they are."""
    scene = np.repeat(np.arange(scenes), each)
    odds = random.normal(2.5, 1.5, len(scene))
    true_odds = 0.8 * odds - 0.2 + random.normal(0, 0.8, scenes)[scene]
    return Sample(1 / (1 + np.exp(-odds)), random.random(len(scene)) > 1 / (1 + np.exp(-true_odds)), scene)


def failing_together(random, scenes, each):
    """Just over the risk of the scenes fail throughout, and nothing in the probabilities tells which."""
    scene = np.repeat(np.arange(scenes), each)
    return Sample(random.uniform(0.9, 1, len(scene)), (random.random(scenes) < 0.16)[scene], scene)


def failing_boldly(random, scenes, each):
    """A rare kind of scene gets a wrong find for every case, and the others few finds at all."""
    scene = np.repeat(np.arange(scenes), each)
    fails = (random.random(scenes) < 0.04)[scene]
    return Sample(np.where(fails | (random.random(len(scene)) < 0.2), 0.99, NO_FIND), fails, scene)


def chosen(world, random, scenes, each, risk=0.15):
    thresholds = thresholds_to_test(world(random, scenes // 3, each), scenes, risk)
    return threshold_for([world(random, scenes, each)], thresholds, risk)


@pytest.mark.parametrize("world", [overconfident, failing_together, failing_boldly])
@pytest.mark.parametrize(("scenes", "each"), [(15, 50), (60, 10), (300, 1)])
def test_the_promise_is_broken_in_at_most_a_tenth_of_calibrations(world, scenes, each):
    random = np.random.default_rng(0)
    future = world(random, 100_000, 1)
    thresholds = [chosen(world, random, scenes, each) for _ in range(RUNS)]
    broken = sum(future.errors(one).sum() > 0.15 * future.finds(one).sum() for one in thresholds)
    assert broken <= binom.ppf(0.95, len(thresholds), 0.1)


def test_enough_sound_scenes_mostly_earn_a_promise():
    random = np.random.default_rng(0)
    assert sum(chosen(overconfident, random, 150, 10) != NEVER for _ in range(40)) > 30


@pytest.mark.parametrize(("scenes", "wrong"), [(44, 0), (45, 0), (76, 1), (77, 1), (600, 22), (600, 23)])
@pytest.mark.parametrize("copies", [1, 50])
def test_scenes_that_stand_or_fall_whole_get_the_binomial_test(scenes, wrong, copies):
    scene = np.repeat(np.arange(scenes), copies)
    sample = Sample(np.ones(len(scene)), scene < wrong, scene)
    assert (threshold_for([sample], [0], 0.05) == 0) == (binom.cdf(wrong, scenes, 0.05) <= 0.1)


def test_one_large_scene_that_fails_is_not_outvoted_by_small_ones():
    scene = np.r_[np.zeros(100, int), np.arange(1, 200)]
    assert threshold_for([Sample(np.ones(len(scene)), scene == 0, scene)], [0], 0.05) == NEVER


def test_the_fewest_scenes_follow_the_rule_for_no_errors():
    assert (fewest_scenes(0.05), fewest_scenes(0.15)) == (45, 15)
    assert fewest_scenes(0.05, error_rate=0.03) > 200


def test_the_surest_few_being_wrong_does_not_spoil_the_promise():
    chances = np.r_[np.ones(60), np.linspace(0.99, 0.9, 940)]
    are_wrong = np.r_[np.arange(60) % 4 == 0, np.arange(940) % 20 == 0]
    sample = Sample(chances, are_wrong, np.arange(1000) % 100)
    assert threshold_for([sample], thresholds_to_test(sample, 100, 0.15), 0.15) == 0
