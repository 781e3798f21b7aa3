"""The one reader of rows: JSON Lines, a JSON list, an Excel workbook, or CSV with any usual separator."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice, product
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats.fields import key_of, listed, record, required
from whichone.formats.files import naming, parse_json, read_lines, without_gz
from whichone.formats.workbooks import sheets_of

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50
# A cell such as: "monk" again. Programs often join cells by tabs without quoting them, and no quoted cell is like this.
_OPENS_WITH_A_QUOTATION = re.compile(r'(?<![^\t])"[^"\t\n]+"[^"\t\n][^\t\n]*')

Spellings = Mapping[str, Sequence[str]]  # a column, and the names that it may have in a file, best first
Columns = Sequence[str | tuple[str, ...]]  # of a tuple, any one will do


@dataclass(frozen=True)
class Row:
    """One row of data. A row that cannot be read carries its fault, so that it can fail alone."""

    number: int  # counting data rows, from 1
    place: str
    cells: dict[str, Any]  # by plain column name; blank cells are absent
    fault: str | None = None
    headings: Mapping[str, str] = field(default_factory=dict)  # of a table: each column's name as it is written

    @property
    def is_a_command(self) -> bool:
        """Beside a phrase, a column of that name is the user's own."""
        return "command" in self.cells and "phrase" not in self.cells

    def __getitem__(self, column: str) -> Any:
        if self.fault:
            raise InputError(self.fault)
        return required(self.cells, column)


def read_rows(path: Path, columns: Columns, spellings: Spellings | None = None, advice: str = "") -> Iterator[Row]:
    """The rows of a file, as a stream. `columns` must be there: a table's header and separator are told by them.

    `advice` is for a user whose table lacks one.
    """
    wanted = _Wanted(columns, spellings or {}, advice)
    with naming(path):
        is_workbook = without_gz(path).suffix.lower() in (".xlsx", ".xlsm")
        found = _workbook_rows(path, wanted) if is_workbook else _text_rows(path, wanted)
        for number, (place, cells, fault) in enumerate(found, 1):
            yield Row(number, f"{path}, {place}", cells, fault, wanted.headings)


_Found = Iterator[tuple[str, dict[str, Any], str | None]]


class _Wanted:
    """Recognises the header, and remembers the nearest miss."""

    def __init__(self, columns: Columns, spellings: Spellings, advice: str) -> None:
        self.columns = [(column,) if isinstance(column, str) else column for column in columns]
        self.spellings, self._advice = spellings, advice
        self.headings: dict[str, str] = {}
        self._nearest: tuple[int, int, list[str]] = (0, 0, [])

    def renamed(self, cells: Iterable[str]) -> list[str]:
        names = [key_of(cell) for cell in cells]
        ours = {next((name for name in known if name in names), None): key for key, known in self.spellings.items()}
        return [ours.get(name, f"{name} (unmapped)" if name in self.spellings else name) for name in names]

    def is_header(self, cells: list[str]) -> bool:
        lacking = self._lacking(cells)
        nearness = len(self.columns) - len(lacking), sum(map(bool, cells))
        self._nearest = max(self._nearest, (*nearness, cells), key=lambda miss: miss[:2])
        return not lacking

    def _lacking(self, cells: list[str]) -> list[str]:
        names = set(self.renamed(cells))
        return [choices[0] for choices in self.columns if names.isdisjoint(choices)]

    def absence(self) -> InputError:
        cells = self._nearest[2]
        absent = min(self._lacking(cells))
        name = next(iter(self.spellings.get(absent, ())), absent)
        found = ", ".join(filter(None, map(key_of, cells)))[:200]
        return InputError(f'no column "{name}" (found: {found}){self._advice and "; "}{self._advice}')


