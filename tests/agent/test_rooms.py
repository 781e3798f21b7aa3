import json
from dataclasses import replace

import pytest
from scenery import ROOM

import whichone
from whichone import Conversation, Entity, Pose, Scene


def ids(turn):
    return [referent.id for referent in turn.referents]


def unnamed(*things):
    """Cups whose ids only number this view. Each is its y and its attributes."""
    cups = [Entity(f"e{n}", "cup", None, own, centre=(1, y, 0)) for n, (y, own) in enumerate(things, 1)]
    scene = Scene(cups)
    return replace(scene, source=replace(scene.source, temporary_ids=frozenset(scene.by_id)))


def test_an_expression_has_the_centre_and_size_and_no_box():
    said = whichone.describe(ROOM, "t1").to_dict()
    assert list(said.items())[:3] == [("id", "t1"), ("centre", [2, 0, 0.35]), ("size", [0.8, 1.6, 0.7])]
    assert "xyxy" not in said


def test_like_things_keep_their_ids_by_their_centres():
    talk = Conversation(unnamed((0, {}), (1, {}), (2, {})))
    view = talk.look(unnamed((2.05, {}), (-0.05, {}), (5, {})))
    assert (view.kept, view.new, view.gone) == (("e3", "e1"), ("e4",), ("e2",))


def test_a_thing_stays_itself_when_it_is_picked_up_or_its_shade_is_measured_again():
    talk = Conversation(unnamed((0, {"colour": "#c21f1f", "held": False}), (1, {"colour": [31, 31, 194]})))
    view = talk.look(unnamed((0, {"colour": [35, 33, 190]}), (3, {"colour": "#c02222", "held": True})))
    assert view.kept == ("e2", "e1")


def test_left_follows_a_viewpoint_that_has_moved_since_saving(tmp_path):
    talk = Conversation(ROOM)
    assert ids(talk.hear("the cup on your left")) == ["c1"]
    talk.save(tmp_path / "talk.jsonl")
    opposite = replace(talk.scene, viewpoint=Pose((4, 0, 1.3), (-1, 0, 0)))
    assert ids(Conversation.resume(tmp_path / "talk.jsonl", opposite).hear("the cup on your left")) == ["c2"]


def test_a_saved_room_keeps_what_has_gone_and_is_a_corpus(tmp_path):
    talk, file = Conversation(ROOM), tmp_path / "talk.jsonl"
    talk.hear("I bought the key")
    talk.look(replace(talk.scene, entities=talk.scene.entities[:-1]))
    talk.save(file)
    resumed = Conversation.resume(file)
    assert resumed.scene.to_dict() == talk.scene.to_dict()
    assert resumed.hear("the thing I bought").reply == "The key has gone."
    view = whichone.read_corpus(file).dialogues[0].utterances[0].view
    assert (view.viewpoint, view.by_id["s1"]) == (talk.scene.viewpoint, talk.scene.by_id["s1"])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_conversation_of_any_version_is_saved_in_todays(version, tmp_path):
    Conversation.resume(ROOM.with_name(f"conversation-v{version}.jsonl")).save(tmp_path / "talk.jsonl")
    saved = json.loads((tmp_path / "talk.jsonl").read_text())
    assert (saved["version"], saved["conversation"]["scene"]["version"]) == (3, 3)
    assert Conversation.resume(tmp_path / "talk.jsonl").scene.to_dict() == saved["conversation"]["scene"]


def test_a_conversation_of_version_2_opens_whole():
    talk = Conversation.resume(ROOM.with_name("conversation-v2.jsonl"))
    assert [ids(talk.hear(line)) for line in ("the thing I like", "Hal")] == [["t1"], ["s1"]]
    assert talk.hear("the key").reply == "The key has gone."


def test_what_a_turn_did_not_follow_is_spelt_as_typed():
    turn = Conversation(ROOM).hear("the cup Kitty-Corner to the table")
    assert turn.unheard == ("Kitty-Corner to the table",)
