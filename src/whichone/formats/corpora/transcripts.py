"""The rows of a user's transcripts as dialogues: a row for each mention, or for each message of a game."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from whichone.core.dialogue import ATTRIBUTES, Corpus, Dialogue, Mention, Pattern, Utterance
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.corpora import trials
from whichone.formats.corpora.columns import ALSO_KEPT, COLUMNS, NO_VALUE, Layout
from whichone.formats.corpora.entities import EntityTable
from whichone.formats.corpora.labels import labelled, parser_for, pattern_of
from whichone.formats.corpora.markup import read_marked, split_ids
from whichone.formats.corpora.merged_dialogues import why_many
from whichone.formats.files import naming
from whichone.formats.tables import Row

_WHOLE = 'mentions are whole utterances, since there is no column "mention"'
_JOINED = "mentions each join all the messages that one speaker sent in a trial"
_SILENT = "rows have a referent but no words, and are left out"
_WHOLE_MESSAGES = "rows follow one about the same thing. If they are whole messages, map them as text= and not mention="
_RUN_ON = "messages follow one about the same thing, and count as new mentions. If not, map --columns trial=..."


def corpus_of(rows: Sequence[Row], layout: Layout) -> Corpus:
    by_dialogue = defaultdict(list)
    for row in rows:
        with naming(row.place):
            by_dialogue[_name(row, "dyad", optional=True), _name(row, "dialogue")].append(row)
    if len({dyad is None for dyad, _ in by_dialogue}) > 1:
        raise InputError(f'{next(row for row in rows if "dyad" not in row.cells).place}: "dyad" is empty')
    reader = _Reader(rows, layout)
    dialogues = [reader.dialogue(name or "", dyad, own) for (dyad, name), own in by_dialogue.items()]
    notes = [f"{count:,} {note}." for note, count in reader.notes.items() if count]
    if others := reader.entities and reader.entities.others:
        notes.append(f'These columns of the entity table count as the attribute "other": {", ".join(others)}.')
    if lumped := reader.lumped:
        name, reason = next(iter(lumped.items()))
        more = f" (and {len(lumped) - 1:,} more)" if len(lumped) > 1 else ""
        notes.insert(0, f'Warning: the dialogue "{name}"{more} seems to hold many: {reason}')
    return Corpus(dialogues, notes, spellings=_spellings(rows))


def _spellings(rows: Sequence[Row]) -> dict[tuple[str, str], str]:
    spellings: dict[tuple[str, str], str] = {}
    for row in rows:
        ids = [(column, str(row.cells.get(column, ""))) for column in ("speaker", "role", "dyad")]
        ids += [("referent", one) for one in split_ids(str(row.cells.get("referent", "")))]
        ids += [("dialogue", _dialogue_id(str(row.cells["dialogue"]), row.cells.get("dyad")))]
        for column, written in ids:
            spellings.setdefault((column, fields.folded(written)), written)
    return spellings


def _dialogue_id(name: str, dyad: str | None) -> str:
    return f"{dyad}/{name}" if dyad and dyad != name else name


def _name(row: Row, column: str, optional: bool = False) -> str | None:
    """Names are compared without their letter case."""
    if row.fault is None and column not in row.cells:
        if optional:
            return None
        raise InputError(f'"{column}" is empty')
    return fields.folded(fields.name(row[column], column))


class _Reader:
    def __init__(self, rows: Sequence[Row], layout: Layout) -> None:
        self.entities = EntityTable(layout.entities) if layout.entities else None
        self.language = layout.language
        self.parser = parser_for(self.entities.all if self.entities else [], layout.language)
        present = {name for row in rows for name in row.cells}
        self.attribute_columns = [name for name in ATTRIBUTES if name in present]
        has_messages = "text" in present and present.isdisjoint(("mention", "pattern", "pronoun"))
        self.has_trials = has_messages and not present.isdisjoint(trials.COUNTERS)
        self.has_mentions = "mention" in present
        self.may_be_a_game = "text" not in present and not present.isdisjoint(trials.COUNTERS)
        self.repetitions = trials.stated_repetitions(rows)
        self.notes = Counter[str]()
        self.lumped: dict[str, str] = {}  # the dialogues that seem to hold many, and why

    def dialogue(self, name: str, dyad: str | None, rows: list[Row]) -> Dialogue:
        speakers = list(dict.fromkeys(self._speaker(row) for row in rows))
        if reason := why_many(rows):
            self.lumped[_dialogue_id(name, dyad)] = reason
        turns = list(self._turns(rows))
        parts = trials.parts_of([row for _, own in turns for row in own]) if self.has_trials else {}
        if not self.has_trials and not self.has_mentions:
            self.notes[_RUN_ON] += _run_on(rows)
        elif self.may_be_a_game:
            self.notes[_WHOLE_MESSAGES] += _run_on(rows)
        utterances = []
        for number, own in turns:
            speaker = self._speaker(own[0])
            partner = next((other for other in speakers if other != speaker), speaker)
            with naming(own[0].place):
                views = [self.entities.view(name, who) if self.entities else None for who in (speaker, partner)]
                role = _name(own[0], "role", optional=True)
            marked = read_marked(next((str(row.cells["text"]) for row in own if "text" in row.cells), ""))
            found = [(row, self._mention(row, name, parts.get(row.place))) for row in own]
            with naming(own[0].place):
                if marked.faults:
                    raise InputError("a <ref> tag lacks its partner")
                found += [
                    (own[0], labelled(self.parser, said, self._ids(ids, name))) for said, ids in marked.references
                ]
            mentions = tuple(self._with_columns(mention, row) for row, mention in found if mention)
            utterances.append(Utterance(number, speaker, marked.text, mentions, views[0], views[1], role))
        with naming(rows[0].place):
            number_of = fields.whole(rows[0].cells["number"], "number") if "number" in rows[0].cells else None
        are_named = "speaker" in rows[0].headings or not rows[0].headings  # tiers have no headings
        return Dialogue(
            _dialogue_id(name, dyad),
            utterances,
            {speaker: f"{dyad}/{speaker}" if dyad else speaker for speaker in speakers if are_named},
            dyad,
            number_of,
            tolerances=self.entities.tolerances if self.entities else {},
            language=None if self.language == "en" else self.language,
        )

    def _speaker(self, row: Row) -> str:
        with naming(row.place):
            return _name(row, "speaker") or ""

    def _turns(self, rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
        """Each utterance's number and rows. They are put in order, since people sort their sheets."""

        def utterance_of(row: Row) -> tuple[object, ...]:
            said = row.cells.get("turn", row.cells.get("text", row.number))
            return self._speaker(row), said, trials.trial_of(row)[:-1]

        is_numbered = any(str(row.cells.get("turn", "")).isdecimal() for row in rows)
        if is_numbered:
            rows = [_with_turn_as_number(row) for row in rows]
            is_numbered = not trials.restart_turns(rows)
        rows = sorted(rows, key=lambda row: row.cells["turn"]) if is_numbered else trials.in_order_of_trials(rows)
        for count, (_, run) in enumerate(groupby(rows, utterance_of), 1):
            own = list(run)
            yield own[0].cells["turn"] if is_numbered else count, own

    def _mention(self, row: Row, dialogue: str, part: trials.Part | None) -> Mention | None:
        cells = {name: str(value) for name, value in row.cells.items() if str(value).lower() not in NO_VALUE}
        if "mention" not in cells and "referent" not in cells:
            return None
        with naming(row.place):
            flags = {name: fields.truth(cells[name], name) for name in ("pronoun", "plural") if name in cells}
            if cells.get("pattern", "").lower() == "pronoun":
                flags["pronoun"], cells["pattern"] = True, ""
            pattern, words = self._pattern(row, cells), cells.get("mention", "")
            referents = self._ids(split_ids(cells.get("referent", "")), dialogue)
            if part:
                self.notes[_JOINED] += 1
                mention = labelled(self.parser, part.words, referents, pattern, **flags)
                return replace(mention, repetition=part.repetition, reply=part.is_reply)
            if self.has_trials and "text" in cells:  # it is in the mention of an earlier message
                return None
            if not words and not self.has_mentions and "text" in cells:
                words = cells["text"]
                self.notes[_WHOLE] += 1
            if not words and (self.has_trials or (pattern is None and not flags.get("pronoun"))):
                self.notes[_SILENT] += 1
                return None
            return labelled(self.parser, words, referents, pattern, **flags)

    def _with_columns(self, mention: Mention, row: Row) -> Mention:
        own = (name for name in row.headings if name not in COLUMNS or name in ALSO_KEPT)
        columns = {row.headings[name]: str(row.cells.get(name, "")) for name in own}
        return replace(mention, columns=columns, repetition=self.repetitions.get(row.place, mention.repetition))

    def _pattern(self, row: Row, cells: Mapping[str, str]) -> Pattern | None:
        if "pattern" in cells or str(row.cells.get("pattern", "")).lower() == "none":
            return pattern_of(re.findall(r"[^\s,;|+/&<>{}\[\]()\u27e8\u27e9'\"]+", cells.get("pattern", "")))
        if not any(name in row.cells for name in self.attribute_columns):
            return None
        return frozenset(name for name in ATTRIBUTES if cells.get(name, "no").lower() not in fields.NO)

    def _ids(self, written: list[str], dialogue: str) -> list[str]:
        if self.entities:
            return [self.entities.checked(referent, dialogue) for referent in written]
        return [fields.folded(referent) for referent in written]


def _with_turn_as_number(row: Row) -> Row:
    with naming(row.place):
        return replace(row, cells=row.cells | {"turn": fields.whole(row.cells.get("turn", ""), "turn")})


def _run_on(rows: Sequence[Row]) -> int:
    """How many rows have the referent of the row before, if they are too many for chance."""
    referents = [referent for row in rows if (referent := trials.value_of(row, "referent"))]
    count = sum(one == other for one, other in pairwise(referents))
    return count if count * len(set(referents)) > 2 * len(referents) else 0
