"""The trials of a reference game: which rows of a dialogue belong to one, and which repetition it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.corpora.columns import NO_VALUE
from whichone.formats.tables import Row

COUNTERS = ("repetition", "round", "trial")  # the widest first

_NEARLY_ALL = 0.75
_WHOLE = re.compile(r"(\d{1,15})(?:[.,]0+)?")  # pandas writes 3.0


@dataclass(frozen=True)
class Part:
    """All that one speaker says in a trial."""

    words: str
    repetition: int
    is_reply: bool


def whole_number(row: Row, column: str) -> int | None:
    found = _WHOLE.fullmatch(str(row.cells.get(column, "")))
    return int(found[1]) if found else None


def value_of(row: Row, column: str) -> str:
    """Empty for a cell that says that it has none."""
    cell = str(row.cells.get(column, ""))
    return "" if cell.lower() in NO_VALUE else cell


def trial_of(row: Row) -> tuple[str, ...]:
    """Its referent comes last."""
    return tuple(fields.folded(value_of(row, column)) for column in (*COUNTERS, "referent"))


def restart_turns(rows: Sequence[Row]) -> bool:
    """Whether the turns are numbered anew in each trial or round, so that they cannot order the dialogue."""
    numbered = {(row.cells["turn"], row.cells.get("round"), row.cells.get("trial")) for row in rows}
    return len(numbered) > len({turn for turn, _, _ in numbered})


def in_order_of_trials(rows: list[Row]) -> list[Row]:
    """People sort their sheets. But numbers that start again say nothing of the order, and then the rows stay."""
    runs = [trial for trial, _ in groupby(rows, trial_of)]
    numbers = {column: [whole_number(row, column) for row in rows] for column in COUNTERS}
    counters = [column for column in COUNTERS if None not in numbers[column]]
    is_trial_unique = len({trial[2] for trial in runs}) == len(runs)
    if "trial" in counters and is_trial_unique:
        counters = ["trial"]
    if len(set(runs)) < len(runs) or (counters == ["trial"] and not is_trial_unique):
        return rows
    return sorted(rows, key=lambda row: [whole_number(row, column) for column in counters])


def parts_of(rows: Sequence[Row]) -> dict[str, Part]:
    """Where the rows are whole messages: each speaker's part in each trial, by the place of its first row."""
    spoken = [row for row in rows if value_of(row, "referent") and value_of(row, "text")]
    trials = [list(run) for _, run in groupby(spoken, trial_of)]
    role, usual = _describing_role(trials), _usual_opener(trials)
    repetitions, parts = Counter[str](), {}
    for trial in trials:
        referent = trial_of(trial[0])[-1]
        repetitions[referent] += 1
        by_speaker: dict[str, list[Row]] = defaultdict(list)
        for row in trial:
            by_speaker[_speaker(row)].append(row)
        in_role = [speaker for speaker, own in by_speaker.items() if _role(own[0]) == role]
        describer = usual if usual in in_role else next(iter(in_role), None)
        for speaker, own in by_speaker.items():
            words = " ".join(str(row.cells["text"]) for row in own)
            parts[own[0].place] = Part(words, repetitions[referent], is_reply=speaker != describer)
    return parts


def _describing_role(trials: Sequence[Sequence[Row]]) -> str:
    """That which says the most, such as the director's. Without a column of roles, everybody has it."""
    said = Counter[str]()
    for row in (row for trial in trials for row in trial):
        said[_role(row)] += len(str(row.cells["text"]).split())
    return max(said, key=said.__getitem__, default="")


def _usual_opener(trials: Sequence[Sequence[Row]]) -> str | None:
    """Who opens nearly every trial also describes in the few that the partner opens with "ready"."""
    openers = Counter(_speaker(trial[0]) for trial in trials)
    return next((speaker for speaker, count in openers.items() if count > _NEARLY_ALL * len(trials)), None)


def _speaker(row: Row) -> str:
    return fields.folded(row.cells.get("speaker"))


def _role(row: Row) -> str:
    return fields.folded(row.cells.get("role", ""))


def stated_repetitions(rows: Sequence[Row]) -> dict[str, int]:
    """By each row's place, and from 1, although programs often count from 0."""
    stated = {}
    for row in (row for row in rows if value_of(row, "repetition")):
        number = whole_number(row, "repetition")
        if number is None:
            raise InputError(
                f"{row.place}: the repetition must be a whole number, not {fields.shown(row.cells['repetition'])}; "
                "if that column means something else, map repetition=none"
            )
        stated[row.place] = number
    shift = int(0 in stated.values())
    return {place: number + shift for place, number in stated.items()}
