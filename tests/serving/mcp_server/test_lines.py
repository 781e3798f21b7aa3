"""Meanings and a recogniser's guesses, wherever a tool takes words."""

import json

import jsonschema
import pytest

import whichone

MEANING = {"acts": whichone.read("take the laptop").to_dict()["acts"]}
TOOLS = {"point": "phrase", "command": "command", "hear": "line"}


def arguments(assistant, tool, said):
    return {TOOLS[tool]: said} | ({"conversation": assistant.start()} if tool == "hear" else {"scene": "table.json"})


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("sent", [lambda said: said, json.dumps], ids=["as it is", "as text"])
def test_a_meaning_or_guesses_stand_in_for_words(assistant, tool, sent):
    plain = assistant.call(tool, **arguments(assistant, tool, "take the laptop"))
    meant = assistant.call(tool, **arguments(assistant, tool, sent(MEANING)))
    guessed = assistant.call(tool, **arguments(assistant, tool, sent(["take the giraffe", "take the laptop"])))
    assert plain["outcome"] == meant["outcome"] == guessed["outcome"] == "found"
    assert plain["reply"] == meant["reply"] == guessed["reply"]
    assert guessed["guess"] == "take the laptop" and "guess" not in plain


@pytest.mark.parametrize("tool", TOOLS)
def test_a_faulty_meaning_is_refused_with_the_path_to_the_fault(assistant, tool):
    faulty = {"acts": [{"kind": "juggle", "verb": "juggle"}]}
    assert "at acts[0].kind" in assistant.refusal(tool, **arguments(assistant, tool, faulty))


def test_a_number_is_an_answer(assistant):
    talk = assistant.start()
    assistant.call("hear", conversation=talk, line="the cup")
    assert assistant.call("hear", conversation=talk, line=2)["referents"][0]["id"] == "c2"


def test_one_tool_gives_the_schema_and_no_other_bears_it(assistant):
    jsonschema.validate(MEANING, assistant.call("meaning_schema")["json_schema"])
    assert not any("$defs" in tool.input_schema for tool in assistant.tools().values())
