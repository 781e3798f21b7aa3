import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from training.photos.measuring import cross_validate, evaluations
from training.photos.recipe import Heard, hear, train
from training.photos.remembering import VECTORS, RememberingModels
from training.photos.taught_trials import taught_trials
from training.photos.trials import photo_trials
from whichone.formats.files import write_json
from whichone.listener.weights import SHIPPED, weights_file
from whichone.vision.encoder import Encoder


def report(heard: Iterable[Heard], part: str) -> None:
    for case_set, evaluation in evaluations(heard).items():
        print(f"{case_set} ({part})\n{evaluation}\n", flush=True)


parser = argparse.ArgumentParser(
    prog="python -m training.photos",
    description="Fit the listener's weights to the development photos, and report on those set aside.",
)
parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
parser.add_argument("--cases", type=Path, default=Path("cases"), help="the project's own cases")
parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
parser.add_argument("--out", type=Path, default=SHIPPED, help="where the weights go; by default the shipped file")
parser.add_argument(
    "--cross-validate",
    action="store_true",
    help="for making choices: only report on folds of the development photos, and write nothing",
)
arguments = parser.parse_args()

encoder = Encoder(RememberingModels(arguments.vectors))
trials = photo_trials(arguments.data, arguments.cases, encoder)
trials += taught_trials(arguments.data, trials, encoder)
development = [trial for trial in trials if not trial.is_set_aside]
set_aside = [trial for trial in trials if trial.is_set_aside]

if arguments.cross_validate:
    report(cross_validate(development, encoder), "development photos, cross-validated")
else:
    weights = train(development, encoder)
    report(hear(set_aside, encoder, weights), "photos set aside")
    write_json(arguments.out, weights_file(weights))
    print(f"Wrote {arguments.out}.", file=sys.stderr)
