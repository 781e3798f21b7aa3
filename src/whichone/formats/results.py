"""Tables of results, as CSV or TSV."""

import csv
import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from whichone.core.errors import InputError
from whichone.formats.files import replacing, without_gz

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_TABLE_SUFFIXES = {*_SEPARATORS, ".tab", ".psv", ".xls", ".xlsx", ".xlsm", ".ods", ".parquet", ".feather", ".arff"}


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


def is_named_as_table(path: Path) -> bool:
    return without_gz(path).suffix.lower() in _TABLE_SUFFIXES


def warn_if_named_as_table(path: Path, advice: str) -> None:
    """For a file that gets JSON Lines whatever it is called."""
    if is_named_as_table(path):
        logging.getLogger("whichone").warning("%s: this will hold JSON Lines, not a table; %s", path, advice)


def _cell(value: Any) -> Any:
    if isinstance(value, str) and (value.startswith(("\t", "\r")) or value.lstrip().startswith(("=", "+", "-", "@"))):
        return f"'{value}"  # a spreadsheet would run it as a formula
    return "" if isinstance(value, float) and math.isnan(value) else value
