import json
from pathlib import Path

import pytest
from answering import take, thing

import whichone

TABLE = Path(__file__).parents[3] / "examples" / "table.json"
GERMAN = {
    "nimm die rote Tasse": take("cup", "red"),
    "nimm die Tasse": take("cup"),
    "die blaue": {"things": [thing("cup", "blue")]},
    "Finger weg von der roten Tasse": take("cup", "red", mood="ban"),
}


def german(text, names):
    return GERMAN[text]


def always(meaning):
    return whichone.Agent(reader=lambda text, names: meaning)


@pytest.mark.parametrize("form", [dict, json.dumps, lambda _: whichone.read("take the red cup")])
def test_a_reader_gives_a_meaning_its_values_or_its_json_and_the_text_stays_the_users(form):
    agent = always(form({**take("cup", "red"), "text": "something else"}))
    order = agent.command(TABLE, "nimm die rote Tasse")
    assert order.ready and order.steps[0].theme.referents[0].id == "c1"
    assert "something else" not in json.dumps(order.to_dict())
    assert agent.point(TABLE, "die rote Tasse").phrase == "die rote Tasse"


def test_a_reader_gets_the_scenes_words_once_a_line_and_is_not_asked_about_anything_else():
    calls = []
    agent = whichone.Agent(reader=lambda *given: calls.append(given) or take("cup", "red"))
    talk = whichone.Conversation(TABLE, agent=agent)
    assert talk.describe("c1").phrase == "the red cup" and talk.hear(take("laptop")).ready
    talk.look(whichone.Scene(talk.scene.entities[:2]), partial=True)  # each line is then heard twice
    talk.hear("nimm die rote Tasse")
    assert calls == [("nimm die rote Tasse", list(talk.words))]
    assert set(talk.words) == set(whichone.look(TABLE).words)


def test_questions_and_bans_hold_whoever_reads():
    talk = whichone.Conversation(TABLE, agent=whichone.Agent(reader=german))
    assert not talk.hear("nimm die Tasse").ready
    assert talk.hear("die blaue").ready
    talk.hear("Finger weg von der roten Tasse")
    assert not talk.hear("nimm die rote Tasse").ready


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "not NoneType"),
        ([take("cup")], "not list"),
        ("take the laptop", "not valid JSON"),
        ('"take the laptop"', "not str"),
        (take("cup", mood="eager"), r"acts\[0\]\.mood"),
        ({"things": [{"among": ["c1"]}]}, "among"),
        (take("cup", first={"stance": {"at": {"among": ["c1"]}}}), "among"),
    ],
)
def test_nonsense_from_a_reader_is_one_error(given, cause):
    with pytest.raises(whichone.ReaderError, match=f"the reader gave no valid meaning.*{cause}"):
        always(given).command(TABLE, "nimm die Tasse")


def test_a_reader_that_raises_leaves_the_conversation_as_it_was(tmp_path):
    talk = whichone.Conversation(TABLE, agent=whichone.Agent(reader=german))
    talk.hear("nimm die Tasse")
    talk.save(tmp_path / "before.jsonl")
    with pytest.raises(whichone.ReaderError, match=r"the reader has failed \(KeyError: 'wie bitte'\)"):
        talk.hear("wie bitte")
    talk.save(tmp_path / "after.jsonl")
    assert (tmp_path / "after.jsonl").read_text() == (tmp_path / "before.jsonl").read_text()
    assert talk.hear("die blaue").ready


@pytest.mark.parametrize("line", ["don't touch the red cup", "never mind", "take the red cup if it is empty"])
def test_no_reader_can_turn_english_that_holds_back_into_a_ready_order(line):
    assert not always(take("cup", "red")).command(TABLE, line).ready


def test_an_english_ban_stands_though_the_reader_has_missed_it():
    talk = whichone.Conversation(TABLE, agent=always(take("cup", "red")))
    talk.hear("don't touch the red cup")
    assert not talk.hear("nimm die rote Tasse").ready


def test_a_function_may_give_english_words_a_sense_of_its_own():
    assert always(take("cup", "red")).command(TABLE, "bring me the usual").ready


def test_a_line_that_is_too_long_does_not_reach_the_reader():
    with pytest.raises(whichone.InputError, match="the limit is"):
        whichone.Conversation(TABLE, agent=whichone.Agent(reader=german)).hear("a " * 2000)


def test_a_url_is_no_reader():
    with pytest.raises(whichone.InputError, match=r"ServerReader\(url, model\), not str"):
        whichone.Agent(reader="http://127.0.0.1:8080")
