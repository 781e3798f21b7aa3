"""The study's findings as a page, and in short for the terminal."""

from collections.abc import Mapping
from pathlib import Path

from whichone.formats.files import write_text
from whichone.render import plots
from whichone.render.page import page
from whichone.render.tables import as_text
from whichone.studies.pointing import tables
from whichone.studies.pointing.examples import examples
from whichone.studies.pointing.experiments import LARGER_SCENES
from whichone.studies.pointing.findings import OBJECT_ATTRIBUTE, OBJECT_ONLY, USUAL_SIZE, Findings
from whichone.studies.pointing.material import FEWEST_NAMES_TO_SPLIT, Material

_TITLES = {OBJECT_ONLY: "Object-Only", OBJECT_ATTRIBUTE: "Object+Attribute"}
_PLOTTED = ("Counting", "PoP", "Pipeline", "TRPoP", "PoP-SigmoidOnScore", "CNN", "ImgShuffle")


def notes_on(material: Material) -> list[str]:
    names = len(material.names)
    notes = [f"The CNN has a label for {material.name_fits_class.any(1).sum()} of the {names} names."]
    if material.attributes is None:
        notes.append("Object+Attribute was skipped: it needs a verb table (--verbs and --concreteness).")
    else:
        verbs = set().union(*material.attributes.of.values())
        notes.append(
            f"{len(material.attributes.of)} of the {names} names survive in Object+Attribute, with {len(verbs)} verbs."
        )
    if names < FEWEST_NAMES_TO_SPLIT:
        notes.append(f"The test on unseen names was skipped: it needs at least {FEWEST_NAMES_TO_SPLIT} names.")
    return notes


def summary(findings: Findings) -> str:
    parts = [f"Data: {title}\n{figures}" for title, figures in findings.statistics.items()]
    for experiment in findings.samples:
        table = as_text(tables.accuracies(findings, experiment))
        parts.append(f"{_TITLES[experiment]}: accuracy in %, with the paper's in brackets\n{table}")
    return "\n\n".join([*parts, "\n".join(findings.notes)])


def write_report(path: Path, findings: Findings, material: Material, method: Mapping[str, str]) -> None:
    sizes = [USUAL_SIZE, *map(str, LARGER_SCENES)]
    by_size = [tables.by_model(findings, OBJECT_ONLY, objects=size) for size in sizes]
    totals = {model: [tables.mean(size[model]) for size in by_size] for model in _PLOTTED if model in by_size[0]}
    run = dict.fromkeys((result.experiment, result.condition) for result in findings.results)
    text = page(
        Path(__file__).with_name("report.html"),
        method=method,
        notes=findings.notes,
        statistics=findings.statistics,
        experiments=[_experiment(findings, material, experiment) for experiment in findings.samples],
        size_plot=plots.lines(totals, "Objects in the scene", "Total accuracy, %", sizes),
        sizes={size: tables.accuracies(findings, OBJECT_ONLY, objects=size) for size in sizes[1:]},
        conditions={
            condition: {
                _TITLES[name]: tables.accuracies(findings, name, condition)
                for name in _TITLES
                if (name, condition) in run
            }
            for condition in ("overlap", "unseen-names", "determiners")
        },
        determiners=tables.analysis(findings, "determiners", ".1f"),
        known=tables.analysis(findings, "known", ".1f", total="Total"),
        missed=tables.analysis(findings, "missed", ".0f", missed="Missed", sharing="Pointed at the query's attribute"),
        thresholds=tables.analysis(findings, "thresholds", ".2f", "Experiment", best="Best cosine", lead="Lead"),
    )
    write_text(path, text)


def _experiment(findings: Findings, material: Material, experiment: str) -> dict[str, object]:
    curves = findings.curves[experiment]
    return {
        "title": _TITLES[experiment],
        "table": tables.accuracies(findings, experiment),
        "reversals": tables.reversals(findings, experiment),
        "curves": plots.lines({name: curves[name] for name in _PLOTTED if name in curves}, "Epoch", "Validation, %"),
        "examples": examples(findings.samples[experiment], material),
    }
