import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from whichone.calibration.rooms.fitting import Rooms, fit_rooms, read
from whichone.calibration.rooms.measuring import measures
from whichone.calibration.rooms.targets import fit_targets, marked_accuracy
from whichone.calibration.rooms.trials import FOLDS, SET_ASIDE, Trial, read_trials
from whichone.formats.files import read_text, write_text
from whichone.language import ENGLISH
from whichone.listener.rooms.model import SHIPPED, RoomModel

parser = argparse.ArgumentParser(prog="python -m whichone.calibration.rooms", description="Refit the room listener.")
parser.add_argument("data", type=Path, help="the folder of data sets that docs/credits.md describes")
parser.add_argument("--cases", type=Path, default=Path("cases/rooms.jsonl"), help="the project's own cases")
parser.add_argument("--marked", type=Path, default=Path("cases/targets.txt"), help="requests with marked targets")
parser.add_argument(
    "--fold",
    type=int,
    choices=[fold for fold in range(FOLDS) if fold != SET_ASIDE],
    help="for making choices: measure on this fold, leave the set-aside places alone, and write nothing",
)
arguments = parser.parse_args()
rooms = Rooms()


def fitted(trials: Sequence[Trial], marked: Sequence[str]) -> tuple[RoomModel, dict[str, float]]:
    target_weights = fit_targets(trials, marked)
    return fit_rooms(read(trials, target_weights), rooms), target_weights


def write_lines(path: Path, stored: dict[str, object]) -> None:
    """A line for each cue, so that a refit can be read in a diff."""
    write_text(path, json.dumps(stored).replace("}, ", "},\n").replace('"cues": {', '"cues": {\n') + "\n")


everything = read_trials(arguments.data / "rooms", arguments.cases)
measured = SET_ASIDE if arguments.fold is None else arguments.fold
lines = read_text(arguments.marked).strip().splitlines()
kept = [fold for fold in range(FOLDS) if fold not in (SET_ASIDE, measured)]
model, target_weights = fitted(
    [trial for trial in everything if trial.fold in kept], [line for fold in kept for line in lines[fold::FOLDS]]
)
print(*measures([trial for trial in everything if trial.fold == measured], model, target_weights, rooms), sep="\n")
print(f"marked requests, target right: {marked_accuracy(lines[measured::FOLDS], target_weights):.1%}", flush=True)
if arguments.fold is None:
    model, target_weights = fitted(everything, lines)
    write_lines(SHIPPED, model.to_dict())
    write_text(ENGLISH.read.weights_file, json.dumps(target_weights, indent=0) + "\n")
