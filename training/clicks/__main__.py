import argparse
import sys
from pathlib import Path

from training.clicks.fitting import fitted
from training.clicks.labelled import FOLDERS, photos_in
from training.clicks.trials import trials_of
from training.photos.remembering import VECTORS, RememberingModels
from whichone.formats.files import write_json
from whichone.listener.clicks.choosing import SHIPPED
from whichone.listener.weights import weights_file
from whichone.vision.encoder import Encoder

parser = argparse.ArgumentParser(
    prog="python -m training.clicks",
    description="Fit the model of clicks to development photos. benchmarks/clicking.py reports on those set aside.",
)
parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
parser.add_argument("--photos", type=int, default=24, help="how many to take from each data set")
parser.add_argument("--vectors", type=Path, default=VECTORS, help="where model outputs are kept")
parser.add_argument("--out", type=Path, default=SHIPPED, help="where the weights go; by default the shipped file")
arguments = parser.parse_args()

photos = [photo for name in FOLDERS for photo in photos_in(arguments.data / name, arguments.photos, set_aside=False)]
trials = list(trials_of(photos, Encoder(RememberingModels(arguments.vectors))))
weights = {
    "nameless": fitted([trial for trial in trials if trial.noun is None]),
    "named": fitted([trial for trial in trials if trial.noun]),
}
write_json(arguments.out, weights_file(weights))
print(f"Wrote {arguments.out}, from {len(trials)} trials in {len(photos)} photos.", file=sys.stderr)
