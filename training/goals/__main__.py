"""Fit how sure a goal's position is, or report on what was set aside: `python -m training.goals DATA`."""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from training.goals.fitting import fitted
from training.goals.trials import TOLERANCE, Trial, cases_with_places, labelled_trials, trial_of
from whichone.dialogue.commands.goals.confidence import SHIPPED
from whichone.formats.files import write_text

_BINS = 10


def report(name: str, trials: Sequence[Trial]) -> str:
    ready, testing = [one for one in trials if one.is_ready], [one for one in trials if one.tests_the_goal]
    chances = np.array([np.prod([goal.sureness for goal in one.goals]) for one in testing])
    truths = np.array([one.is_place_right for one in testing])
    error = np.abs(np.bincount((chances * _BINS).astype(int), chances - truths)).sum() / len(testing)
    return (
        f"{name}: {np.mean([one.is_right for one in trials]):.1%} of {len(trials)} right; "
        f"{len(ready) / len(trials):.1%} ready, of which {np.mean([not one.is_right for one in ready]):.1%} wrong; "
        f"with the theme right and the landmarks sure, {truths.mean():.1%} of {len(testing)} right, "
        f"and a calibration error of {error:.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.goals", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--without", choices=TOLERANCE, help="leave out this corpus")
    parser.add_argument("--out", type=Path, help="where to write the weights (default: over the shipped ones)")
    parser.add_argument("--report", type=int, metavar="CASES", help="fit nothing, and try so many of each corpus")
    arguments = parser.parse_args()
    if arguments.without and not arguments.out:
        parser.error("--without needs --out, so that the shipped weights stay whole")

    corpora = [corpus for corpus in TOLERANCE if corpus != arguments.without]
    if arguments.report is None:
        trials = [one for corpus in corpora for one in labelled_trials(corpus, arguments.data) if one.tests_the_goal]
        write_text(arguments.out or SHIPPED, json.dumps(fitted(trials), indent=1) + "\n")
        return
    for corpus in corpora:
        aside = [case for case in cases_with_places(corpus, arguments.data) if case.is_set_aside]
        cases = random.Random(0).sample(aside, min(arguments.report, len(aside)))
        print(report(corpus, [trial_of(case) for case in cases]))
        if corpus == "blocks":
            print(report("blocks on a mat", [trial_of(case, renaming={"board": "mat"}) for case in cases]))


if __name__ == "__main__":
    main()
