import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichone import InputError
from whichone.formats.tables import SEPARATORS, read_rows

WANTED = [{"image": "caf\u00e9.jpg", "phrase": "the cup, please"}]


def cells(path):
    return [row.cells for row in read_rows(path, ("image", "phrase"))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'image,phrase\ncaf\u00e9.jpg,"the cup, please"',
        "sep=;\r\n Image ;PHRASE;\r\n;;\r\ncaf\u00e9.jpg;the cup, please;\r\n",
        "My requests, March\n\nphrase\timage\nthe cup, please\tcaf\u00e9.jpg\n\n",
        '\n{"Image": "caf\u00e9.jpg", "phrase": "the cup, please", "id": null}\r\n',
        '[{"image": "caf\u00e9.jpg",\n "phrase": "the cup, please"}]',
    ],
)
def test_files_as_people_save_them(text, encoding, write):
    assert cells(write("requests.txt", text.encode(encoding))) == WANTED


def test_a_missing_column_is_named_beside_those_that_are_there(write):
    with pytest.raises(InputError, match=r'rows\.csv: no column "phrase" \(found: image, text\)'):
        cells(write("rows.csv", "Title\nimage;text\na.jpg;cup"))


def test_an_unquoted_separator_is_a_fault_and_not_a_shorter_phrase(write):
    (row,) = read_rows(write("rows.csv", "image,phrase\na.jpg,the cup, the red one"), ("image", "phrase"))
    with pytest.raises(InputError, match="3 cells under 2 columns"):
        row["phrase"]


def test_a_stray_quote_does_not_swallow_the_later_rows(write):
    with pytest.raises(InputError, match="row 2 has a stray quotation mark"):
        cells(write("rows.csv", 'image,phrase\na.jpg,"the cup\nb.jpg,the bowl\n'))


CELL = st.text('ab ,;|\t"\n\u00e9', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.tuples(CELL, CELL), max_size=4), st.sampled_from(SEPARATORS))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("image", "phrase"), *rows])
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    path.write_bytes(text.getvalue().encode())
    assert cells(path) == [{"image": image, "phrase": phrase} for image, phrase in rows]
