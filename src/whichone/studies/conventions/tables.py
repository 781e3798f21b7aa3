"""The study's estimates as tables and plots."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from textwrap import shorten
from typing import NamedTuple

from whichone.language.wordclasses import CONTENT
from whichone.render import plots
from whichone.render.tables import Cell, Table
from whichone.studies.conventions.chains import Name, descriptions
from whichone.studies.conventions.estimates import ALL, Estimate
from whichone.studies.conventions.findings import Findings
from whichone.studies.conventions.measures import BROAD_CLASSES, LATEST, dropped_words
from whichone.studies.conventions.pacts import Pact

MOST_COLUMNS = 3  # of groups in a table, which is what a phone has room for. More groups get a row each
_MOST_LINES = 6  # in one plot
_IN_WORDS = ("length", "words_saved", "settled_at")  # or in repetitions. All other measures are shares
_LISTED = 12
_LONGEST_NAME = 60  # characters


class Line(NamedTuple):
    """One measure of one group, over the repetitions."""

    measure: str
    group: str
    title: str


def cell(measure: str, estimate: Estimate | None) -> Cell:
    if estimate is None:
        return ""
    mean, low, high = (_figure(measure, value) for value in (estimate.mean, estimate.low, estimate.high))
    return mean if math.isnan(estimate.low) else (mean, f"({low} to {high})")


def group_name(found: Findings, group: str) -> str:
    """A bare "1" says nothing, so it gets the name of its column."""
    return group if group[:1].isalpha() else f"{', '.join(found.by)} {group}"


def group_sizes(found: Findings) -> Table:
    """A pair or a chain counts in each group that has one of its mentions."""
    mentions = Counter(found.group_of.values())
    pairs = Counter(group for group, _ in {(group, said.pair) for said, group in found.group_of.items()})
    chains = Counter(group for chain in found.chains for group in {found.group_of[said] for said in chain})
    rows = [[group, *(f"{counts[group]:,}" for counts in (pairs, chains, mentions))] for group in found.groups]
    return [[", ".join(found.by), "Pairs", "Chains", "Mentions"], *rows]


def by_repetition(found: Findings, lines: Sequence[Line], unit: str) -> Table:
    levels = _levels(found, lines, [*found.repetitions, ALL])
    cells = [[_cell_at(found, line.measure, line.group, level) for level in levels] for line in lines]
    return _laid_out(found, lines, levels, cells, unit)


def counts_by_repetition(found: Findings, lines: Sequence[Line]) -> Table:
    """How many descriptions, and of how many pairs, each mean rests on."""

    def counts(estimate: Estimate | None) -> Cell:
        return (f"{estimate.count:,}", f"({estimate.pairs:,} pair{'s' * (estimate.pairs > 1)})") if estimate else "0"

    levels = _levels(found, lines, found.repetitions)
    cells = [[counts(found.get(line.measure, line.group, level)) for level in levels] for line in lines]
    return _laid_out(found, lines, levels, cells, "descriptions")


def curves(found: Findings, lines: Sequence[Line], up: str, compared: Sequence[Line]) -> list[plots.Plot]:
    """As many plots as it takes to tell the lines apart. They share their axes with all that is `compared`."""
    levels = _levels(found, compared, found.repetitions)
    if len(levels) < 2:
        return []

    def spans(line: Line) -> list[plots.Span]:
        return [_span(line.measure, found.get(line.measure, line.group, level)) for level in levels]

    scale, ticks = [span for line in compared for span in spans(line)], [_tick(found, level) for level in levels]
    each = math.ceil(len(lines) / math.ceil(len(lines) / _MOST_LINES))
    panels = ({line.title: spans(line) for line in lines[at : at + each]} for at in range(0, len(lines), each))
    return [plots.lines_with_intervals(series, "Repetition", up, ticks, scale) for series in panels]


def by_group(found: Findings, measures: Mapping[tuple[str, str], str]) -> Table:
    """A row for each (measure, level) that the corpus has, and a column for each group; for many, the other way."""
    present = [key for key in measures if any(found.get(key[0], group, key[1]) for group in found.groups)]
    titles = [measures[key] for key in present]
    cells = {group: [_cell_at(found, measure, group, level) for measure, level in present] for group in found.groups}
    if len(cells) > MOST_COLUMNS:
        return [[", ".join(found.by), *titles], *([group, *own] for group, own in cells.items())]
    names = [group_name(found, group) if found.by else "All pairs" for group in cells]
    return [["Measure", *names], *zip(titles, *cells.values(), strict=True)]


def word_classes(found: Findings, group: str) -> Table:
    titles = {"dropped": "Dropped", "share_of_first": "First", "share_of_last": "Last"}
    rows = [[kind, *(_cell_at(found, measure, group, kind) for measure in titles)] for kind in _classes(found, group)]
    return [["Word class", *((title, "(%)") for title in titles.values())], *rows]


def dropping(found: Findings, group: str) -> plots.Plot:
    spans = {kind: _span("dropped", found.get("dropped", group, kind)) for kind in _classes(found, group)}
    return plots.intervals(spans, "Dropped, %", scale=[(0, 0, 100)])


def most_dropped(found: Findings, group: str) -> list[str]:
    counts = Counter(
        word.lemma
        for chain in found.chains
        for before, after in pairwise(descriptions(chain))
        if found.group_of[after] == group
        for word in dropped_words(before, after)
        if word.kind in CONTENT
    )
    return [f"{lemma} ({count:,})" for lemma, count in counts.most_common(_LISTED)]


def last_names(found: Findings) -> Table:
    """For the things that most pairs named: how many names they end with, and the commonest."""
    by_thing = defaultdict(list)
    for pact in found.pacts:
        by_thing[pact.last.thing].append(pact)
    rows: list[list[Cell]] = []
    for pacts in sorted(by_thing.values(), key=len, reverse=True)[:_LISTED]:
        names = _names(pacts)
        commonest = ", ".join(f"{words} ({count})" for words, count in names[:3])
        rows.append([found.sheets.name(pacts[0])["referent"], len(pacts), len(names), commonest])
    return [["Referent", "Dialogues", "Names", "The commonest"], *sorted(rows, key=lambda row: str(row[0]))]


def _names(pacts: list[Pact]) -> list[tuple[str, int]]:
    """Each in its shortest wording, the commonest first."""
    wordings: dict[Name, list[str]] = defaultdict(list)
    for pact in pacts:
        wordings[pact.last.name].append(pact.last.mention.words)
    names = [(shorten(min(words, key=len), _LONGEST_NAME, placeholder="…"), len(words)) for words in wordings.values()]
    return sorted(names, key=lambda name: (-name[1], len(name[0])))


def _classes(found: Findings, group: str) -> list[str]:
    """The most dropped first. Every group has them in the same order, so that groups can be compared."""

    def share(kind: str) -> float:
        return fmean(estimate.mean for one in found.groups if (estimate := found.get("dropped", one, kind)))

    own = [kind for kind in found.classes if found.get("dropped", group, kind)]
    broad = [kind for kind in BROAD_CLASSES if found.get("dropped", group, kind)]
    return [*sorted(own, key=share, reverse=True), *broad]


def _levels(found: Findings, lines: Sequence[Line], possible: Sequence[int | str]) -> list[int | str]:
    return [level for level in possible if any(found.get(line.measure, line.group, level) for line in lines)]


def _laid_out(found: Findings, lines: Sequence[Line], levels: Sequence[int | str], cells: Table, unit: str) -> Table:
    """A row for each repetition and a column for each line; for many lines, the other way. `cells` is by line."""
    ticks = [_tick(found, level) for level in levels]
    if len(lines) <= MOST_COLUMNS:
        return [["Repetition", *((line.title, f"({unit})") for line in lines)], *zip(ticks, *cells, strict=True)]
    headings = [("All" if tick == ALL else f"Repetition {tick}", f"({unit})") for tick in ticks]
    return [[", ".join(found.by), *headings], *([line.group, *own] for line, own in zip(lines, cells, strict=True))]


def _cell_at(found: Findings, measure: str, group: str, level: int | str) -> Cell:
    return cell(measure, found.get(measure, group, level))


def _figure(measure: str, value: float) -> str:
    return f"{value if measure in _IN_WORDS else 100 * value:.1f}"


def _span(measure: str, estimate: Estimate | None) -> plots.Span:
    if estimate is None:
        return math.nan, math.nan, math.nan
    factor = 1 if measure in _IN_WORDS else 100
    return factor * estimate.mean, factor * estimate.low, factor * estimate.high


def _tick(found: Findings, level: int | str) -> str:
    is_pooled = level == LATEST and any((said.repetition or 0) > LATEST for said in found.mentions)
    return f"{level}+" if is_pooled else str(level)
