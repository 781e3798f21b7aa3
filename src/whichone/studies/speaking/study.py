"""The whole study, from a corpus to results.csv and report.html."""

from pathlib import Path

from whichone.core.dialogue import Corpus
from whichone.formats.corpora.reading import as_corpus
from whichone.formats.extras import needing
from whichone.formats.files import StrPath
from whichone.studies.study import Study, within


def study_speaking(corpus: Corpus | StrPath, out: StrPath, *, seed: int = 0) -> Study:
    """Run the experiments of Viethen et al. (2011), as docs/study-speaking.md explains. Needs the extra `studies`.

    Args:
        corpus: What `read_corpus` returned, or a file whose extension gives its format.
        out: The folder for results.csv, predictions.csv, report.html and the tables for Weka.
        seed: Draws the splits.

    Returns:
        A `Study`, with a row for each split, strategy and model.

    Example:
        >>> study = study_speaking("talk.csv", "results")
        >>> best = max(study.results, key=lambda row: row["accuracy"])
    """
    within(0, 2**32, seed, "seed")
    with needing("studies"):
        from whichone.studies.speaking.running import run

    return run(as_corpus(corpus), Path(out), seed)
