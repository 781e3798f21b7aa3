from dataclasses import replace

import pytest
from housing import FLATS
from scenery import thing

import whichone
from whichone import Conversation, Entity, Scene
from whichone.core import limits
from whichone.core.source import Source


def solid(id, label, x, z, size=(0.1, 0.1, 0.1), **attributes):
    return Entity(id, label, attributes=attributes, centre=(x, 0, z), size=size)


DESK, KEYS = solid("desk", "desk", 0, 0.35, (1.4, 0.7, 0.7)), solid("keys", "keys", 0.2, 0.71, (0.06, 0.04, 0.02))
RED, BLUE = solid("red", "mug", -0.3, 0.75, colour="red"), solid("blue", "mug", 6, 0.95, colour="blue")
COUNTER, KNIFE = solid("counter", "counter", 6, 0.45, (2, 0.6, 0.9)), solid("knife", "knife", 6.5, 0.95)
OFFICE, KITCHEN = Scene([DESK, KEYS, RED]), Scene([COUNTER, BLUE, KNIFE])
OFFICE_IN_BOXES = Scene(
    [thing("desk", "desk", 0, 100, 400, 150), thing("keys", "keys", 50, 90), thing("red", "mug", 200, 80, colour="red")]
)
KITCHEN_IN_BOXES = Scene(
    [
        thing("counter", "counter", 0, 100, 400, 150),
        thing("blue", "mug", 50, 80, colour="blue"),
        thing("knife", "knife", 200, 90),
    ]
)


def without_ids(*things):
    numbered = [replace(one, id=f"e{number}") for number, one in enumerate(things, 1)]
    return Scene(numbered, source=Source(temporary_ids=frozenset(one.id for one in numbered)))


def after(first, *partial_views):
    talk = Conversation(first)
    for view in partial_views:
        talk.look(view, partial=True)
    return talk


def meant(turn):
    return turn.outcome, {one.id: one.in_view for one in turn.referents}


@pytest.fixture(params=[(OFFICE, KITCHEN), (OFFICE_IN_BOXES, KITCHEN_IN_BOXES)], ids=["room", "boxes"])
def in_the_kitchen(request):
    return after(*request.param)


def test_what_a_partial_view_does_not_list_keeps_its_place():
    view = (talk := Conversation(OFFICE)).look(KITCHEN, partial=True)
    assert (view.kept, view.gone, view.out_of_view) == ((), (), ("desk", "keys", "red"))
    assert view.reply == "New: a counter, a mug and a knife."
    assert talk.scene.by_id["keys"] == KEYS


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("where did you last see the keys?", "I last saw the keys on the desk."),
        ("where is the red mug?", "I last saw the red mug on the desk."),
        ("bring me the keys", "I last saw the keys on the desk."),
        ("can you see the keys?", "I last saw the keys on the desk."),
        ("where is the knife?", "The knife is on the counter."),
        ("bring me both mugs", "I see a mug. I last saw the red mug on the desk."),
    ],
)
def test_a_reply_says_where_a_thing_out_of_view_was_last_seen(in_the_kitchen, line, reply):
    assert in_the_kitchen.hear(line).reply == reply


def test_what_is_out_of_view_is_not_said_to_be_seen(in_the_kitchen):
    assert in_the_kitchen.hear("what is on the desk?").reply.startswith("I last saw")


def test_being_in_view_does_not_decide_between_like_things(in_the_kitchen):
    assert meant(in_the_kitchen.hear("bring me the mug")) == ("ambiguous", {"red": False, "blue": True})
    turn = in_the_kitchen.hear("the red one")
    assert turn.ready and turn.steps[0].theme.to_dict()["referents"][0]["in_view"] is False


def test_words_about_places_decide_between_like_things(in_the_kitchen):
    assert meant(in_the_kitchen.hear("the mug on the desk")) == ("found", {"red": False})
    assert meant(in_the_kitchen.hear("the mug on the counter")) == ("found", {"blue": True})


