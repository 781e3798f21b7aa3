"""The whole course of fitting. Ranks and landmarks depend on the model, so listening and fitting take turns."""

import json
from collections.abc import Sequence
from pathlib import Path

from safetensors.numpy import save_file

from training.listener.fitting import Heard, listened, with_judges, with_network
from training.listener.trials import Trial
from whichone.listener.geometry_model import FEATURES, Model

GENERATED_TRIALS = 2500
FOLDS = 3


def fitted(trials: Sequence[Trial]) -> Model:
    """Each fold is heard under the network of those before it. So the judges meet trials that it has not seen."""
    model, heard = Model.unfitted(), list[Heard]()
    for fold in range(FOLDS):
        newly_heard = listened([one for one in trials if one.fold % FOLDS == fold], model)
        heard += newly_heard
        model = with_network(with_judges(model, newly_heard), heard)
    return model


def write_model(model: Model, out: Path) -> None:
    about = {"features": FEATURES, "cues": list(model.cues), "judges": model.judges}
    unfinished = out.with_suffix(".part")
    save_file(dict(model.layers), unfinished, {key: json.dumps(value) for key, value in about.items()})
    unfinished.replace(out)
