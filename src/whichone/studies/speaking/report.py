"""The study's findings as a page, and in short for the terminal."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from whichone.formats.files import write_text
from whichone.render import plots
from whichone.render.page import page
from whichone.render.tables import as_text
from whichone.speaker.references import References
from whichone.studies.speaking import tables
from whichone.studies.speaking.check import CorpusCheck
from whichone.studies.speaking.conclusions import UNTESTED, Conclusion, conclusions
from whichone.studies.speaking.findings import AT_ONCE, COMBINED, OURS, Findings, Model
from whichone.studies.speaking.scoring import by_second_speaker

_SPLITS = {"paper": "the paper's split", "dialogue": "unseen dialogues"}
_FEW = 200
_LATEST = 6  # the last point of the plot stands for this mention and all later ones


class Scored(NamedTuple):
    findings: Findings
    measures: tables.Measures


def summary(later: Mapping[str, Scored], first: Mapping[str, Scored]) -> str:
    """Of the harder split, if the corpus allows it."""
    split, scored = list((later or first).items())[-1]
    what = "Subsequent references" if later else "The corpus has too few subsequent references. First mentions"
    shown = {model: figures for model, figures in scored.measures.items() if model.strategy != AT_ONCE}
    table = as_text(tables.accuracies(shown, columns=(), paper=bool(later)))
    verdicts = _verdicts(conclusions(scored.findings)) if later else []
    brackets = ", with the paper's figures in brackets" if later else ""
    title = f"{what} ({len(scored.findings.tested):,} tested), on {_SPLITS[split]}{brackets}"
    if verdicts and len(scored.findings.tested) < _FEW:
        verdicts.append(f"With fewer than {_FEW} references, chance has a large part in these verdicts.")
    return "\n".join([title, table, "", *verdicts]).strip()


def _verdicts(found: list[Conclusion]) -> list[str]:
    reasons = dict.fromkeys(one.evidence for one in found if one.verdict == UNTESTED)
    return [*(f"{one.verdict.capitalize()}: {one.claim}" for one in found), *reasons]


def write_report(
    path: Path,
    name: str,
    check: CorpusCheck,
    later: References,
    scored: Mapping[str, Scored],
    first: Mapping[str, Scored],
) -> None:
    text = page(
        Path(__file__).with_name("report.html"),
        name=Path(name).name,
        check=str(check),
        untested=UNTESTED,
        patterns=tables.patterns(later) if scored else None,
        splits={_SPLITS[split]: _split(own) for split, own in scored.items()},
        rules=scored["paper"].findings.predicted.rules if scored else {},
        first={_SPLITS[split]: tables.accuracies(own.measures, paper=False) for split, own in first.items()},
    )
    write_text(path, text)


def _split(scored: Scored) -> dict[str, object]:
    findings, measures = scored
    second = [[str(model), f"{row['second_speaker']:.1f}"] for model, row in measures.items()]
    return {
        "references": len(findings.tested),
        "conclusions": conclusions(findings),
        "accuracies": tables.accuracies(measures),
        "plots": _by_strategy(measures),
        "by_mention": _by_mention(findings),
        "errors": tables.errors(measures),
        "pairings": tables.pairings(findings),
        "tests": tables.tests(findings),
        "second_count": int(by_second_speaker(findings).sum()),
        "second": [["Model", "Accuracy"], *second],
    }


def _by_strategy(measures: tables.Measures) -> dict[str, plots.Plot]:
    """A plot for each, on one scale."""
    spans: dict[str, dict[str, plots.Span]] = defaultdict(dict)
    for model, row in measures.items():
        spans[model.strategy][model.name] = row["accuracy"], row["low"], row["high"]
    scale = [span for own in spans.values() for span in own.values()]
    return {strategy: plots.intervals(own, "Accuracy, %", scale) for strategy, own in spans.items()}


def _by_mention(findings: Findings) -> plots.Plot:
    number = findings.tested.table.columns(["Mention_No"])[:, 0].clip(max=_LATEST)
    seen = sorted(set(number))
    models = (OURS, Model(COMBINED, "Alignment"), Model(COMBINED, "TradREG"), findings.best_of("baseline"))
    series = {model.name: [100 * findings.hits(model)[number == n].mean() for n in seen] for model in models}
    return plots.lines(
        series, "Mention of the referent", "Accuracy, %", [f"{n:.0f}{'+' * int(n == _LATEST)}" for n in seen]
    )
