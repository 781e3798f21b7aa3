from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichone.studies.pointing import baselines, generators
from whichone.studies.pointing.attributes import Attributes
from whichone.studies.pointing.sequences import DETERMINER_WORDS, KINDS, NONE
from whichone.studies.pointing.statistics import statistics

VERBS = ["need", "want", "like", "lose", "keep", "own"]


def pool(names, pictures=5):
    return {name: list(range(name * pictures, (name + 1) * pictures)) for name in range(names)}


def attributes(names):
    words = [f"noun{number}" for number in range(names)]
    associations = {word: dict.fromkeys(VERBS[number % 3 : number % 3 + 4], 1.0) for number, word in enumerate(words)}
    return Attributes(words, associations, dict.fromkeys(VERBS, 2))


def recount(acts, row):
    """How many objects fit, from the pictures and not from the names that the generator wrote down."""
    slots = zip(acts.pictures[row], acts.attributes[row], strict=True)
    wanted = acts.query[row], acts.query_attribute[row]
    return sum(picture != NONE and (picture // 5, attribute) == wanted for picture, attribute in slots)


@settings(max_examples=25)
@given(st.integers(3, 12), st.integers(), st.booleans())
def test_every_label_follows_from_counting_the_matches(names, seed, with_attributes):
    random = Random(seed)
    acts = (
        generators.object_attribute(pool(names + 3), 60, random, attributes(names + 3))
        if with_attributes
        else generators.object_only(pool(names), 60, random)
    )
    assert [KINDS[kind] for kind in acts.kinds] == [
        ("missing", "pointing", "multiple")[recount(acts, row)] for row in range(len(acts))
    ]
    assert set(acts.present.sum(1)) <= {2, 3, 4, 5}


@settings(max_examples=25)
@given(st.integers(2, 12), st.integers())
def test_labels_under_other_determiners_follow_from_counting_too(names, seed):
    felicitous = {"the": [1], "a": [1, 2, 3, 4, 5], "both": [2], "all": [1, 2, 3, 4, 5], "many": [4, 5]}
    felicitous |= {"two": [2, 3, 4, 5], "the three": [3]}
    acts = generators.with_determiners(pool(names), 60, Random(seed))
    assert list(acts.kinds == 0) == [
        recount(acts, row) in felicitous[DETERMINER_WORDS[acts.determiner[row]]] for row in range(len(acts))
    ]


@pytest.mark.parametrize("names", [2, 50])
def test_each_anomaly_has_its_fifteen_percent_however_few_the_names(names):
    kinds = generators.object_only(pool(names), 10_000, Random(0)).kinds
    assert np.bincount(kinds) / 100 == pytest.approx([70, 15, 15], abs=1.2)


def test_a_seed_fixes_the_sequences():
    first, again, other = (generators.object_only(pool(9), 50, Random(seed)).pictures for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_confounders_pair_each_object_only_with_its_own_verbs():
    known, random = attributes(9), Random(0)
    for _ in range(200):
        query, confounders = known.draw(random)
        assert len({query, *confounders}) == 7
        assert all(verb in known.of[name] for name, verb in (query, *confounders))


def test_concrete_verbs_and_names_without_confounders_are_dropped():
    shared = dict.fromkeys(["need", "want", "like", "kick"], 1.0)
    table = {"cup": shared, "pot": shared, "horse": shared, "moon": {"see": 1.0}}
    known = Attributes(
        ["cup", "pot", "sea horse", "moon"], table, {"need": 2, "want": 2.5, "like": 1, "kick": 4, "see": 2}
    )
    assert list(known.of) == [0, 1, 2]
    assert {known.verbs[verb] for verb in known.of[2]} == {"like", "need", "want"}


def test_the_baselines_land_on_the_papers_figures():
    seen, test = (generators.object_attribute(pool(9), 10_000, Random(seed), attributes(9)) for seed in (0, 1))
    random = np.random.default_rng(0)
    answers = baselines.guesses(seen, test, random) | {"AttrRandom": baselines.attr_random(test, random)}
    totals = {model: test.accuracies(answer)["total"] for model, answer in answers.items()}
    assert totals == pytest.approx({"Random": 17, "Majority": 30, "Probability": 22, "AttrRandom": 47}, abs=1.5)


def test_lax_matching_goes_by_whole_words():
    classes = ["African elephant, Loxodonta africana", "ant, emmet", "sea horse"]
    assert baselines.lax_matches(["ant", "elephant", "seahorse"], classes).tolist() == [
        [False, True, False],
        [True, False, False],
        [False, False, True],
    ]


def test_statistics_count_repeated_and_shared_sequences():
    acts = generators.object_only(pool(50), 30, Random(0))
    figures = statistics(acts[np.array([0, 0, 1, 2])], acts[3:9], acts[1:3])
    assert figures.repeated == {"train": 1, "validation": 0, "test": 0}
    assert figures.shared == {"train and validation": 0, "train and test": 2, "validation and test": 0}
    assert figures.combinations["O+I"][2] == 0
