import pytest

from whichone import InputError
from whichone.formats.files import replacing


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(write, tmp_path):
    path = write("answers.jsonl", "old")
    with pytest.raises(InputError, match="no space left"), replacing(path) as draft:
        draft.write_text("ne")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
