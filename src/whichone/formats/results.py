"""Tables of results, as CSV or TSV, and the names that files of results may have."""

import csv
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats.files import replacing

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_OF_JSON_LINES = (".jsonl", ".ndjson", ".txt", "")


def write_csv(path: Path, rows: Sequence[Mapping[str, Any]]) -> None:
    write_table(path, list(dict.fromkeys(column for row in rows for column in row)), rows)


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """As a stream, with the separator that the name says."""
    separator = separator_for(path)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def separator_for(path: Path) -> str:
    if path.suffix.lower() not in _SEPARATORS:
        raise InputError(f"{path}: the name of a table must end in {' or '.join(_SEPARATORS)}")
    return _SEPARATORS[path.suffix.lower()]


def check_named_as_json_lines(path: Path, advice: str = "call it .jsonl") -> None:
    """A file holds what its name says."""
    if path.suffix.lower() not in _OF_JSON_LINES:
        raise InputError(f"{path}: this file would hold JSON Lines, which its name does not say; {advice}")


def _cell(value: Any) -> Any:
    if isinstance(value, str) and (value.startswith(("\t", "\r")) or value.lstrip().startswith(("=", "+", "-", "@"))):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return "" if isinstance(value, float) and math.isnan(value) else value
