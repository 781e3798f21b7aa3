"""The findings as tables and sentences, with means over the seeds."""

from collections import defaultdict
from itertools import combinations
from statistics import fmean

from whichone.render.tables import Cell, Table
from whichone.studies.pointing.findings import USUAL_SIZE, Findings, Result
from whichone.studies.pointing.published import ANALYSES, EPOCHS, TABLE_1

_MEASURES = {"total": "Total", "pointing": "Pointing", "missing": "MissRef", "multiple": "MultRef"}


def by_model(
    findings: Findings, experiment: str, condition: str = "standard", objects: str = USUAL_SIZE
) -> dict[str, list[Result]]:
    results = defaultdict(list)
    for result in findings.results:
        if (result.experiment, result.condition, result.objects) == (experiment, condition, objects):
            results[result.model].append(result)
    return dict(results)


def mean(results: list[Result], measure: str = "total") -> float:
    return fmean(getattr(result, measure) for result in results)


def accuracies(findings: Findings, experiment: str, condition: str = "standard", objects: str = USUAL_SIZE) -> Table:
    """The paper's own figures stand in brackets wherever it has the same experiment."""
    published = TABLE_1[experiment] if condition in ("standard", "overlap") and objects == USUAL_SIZE else {}
    rows: list[list[Cell]] = [["Model", *_MEASURES.values(), "Range over seeds", "Epochs"]]
    for model, results in by_model(findings, experiment, condition, objects).items():
        theirs = published.get(model, [None] * len(_MEASURES))
        cells = [_beside(f"{mean(results, name):.1f}", figure) for name, figure in zip(_MEASURES, theirs, strict=True)]
        totals = [result.total for result in results]
        epochs = "" if results[0].epochs is None else f"{mean(results, 'epochs'):.0f}"
        spread = f"{min(totals):.1f} to {max(totals):.1f}" if len(totals) > 1 else ""
        rows.append([model, *cells, spread, _beside(epochs, EPOCHS.get(model) if published else None)])
    return rows


def analysis(findings: Findings, topic: str, style: str, corner: str = "Model", **titles: str) -> Table:
    """Empty if the study did not get to this topic. `titles` rename its columns."""
    keys = [key for key in findings.analyses if key[0] == topic]
    rows, columns = (list(dict.fromkeys(key[part] for key in keys)) for part in (1, 2))

    def cell(key: tuple[str, str, str]) -> Cell:
        return _beside(format(fmean(findings.analyses.get(key, [float("nan")])), style), ANALYSES.get(key))

    if not rows:
        return []
    header: list[Cell] = [corner, *(titles.get(column, column) for column in columns)]
    table = [header]
    for row in rows:
        table.append([row, *(cell((topic, row, column)) for column in columns)])
    return table


def reversals(findings: Findings, experiment: str) -> list[str]:
    """Each pair of models whose order here is not the paper's, and which kind of act makes the difference."""
    ours, theirs, sentences = by_model(findings, experiment), TABLE_1[experiment], []
    shares = {"pointing": 0.7, "missing": 0.15, "multiple": 0.15}
    for pair in combinations(theirs, 2):
        ahead, behind = sorted(pair, key=lambda model: -mean(ours[model]))
        lead = mean(ours[ahead]) - mean(ours[behind])
        lag_in_paper = theirs[behind][0] - theirs[ahead][0]
        if lead > 0 and lag_in_paper > 0:
            kind = max(shares, key=lambda kind: shares[kind] * (mean(ours[ahead], kind) - mean(ours[behind], kind)))
            steady = all(one.total > other.total for one, other in zip(ours[ahead], ours[behind], strict=True))
            sentences.append(
                f"{ahead} is {lead:.1f} points ahead of {behind}{'' if steady else ', though not with every seed'}; in "
                f"the paper it is {lag_in_paper} behind. It gains most on {_MEASURES[kind]} "
                f"({mean(ours[ahead], kind):.0f} against {mean(ours[behind], kind):.0f})."
            )
    return sentences


def _beside(ours: str, theirs: float | None) -> Cell:
    return ours if theirs is None else (ours, f"({theirs})")
