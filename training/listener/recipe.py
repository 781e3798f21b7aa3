"""The whole course of fitting. Ranks and landmarks depend on the model, so listening and fitting take turns."""

import json
from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import save_file

from training.listener.fitting import listened, with_judges, with_network
from training.listener.trials import Trial
from whichone.listener.model import FEATURES, Model

GENERATED_TRIALS = 2500
JUDGED_ON = 3  # one fold in so many


def fitted(trials: Sequence[Trial]) -> Model:
    """The judges are fitted on trials that the first network has not seen. The second sees them all."""
    seen, unseen = ([one for one in trials if (one.fold % JUDGED_ON > 0) == is_seen] for is_seen in (True, False))
    first = with_network(Model.unfitted(), listened(seen, Model.unfitted()))
    heard = listened(unseen, first)
    judged = with_judges(first, heard)
    return with_network(judged, [*heard, *listened(seen, judged)])


def write_model(model: Model, out: Path) -> None:
    about = {"features": FEATURES, "cues": list(model.cues), "judges": model.judges}
    unfinished = out.with_suffix(".part")
    save_file(dict(model.layers), unfinished, {key: json.dumps(value) for key, value in about.items()})
    unfinished.replace(out)
