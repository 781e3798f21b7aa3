import json

import pytest
from scenery import DESK

import whichone


def test_each_word_is_shown_with_its_part_and_what_it_hangs_on(run):
    status, out, _ = run("read", "take the red cup")
    words, outline = out.split("\n\n")
    assert status == 0
    assert [line.split() for line in words.splitlines()] == [
        ["1", "take", "act"],
        ["2", "the", "ignored"],
        ["3", "red", "colour", "->", "4", "cup"],
        ["4", "cup", "thing", "->", "1", "take"],
    ]
    assert "kind: take" in outline and "type: cup" in outline


def test_a_scene_adds_what_ruled_out_what(run):
    status, out, _ = run("read", "take the red cup", DESK)
    words, search, reply = out.split("\n\n")
    assert (status, len(words.splitlines()), reply) == (0, 4, "I'll take the red cup.\n")
    assert search.startswith("the red cup (thing)\n") and "  “red” ruled out the blue cup.\n" in search


def test_with_a_scene_the_json_has_the_meaning_and_the_explanation(run):
    printed = json.loads(run("read", "the red cup", DESK, "--json")[1])
    turn = whichone.Conversation(DESK).hear("the red cup")
    meaning = whichone.read("the red cup").to_dict()
    assert printed == {"meaning": meaning, **turn.explanation.to_dict(), "reply": turn.reply}


def test_the_json_stands_in_for_the_line(run):
    _, out, _ = run("read", "take the red cup", "--json")
    [step] = whichone.command(DESK, json.loads(out)).steps
    assert [thing.id for thing in step.theme.referents] == ["c1"]


def test_the_schema_has_every_key_of_the_json(run):
    schema, meaning = (json.loads(run("read", *arguments)[1]) for arguments in (["--schema"], ["take it", "--json"]))
    assert meaning.keys() <= schema["properties"].keys()
    assert meaning["acts"][0].keys() <= schema["$defs"]["Act"]["properties"].keys()


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ([], "either a line"),
        (["the cup", "--schema"], "either a line"),
        ([" "], "empty"),
        (["cup " * 600], "limit"),
        (["the cup", "nowhere.json"], "nowhere.json"),
        ([DESK, "the cup"], "comes first"),
    ],
)
def test_bad_input_is_one_message(run, arguments, fault):
    status, out, errors = run("read", *arguments)
    assert (status, out, errors.count("\n")) == (2, "", 1) and fault in errors
