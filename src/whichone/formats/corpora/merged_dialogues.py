"""Notice that the rows which were read as one dialogue are probably those of many."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from itertools import groupby, pairwise
from statistics import median

from whichone.formats import fields
from whichone.formats.corpora.columns import COLUMNS
from whichone.formats.corpora.trials import COUNTERS, value_of, whole_number
from whichone.formats.tables import Row

_FEWEST_STRETCHES = 3  # two values of a column are more likely two phases or conditions
_NEARLY_ALL = 0.9
_MOST_SPEAKERS = 6
_MOST_MENTIONS = 60  # of the typical referent

_Sign = tuple[str, list[int]]  # what is amiss, and the rows at which a new dialogue would start


def why_many(rows: Sequence[Row]) -> str | None:
    """The sign that these rows, in the file's order, hold many dialogues. None if there is none."""
    signs: list[Callable[[Sequence[Row]], _Sign | None]] = [_numbers_restart, _speakers_change]
    if not _is_named(rows):
        signs += [_column_changes, _too_crowded]
    found = next(filter(None, (sign(rows) for sign in signs)), None)
    if found is None:
        return None
    reason, cuts = found
    likely = next((name for name in _further_columns(rows) if cuts and _changes(rows, name) == cuts), None)
    if likely:
        return f"{reason}. Try --columns dialogue={rows[0].headings.get(likely, likely)}"
    return f"{reason}. Name the column that tells them apart: --columns dialogue=..."


def dialogue_heading(rows: Sequence[Row]) -> str | None:
    """That of a column which we do not know by name, but which plainly tells the dialogues apart.

    It takes a new value just where the numbers start again, or where all the speakers change.
    """
    if not rows or _is_named(rows):
        return None
    for _, cuts in filter(None, (_numbers_restart(rows), _speakers_change(rows))):
        for name in _further_columns(rows):
            values = {fields.folded(value_of(row, name)) for row in rows}
            if _changes(rows, name) == cuts and len(values - {""}) == len(cuts) + 1:
                return rows[0].headings.get(name, name)
    return None


def _is_named(rows: Sequence[Row]) -> bool:
    return "dialogue" in rows[0].headings or "dyad" in rows[0].headings


def _numbers_restart(rows: Sequence[Row]) -> _Sign | None:
    """A sheet that is sorted by referent or speaker also counts anew, but then the same ones do not come again."""
    counters = {name: counts for name in (*COUNTERS, "turn") if (counts := _counts_in(rows, name))}
    if not counters:
        return None
    numbers = list(zip(*counters.values(), strict=True))
    widest = min(numbers)[:1]
    cuts = [at for at in range(1, len(rows)) if numbers[at][:1] == widest and numbers[at - 1][:1] > widest]
    stretches = [range(start, end) for start, end in pairwise([0, *cuts, len(rows)])]
    whose = "speaker" if "turn" in counters else "referent"
    numbered = [{(*numbers[at], value_of(rows[at], whose)) for at in stretch} for stretch in stretches]
    referents = [{value_of(rows[at], "referent") for at in stretch} for stretch in stretches]
    if not _overlap(numbered) or not _overlap(referents):
        return None
    times = "once" if len(cuts) == 1 else f"{len(cuts):,} times"
    column = next(iter(counters))
    return f'"{rows[0].headings.get(column, column)}" starts again {times}', cuts


def _counts_in(rows: Sequence[Row], column: str) -> list[int]:
    """Empty unless nearly every row has a whole number there. The odd row without one has that of the row before."""
    stated = [whole_number(row, column) for row in rows]
    known = [number for number in stated if number is not None]
    if len(known) < _NEARLY_ALL * len(rows):
        return []
    counts = [known[0]]
    for number in stated:
        counts.append(counts[-1] if number is None else number)
    return counts[1:]


def _overlap(sets: Sequence[Set[object]]) -> bool:
    return len({item for items in sets for item in items}) < sum(map(len, sets))


def _speakers_change(rows: Sequence[Row]) -> _Sign | None:
    speakers = [fields.folded(row.cells.get("speaker")) for row in rows]
    last_row = {speaker: at for at, speaker in enumerate(speakers)}
    cuts, reach = [], 0
    for at, speaker in enumerate(speakers):
        if at > reach:
            cuts.append(at)
        reach = max(reach, last_row[speaker])
    longer = sum(end - start > 1 for start, end in pairwise([0, *cuts, len(rows)]))
    if len(last_row) > 2 and longer > 1:
        return f"its {len(last_row):,} speakers come in {len(cuts) + 1:,} groups that never meet", cuts
    return None


def _column_changes(rows: Sequence[Row]) -> _Sign | None:
    """A column whose values each have one stretch of rows, in which the referents come up again and again."""
    for name in _further_columns(rows):
        cuts = _changes(rows, name)
        chains = {(row.cells.get(name), value_of(row, "referent")) for row in rows}
        is_in_stretches = len(cuts) + 1 == len({row.cells.get(name) for row in rows}) >= _FEWEST_STRETCHES
        if is_in_stretches and 2 * len(chains) <= len(_runs_of_referents(rows)):
            return f'"{rows[0].headings.get(name, name)}" cuts it into {len(cuts) + 1:,} stretches', cuts
    return None


def _too_crowded(rows: Sequence[Row]) -> _Sign | None:
    speakers = {fields.folded(row.cells.get("speaker")) for row in rows}
    if len(speakers) > _MOST_SPEAKERS:
        return f"it has {len(speakers):,} speakers", []
    mentions = Counter(filter(None, (value_of(row, "referent") for row in rows)))
    if mentions and (typical := median(mentions.values())) > _MOST_MENTIONS:
        return f"its typical referent has {typical:,.0f} rows", []
    return None


def _further_columns(rows: Sequence[Row]) -> list[str]:
    return [name for name in rows[0].cells if name not in COLUMNS]


def _changes(rows: Sequence[Row], name: str) -> list[int]:
    return [at for at in range(1, len(rows)) if rows[at].cells.get(name) != rows[at - 1].cells.get(name)]


def _runs_of_referents(rows: Sequence[Row]) -> list[str]:
    return [referent for referent, _ in groupby(value_of(row, "referent") for row in rows)]
