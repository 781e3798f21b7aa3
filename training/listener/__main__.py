"""Fit the listener: `python -m training.listener DATA`."""

from pathlib import Path
from typing import Annotated

import typer

from training.listener.generating import generated_trials
from training.listener.recipe import GENERATED_TRIALS, fitted, write_model
from training.listener.trials import CORPORA, trials_of
from whichone.language import ENGLISH
from whichone.listener.geometry_model import SHIPPED


def main(
    data: Path,
    out: Path = SHIPPED,
    without: Annotated[list[str] | None, typer.Option(help="A corpus to leave out.")] = None,
) -> None:
    corpora = [corpus for corpus in CORPORA if corpus not in (without or ())]
    trials = [trial for corpus in corpora for trial in trials_of(corpus, data, ENGLISH.read)]
    write_model(fitted([*trials, *generated_trials(GENERATED_TRIALS)]), out)


if __name__ == "__main__":
    typer.run(main)
