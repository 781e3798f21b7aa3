"""The one reader of rows: JSON Lines, a JSON list, or CSV with any usual separator."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats.fields import key_of, record, required
from whichone.formats.files import naming, parse_json, read_text

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 50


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


def read_rows(path: Path, columns: Sequence[str]) -> Iterator[Row]:
    """The rows of a file. `columns` must be there: they are how a table's header and separator are recognised."""
    text = read_text(path)
    with naming(path):
        is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip()[0] in "{["
        found = _json_rows(text) if is_json else _table_rows(text, columns)
        for number, (place, cells, fault) in enumerate(found, 1):
            yield Row(number, f"{path}, {place}", cells, fault)


_Found = Iterator[tuple[str, dict[str, Any], str | None]]


def _json_rows(text: str) -> _Found:
    lines = [(f"line {number}", line) for number, line in enumerate(io.StringIO(text, None), 1) if line.strip()]
    whole_list = text.lstrip().startswith("[") and text.rstrip().endswith("]")
    items = [(f"item {number}", item) for number, item in enumerate(parse_json(text), 1)] if whole_list else lines
    for place, item in items:
        try:
            yield place, record(item if whole_list else parse_json(item), "a row"), None
        except InputError as error:
            yield place, {}, str(error)


def _table_rows(text: str, columns: Sequence[str]) -> _Found:
    separator, header_row, header = _find_header(text, columns)
    if repeated := next((name for name in header if name and header.count(name) > 1), None):
        raise InputError(f'the column "{repeated}" appears twice')
    # Strict, or one stray quotation mark would swallow every later row without a word.
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    try:
        for row, cells in enumerate(reader, 1):
            cells = [cell.strip() for cell in cells]
            if row <= header_row or not any(cells) or _repeats(header, cells):
                continue
            fault = None
            if any(cells[len(header) :]):
                fault = (
                    f"{len(cells)} cells under {len(header)} columns; put quotes round text that holds {separator!r}"
                )
            yield f"row {row}", {name: cell for name, cell in zip(header, cells, strict=False) if cell}, fault
    except csv.Error as error:
        raise InputError(f"row {row + 1} has a stray quotation mark or an overlong cell ({error})") from error


def _repeats(header: list[str], cells: list[str]) -> bool:
    return len(cells) == len(header) and all(key_of(cell) == name for cell, name in zip(cells, header, strict=True))


def _find_header(text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    widest: list[str] = []
    for row, line in enumerate(islice(io.StringIO(text, None), HEADER_SEARCH_ROWS), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
            header = [key_of(cell) for cell in cells]
            if set(columns) <= set(header):
                return separator, row, header
            widest = max(widest, header, key=lambda names: (len(set(names) & set(columns)), len(names)))
    absent = next(column for column in columns if column not in widest)
    raise InputError(f'no column "{absent}" (found: {", ".join(filter(None, widest))[:200]})')
