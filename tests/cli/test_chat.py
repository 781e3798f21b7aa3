import io
import json
import subprocess
import sys

import pytest
from scenery import DESK


@pytest.fixture
def chat(run, monkeypatch):
    def chat(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        status, out, errors = run("chat", "--json", *arguments)
        return status, [json.loads(line) for line in out.splitlines()], errors

    return chat


def test_every_line_gets_exactly_one_line(chat):
    kinds = {
        "the cup": "answer",
        "I like the laptop": "noted",
        "": "unclear",
        "hello": "unclear",
        "/describe c1": "expression",
        "/describe nothing": "unclear",
        f"/look {DESK}": "view",
        "/look absent.jpg": "unclear",
        "/dance": "unclear",
        "cup " * 600: "unclear",
    }
    status, lines, _ = chat(kinds, DESK)
    assert (status, [line["kind"] for line in lines]) == (0, list(kinds.values()))


def test_a_turn_is_flushed_and_saved_before_the_next_is_read(chat, tmp_path):
    command = [sys.executable, "-m", "whichone", "chat", DESK, "--json", "--save", tmp_path / "talk.jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("I like the cup", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["outcome"] == "ambiguous"
        process.kill()
    _, lines, _ = chat(["the blue one", "the laptop", "the cup I like"], "--resume", tmp_path / "talk.jsonl")
    assert [line["referents"][0]["id"] for line in lines] == ["c2", "l1", "c2"]


def test_saving_loses_neither_an_earlier_conversation_nor_another_file(chat, write, tmp_path):
    chat(["the laptop"], DESK, "--save", tmp_path / "talk.jsonl")
    earlier = (tmp_path / "talk.jsonl").read_text()
    chat([], DESK, "--save", tmp_path / "talk.jsonl")
    assert (tmp_path / "talk.jsonl.1").read_text() == earlier
    notes = write("notes.txt", "mine")
    assert (chat([], DESK, "--save", notes)[0], notes.read_text()) == (2, "mine")
