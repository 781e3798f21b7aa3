import gzip

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from whichone import InputError
from whichone.core import limits
from whichone.formats.files import files_in, read_text, replacing


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(write, tmp_path):
    path = write("answers.jsonl", "old")
    with pytest.raises(InputError, match="no space left"), replacing(path) as draft:
        draft.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\0\ufeff"), max_size=8))
@example("2\u00d74")
@example('<meta charset="koi8-r">\u00e9')
def test_any_short_unicode_text_is_read_back(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "short.txt"
    for content in (text.encode(), *(f"\ufeff{text}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be"))):
        path.write_bytes(content)
        assert read_text(path, may_be_empty=True) == text


@pytest.mark.parametrize("text", ["2\u00d74", "caf\u00e9", "\u20ac5", "x" * 2**21 + "\u00df"], ids=len)
def test_what_is_not_utf_8_is_windows_1252(text, write):
    assert read_text(write("classes.txt", text.encode("cp1252"))) == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x81\x8d", "not text"),
        (b"\xef\xbb\xbfcaf\xe9", "mixes encodings"),
        ("cups".encode("utf-16")[:-1], "cut off"),
        (gzip.compress(b"cup", mtime=0)[:-3], "compressed file is cut off"),
        (gzip.compress(b"cup" * 100, mtime=0), "larger than the limit"),
    ],
)
def test_unreadable_text_is_refused(content, message, write, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    with pytest.raises(InputError, match=message):
        read_text(write("a.txt.gz", content))


def test_a_scene_file_may_be_gzipped(write, run):
    scene = b'{"version": 1, "entities": [{"label": "cup", "xyxy": [0, 0, 9, 9]}]}'
    status, out, _ = run("point", "the cup", write("table.json.gz", gzip.compress(scene)))
    assert status == 0 and "Here is the cup" in out


def test_a_folders_gzipped_files_count_unless_they_are_copies(write, tmp_path):
    a, _, b = (write(name, "") for name in ("a.csv", "a.csv.gz", "b.csv.gz"))
    assert files_in(tmp_path, "*.csv") == [a, b]
