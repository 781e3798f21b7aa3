"""A thing's name in a conversation's state is the one that the replies use."""

import json

from scenery import DESK
from visiting import desk_without

import whichone
from whichone.agent.conversation import state_of
from whichone.serving.web.card_names import names_in


def names_after(talk, *lines):
    replies = [talk.hear(line).reply for line in lines]
    return names_in(state_of(talk)), replies


def books(*lefts):
    green = {"colour": "green"}
    return whichone.Scene([whichone.Entity(f"b{x}", "book", (x, 0, x + 9, 9), green) for x in lefts])


def test_what_has_been_spoken_of_is_named_as_in_the_reply():
    names, replies = names_after(whichone.Conversation(books(0, 50)), "take the book", "1")
    assert replies[-1] == f"I'll take {names['b0']}."


def test_a_name_that_the_user_has_given_is_used():
    names, _ = names_after(whichone.Conversation(DESK), "call the laptop Bertha")
    assert names["l1"] == "Bertha"


def test_like_things_keep_names_of_their_own_when_all_have_been_spoken_of():
    talk = whichone.Conversation(books(*range(0, 600, 20)))
    for thing in talk.scene.entities:
        talk.choose(thing)
    assert len(set(names_in(state_of(talk)).values())) == 30


def test_a_thing_that_has_gone_is_told_from_those_that_stay(write):
    talk = whichone.Conversation(DESK)
    talk.look(write("later.json", desk_without("c1")))
    assert names_in(state_of(talk))["c1"] == "the red cup"


def test_the_routes_hold_to_the_cards(api_with):
    client, nearly_level = api_with(), books(0, 1, 2).to_dict()
    scene = client.post("/scenes", files={"image": ("books.json", json.dumps(nearly_level))}).json()
    state = client.post("/conversations", json={"scene": scene["id"]}).json()
    for one, looks in state["looks"].items():
        turn = client.post(f"/conversations/{state['id']}/hear", json={"line": looks["name"]}).json()
        assert (turn["outcome"], [referent["id"] for referent in turn["referents"]]) == ("found", [one])