def _text_rows(path: Path, wanted: _Wanted) -> _Found:
    lines = dropwhile(lambda numbered: not numbered[1].strip(), enumerate(read_lines(path), 1))
    head = list(islice(lines, HEADER_SEARCH_ROWS))
    if not head:
        raise InputError("the file is empty")
    start, whole = head[0][1].strip(), (line for _, line in chain(head, lines))
    if re.match(r"\[\s*(\{|\]?$)", start):
        items = listed(parse_json("".join(whole)), "the file")
        return _json_rows(((f"item {number}", item) for number, item in enumerate(items, 1)), wanted, lambda item: item)
    if start == "{":  # one object, laid out over several lines
        return _json_rows([("line 1", "".join(whole))], wanted, parse_json)
    if start.startswith("{") or without_gz(path).suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return _json_rows(((f"line {n}", line) for n, line in chain(head, lines) if line.strip()), wanted, parse_json)
    for (skipped, (row, line)), separator in product(enumerate(head), SEPARATORS):
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
        if wanted.is_header(cells):
            return _under_header(_csv_cells(islice(whole, skipped, None), row, separator), row, wanted, "")
    if any("\0" in line for _, line in head):
        raise InputError("this is not text or an xlsx workbook; save the table as CSV in UTF-8")
    raise wanted.absence()


def _json_rows(items: Iterable[tuple[str, Any]], wanted: _Wanted, parse: Callable[[Any], Any]) -> _Found:
    for place, item in items:
        try:
            cells = record(parse(item), "a row")
            yield place, dict(zip(wanted.renamed(cells), cells.values(), strict=True)), None
        except InputError as error:
            yield place, {}, str(error)


def _csv_cells(lines: Iterable[str], row: int, separator: str) -> Iterator[list[str]]:
    if separator == "\t":
        lines = (_OPENS_WITH_A_QUOTATION.sub(_quoted, line) for line in lines)
    try:
        # Strict, or one stray quotation mark would swallow every later row without a word.
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            row += 1
            yield cells
    except csv.Error as error:
        raise InputError(f"row {row} has a stray quotation mark or an overlong cell ({error})") from error


def _quoted(cell: re.Match[str]) -> str:
    return '"' + cell[0].replace('"', '""') + '"'


def _workbook_rows(path: Path, wanted: _Wanted) -> _Found:
    tables = []
    for sheet in sheets_of(path):
        candidates = range(min(HEADER_SEARCH_ROWS, len(sheet.rows)))
        if (row := next((row for row in candidates if wanted.is_header(sheet.headings(row))), None)) is not None:
            last = sheet.last_merged_with(row)  # a header may be several rows high
            row = last if wanted.is_header(sheet.headings(last)) else row
            tables.append((sheet.name, row, sheet.table_from(row)))
    if not tables:
        raise wanted.absence()
    if len(tables) > 1:
        raise InputError(f'the sheets "{tables[0][0]}" and "{tables[1][0]}" both hold such a table; keep one in a file')
    name, row, rows = tables[0]
    yield from _under_header(iter(rows), row + 1, wanted, f'sheet "{name}", ')


def _under_header(rows: Iterator[list[str]], header_row: int, wanted: _Wanted, sheet: str) -> _Found:
    headings = [cell.strip() for cell in next(rows)]
    written = [key_of(cell) for cell in headings]
    if repeated := next((name for name in written if name and written.count(name) > 1), None):
        raise InputError(f'the column "{repeated}" appears twice')
    header = wanted.renamed(written)
    wanted.headings = dict(zip(header, headings, strict=True))
    for row, cells in enumerate(rows, header_row + 1):
        cells = [cell.strip() for cell in cells]
        repeats_header = len(cells) == len(written) and all(key_of(a) == b for a, b in zip(cells, written, strict=True))
        if any(cells) and not repeats_header:
            fault = None
            if any(cells[len(header) :]):
                fault = (
                    f"{len(cells)} cells under {len(header)} columns; put quotes round text that holds the separator"
                )
            yield f"{sheet}row {row}", {name: cell for name, cell in zip(header, cells, strict=False) if cell}, fault
