import numpy as np
import pytest
import torch

from whichone.studies.pointing.optimisers import OPTIMISERS
from whichone.studies.pointing.settings import SETTINGS


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_the_steps_are_those_of_torch(setting):
    weight, theirs = np.zeros(4, np.float32), torch.zeros(4)
    ours = OPTIMISERS[setting.optimiser]({"weight": weight}, setting)
    rate, is_sgd = setting.learning_rate, setting.optimiser == "sgd"
    original = torch.optim.SGD([theirs], rate, setting.momentum) if is_sgd else torch.optim.Adam([theirs], rate)
    for step, gradient in enumerate(np.random.default_rng(0).standard_normal((50, 4), np.float32)):
        ours.step({"weight": gradient})
        theirs.grad = torch.tensor(gradient)
        original.param_groups[0]["lr"] = rate / (1 + setting.decay * step) if is_sgd else rate
        original.step()
    assert weight == pytest.approx(theirs.numpy(), abs=1e-6)
