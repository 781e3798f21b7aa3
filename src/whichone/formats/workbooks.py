"""The cells of an Excel workbook, as text."""

import io
import warnings
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from whichone.core import limits
from whichone.core.errors import InputError
from whichone.formats.files import read_bytes


@dataclass(frozen=True)
class Merge:
    """Cells that show the value of their top left one. Places count from 0."""

    rows: range
    columns: range


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]  # as stored: of different lengths, and without the values that merging shows
    merges: list[Merge]

    def headings(self, row: int) -> list[str]:
        """A row as names of columns. A merged cell names only its first column."""
        cells = list(self.rows[row])
        for merge in self.merges:
            if row in merge.rows:
                _put(cells, merge.columns, "")
                _put(cells, merge.columns[:1], self._value(merge))
        return cells

    def last_merged_with(self, row: int) -> int:
        last = max((merge.rows[-1] for merge in self.merges if row in merge.rows), default=row)
        return min(last, len(self.rows) - 1)

    def table_from(self, header_row: int) -> list[list[str]]:
        """The header and the rows below it, in which each cell of a merge has its value."""
        header, body = self.headings(header_row), [list(cells) for cells in self.rows[header_row + 1 :]]
        named = [column for column, name in enumerate(header) if name.strip()]
        for merge in self.merges:
            is_caption = named[0] in merge.columns and named[-1] in merge.columns  # across the table, so no data
            if merge.rows.start > header_row:
                columns = range(merge.columns.start, min(merge.columns.stop, named[-1] + 1))
                for cells in body[merge.rows.start - header_row - 1 : merge.rows.stop - header_row - 1]:
                    _put(cells, columns[:1] if is_caption else columns, self._value(merge))
        return [header, *body]

    def _value(self, merge: Merge) -> str:
        cells = self.rows[merge.rows.start]
        return cells[merge.columns.start] if merge.columns.start < len(cells) else ""


def sheets_of(path: Path) -> list[Sheet]:
    """A formula gives the value that was last saved."""
    import openpyxl

    file = io.BytesIO(read_bytes(path))
    try:
        archive = zipfile.ZipFile(file)
        if sum(member.file_size for member in archive.infolist()) > limits.DOCUMENT_BYTES:
            raise InputError(f"unpacked, the file is larger than the limit of {limits.DOCUMENT_BYTES >> 20:,} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles, which we do not read
            sheets = [_sheet(sheet) for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True)]
        if not sheets:  # openpyxl passes over a sheet whose part is lost
            raise ValueError("no sheet")
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own: damage comes out as nearly any built-in one
        raise InputError("this is not an xlsx workbook, or it is damaged") from error
    return sheets


def _sheet(sheet: Any) -> Sheet:
    from openpyxl.worksheet.cell_range import CellRange

    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    rows = [[_text(cell) for cell in row] for row in sheet.iter_rows(values_only=True)]
    merges = []
    # A streamed sheet does not tell its merges, and a loaded one makes an object of every cell that they cover.
    with sheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            if element.tag.endswith("}mergeCell"):
                area = CellRange(element.attrib["ref"])
                merges.append(Merge(range(area.min_row - 1, area.max_row), range(area.min_col - 1, area.max_col)))
            element.clear()
    return Sheet(sheet.title, rows, merges)


def _put(cells: list[str], columns: range, value: str) -> None:
    if columns:
        cells += [""] * (columns.stop - len(cells))
        cells[columns.start : columns.stop] = [value] * len(columns)


def _text(cell: object) -> str:
    return "" if cell is None else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
