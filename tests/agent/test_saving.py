import json
from pathlib import Path

import pytest
from conversing import done
from PIL import Image
from scenery import DESK

import whichone
from whichone.agent.demo import sample_photo

SAMPLE = Path(__file__).parents[1] / "samples" / "conversation-v1.jsonl"
LINES = ["I like the red cup", "the laptop", "call it Hal", "Anna broke the blue cup", "both cups", "the cup", "blue"]
PROBES = ["the cup I like", "Hal", "the cup Anna broke", "no, the other one", "pick it up"]


def ids(turn):
    return [referent.id for referent in turn.referents]


@pytest.mark.parametrize("stop", range(len(LINES) + 1))
def test_a_conversation_resumed_at_any_turn_goes_on_as_it_would_have(stop, tmp_path):
    talk = whichone.Conversation(DESK)
    for line in LINES[:stop]:
        talk.hear(line)
    talk.save(tmp_path / "talk.jsonl")
    resumed = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    for line in LINES[stop:] + PROBES:
        assert resumed.hear(line).to_dict() == talk.hear(line).to_dict()
    assert resumed.describe("c2") == talk.describe("c2")


def test_a_conversation_of_version_1_opens_whole():
    talk = whichone.Conversation.resume(SAMPLE)
    assert [ids(talk.hear(line)) for line in ("the blue one", "the cup Anna broke", "Hal")] == [["c2"], ["c2"], ["l1"]]
    assert talk.hear("the desk").reply == "The desk has gone."


@pytest.mark.parametrize("sample", ["conversation-v3-request.jsonl", "conversation-v3-meanings.jsonl"])
def test_a_saved_conversation_keeps_its_names_owners_bans_and_open_request(sample):
    talk = whichone.Conversation.resume(SAMPLE.with_name(sample))
    assert done(talk.hear("the dining table")) == "cup3 table2"
    assert [ids(talk.hear(line)) for line in ("Hal", "Anna's cup", "the book I bought")] == [
        ["kettle"],
        ["cup1"],
        ["book1"],
    ]
    for order in ("open the fridge", "bring me the yellow cushion", "put Hal in the sink"):
        assert talk.hear(order).reply.startswith("You told me")
    assert done(talk.hear("bring me the blue cushion")) == "cushion2"


def test_a_saved_conversation_keeps_what_was_done_and_what_is_still_to_be_reported():
    talk = whichone.Conversation.resume(SAMPLE.with_name("conversation-v3-history.jsonl"))
    talk.done()
    assert ids(talk.hear("the thing you moved first")) == ["lemon"]
    assert ids(talk.hear("the thing you just moved")) == ["can"]
    assert [move.id for move in talk.hear("put the onion back").steps[0].moves] == ["onion"]
    assert talk.hear("give me the knife").reply.startswith("You told me")


def test_a_memory_of_a_later_version_is_refused(write):
    saved = json.loads(SAMPLE.read_text())
    saved["conversation"]["memory"]["version"] = 99
    with pytest.raises(whichone.InputError, match=r"talk\.jsonl.*upgrade"):
        whichone.Conversation.resume(write("talk.jsonl", saved))


def test_a_saved_conversation_is_a_corpus():
    (dialogue,) = whichone.read_corpus(SAMPLE).dialogues
    mentions = [mention for utterance in dialogue.utterances for mention in utterance.mentions]
    assert (mentions[0].referents, mentions[0].pattern, mentions[1].pronoun) == (("l1",), {"type"}, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 4}, "upgrade"), ({"conversation": None}, "not a conversation"), ({"conversation": {}}, 'no "scene"')],
)
def test_a_file_that_cannot_be_resumed_says_why(change, cause, write):
    with pytest.raises(whichone.InputError, match=rf"talk\.jsonl.*{cause}"):
        whichone.Conversation.resume(write("talk.jsonl", json.loads(SAMPLE.read_text()) | change))


@pytest.mark.models
def test_things_keep_what_was_said_of_them_in_a_shifted_view_and_after_resuming(coffee, tmp_path):
    talk = whichone.Conversation(coffee)
    (cup,) = ids(talk.hear("I bought the cup"))
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    assert cup in talk.look(Image.open(sample_photo()).crop((90, 0, 600, 380)).point(lambda value: value * 0.8)).kept
    (moved,) = talk.hear("the thing I bought").referents
    assert moved.id == cup and moved.xyxy[0] == pytest.approx(82, abs=15)
    talk.look(Image.open(sample_photo().with_name("astronaut.png")))
    assert talk.hear("the thing I bought").reply == "The cup may be out of view now."
