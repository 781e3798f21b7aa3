import numpy as np
import pytest
import torch

from training.reader import model as models
from training.reader.examples import harmless
from training.reader.fitting import batch_of
from training.reader.updating import report, shipped_model
from whichone.language.reader.network import shipped_network
from whichone.language.reader.tags import TAGS

LINE = "put the red cup left of the bowl"


@pytest.mark.parametrize("new", [(), ("astride",)])
def test_an_update_starts_from_the_shipped_reader_whatever_tags_are_added(new, monkeypatch):
    monkeypatch.setattr(models, "TAGS", (*new, *TAGS))
    model, _ = shipped_model()
    with torch.no_grad():
        tags = model(batch_of([harmless(LINE)], shipped_network().pieces))[0][0].softmax(-1).numpy()
    assert tags[:, len(new) :] == pytest.approx(np.exp(shipped_network()(LINE.split()).tags), abs=0.01)


def test_the_report_names_what_was_lost_although_as_much_was_gained():
    counts, _, *named = report("written", 10, {"gained", "never read"}, {"lost", "never read"})
    assert "8 before, 8 after (1 gained, 1 lost)" in counts and named == ["    lost"]


def test_the_report_names_every_new_sentence_that_is_unlearned():
    assert [*report("new", 10, {"learned", "unlearned"}, {"unlearned"})][2:] == ["    unlearned"]