def test_a_thing_out_of_view_has_no_box_and_can_be_chosen_described_and_drawn(in_the_kitchen):
    turn = in_the_kitchen.choose("red")
    assert meant(turn) == ("found", {"red": False}) and turn.referents[0].xyxy is None
    assert in_the_kitchen.describe("red").phrase == "the red mug"
    assert turn.draw().width > 0


def test_a_thing_out_of_view_is_offered_in_place_of_one_that_is_missing(in_the_kitchen):
    assert in_the_kitchen.hear("the keys on the sofa").reply.endswith("but I don't see a sofa.")
    assert meant(in_the_kitchen.hear("yes")) == ("found", {"keys": False})
    assert in_the_kitchen.hear("the banana").reply == "I don't see a banana."


def test_a_ban_covers_what_is_out_of_view(in_the_kitchen):
    in_the_kitchen.hear("don't touch any mugs")
    assert in_the_kitchen.hear("bring me the red mug").reply.startswith("You told me")


BEDROOM_IN_BOXES = Scene([thing("r", "bedroom", 0, 0, 500, 300), thing("m", "mug", 50, 80, colour="blue")])


@pytest.mark.parametrize("flat", [FLATS["boxes"], FLATS["attributes"], FLATS["unplaced"], BEDROOM_IN_BOXES])
@pytest.mark.parametrize("is_said_first", [True, False])
def test_a_room_that_is_out_of_view_is_still_known_and_can_be_banned(flat, is_said_first):
    talk = Conversation(flat)
    if is_said_first:
        talk.hear("stay out of the bedroom")
    talk.look(Scene([KNIFE if flat.is_room else thing("knife", "knife")]), partial=True)
    if not is_said_first:
        talk.hear("stay out of the bedroom")
    assert talk.hear("where is the blue mug?").reply.endswith("in the bedroom.")
    assert talk.hear("bring me the blue mug").reply.startswith("You told me")
    assert talk.hear("bring me the knife").steps[0].theme.referents[0].in_view


def test_a_side_and_a_gesture_go_by_the_picture():
    talk = after(OFFICE_IN_BOXES, Scene([thing("a", "mug", 0), thing("b", "mug", 100)]))
    assert meant(talk.hear("the mug on the left")) == ("found", {"a": True})
    assert meant(talk.hear("that mug", at=(120, 20))) == ("found", {"b": True})
    assert talk.hear("the biggest mug").outcome == "ambiguous"


def test_one_command_may_place_a_thing_in_the_picture_and_name_another_beyond_it():
    talk = after(OFFICE_IN_BOXES, Scene([thing("a", "plate", 0), thing("b", "plate", 100)]))
    (step,) = talk.hear("put the keys on the right plate").steps
    assert (meant(step.theme), meant(step.goal)) == (("found", {"keys": False}), ("found", {"b": True}))
    assert "don't see a desk" not in talk.hear("the plate on the desk").reply


@pytest.mark.models
def test_a_thing_of_an_earlier_photo_is_named_without_a_box_and_keeps_its_ban(data):
    desk, cats = (whichone.look(data / "scenes/coco-val/images" / f"000000{n}.jpg") for n in (553664, 555705))
    talk = Conversation(desk)
    (laptop,) = talk.hear("the laptop").referents
    talk.hear("don't touch it")
    assert talk.look(cats, partial=True).gone == ()
    turn = talk.hear("bring me the laptop")
    assert meant(turn) == ("found", {laptop.id: False}) and turn.referents[0].xyxy is None and not turn.ready
    assert talk.hear("the cat on the left").referents[0].in_view
    assert laptop.id in talk.look(desk, partial=True).kept


def test_a_whole_view_shows_that_what_was_out_of_view_has_gone(in_the_kitchen):
    knife = in_the_kitchen.scene.by_id["knife"]
    view = in_the_kitchen.look(Scene([knife]))
    assert (set(view.gone), view.out_of_view) == ({"desk", "keys", "red", "blue", "counter"}, ())
    assert in_the_kitchen.hear("the red mug").reply.endswith("has gone.")


