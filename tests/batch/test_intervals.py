from pathlib import Path

import numpy as np
import pytest

from whichone.batch.intervals import effective_scenes, interval
from whichone.batch.judging import Verdict
from whichone.batch.scoring import summarise
from whichone.formats.cases import Case


def scored(scenes, rights):
    cases = (Case(Path(str(scene)), "", "missing") for scene in scenes)
    return summarise(Verdict(case, "missing", 1, False, bool(right)) for case, right in zip(cases, rights, strict=True))


def width(evaluation):
    return evaluation.measures["accuracy"].high - evaluation.measures["accuracy"].low


def test_intervals_resample_scenes_and_not_cases():
    rights = np.arange(200) < 100
    assert width(scored(range(200), rights)) == pytest.approx(0.14, abs=0.02)
    assert 0.5 < width(scored(np.arange(200) // 20, rights)) < 1


@pytest.mark.parametrize(
    "scenes", [np.arange(300) // 150, [*range(20), *[20] * 280]], ids=["two", "one of 21 has most"]
)
def test_too_few_scenes_give_no_interval(scenes):
    evaluation = scored(scenes, np.arange(300) % 50 < 41)
    assert evaluation.to_dict()["measures"]["accuracy"] == {"value": 0.82, "low": 0, "high": 1, "cases": 300}
    assert "82.0%   too few scenes" in str(evaluation) and " to " not in str(evaluation)


def test_scenes_that_score_alike_do_not_make_a_share_certain():
    assert width(scored(np.arange(300) // 10, np.arange(300) % 10 < 8)) > 0.08


def test_a_perfect_score_is_as_sure_as_its_number_of_scenes_allows():
    evaluation = scored(np.arange(300) // 15, [True] * 300)
    assert evaluation.measures["accuracy"].low == pytest.approx(0.839, abs=0.001)  # Wilson's, for 20 of 20
    assert "0.000 to 0.000" not in str(evaluation)


def test_intervals_from_ten_unlike_scenes_mostly_hold_the_truth():
    random, scenes, held = np.random.default_rng(0), np.arange(200) // 20, 0
    for _ in range(100):
        rights = random.random(200) < random.beta(4, 1, 10)[scenes]

        def share(counts, rights=rights):
            return counts @ rights / counts.sum()

        low, high = interval(share, scenes, effective_scenes(scenes), 200)
        held += low <= 0.8 <= high
    assert held >= 90
