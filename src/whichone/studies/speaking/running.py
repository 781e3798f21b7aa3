"""Run every model under both splits, and write what came of it."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.formats.arff import write_arff
from whichone.formats.files import make_folder
from whichone.formats.results import write_csv
from whichone.speaker.feature_table import NAMES
from whichone.speaker.features import PAPERS
from whichone.speaker.references import References
from whichone.studies.speaking.check import check_corpus
from whichone.studies.speaking.findings import Findings, Predictions
from whichone.studies.speaking.models import predict_first, predict_later
from whichone.studies.speaking.predictions import first_and_later_sources, write_predictions
from whichone.studies.speaking.report import Scored, summary, write_report
from whichone.studies.speaking.scoring import measures
from whichone.studies.speaking.splits import paper_split
from whichone.studies.study import Study

FEWEST_REFERENCES = 4  # so that 30% of them is at least one


def run(corpus: Corpus, folder: Path, seed: int) -> Study:
    references = References.of(corpus.dialogues)
    first, later = references.first_and_later()
    first_sources, later_sources = first_and_later_sources(corpus, references)
    del references  # both halves are copies
    if max(len(first), len(later)) < FEWEST_REFERENCES:
        raise InputError(
            f"{corpus.name}: only {len(later)} subsequent references are usable; the study needs {FEWEST_REFERENCES}, "
            "and hundreds to show anything. `whichone corpus check` shows what is left out"
        )
    make_folder(folder)
    later_scored = _scored(later, predict_later, seed, "Subsequent references")
    first_scored = _scored(first, predict_first, seed, "First mentions")
    scored, sources = (later_scored, later_sources) if later_scored else (first_scored, first_sources)
    rows = list(_rows(scored))
    write_csv(folder / "results.csv", rows)
    write_predictions(folder / "predictions.csv", corpus, sources, _findings(scored))
    if first_scored:
        write_csv(folder / "first-mentions.csv", list(_rows(first_scored)))
        write_predictions(folder / "first-mention-predictions.csv", corpus, first_sources, _findings(first_scored))
    _write_tables(later if later_scored else first, folder, seed)
    write_report(folder / "report.html", corpus.name, check_corpus(corpus), later, later_scored, first_scored)
    text = "\n".join([summary(later_scored, first_scored), *corpus.warnings])
    return Study(rows, text, folder, ("results.csv", "predictions.csv", "report.html"))


def _scored(
    references: References, predict: Callable[[References, References], Predictions], seed: int, title: str
) -> dict[str, Scored]:
    if len(references) < FEWEST_REFERENCES:
        return {}
    splits = {"paper": [paper_split(references, seed)], "dialogue": references.folds(seed)}
    with tqdm(desc=title, total=sum(map(len, splits.values())), unit="fold", disable=None, leave=False) as progress:

        def counted(train: References, test: References) -> Predictions:
            predictions = predict(train, test)
            progress.update()
            return predictions

        found = {name: Findings.of(references, tests, counted) for name, tests in splits.items() if tests}
    return {name: Scored(own, {model: measures(own, model) for model in own.models}) for name, own in found.items()}


def _findings(scored: Mapping[str, Scored]) -> dict[str, Findings]:
    return {split: own.findings for split, own in scored.items()}


def _rows(scored: Mapping[str, Scored]) -> Iterator[dict[str, Any]]:
    for split, own in scored.items():
        for model, figures in own.measures.items():
            known = {name: None if np.isnan(value) else value for name, value in figures.items()}
            yield {"split": split, "strategy": model.strategy, "model": model.name, **known}


def _write_tables(references: References, folder: Path, seed: int) -> None:
    classes, labels = np.unique(NAMES[references.said], return_inverse=True)
    values, test = np.column_stack([references.table.columns(PAPERS), labels]), paper_split(references, seed)
    categories = {**references.table.categories, "pattern": list(classes)}
    for name, rows in (("train", ~test), ("test", test)):
        write_arff(folder / f"{name}.arff", (*PAPERS, "pattern"), categories, values[rows])
