"""The paper's tables, with its own figures in brackets."""

import math
from collections.abc import Iterator, Mapping

from whichone.render.tables import Cell, Table
from whichone.speaker.feature_table import NAMES
from whichone.speaker.references import References
from whichone.studies.speaking import published
from whichone.studies.speaking.findings import AT_ONCE, COMBINED, OURS, Findings, Model
from whichone.studies.speaking.scoring import ERROR_KINDS, compare

Measures = Mapping[Model, Mapping[str, float]]

_ABLATIONS = ("Alignment+Ind", "TradREG+Ind", "TradREG+Alignment", "Alignment", "TradREG", "Ind")


def patterns(references: References) -> Table:
    counts = {name: int((NAMES[references.said] == name).sum()) for name in published.PATTERN_SHARES}
    rows: list[list[Cell]] = [
        [name, f"{count:,}", (f"{100 * count / len(references):.1f}", f"({published.PATTERN_SHARES[name]})")]
        for name, count in sorted(counts.items(), key=lambda pair: -pair[1])
    ]
    return [["Content pattern", "Count", "%"], *rows]


def accuracies(
    measured: Measures, columns: tuple[str, ...] = ("colour", "other", "type", "relation"), paper: bool = True
) -> Table:
    rows: list[list[Cell]] = [
        [
            str(model),
            _cell(model, "accuracy", figures, paper),
            _span(figures["low"], figures["high"]),
            *(_cell(model, column, figures, paper) for column in ("dice", *columns)),
        ]
        for model, figures in measured.items()
    ]
    return [["Model", "Accuracy", "95% interval", "DICE", *(name.replace("_", " ") for name in columns)], *rows]


def errors(measured: Measures) -> Table:
    columns, models = ("accuracy", "dice", *ERROR_KINDS), [m for m in measured if m.strategy in (COMBINED, "ours")]
    rows = [[model.name, *(_cell(model, column, measured[model]) for column in columns)] for model in models]
    return [["Model", "Accuracy", "DICE", "Super", "Sub", "Inter", "Noover"], *rows]


def pairings(findings: Findings) -> Table:
    rows: list[list[Cell]] = []
    for names, theirs in published.PAIRINGS.items():
        first, second = (findings.hits(Model(COMBINED, name)) for name in names)
        ours = [int(part.sum()) for part in (first & second, ~first & ~second, first & ~second, ~first & second)]
        either = [sum(counts) - counts[1] for counts in (ours, theirs)]
        cells = [(f"{own:,}", f"({paper:,})") for own, paper in (*zip(ours, theirs, strict=True), either)]
        potential = f"{100 * either[0] / sum(ours):.1f}", f"({100 * either[1] / sum(theirs):.1f})"
        rows.append([" vs ".join(names), *cells, potential])
    return [["Pairing", "Both right", "Both wrong", "1st right", "2nd right", "Either", "Potential, %"], *rows]


def tests(findings: Findings) -> dict[str, Table]:
    tables: dict[str, list[list[Cell]]] = {}
    for title, model, other in _pairs(findings):
        test = compare(findings, model, other)
        statistic = "" if math.isnan(test.chi_square) else f"{test.chi_square:.1f}"
        tables.setdefault(title, [["Models", "Lead", "95% interval", "χ²", "p", "Paired p"]]).append(
            [
                f"{model} vs {other}",
                f"{test.lead:+.1f}",
                _span(test.low, test.high),
                statistic,
                *map(_chance, (test.chi_square_p, test.paired_p)),
            ]
        )
    return dict(tables)


def _pairs(findings: Findings) -> Iterator[tuple[str, Model, Model]]:
    trees = [model for model in findings.models if model.strategy == COMBINED]
    for model in (*trees, OURS):
        yield "Against the best baseline", model, findings.best_of("baseline")
    for name, other in (("Alignment", "TradREG"), ("Alignment+Ind", "TradREG+Ind")):
        yield "Alignment against TradREG", Model(COMBINED, name), Model(COMBINED, other)
    for name in _ABLATIONS:
        yield "Each ablation against AllFeatures", Model(COMBINED, name), Model(COMBINED, "AllFeatures")
    for model in trees:
        yield "Between the strategies", model, Model(AT_ONCE, model.name)
    yield "Ours against the best baseline or tree", OURS, findings.best_of("baseline", AT_ONCE, COMBINED)


def _cell(model: Model, column: str, figures: Mapping[str, float], compared: bool = True) -> Cell:
    style = ".2f" if column == "dice" else ".1f"
    paper = published.MEASURES.get(model.name, {}).get(column) if compared and model.strategy != AT_ONCE else None
    ours = "" if math.isnan(figures[column]) else f"{figures[column]:{style}}"
    return ours if paper is None else (ours, f"({paper:{style}})")


def _span(low: float, high: float) -> str:
    return "" if math.isnan(low) else f"{low:.1f} to {high:.1f}"


def _chance(p: float) -> str:
    if math.isnan(p):
        return ""
    return "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")
