"""A page for somebody who checks a data set: where its cases and whichone's answers disagree."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

import numpy as np

from whichone.agent.answer import Answer, picture_of
from whichone.agent.expression import entity_in
from whichone.agent.order import Order, picture_of_order
from whichone.batch.judging import Verdict
from whichone.batch.scoring import Evaluation, bin_of
from whichone.core.outcome import OUTCOMES
from whichone.formats.files import write_text
from whichone.render import plots
from whichone.render.page import inline_picture, page

MOST_PICTURES, MOST_ROWS = 36, 1000  # in each section
SECTIONS = {
    "ambiguous": "Expressions that look ambiguous",
    "wrong": "Expressions that look wrong",
    "other": "Expected protests that came out otherwise",
}


@dataclass(order=True)
class _Shown:
    confidence: float
    verdict: Verdict = field(compare=False)
    picture: str = field(compare=False)


class Audit:
    """Keeps pictures only of the surest disagreements, which are the likeliest faults of the data."""

    def __init__(self) -> None:
        self._shown: dict[str, list[_Shown]] = defaultdict(list)

    def add(self, verdict: Verdict, answer: Answer | Order) -> None:
        heap = self._shown[_section(verdict)]
        if verdict.is_right or (len(heap) == MOST_PICTURES and verdict.confidence <= heap[0].confidence):
            return
        meant = verdict.case.boxes or [entity_in(answer.scene, one) for one in verdict.case.referents]
        drawn = picture_of_order(answer, meant) if isinstance(answer, Order) else picture_of(answer, meant)
        picture = inline_picture(np.asarray(drawn), 640)
        heapq.heappush(heap, _Shown(verdict.confidence, verdict, picture))
        if len(heap) > MOST_PICTURES:
            heapq.heappop(heap)  # the least sure

    def write(self, path: Path, name: str, evaluation: Evaluation, verdicts: Sequence[Verdict]) -> None:
        failures = sorted((verdict for verdict in verdicts if not verdict.is_right), key=lambda one: -one.confidence)
        bins = defaultdict(list)
        for verdict in verdicts:
            bins[int(bin_of(np.array(verdict.confidence)))].append(verdict)
        points = [
            (mean(v.confidence for v in own), mean(v.stated == v.case.outcome for v in own), len(own))
            for _, own in sorted(bins.items())
        ]
        sections = []
        for key, title in SECTIONS.items():
            own = [verdict for verdict in failures if _section(verdict) == key]
            rows = [
                [v.case.phrase[:80], _place(v), _expected(v), f"{v.stated} {v.confidence:.0%}"] for v in own[:MOST_ROWS]
            ]
            pictures = [
                (one.picture, one.verdict.case, _expected(one.verdict), _place(one.verdict))
                for one in sorted(self._shown[key], reverse=True)
            ]
            sections.append((key, title, len(own), pictures, [["Phrase", "Where", "Expected", "Answered"], *rows]))
        text = page(
            Path(__file__).with_name("audit.html"),
            name=name,
            figures=str(evaluation),
            confusion=[
                ["Expected", *OUTCOMES],
                *([wanted, *row.values()] for wanted, row in evaluation.confusion.items()),
            ],
            reliability=plots.reliability(points),
            sections=sections,
        )
        write_text(path, text)


def _section(verdict: Verdict) -> str:
    if verdict.case.outcome != "found":
        return "other"
    return "ambiguous" if verdict.stated == "ambiguous" else "wrong"


def _expected(verdict: Verdict) -> str:
    case = verdict.case
    if case.command and case.command.ready is False:
        return "not ready"
    return f"{case.outcome}: {', '.join(case.referents)}" if case.referents else case.outcome


def _place(verdict: Verdict) -> str:
    return f"{verdict.case.place.rpartition(', ')[2]}, {verdict.case.image.name}"
