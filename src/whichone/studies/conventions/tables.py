"""The study's estimates as tables and plots."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

from whichone.language.wordclasses import CONTENT
from whichone.render import plots
from whichone.render.tables import Cell, Table
from whichone.studies.conventions.chains import Name, descriptions
from whichone.studies.conventions.estimates import ALL, Estimate
from whichone.studies.conventions.findings import Findings
from whichone.studies.conventions.measures import BROAD_CLASSES, LATEST, dropped_words
from whichone.studies.conventions.pacts import Pact

MOST_LINES = 7  # in a plot; more groups get the table alone
MOST_COLUMNS = 4  # of groups in a table; more get a row each
_IN_WORDS = ("length", "words_saved", "settled_at")  # or in repetitions. All other measures are shares
_LISTED = 12

Measured = Mapping[str, str]  # a title for each measure


def cell(measure: str, estimate: Estimate | None) -> Cell:
    if estimate is None:
        return ""
    mean, low, high = (_figure(measure, value) for value in (estimate.mean, estimate.low, estimate.high))
    return mean if math.isnan(estimate.low) else (mean, f"({low} to {high})")


def by_repetition(found: Findings, measures: Measured, counted: bool = False) -> Table:
    """A row for each repetition, and a column for each measure of each group; for many groups, the other way round."""
    lines = _lines(found, measures)
    possible: list[int | str] = [*found.repetitions, ALL]
    levels = [level for level in possible if any(found.get(*line, level) for line in lines.values())]
    rows: list[list[Cell]] = [["Repetition", *lines]]
    rows += [[_tick(found, level), *(_cell_at(found, *line, level) for line in lines.values())] for level in levels]
    if counted and len(lines) == 1:
        rows[0] += ["Mentions", "Pairs"]
        for row, level in zip(rows[1:], levels, strict=True):
            if estimate := found.get(*next(iter(lines.values())), level):
                row += [f"{estimate.count:,}", f"{estimate.pairs:,}"]
    return rows if len(lines) <= MOST_COLUMNS else [list(column) for column in zip(*rows, strict=True)]


def curves(found: Findings, measures: Measured, up: str) -> str | None:
    lines = _lines(found, measures)
    levels = [level for level in found.repetitions if any(found.get(*line, level) for line in lines.values())]
    if len(levels) < 2 or len(lines) > MOST_LINES:
        return None
    series = {title: [_span(line[0], found.get(*line, level)) for level in levels] for title, line in lines.items()}
    return plots.lines_with_intervals(series, "Repetition", up, [_tick(found, level) for level in levels])


def by_group(found: Findings, measures: Mapping[tuple[str, str], str]) -> Table:
    """A column for each (measure, level) that the corpus has."""
    present = [key for key in measures if any(found.get(key[0], group, key[1]) for group in found.groups)]
    rows: list[list[Cell]] = [[", ".join(found.by), *(measures[key] for key in present)]]
    for group in found.groups:
        rows.append([group or "All", *(_cell_at(found, measure, group, level) for measure, level in present)])
    return rows if len(found.groups) > MOST_COLUMNS else [list(column) for column in zip(*rows, strict=True)]


def word_classes(found: Findings, group: str) -> Table:
    titles = {"dropped": "Dropped, %", "share_of_first": "Of the first words, %", "share_of_last": "Of the last, %"}
    rows = [[kind, *(_cell_at(found, measure, group, kind) for measure in titles)] for kind in _classes(found, group)]
    return [["Word class", *titles.values()], *rows]


def dropping(found: Findings, group: str) -> str:
    spans = {kind: _span("dropped", found.get("dropped", group, kind)) for kind in _classes(found, group)}
    return plots.intervals(spans, "Dropped from one description to the next, %")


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
    names = [(min(words, key=len)[:40], len(words)) for words in wordings.values()]
    return sorted(names, key=lambda name: (-name[1], len(name[0])))


def _classes(found: Findings, group: str) -> list[str]:
    """The most dropped first."""
    shares = {kind: estimate.mean for kind in found.classes if (estimate := found.get("dropped", group, kind))}
    broad = [kind for kind in BROAD_CLASSES if found.get("dropped", group, kind)]
    return [*sorted(shares, key=lambda kind: -shares[kind]), *broad]


def _lines(found: Findings, measures: Measured) -> dict[str, tuple[str, str]]:
    """The measure and group of each line that has any point, by its title."""
    present = {(key.measure, key.group) for key in found.estimates}

    def titled(group: str, title: str) -> str:
        name = group if group[:1].isalpha() else f"{', '.join(found.by)} {group}"  # a bare "1" says nothing
        return title if not group else name if len(measures) == 1 else f"{name}: {title}"

    return {
        titled(group, title): (measure, group)
        for group in found.groups
        for measure, title in measures.items()
        if (measure, group) in present
    }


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
