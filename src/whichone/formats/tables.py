"""The one reader of rows: JSON Lines, a JSON list, an Excel workbook, or CSV with any usual separator."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats.fields import key_of, record, required
from whichone.formats.files import naming, parse_json, read_text
from whichone.formats.workbooks import sheets_of

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50

Spellings = Mapping[str, Sequence[str]]  # a column, and the names that it may have in a file, best first


@dataclass(frozen=True)
class Row:
    """One row of data. A row that cannot be read carries its fault, so that it can fail alone."""

    number: int  # counting data rows, from 1
    place: str
    cells: dict[str, Any]  # by plain column name; blank cells are absent
    fault: str | None = None

    def __getitem__(self, column: str) -> Any:
        if self.fault:
            raise InputError(self.fault)
        return required(self.cells, column)


def read_rows(path: Path, columns: Sequence[str], spellings: Spellings | None = None) -> Iterator[Row]:
    """The rows of a file. `columns` must be there: they are how a table's header and separator are recognised."""
    wanted = _Wanted(columns, spellings or {})
    if path.suffix.lower() == ".xlsx":
        found = _workbook_rows(path, wanted)
    else:
        text = read_text(path)
        is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip()[0] in "{["
        found = _json_rows(text, wanted) if is_json else _csv_rows(text, wanted)
    with naming(path):
        for number, (place, cells, fault) in enumerate(found, 1):
            yield Row(number, f"{path}, {place}", cells, fault)


_Found = Iterator[tuple[str, dict[str, Any], str | None]]


class _Wanted:
    """Recognises the header, and remembers the nearest miss."""

    def __init__(self, columns: Sequence[str], spellings: Spellings) -> None:
        self.columns, self.spellings = set(columns), spellings
        self._nearest: tuple[int, int, list[str]] = (0, 0, [])

    def renamed(self, cells: Iterable[str]) -> list[str]:
        names = [key_of(cell) for cell in cells]
        ours = {next((name for name in known if name in names), None): key for key, known in self.spellings.items()}
        return [ours.get(name, f"{name} (unmapped)" if name in self.spellings else name) for name in names]

    def is_header(self, cells: list[str]) -> bool:
        present = self.columns & set(self.renamed(cells))
        self._nearest = max(self._nearest, (len(present), sum(map(bool, cells)), cells), key=lambda miss: miss[:2])
        return present == self.columns

    def absence(self) -> InputError:
        cells = self._nearest[2]
        absent = min(self.columns - set(self.renamed(cells)))
        name = next(iter(self.spellings.get(absent, ())), absent)
        return InputError(f'no column "{name}" (found: {", ".join(filter(None, map(key_of, cells)))[:200]})')


def _json_rows(text: str, wanted: _Wanted) -> _Found:
    lines = ((f"line {number}", line) for number, line in enumerate(io.StringIO(text, None), 1) if line.strip())
    start = text.lstrip()
    is_list = start.startswith("[") and text.rstrip().endswith("]")
    if is_list:
        lines = ((f"item {number}", item) for number, item in enumerate(parse_json(text), 1))
    elif start.partition("\n")[0].strip() == "{":  # one object, laid out over several lines
        lines = (pair for pair in [("line 1", text)])
    for place, item in lines:
        try:
            cells = record(item if is_list else parse_json(item), "a row")
            yield place, dict(zip(wanted.renamed(cells), cells.values(), strict=True)), None
        except InputError as error:
            yield place, {}, str(error)


def _csv_rows(text: str, wanted: _Wanted) -> _Found:
    for row, line in enumerate(islice(io.StringIO(text, None), HEADER_SEARCH_ROWS)):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
            if wanted.is_header(cells):
                yield from _under_header(_csv_cells(text, row, separator), row + 1, wanted, "")
                return
    raise wanted.absence()


def _csv_cells(text: str, skipped: int, separator: str) -> Iterator[list[str]]:
    # Strict, or one stray quotation mark would swallow every later row without a word.
    lines, row = islice(io.StringIO(text, None), skipped, None), skipped
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            row += 1
            yield cells
    except csv.Error as error:
        raise InputError(f"row {row + 1} has a stray quotation mark or an overlong cell ({error})") from error


def _workbook_rows(path: Path, wanted: _Wanted) -> _Found:
    tables = []
    for name, rows in sheets_of(path):
        headers = (row for row, cells in enumerate(rows[:HEADER_SEARCH_ROWS]) if wanted.is_header(cells))
        if (row := next(headers, None)) is not None:
            tables.append((name, row, rows[row:]))
    if not tables:
        raise wanted.absence()
    if len(tables) > 1:
        raise InputError(f'the sheets "{tables[0][0]}" and "{tables[1][0]}" both hold such a table; keep one in a file')
    name, row, rows = tables[0]
    yield from _under_header(iter(rows), row + 1, wanted, f'sheet "{name}", ')


def _under_header(rows: Iterator[list[str]], header_row: int, wanted: _Wanted, sheet: str) -> _Found:
    written = [key_of(cell) for cell in next(rows)]
    if repeated := next((name for name in written if name and written.count(name) > 1), None):
        raise InputError(f'the column "{repeated}" appears twice')
    header = wanted.renamed(written)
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
