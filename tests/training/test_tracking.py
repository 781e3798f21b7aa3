import numpy as np
from scenery import thing

from training.photos.tracking import Copy, cross_validate, fit
from whichone.dialogue.tracking import SAME, UNMOVED, Tracker
from whichone.formats.files import write_json
from whichone.listener.fit import Evidence
from whichone.listener.weights import read_weights, weights_file

STAYS, GOES = thing("a", "cup"), thing("b", "fork", x=100)


class ClearSighted(Tracker):
    """Every feature is 3 for the thing that stays, and -3 for the one that goes."""

    def pairs(self, old, new):
        return Evidence(SAME, np.arange(2), dict.fromkeys(SAME.features, np.array([3, -3])))

    def in_its_place(self, entity):
        value = 3 if entity is STAYS else -3
        return entity.xyxy, Evidence(UNMOVED, np.arange(1), {name: [value] for name in UNMOVED.features})


def copies():
    tracker, truth = ClearSighted(None, None, None, None), np.array([STAYS.xyxy, GOES.xyxy])
    kept = np.array([True, False])
    return [Copy(fold, False, tracker, (STAYS, GOES), (STAYS,), truth, kept, ~kept) for fold in range(4)]


def test_a_refitted_tracker_loads(tmp_path):
    write_json(tmp_path / "tracking.json", weights_file(fit(copies())))
    assert read_weights(tmp_path / "tracking.json", (SAME, UNMOVED))["same"]["likeness"] > 0


def test_clear_evidence_keeps_what_stays_and_drops_what_goes():
    assert list(cross_validate(copies())) == ["identities kept: 100.0% of 4", "removed things gone: 100.0% of 4"]
