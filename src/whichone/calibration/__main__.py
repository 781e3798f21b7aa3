import argparse
import sys
from pathlib import Path

from whichone.batch.scoring import summarise
from whichone.calibration.crossvalidation import FOLDS, cross_validate, train
from whichone.calibration.lessons import taught_trials
from whichone.calibration.material import gather
from whichone.calibration.remembering import RememberingModels
from whichone.formats.files import write_json
from whichone.listener.weights import SHIPPED, weights_file
from whichone.vision.encoder import Encoder

parser = argparse.ArgumentParser(prog="python -m whichone.calibration", description="Refit the listener's weights.")
parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
parser.add_argument("--requests", type=Path, default=Path("cases/requests.jsonl"), help="the project's own cases")
parser.add_argument("--vectors", type=Path, default=Path("build/vectors"), help="where model outputs are kept")
parser.add_argument("--out", type=Path, default=SHIPPED)
arguments = parser.parse_args()

encoder = Encoder(RememberingModels(arguments.vectors))
trials = gather(arguments.data / "scenes", arguments.requests, encoder)
trials += taught_trials(arguments.data, trials, encoder)
write_json(arguments.out, weights_file(train(trials, encoder)))
print(f"Wrote {arguments.out}. Cross-validating in {FOLDS} folds by photo.", file=sys.stderr)
for source, verdicts in cross_validate(trials, encoder).items():
    print(f"\n{source}\n{summarise(verdicts)}")
