"""The whole study, from a folder of pictures to results.csv and report.html."""

from dataclasses import asdict
from pathlib import Path

from whichone.core.errors import InputError
from whichone.formats.fields import one_of
from whichone.formats.files import StrPath, make_folder
from whichone.formats.results import write_csv
from whichone.studies.pointing.findings import Findings
from whichone.studies.pointing.settings import SEQUENCES, SETTINGS
from whichone.studies.study import Study, within

ENCODERS = {"resnet": "ResNet-50", "siglip": "SigLIP 2"}


def study_pointing(
    objects: StrPath,
    out: StrPath,
    *,
    verbs: StrPath | None = None,
    concreteness: StrPath | None = None,
    encoder: str = "resnet",
    setting: str = "quick",
    seeds: int = 3,
    sequences: int = SEQUENCES,
    overlap: bool = False,
    word_vectors: StrPath | None = None,
    picture_vectors: StrPath | None = None,
) -> Study:
    """Run the experiments of Boleda et al. (2016), as docs/study-pointing.md explains.

    Args:
        objects: A folder with a folder for each name, which holds five pictures or more.
        out: The folder for results.csv and report.html.
        verbs: A table of `noun`, `verb`, and `lmi` or `count`. Without it, Object+Attribute is skipped.
        concreteness: A table of `Word` and `Conc.M`. It goes with `verbs`.
        encoder: What gives the picture vectors: "resnet" or "siglip".
        setting: "quick", or "paper" for the paper's sizes and optimiser.
        seeds: How often everything is run.
        sequences: How many to train on. Validation has an eighth as many, and the test a quarter.
        overlap: Whether also to test on the training pictures, as the paper does.
        word_vectors: Your own vectors for names and verbs, as word2vec text.
        picture_vectors: Your own for the pictures, each under its path within `objects`.

    Returns:
        A `Study`, with a row for each experiment, model, condition, scene size and seed.

    Example:
        >>> study = study_pointing("objects", "results", seeds=1)
        >>> totals = [row["total"] for row in study.results if row["model"] == "PoP"]
    """
    encoder, setting = one_of(ENCODERS, encoder, "encoder"), one_of(SETTINGS, setting, "setting")
    within(1, 100, seeds, "seeds")
    within(200, 1_000_000, sequences, "sequences")
    if (verbs is None) != (concreteness is None):
        raise InputError("Object+Attribute needs both the verb table and the concreteness ratings, but one is absent")
    # These import autograd and OpenVINO, which `import whichone` should not wait for.
    from whichone.studies.pointing.experiments import Run
    from whichone.studies.pointing.gathering import gather
    from whichone.studies.pointing.report import notes_on, summary, write_report

    tables = (Path(verbs), Path(concreteness)) if verbs and concreteness else None
    given = [Path(file) if file else None for file in (word_vectors, picture_vectors)]
    folder = make_folder(Path(out))
    material = gather(Path(objects), tables, encoder, *given)
    findings = Findings(notes=notes_on(material))
    for seed in range(seeds):
        Run(material, SETTINGS[setting], sequences, seed, findings).all(overlap)

    rows = [asdict(result) for result in findings.results]
    write_csv(folder / "results.csv", rows)
    method = {
        "Objects": f"{Path(objects).absolute().name}: {len(material.names):,} names, {len(material.paths):,} pictures",
        "Picture vectors": given[1].name if given[1] else ENCODERS[encoder],
        "Word vectors": given[0].name if given[0] else "all-MiniLM-L6-v2",
        "Sequences": f"{sequences:,} / {sequences // 8:,} / {sequences // 4:,}",
        "Setting": setting,
        "Seeds": str(seeds),
    }
    write_report(folder / "report.html", findings, material, method)
    return Study(rows, summary(findings), folder)
