import numpy as np
import pytest
from scenery import row, scene, thing
from supervision import Detections

import whichone


def frame(*things):
    """Each is a label, its left edge and optionally its track."""
    tracks = [track[0] if track else -1 for _, _, *track in things]
    detections = Detections(
        np.array([[x, 0, x + 40, 40] for _, x, *_ in things], dtype=float),
        tracker_id=np.array(tracks) if max(tracks) >= 0 else None,
        data={"class_name": np.array([label for label, *_ in things])},
    )
    return whichone.from_detections(detections)


@pytest.fixture
def without_ids(write):
    def scene_file(*things):
        entities = [{"label": label, "xyxy": [x, 0, x + 40, 40], "attributes": own} for label, x, own in things]
        return whichone.look(write("scene.json", {"entities": entities}))

    return scene_file


def lefts(talk):
    return {entity.id: entity.xyxy[0] for entity in talk.scene.entities}


def test_the_order_of_untracked_detections_says_nothing():
    talk = whichone.Conversation(frame(("cup", 0), ("knife", 100)))
    talk.hear("the cup")
    talk.look(frame(("knife", 100), ("cup", 0)))
    assert talk.hear("hand it to me").reply == "Here is the cup."


def test_what_was_said_does_not_pass_to_the_thing_that_a_new_file_lists_in_its_place(without_ids):
    talk = whichone.Conversation(without_ids(("cup", 0, {}), ("fork", 100, {})))
    talk.hear("I bought the cup")
    view = talk.look(without_ids(("plate", 0, {}), ("fork", 100, {})))
    assert (view.kept, view.new, view.gone) == (("e2",), ("e3",), ("e1",))
    assert talk.hear("the cup I bought").reply == "The cup has gone."


def test_the_only_one_of_its_kind_is_the_same_wherever_it_is(without_ids):
    red, blue = {"colour": "red"}, {"colour": "blue"}
    talk = whichone.Conversation(without_ids(("cup", 0, red), ("cup", 100, blue), ("jar", 200, red)))
    talk.look(without_ids(("cup", 0, blue), ("cup", 500, red), ("jar", 200, blue)))
    assert lefts(talk) == {"e2": 0, "e1": 500, "e4": 200}


def test_among_like_things_only_a_clear_place_keeps_an_id():
    talk = whichone.Conversation(frame(("cup", 0), ("cup", 100), ("cup", 200), ("cup", 220)))
    talk.look(frame(("cup", 400), ("cup", 103), ("cup", 210)))
    assert lefts(talk) == {"e5": 400, "e2": 103, "e6": 210}


def test_a_thing_that_comes_back_has_its_id_again():
    talk = whichone.Conversation(frame(("cup", 0), ("jar", 100)))
    talk.look(frame(("jar", 100)))
    assert talk.look(frame(("jar", 100), ("cup", 50))).new == ("e1",)


def test_a_thing_keeps_its_id_when_it_gets_a_track_and_then_follows_the_track(tmp_path):
    talk = whichone.Conversation(frame(("cup", 0), ("cup", 100, 7)))
    talk.look(frame(("cup", 100, 7), ("cup", 2, 8), ("jar", 300)))
    assert talk.scene.source.tracks == {"7": 7, "e1": 8} and talk.scene.source.temporary_ids == {"e1", "e2"}
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    talk.look(frame(("cup", 2, 7), ("cup", 100, 8)))
    assert lefts(talk) == {"7": 2, "e1": 100}


def test_another_track_in_the_same_place_is_another_thing():
    talk = whichone.Conversation(frame(("cup", 0, 7)))
    view = talk.look(frame(("cup", 0, 8)))
    assert (view.new, view.gone) == (("8",), ("7",))


def test_a_lasting_id_does_not_inherit_from_a_temporary_one_that_is_spelt_alike():
    talk = whichone.Conversation(frame(("cup", 0)))
    assert talk.look(scene(thing("e1", "plate"))).gone == ("e1",)
    assert talk.look(scene(thing("e1", "plate", x=90))).kept == ("e2",)


def test_lasting_ids_outrank_places():
    talk = whichone.Conversation(row("cup", "cup"))
    talk.look(scene(thing("b", "cup", x=0), thing("a", "cup", x=60)))
    assert lefts(talk) == {"b": 0, "a": 60}


def test_an_entity_of_the_given_view_can_be_chosen_although_it_was_renamed():
    talk, later = whichone.Conversation(frame(("cup", 0), ("knife", 100))), frame(("knife", 100), ("cup", 0))
    talk.look(later)
    assert talk.choose(later.entities[0]).reply == "Here is the knife."
