import json

import numpy as np
import pytest

from whichone import ModelError
from whichone.listener import judges
from whichone.listener.fit import Evidence
from whichone.listener.weights import SHIPPED, read_weights


def test_a_feature_that_is_not_declared_is_refused():
    with pytest.raises(KeyError, match='"narrower" declares no feature "leed"'):
        Evidence(judges.NARROWER, np.arange(1), {"leed": [1]})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda stored: stored["weights"]["colour"].pop("share"), '"share" of "colour" has no weight'),
        (lambda stored: stored["weights"]["colour"].update(hue=1), '"hue" of "colour" is not declared'),
        (lambda stored: stored["models"].update({"facebook/detr-resnet-50": "0"}), "fitted to other models"),
    ],
)
def test_weights_are_checked_when_they_are_loaded(damage, cause, write):
    damage(stored := json.loads(SHIPPED.read_text()))
    with pytest.raises(ModelError, match=cause):
        read_weights(write("weights.json", stored), judges.JUDGES)
