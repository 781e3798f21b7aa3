"""What the report shows of each measure: a table that says what it holds, and its plots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whichone.render.plots import Plot
from whichone.render.tables import Table
from whichone.studies.conventions import tables
from whichone.studies.conventions.findings import Findings
from whichone.studies.conventions.tables import Line


class Measure(NamedTuple):
    name: str  # as in results.csv
    heading: str
    meaning: str  # its part of a caption


class Topic(NamedTuple):
    """Measures that are read against each other, on one axis."""

    unit: str
    measures: Sequence[Measure]


@dataclass(frozen=True)
class Exhibit:
    caption: str
    table: Table
    plots: Sequence[Plot] = ()


_SHUFFLED = "shuffled overlap, where another pair's words stand in for the last mention"

LENGTH = Topic("words", [Measure("length", "Length", "mean number of words in a description")])
OWN = Topic(
    "%",
    [
        Measure("overlap_own", "Overlap", "overlap with the speaker's own last mention"),
        Measure("overlap_own_shuffled", "Shuffled overlap", _SHUFFLED),
    ],
)
PARTNER = Topic(
    "%",
    [
        Measure("overlap_partner", "Overlap", "overlap with the partner's last mention"),
        Measure("overlap_partner_shuffled", "Shuffled overlap", _SHUFFLED),
    ],
)
COINED = Topic("%", [Measure("coined_at", "Coined", "share of the lasting names that first came up")])
SETTLED = Topic("%", [Measure("settled_by", "Settled", "share of the chains whose name has settled")])
OTHERS = Topic("%", [Measure("overlap_others", "Overlap", "overlap with other pairs' descriptions")])


def exhibits_of(found: Findings, topic: Topic, plotted: bool = True) -> list[Exhibit]:
    """One that sets the topic's measures side by side or, where there are groups to compare, one for each measure."""
    lines = {measure: own for measure in topic.measures if (own := _lines(found, measure))}
    compared = [line for own in lines.values() for line in own]
    unit = " in percent," if topic.unit == "%" else ""

    def exhibit(measures: Sequence[Measure]) -> Exhibit:
        shown = [line for measure in measures for line in lines[measure]]
        meaning = ", and the ".join(measure.meaning for measure in measures)
        return Exhibit(
            f"The {meaning},{unit} {_across(found)}.",
            tables.by_repetition(found, shown, topic.unit),
            tables.curves(found, shown, f"{measures[0].heading}, {topic.unit}", compared) if plotted else (),
        )

    if found.by or not lines:
        return [exhibit([measure]) for measure in lines]
    return [exhibit(list(lines))]


def description_counts(found: Findings) -> Exhibit:
    (length,) = LENGTH.measures
    table = tables.counts_by_repetition(found, _lines(found, length._replace(heading="Number")))
    return Exhibit(f"The number of descriptions, and of the pairs that gave them, {_across(found)}.", table)


def _lines(found: Findings, measure: Measure) -> list[Line]:
    return [
        Line(measure.name, group, tables.group_name(found, group) if found.by else measure.heading)
        for group in found.groups_with(measure.name)
    ]


def _across(found: Findings) -> str:
    return f"at each repetition and for each value of {', '.join(found.by)}" if found.by else "at each repetition"
