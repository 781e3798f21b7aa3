import gzip
import io
import zipfile

import openpyxl
import pytest

from whichone import InputError
from whichone.formats.tables import read_rows


def workbook(rows, *merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merges:
        book.active.merge_cells(area)
    book.save(file := io.BytesIO())
    return file.getvalue()


def cells(path):
    return [tuple(row.cells.values()) for row in read_rows(path, ("image", "phrase"))]


def test_each_merged_cell_has_the_value_and_a_merged_title_is_skipped(write):
    rows = [["Requests"], ["image", "phrase", "id"], ["a.jpg", "cup", 1], [None, "bowl"], ["b.jpg", "jug", 3]]
    path = write("rows.xlsx", workbook(rows, "A1:C1", "A3:A4", "B4:C4"))
    assert cells(path) == [("a.jpg", "cup", "1"), ("a.jpg", "bowl", "bowl"), ("b.jpg", "jug", "3")]


def test_a_header_may_be_two_rows_high_and_a_column_two_cells_wide(write):
    rows = [["image", "phrase", None, "Notes"], [None, None, None, "id"], ["a.jpg", "cup", None, 1]]
    (row,) = read_rows(write("rows.xlsx", workbook(rows, "A1:A2", "B1:C2", "B3:C3")), ("image", "phrase"))
    assert (row["image"], row["phrase"], row["id"]) == ("a.jpg", "cup", "1")


def test_a_caption_across_the_table_does_not_pass_for_a_whole_row(write):
    assert cells(write("rows.xlsx", workbook([["image", "phrase"], ["Day 2"]], "A2:B2"))) == [("Day 2",)]


SOUND = workbook([["image", "phrase"], ["a.jpg", 7]])


def test_a_workbook_may_be_gzipped(write):
    assert cells(write("rows.xlsx.gz", gzip.compress(SOUND))) == [("a.jpg", "7")]


def with_sheet(change):
    with zipfile.ZipFile(io.BytesIO(SOUND)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            if content := change(old.read(name)) if "sheet1" in name else old.read(name):
                new.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: None,
        lambda xml: xml[:-40],
        lambda xml: xml.replace(b"<v>7<", b"<v>x<"),
        lambda xml: xml.replace(b't="n"', b't="s"'),
        lambda xml: xml.replace(b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="?"/></mergeCells>'),
    ],
)
def test_a_damaged_sheet_gives_one_message(change, write):
    with pytest.raises(InputError, match=r"rows\.xlsx: this is not an xlsx workbook, or it is damaged"):
        cells(write("rows.xlsx", with_sheet(change)))


def test_a_changed_byte_is_refused_or_harmless(write):
    for place in range(0, len(SOUND), 37):
        path = write("rows.xlsx", SOUND[:place] + bytes([SOUND[place] ^ 0x55]) + SOUND[place + 1 :])
        try:
            assert cells(path) == [("a.jpg", "7")]
        except InputError as error:
            assert "damaged" in str(error) or "larger than the limit" in str(error)
