from itertools import product

import numpy as np
import pytest
from autograd import value_and_grad
from hypothesis import given
from hypothesis import strategies as st

from whichone.listener.counting import at_least, outcome_probabilities

FITS = st.lists(st.floats(0, 1), max_size=7).map(np.array)


@given(FITS, st.integers(0, 8))
def test_the_tail_is_that_of_listing_every_world(fits, count):
    worlds = (world for world in product((0, 1), repeat=len(fits)) if sum(world) >= count)
    assert at_least(fits, count) == pytest.approx(sum(np.where(world, fits, 1 - fits).prod() for world in worlds))


@given(FITS, st.integers(1, 4), st.none() | st.integers(1, 4), st.floats(0, 1))
def test_the_outcomes_are_a_distribution(fits, least, most, contention):
    chances = outcome_probabilities(fits, least, most, fits * contention)
    assert min(chances) >= -1e-12
    assert sum(chances) == pytest.approx(1)


def test_poor_fits_are_not_forced_to_have_a_winner():
    found, missing, _ = outcome_probabilities(np.array([0.05, 0.001]), 1, 1)
    assert found < 0.06 and missing > 0.94


def test_autograd_gives_the_same_values_and_a_gradient():
    def found(fits):
        return outcome_probabilities(fits, 1, 1)[0]

    fits = np.array([0.9, 0.2, 0.1], np.float32)
    value, gradient = value_and_grad(found)(fits)
    assert value == found(fits) and gradient.dtype == np.float32
    assert gradient == pytest.approx([0.46, -0.73, -0.66])


def test_torch_gives_the_same_values_and_a_gradient():
    import torch

    fits = torch.tensor([[0.9, 0.2, 0.1]], requires_grad=True)
    found = outcome_probabilities(fits, 1, 1)[0]
    found.sum().backward()
    assert found.item() == pytest.approx(outcome_probabilities(np.array([0.9, 0.2, 0.1]), 1, 1)[0])
    assert fits.grad[0, 0] > 0 > fits.grad[0, 1]
