"""The cells of an Excel workbook, as text."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import ParseError

from whichone.core import limits
from whichone.core.errors import InputError


def sheets_of(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sheet's name and rows. A formula gives the value that was last saved."""
    import openpyxl

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):  # of styles, which we do not read
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > limits.DOCUMENT_BYTES:
                raise InputError(f"unpacked, the file is larger than the limit of {limits.DOCUMENT_BYTES >> 20:,} MB")
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
                yield sheet.title, [[_text(cell) for cell in row] for row in sheet.iter_rows(values_only=True)]
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise InputError("this is not an xlsx workbook, or it is damaged") from error


def _text(cell: object) -> str:
    return "" if cell is None else str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
