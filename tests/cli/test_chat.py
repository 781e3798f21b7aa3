import io
import json
import subprocess
import sys

import pytest
from scenery import DESK, ROOM

import whichone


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
        "/look --partial": "unclear",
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


@pytest.mark.parametrize("resumes", [False, True])
def test_a_second_chat_cannot_save_to_the_file_of_one_that_is_running(chat, tmp_path, resumes):
    file, link = tmp_path / "talk.jsonl", tmp_path / "link.jsonl"
    link.symlink_to(file)
    command = [sys.executable, "-m", "whichone", "chat", DESK, "--save", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        print("I bought the laptop", file=first.stdin, flush=True)
        first.stdout.readline()
        for name in (file, link):
            status, lines, errors = chat(["the cup"], *(["--resume", file] if resumes else [DESK]), "--save", name)
            assert (status, lines) == (2, []) and "another chat is saving to this file" in errors
    status, lines, _ = chat(["the thing I bought"], "--resume", link, "--save", link)
    assert (status, lines[0]["referents"][0]["id"], link.is_symlink()) == (0, "l1", True)


def test_what_a_program_saves_there_meanwhile_is_set_aside(run, monkeypatch, tmp_path):
    def lines():
        other = whichone.Conversation(DESK)
        other.hear("I bought the laptop")
        other.save(tmp_path / "talk.jsonl")
        yield "the red cup"

    monkeypatch.setattr("whichone.cli.chat.input_lines", lines)
    assert run("chat", DESK, "--save", tmp_path / "talk.jsonl")[0] == 0
    assert "I bought the laptop" in whichone.Conversation.resume(tmp_path / "talk.jsonl.1").said_of("l1")
    assert whichone.Conversation.resume(tmp_path / "talk.jsonl").said_of("c1") == ["the red cup"]


@pytest.mark.parametrize("assumed", ["cp1252", "cp932", "utf-8", "ascii"])
@pytest.mark.parametrize("sent", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "ascii"])
def test_a_piped_ban_holds_in_any_encoding(run, monkeypatch, sent, assumed):
    if (sent, assumed) == ("cp1252", "cp932"):
        sent = "cp932"  # a system's own code page is the only one that its programs write
    piped = "don\u2019t touch the red cup\r\npick up the red cup\r\n".encode(sent, "replace")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(piped)), assumed))
    ban, request = map(json.loads, run("chat", DESK, "--json")[1].splitlines())
    assert ban["phrase"].replace("\u2019", "'") == "don't touch the red cup" and not request["ready"]


@pytest.mark.parametrize("name", ["talk.csv", "talk.jsonl.gz"])
def test_a_conversation_or_corpus_is_not_saved_under_another_formats_name(chat, tmp_path, name):
    assert chat(["the cup"], DESK, "--save", tmp_path / name)[0] == 2
    corpus = whichone.read_corpus(DESK.with_name("corpus-v1.jsonl"))
    for save in (whichone.Conversation(DESK).save, lambda path: whichone.write_corpus(corpus, path)):
        with pytest.raises(whichone.InputError, match="jsonl"):
            save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_done_moves_the_things_once_and_is_saved(chat, tmp_path):
    file = tmp_path / "talk.jsonl"
    _, lines, _ = chat(["/done", "put the red cup on the chair", "/done it", "/Done", "/done"], ROOM, "--save", file)
    assert [line["kind"] for line in lines] == ["unclear", "answer", "unclear", "done", "unclear"]
    ((move,), (moved,)) = lines[1]["steps"][0]["moves"], lines[3]["moved"]
    assert (moved["id"], moved["centre"]) == (move["id"], move["position"]) and lines[4]["error"]
    _, (back,), _ = chat(["undo that"], "--resume", file)
    assert back["steps"][0]["moves"][0]["position"] == list(whichone.look(ROOM).by_id[move["id"]].centre)


def test_an_order_that_has_failed_can_be_tried_again(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("put the red cup on the chair\n/failed\ntry again\n/done\n"))
    order, failure, again, success = run("chat", ROOM)[1].splitlines()
    assert "try again" in failure and (again, success) == (order, "Done. [c1]")


@pytest.mark.parametrize("line", ["/look --partial {}", '/look "{}" --partial'])
def test_what_a_partial_view_leaves_out_is_out_of_view(chat, write, line):
    part = write("a part.json", {"entities": [whichone.look(ROOM).by_id["s1"].to_dict()]})
    _, (view, cup, chair), _ = chat([line.format(part), "the red cup", "the chair"], ROOM)
    assert view["gone"] == [] and [turn["referents"][0]["in_view"] for turn in (cup, chair)] == [False, True]
