"""Let whichone listen in rooms with weights that never saw the places that are set aside."""

import json
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from whichone.calibration import planting
from whichone.calibration.rooms.fitting import Rooms, fit_rooms, read
from whichone.calibration.rooms.targets import fit_targets
from whichone.calibration.rooms.trials import FOLDS, SET_ASIDE, read_trials
from whichone.language.english.loose import targets
from whichone.listener.rooms import model


@contextmanager
def listener_without_set_aside_places(rooms: Path) -> Iterator[None]:
    """Enter it before the first phrase about a room. Another process fits, since fitting loads the shipped weights."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as elsewhere:
        model.SHIPPED, targets.SHIPPED = elsewhere.submit(refit_rooms, rooms, Path(folder)).result()
        yield


def refit_rooms(rooms: Path, folder: Path) -> tuple[Path, Path]:
    trials = [trial for trial in read_trials(rooms, planting.OWN_CASES) if trial.fold != SET_ASIDE]
    marked = Path("cases/targets.txt").read_text().strip().splitlines()
    weights = fit_targets(trials, [line for fold in range(FOLDS) if fold != SET_ASIDE for line in marked[fold::FOLDS]])
    (folder / "rooms.json").write_text(json.dumps(fit_rooms(read(trials, weights), Rooms()).to_dict()))
    (folder / "targets.json").write_text(json.dumps(weights))
    return folder / "rooms.json", folder / "targets.json"
