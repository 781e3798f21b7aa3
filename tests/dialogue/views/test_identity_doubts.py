"""What a conversation makes of the tracker's matches, which are dictated here."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scenery import numbered

import whichone
from whichone import Entity
from whichone.core.scene import Photo
from whichone.dialogue.views import out_of_view
from whichone.dialogue.views.tracking import Match, Tracker

LEFT, RIGHT = (40, 100, 120, 180), (460, 100, 540, 180)
BLANK = np.full((300, 600, 3), 235, np.uint8)


def view(*things, path=None):
    entities = [Entity(f"e{number}", label, box) for number, (label, box) in enumerate(things, 1)]
    return numbered(entities, Photo(BLANK, (600, 300), path))


@pytest.fixture
def look(monkeypatch):
    """Show a view in which the first known thing is on the right with some probability."""
    monkeypatch.setattr(out_of_view, "colours_of", lambda *_: ())

    def look(talk, scene, chance, has_left=False):
        def follow(_, old, new, wanted):
            listed = next((entity for entity in new if entity.xyxy == RIGHT), None)
            return [Match(old[0], RIGHT, chance, listed)] if chance and (listed or old[0].id in wanted) else []

        monkeypatch.setattr(Tracker, "follow", follow)
        monkeypatch.setattr(Tracker, "has_left", lambda *_: has_left)
        return talk.look(scene)

    return look


@pytest.fixture
def talk():
    talk = whichone.Conversation(view(("lamp", LEFT)))
    talk.choose("e1")
    talk.hear("call it Luxo")
    return talk


def test_a_sure_match_is_found_but_no_surer_than_the_match(talk, look):
    assert look(talk, view(("lamp", RIGHT)), 0.9).kept == ("e1",)
    look(talk, view(("lamp", RIGHT)), 0.99)
    turn = talk.hear("it")
    assert (turn.outcome, turn.probabilities["found"]) == ("found", pytest.approx(0.9, abs=0.02))


def test_a_thing_that_only_the_search_finds_keeps_its_id_and_label(talk, look):
    look(talk, view(), 0.9)
    assert [(one.id, one.label, one.xyxy) for one in talk.hear("it").referents] == [("e1", "lamp", RIGHT)]


def test_after_the_camera_has_moved_what_is_not_found_is_out_of_view(talk, look):
    seen = look(talk, view(), 0)
    assert (seen.gone, seen.out_of_view, seen.reply) == ((), ("e1",), "Out of view: a lamp.")
    turn = talk.hear("bring me Luxo")
    assert (turn.reply, turn.ready) == ("Luxo may be out of view now.", False) and turn.probabilities["missing"] < 0.9


def test_a_thing_whose_place_is_seen_to_be_empty_has_gone(talk, look):
    assert look(talk, view(), 0, has_left=True).gone == ("e1",)
    assert talk.hear("Luxo").reply == "Luxo has gone."


@pytest.mark.parametrize("shown", [[("lamp", RIGHT)], []], ids=["listed", "found by the search"])
def test_a_name_passes_to_a_look_alike_only_once_the_user_agrees(talk, look, shown):
    assert look(talk, view(*shown), 0.6).reply == "Perhaps the same: a lamp."
    assert talk.said_of("e2") == []
    turn = talk.hear("bring me Luxo")
    assert (turn.outcome, turn.ready) == ("ambiguous", False)
    assert turn.reply == "I'm not sure that it is the same one as before. Do you mean the lamp?"
    assert talk.hear("yes").ready
    turn = talk.hear("Luxo")
    assert (turn.outcome, turn.referents[0].id) == ("found", "e2")


def test_a_look_alike_that_the_user_rejects_is_not_offered_again(talk, look):
    look(talk, view(("lamp", RIGHT)), 0.6)
    talk.hear("Luxo")
    talk.hear("no")
    assert talk.hear("Luxo").reply == "Luxo may be out of view now."


def test_a_look_alike_is_no_landmark_without_a_question(talk, look):
    look(talk, view(("lamp", RIGHT), ("cup", (400, 120, 450, 180))), 0.6)
    assert talk.hear("the cup next to Luxo").outcome == "ambiguous"


def test_a_ban_holds_for_a_look_alike_under_another_label(talk, look):
    talk.hear("don't touch it")
    look(talk, view(("vase", RIGHT)), 0.4)
    talk.choose("e2")
    assert not talk.hear("pick it up").ready


def test_a_missed_thing_is_still_looked_for_many_views_later(talk, look):
    for _ in range(5):
        look(talk, view(("cup", LEFT)), 0)
    look(talk, view(), 0.9)
    assert [one.id for one in talk.hear("Luxo").referents] == ["e1"]


def test_an_open_question_about_a_look_alike_survives_saving(talk, look, tmp_path):
    Image.fromarray(BLANK).save(tmp_path / "room.png")
    look(talk, view(("lamp", RIGHT), path=tmp_path / "room.png"), 0.6)
    talk.hear("Luxo")
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    talk.hear("yes")
    assert talk.hear("Luxo").outcome == "found"


def test_without_the_earlier_photo_a_label_alone_is_asked_about(look):
    talk = whichone.Conversation(replace(view(("lamp", LEFT)), photo=None, closed=True))
    talk.hear("call the lamp Luxo")
    look(talk, view(("lamp", RIGHT)), 0)
    assert talk.hear("Luxo").outcome == "ambiguous"
