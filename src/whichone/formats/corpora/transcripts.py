"""A user's transcripts as a table: a row for each mention, and optionally one for each utterance without any."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from whichone.core.dialogue import ATTRIBUTES, Corpus, Dialogue, Mention, Pattern, Utterance
from whichone.core.errors import InputError
from whichone.formats import fields
from whichone.formats.corpora.entities import EntityTable
from whichone.formats.corpora.labels import labelled, parser_for, pattern_of
from whichone.formats.corpora.markup import read_marked, split_ids
from whichone.formats.files import files_in, naming, without_gz
from whichone.formats.tables import Row, read_rows

# Our name for each column, and others that are taken for it.
COLUMNS = {
    "dialogue": ("dialogue_id", "dialog", "dialog_id", "conversation", "conversation_id", "session", "chat", "game"),
    "speaker": ("speaker_id", "participant", "who"),
    "turn": ("turn_id", "turn_number", "utterance_id", "utterance_number", "utterance_no"),
    "text": ("utterance_text", "transcript", "message", "utts", "utterances", "speech"),
    "mention": ("mentions", "expression", "referring_expression", "phrase", "re", "np", "words"),
    "referent": ("referents", "referent_id", "entity", "entity_id", "target", "target_id", "object", "landmark", "ref"),
    "pattern": ("content_pattern", "attributes"),
    "type": (),
    "colour": ("color",),
    "other": (),
    "relation": (),
    "pronoun": (),
    "plural": (),
    "role": ("speaker_role",),
    "dyad": ("dyad_id", "pair", "pair_id"),
    "number": ("dialogue_number", "dial_no"),
}
MENTION_COLUMNS = ("mention", "referent", "pattern", *ATTRIBUTES, "pronoun", "plural")
_NO_VALUE = ("-", "?", "na", "n/a", "none", "nan", "null")


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, str]  # our name -> the user's
    entities: Path | None
    language: str

    def __post_init__(self) -> None:
        for column in self.columns:
            fields.one_of(COLUMNS, column, "the left side of a column mapping")

    def spellings(self, column: str) -> tuple[str, ...]:
        given = {ours.strip().lower(): fields.key_of(theirs) for ours, theirs in self.columns.items()}
        usual = (name for name in (column, *COLUMNS[column]) if name not in given.values())
        return (given[column],) if column in given else tuple(usual)


def read_table(path: Path, layout: Layout) -> Corpus:
    """A file, or a folder of them. Without a column for it, each file is one dialogue."""
    spellings = {column: layout.spellings(column) for column in COLUMNS}
    needed = ["speaker", *(column.strip().lower() for column in layout.columns)]
    rows: list[Row] = []
    for file in files_in(path, "*.csv", "*.tsv", "*.xlsx"):
        if layout.entities is None or not layout.entities.exists() or not file.samefile(layout.entities):
            rows += _completed(list(read_rows(file, needed, spellings)), file)
    corpus = corpus_of(rows, layout)
    unused = dict.fromkeys(name for row in rows for name in row.cells if name not in COLUMNS)
    return Corpus(corpus.dialogues, [*corpus.notes, *(f'The column "{name}" is not used.' for name in unused)])


def _completed(rows: list[Row], file: Path) -> list[Row]:
    """Name the dialogue, and settle whether a column "utterance" holds numbers or words."""
    present = {name for row in rows for name in row.cells}
    holds_numbers = "text" in present or all(str(row.cells.get("utterance", 0)).isdecimal() for row in rows)
    meaning = "turn" if holds_numbers else "text"
    for row in rows:
        if "dialogue" not in present:
            row.cells["dialogue"] = without_gz(file).stem
        if "utterance" in row.cells and meaning not in present:
            row.cells[meaning] = row.cells.pop("utterance")
    if rows and "referent" not in present and not any("<ref" in str(row.cells.get("text")) for row in rows):
        raise InputError(f'{file}: no column "referent" (found: {", ".join(sorted(present))}); map yours to it')
    return rows


def corpus_of(rows: Sequence[Row], layout: Layout) -> Corpus:
    reader, by_dialogue = _Reader(rows, layout), defaultdict(list)
    for row in rows:
        with naming(row.place):
            by_dialogue[_name(row, "dyad", optional=True), _name(row, "dialogue")].append(row)
    if len({dyad is None for dyad, _ in by_dialogue}) > 1:
        raise InputError(f'{next(row for row in rows if "dyad" not in row.cells).place}: "dyad" is empty')
    dialogues = [reader.dialogue(name or "", dyad, own) for (dyad, name), own in by_dialogue.items()]
    notes = [f"{count:,} {note}." for note, count in reader.notes.items() if count]
    if others := reader.entities and reader.entities.others:
        notes.append(f'These columns of the entity table count as the attribute "other": {", ".join(others)}.')
    return Corpus(dialogues, notes)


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
        self.parser = parser_for(self.entities.all if self.entities else [], layout.language)
        self.attribute_columns = [name for name in ATTRIBUTES if any(name in row.cells for row in rows)]
        self.has_mentions = any("mention" in row.cells for row in rows)
        self.notes = Counter[str]()

    def dialogue(self, name: str, dyad: str | None, rows: list[Row]) -> Dialogue:
        speakers = list(dict.fromkeys(self._speaker(row) for row in rows))
        utterances = []
        for number, own in self._turns(rows):
            speaker = self._speaker(own[0])
            partner = next((other for other in speakers if other != speaker), speaker)
            with naming(own[0].place):
                views = [self.entities.view(name, who) if self.entities else None for who in (speaker, partner)]
                role = _name(own[0], "role", optional=True)
            marked = read_marked(next((str(row.cells["text"]) for row in own if "text" in row.cells), ""))
            mentions = [mention for row in own if (mention := self._mention(row, name))]
            with naming(own[0].place):
                if marked.faults:
                    raise InputError("a <ref> tag lacks its partner")
                mentions += [labelled(self.parser, words, self._ids(ids, name)) for words, ids in marked.references]
            utterances.append(Utterance(number, speaker, marked.text, tuple(mentions), views[0], views[1], role))
        with naming(rows[0].place):
            number_of = fields.whole(rows[0].cells["number"], "number") if "number" in rows[0].cells else None
        return Dialogue(
            f"{dyad}/{name}" if dyad else name,
            utterances,
            {speaker: f"{dyad}/{speaker}" if dyad else speaker for speaker in speakers},
            dyad,
            number_of,
            tolerances=self.entities.tolerances if self.entities else {},
        )

    def _speaker(self, row: Row) -> str:
        with naming(row.place):
            return _name(row, "speaker") or ""

    def _turns(self, rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
        """Each utterance's number and rows. Numbered turns are put in order, since people sort their sheets."""

        def utterance_of(row: Row) -> tuple[object, ...]:
            return self._speaker(row), row.cells.get("turn", row.cells.get("text", row.number))

        numbered = [str(row.cells.get("turn", "")).isdecimal() for row in rows]
        if any(numbered):
            numbers = []
            for row in rows:
                with naming(row.place):
                    numbers.append(fields.whole(row.cells.get("turn", ""), "turn"))
            rows = [replace(row, cells=row.cells | {"turn": n}) for n, row in zip(numbers, rows, strict=True)]
            rows.sort(key=lambda row: row.cells["turn"])
        for count, (_, run) in enumerate(groupby(rows, utterance_of), 1):
            own = list(run)
            yield own[0].cells["turn"] if any(numbered) else count, own

    def _mention(self, row: Row, dialogue: str) -> Mention | None:
        cells = {name: str(value) for name, value in row.cells.items() if str(value).lower() not in _NO_VALUE}
        if "mention" not in cells and "referent" not in cells:
            return None
        with naming(row.place):
            flags = {name: fields.truth(cells[name], name) for name in ("pronoun", "plural") if name in cells}
            if cells.get("pattern", "").lower() == "pronoun":
                flags["pronoun"], cells["pattern"] = True, ""
            pattern, words = self._pattern(row, cells), cells.get("mention", "")
            if not words and pattern is None and not flags.get("pronoun"):
                if self.has_mentions or not cells.get("text"):
                    raise InputError('a referent needs its words under "mention", or its "pattern"')
                words = cells["text"]
                self.notes['mentions are whole utterances, since there is no column "mention"'] += 1
            referents = self._ids(split_ids(cells.get("referent", "")), dialogue)
            return labelled(self.parser, words, referents, pattern, **flags)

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
