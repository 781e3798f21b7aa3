"""The whole study, from a corpus to its tables and report."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.formats.corpora.reading import as_corpus
from whichone.formats.files import StrPath, keep_apart, make_folder
from whichone.formats.results import write_csv, write_table
from whichone.studies.conventions.estimates import Key
from whichone.studies.conventions.findings import Findings, findings_of
from whichone.studies.conventions.measures import SCALES
from whichone.studies.conventions.report import summary, write_report
from whichone.studies.conventions.sheets import NAME_COLUMNS
from whichone.studies.study import Study, within

FILES = ("mentions.csv", "names.csv", "results.csv", "report.html")


def study_conventions(corpus: Corpus | StrPath, out: StrPath, *, by: str | Sequence[str] = (), seed: int = 0) -> Study:
    """Measure how the names for things shorten and settle, as docs/study-conventions.md explains.

    Args:
        corpus: What `read_corpus` returned, or a file whose extension gives its format.
        out: The folder for mentions.csv, names.csv, results.csv and report.html.
        by: A column of mentions.csv to split every measure by, or several.
        seed: Draws the shuffled pairs.

    Returns:
        A `Study`, with a row for each measure, group and level.

    Example:
        >>> study = study_conventions("games.csv", "results", by="condition")
        >>> lengths = [row["mean"] for row in study.results if row["measure"] == "length"]
    """
    within(0, 2**32, seed, "seed")
    read, folder = as_corpus(corpus), Path(out)
    if folder.is_dir() and folder.resolve() == Path(read.name).resolve():
        raise InputError(f"{folder}: the results would be read as part of the corpus next time; name another folder")
    for name in FILES:
        keep_apart(folder / name, "the corpus", read.name)
    found = findings_of(read, [by] if isinstance(by, str) else list(by), seed)
    make_folder(folder)
    sheets, results = found.sheets, list(_results(found))
    mentions = (sheets.mention(said, found.overlaps.get(said)) for said in found.mentions)
    write_table(folder / "mentions.csv", sheets.columns, mentions)
    write_table(folder / "names.csv", NAME_COLUMNS, map(sheets.name, found.pacts))
    write_csv(folder / "results.csv", results)
    write_report(folder / "report.html", found)
    return Study(results, summary(found), folder, FILES)


def _results(found: Findings) -> Iterator[dict[str, Any]]:
    def place(key: Key) -> tuple[int, int, str]:
        return list(SCALES).index(key.measure), found.groups.index(key.group), str(key.level).rjust(2)

    for key in sorted(found.estimates, key=place):
        figures = asdict(found.estimates[key])
        yield key._asdict() | {name: None if math.isnan(value) else round(value, 4) for name, value in figures.items()}