def test_a_thing_that_is_seen_again_is_not_new():
    view = (talk := after(OFFICE, KITCHEN)).look(OFFICE, partial=True)
    assert (view.kept, view.new) == (("desk", "keys", "red"), ())
    assert talk.hear("what is new?").reply == "Nothing has come or gone."
    assert meant(talk.hear("the keys")) == ("found", {"keys": True})


def test_an_empty_partial_view_loses_nothing(in_the_kitchen):
    assert len(in_the_kitchen.look(Scene([]), partial=True).out_of_view) == 6
    assert in_the_kitchen.hear("where is the knife?").reply == "I last saw the knife on the counter."


def test_poses_stay_until_a_view_states_others():
    robot, person = ({"position": (x, -2, 1), "facing": (0, 1, 0)} for x in (1, 2))
    talk = after(replace(OFFICE, viewpoint=person, speaker=person), replace(KITCHEN, viewpoint=robot))
    assert (talk.scene.viewpoint.position[0], talk.scene.speaker.position[0]) == (1, 2)
    assert talk.look(KITCHEN).scene.speaker is None


def test_a_thing_is_remembered_on_what_has_since_moved():
    tray, apple = solid("tray", "tray", 0.5, 0.71, (0.3, 0.3, 0.02)), solid("apple", "apple", 0.5, 0.77)
    talk = after(Scene([DESK, tray, apple]), Scene([COUNTER, replace(tray, centre=(6, 0, 0.91))]))
    assert talk.scene.by_id["apple"] == apple
    assert talk.hear("where is the apple?").reply == "I last saw the apple on the tray."
    assert meant(talk.hear("the apple on the tray")) == ("found", {"apple": False})


def test_without_ids_a_like_thing_elsewhere_is_another_and_none_is_counted_twice():
    office, kitchen = without_ids(DESK, RED), without_ids(COUNTER, replace(BLUE, attributes=RED.attributes))
    talk = after(office, *[kitchen] * 5, office, kitchen)
    assert {one.id: one.centre[0] for one in talk.scene.entities if one.label == "mug"} == {"e2": -0.3, "e4": 6}


def test_without_ids_a_thing_has_moved_if_its_last_place_is_in_sight():
    talk = after(without_ids(DESK, RED), without_ids(COUNTER))
    view = talk.look(without_ids(replace(RED, centre=(0.5, 0, 0.75)), DESK), partial=True)
    assert (view.kept, view.new) == (("e2", "e1"), ())


def test_like_things_that_cannot_be_told_apart_do_not_pile_up():
    talk = Conversation(without_ids(DESK, solid("a", "mug", 0, 0.75), solid("b", "mug", 0.12, 0.75)))
    for shift in (0.06, 0, 0.06, 0):
        talk.look(without_ids(DESK, *(solid("m", "mug", x + shift, 0.75) for x in (0, 0.12))), partial=True)
    assert len(talk.scene.entities) == 3


def test_without_ids_pictures_are_of_the_same_things_only_if_they_have_more_than_one_in_common():
    first = without_ids(thing("a", "mug", 0), thing("b", "laptop", 100))
    assert Conversation(first).look(without_ids(thing("a", "mug", 300)), partial=True).new == ("e3",)
    panned = without_ids(thing("b", "laptop", 400), thing("a", "mug", 300))
    assert Conversation(first).look(panned, partial=True).kept == ("e2", "e1")


