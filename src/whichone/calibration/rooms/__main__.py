import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from whichone.calibration.rooms.fitting import Rooms, fit_rooms, read
from whichone.calibration.rooms.measuring import measures
from whichone.calibration.rooms.targets import fit_targets
from whichone.calibration.rooms.trials import FOLDS, SET_ASIDE, Trial, read_trials
from whichone.formats.files import write_text
from whichone.language import ENGLISH
from whichone.listener.rooms.model import SHIPPED, RoomModel

parser = argparse.ArgumentParser(prog="python -m whichone.calibration.rooms", description="Refit the room listener.")
parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
parser.add_argument("--cases", type=Path, default=Path("cases/rooms.jsonl"), help="the project's own cases")
parser.add_argument(
    "--fold",
    type=int,
    choices=[fold for fold in range(FOLDS) if fold != SET_ASIDE],
    help="for making choices: measure on this fold, leave the set-aside places alone, and write nothing",
)
arguments = parser.parse_args()
rooms = Rooms()


def fitted(trials: Sequence[Trial]) -> tuple[RoomModel, dict[str, float]]:
    target_weights = fit_targets(trials)
    return fit_rooms(read(trials, target_weights), rooms), target_weights


def write_lines(path: Path, stored: dict[str, object]) -> None:
    """A line for each cue, so that a refit can be read in a diff."""
    write_text(path, json.dumps(stored).replace("}, ", "},\n").replace('"cues": {', '"cues": {\n') + "\n")


everything = read_trials(arguments.data / "rooms", arguments.cases)
measured = SET_ASIDE if arguments.fold is None else arguments.fold
on_the_rest = fitted([trial for trial in everything if trial.fold not in (SET_ASIDE, measured)])
print(*measures([trial for trial in everything if trial.fold == measured], *on_the_rest, rooms), sep="\n", flush=True)
if arguments.fold is None:
    model, target_weights = fitted(everything)
    write_lines(SHIPPED, model.to_dict())
    write_text(ENGLISH.read.weights_file, json.dumps(target_weights, indent=0) + "\n")