def test_past_the_bound_the_longest_unseen_are_forgotten_but_no_banned_thing(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED", 3)
    talk = Conversation(without_ids(solid("a", "vase", 0, 0)))
    talk.hear("don't touch the vase")
    talk.hear("don't touch any knives")
    for number, label in enumerate(["knife", "mug", "book", "apple", "pen"], 1):
        talk.look(without_ids(solid("a", label, 5 * number, 0)), partial=True)
    assert {one.id: one.label for one in talk.scene.entities} == {
        "e1": "vase",
        "e2": "knife",
        "e5": "apple",
        "e6": "pen",
    }
    assert talk.look(without_ids(solid("a", "mug", 10, 0)), partial=True).new == ("e7",)


def test_a_world_with_more_things_than_a_scene_may_have_is_resumed(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "ENTITIES", 4)
    after(OFFICE, KITCHEN).save(tmp_path / "talk.jsonl")
    talk = Conversation.resume(tmp_path / "talk.jsonl")
    assert meant(talk.hear("the mug on the desk")) == ("found", {"red": False})


def test_a_saved_turn_records_only_what_was_in_view(tmp_path):
    (talk := after(OFFICE, KITCHEN)).hear("the keys")
    talk.save(tmp_path / "talk.jsonl")
    (dialogue,) = whichone.read_corpus(tmp_path / "talk.jsonl").dialogues
    assert dialogue.utterances[0].view.by_id.keys() == KITCHEN.by_id.keys()


def test_naming_the_last_partial_view_when_resuming_loses_nothing(tmp_path):
    after(OFFICE, KITCHEN).save(tmp_path / "talk.jsonl")
    assert "keys" in Conversation.resume(tmp_path / "talk.jsonl", KITCHEN).scene.by_id
    assert "knife" in Conversation.resume(tmp_path / "talk.jsonl", OFFICE, partial=True).scene.by_id


@pytest.mark.parametrize("partial", [False, True])
@pytest.mark.parametrize("ban", [["don't touch the knife"], ["the knife", "don't touch it"], ["never move the knife"]])
def test_a_ban_holds_for_a_thing_without_an_id_that_comes_back(ban, partial, tmp_path):
    talk = Conversation(without_ids(COUNTER, KNIFE, BLUE))
    for line in (*ban, *(f"never open box number {number}" for number in range(25))):
        talk.hear(line)
    for _ in range(5):
        talk.look(without_ids(DESK), partial=partial)
        talk.save(tmp_path / "talk.jsonl")
        talk = Conversation.resume(tmp_path / "talk.jsonl")
    talk.look(without_ids(DESK, replace(KNIFE, centre=(0, 0, 0.75), attributes={"state": "wet"})), partial=partial)
    assert talk.hear("bring me the knife on the desk").reply.startswith("You told me")


def banning_it(scene, line="the red mug"):
    talk = Conversation(scene)
    talk.hear(line)
    talk.hear("don't touch it")
    return talk


def test_a_ban_on_one_thing_spares_a_newcomer_that_is_plainly_another():
    twin, blue = (replace(one, id="twin", centre=(0.5, 0, 0.75)) for one in (RED, BLUE))
    for first, later in [
        (without_ids(DESK, RED), without_ids(DESK, blue)),
        (without_ids(DESK, RED), without_ids(DESK, RED, twin)),
        (Scene([DESK, RED]), Scene([DESK, twin])),
    ]:
        talk = banning_it(first)
        talk.choose(*talk.look(later).new)
        assert talk.hear("bring it to me").ready


def test_a_ban_holds_for_a_thing_that_comes_back_with_another_track():
    talk = banning_it(Scene([replace(RED, id="7")], source=Source(tracks={"7": 7})))
    talk.look(Scene([replace(RED, id="8")], source=Source(tracks={"8": 8})))
    assert talk.hear("bring me the mug").reply.startswith("You told me")


def test_a_ban_holds_where_the_thing_comes_back_as_its_like_leaves():
    twin = replace(RED, centre=(0.5, 0, 0.75))
    talk = Conversation(without_ids(RED, twin))
    talk.choose("e1")
    talk.hear("don't touch it")
    talk.look(without_ids(twin))
    talk.look(without_ids(RED))
    assert talk.hear("bring me the mug").reply.startswith("You told me")
