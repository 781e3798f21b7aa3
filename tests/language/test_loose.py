"""Loose speech, about a table whose layout can be read off its definition."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import heard, scene, thing

import whichone
from whichone import Entity
from whichone.language import ENGLISH
from whichone.language.english.loose.words import Names

TABLE = scene(
    thing("red", "cup", 0, colour="red"),
    thing("laptop", "laptop", 60),
    thing("blue", "cup", 120, colour="blue"),
    thing("near", "book", 180),
    thing("far", "book", 320),
    thing("sprite", "can", 400, text="Sprite"),
    thing("coke", "can", 460, text="Diet Coke"),
    thing("one", "bin 1", 520),
    thing("two", "bin_2", 580),
    thing("board", "blackboard", 640),
    Entity("flask", "thermos", (700, 0, 740, 40), aliases=("hot drink",)),
)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Facing the cups, the cup on the far right", "blue"),
        ("um, could you, uh, get me the, the red cup", "red"),
        ("the book which is, like, you know, furthest from the laptop", "far"),
        ("the bl- the red cup", "red"),
        ("the blue... no, the red cup", "red"),
        ("hand me the red cup, sorry, the laptop", "laptop"),
        ("the red cup, I mean the blue one", "blue"),
        ("the cup on the left, no wait, the right", "blue"),
        ("the bleu cup", "blue"),
        ("the lpatop", "laptop"),
        ("the book nxt to the cup", "near"),
        ("There are two books. I want the one on the right.", "far"),
        ("There's a cup next to the laptop. It is blue. Get it for me.", "blue"),
        ("To the left of the laptop there is a cup.", "red"),
        ("bin two", "two"),
        ("bin number 1", "one"),
        ("the Sprite", "sprite"),
        ("the diet coke", "coke"),
        ("the chalkboard", "board"),
        ("the hot drink", "flask"),
        ("bin one, no, two", "two"),
        ("I left a cup next to the laptop, a red one", "red"),
        ("I am thirsty, get me the Sprite", "sprite"),
        ("There is a red cup by the laptop. That one.", "red"),
        ("the cup that is not red or green", "blue"),
        ("the cup on the right needs washing, bring it over", "blue"),
        ("mine's the red cup, pass it", "red"),
        ("shall we use the laptop? bring it to me", "laptop"),
        ("okay, next, dry the blue cup", "blue"),
    ],
)
def test_what_is_meant_survives_how_it_is_said(said, meant):
    assert heard(TABLE, said) == f"found {meant}"


@pytest.mark.parametrize(
    ("said", "noun"),
    [("could I throw this wrapper away", "wrapper"), ("she wants her red rucksack", "rucksack")],
)
def test_in_a_photo_a_sentence_is_not_taken_for_a_label(said, noun):
    assert ENGLISH.read(said, Names(has_pixels=True))[0].type == noun


def test_a_polite_condition_leaves_a_command_ready():
    assert whichone.command(TABLE, "I'll have the red cup, if you don't mind").ready


def test_two_numbers_for_one_thing_get_a_question():
    assert whichone.point(TABLE, "the bin 1 and 2").outcome != "found"


@pytest.mark.parametrize(
    ("asked", "answer", "meant"), [("the can", "Sprite", "sprite"), ("the bin", "number two", "two")]
)
def test_what_a_thing_goes_by_answers_a_question(asked, answer, meant):
    talk = whichone.Conversation(TABLE)
    assert talk.hear(asked).outcome == "ambiguous"
    assert [referent.id for referent in talk.hear(answer).referents] == [meant]


def test_a_use_leaves_the_things_that_suit_it():
    assert heard(scene(*TABLE.entities[:5]), "something to drink from") == "ambiguous blue red"


def test_what_is_not_understood_is_reported_and_makes_nothing_absent():
    answer = whichone.point(TABLE, "the cup Kitty-Corner to the laptop")
    assert (answer.outcome, answer.unheard) == ("ambiguous", ("Kitty-Corner to",))
    assert answer.reply == "I didn't follow 'Kitty-Corner to'. Which one: the red cup or the blue one?"


def test_what_is_not_understood_makes_a_find_less_sure():
    plain, loose = (whichone.point(TABLE, said) for said in ("the laptop", "the laptop kitty-corner to the bin"))
    assert loose.outcome == "found" and loose.probabilities["found"] < plain.probabilities["found"] == 1


@pytest.mark.parametrize("said", ["asdf qwer", "do me a favour"])
def test_words_that_name_no_thing_find_none_even_where_there_is_only_one(said):
    answer = whichone.point(scene(thing("a", "cup")), said)
    assert answer.outcome == "ambiguous" and answer.unheard


@pytest.mark.parametrize(
    "said", ["the blicket", "the striped cup", "a woman hugging the laptop", "the cup that is leaking"]
)
def test_what_is_understood_and_not_there_is_still_missing(said):
    assert heard(TABLE, said) == "missing"


def test_a_reply_does_not_read_a_long_request_back():
    reply = whichone.point(TABLE, "the green cup that is to the left of the laptop and not far from the blue cup").reply
    assert reply == "I don't see that one; there is a red one and a blue one."


WORDS = (
    "the a it them one cup cups books laptop red left of to on next not no sorry um facing there is with has "
    "and between my me 's its two second closest than something drink , . corner middle if you"
)


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join), st.booleans())
def test_any_words_get_an_answer_or_one_message(said, in_a_room):
    try:
        answer = whichone.point("examples/room.json" if in_a_room else TABLE, said)
    except whichone.InputError:
        return
    assert answer.reply and sum(answer.probabilities.values()) == pytest.approx(1)
    assert bool(answer.referents) == (answer.outcome != "missing")


@pytest.mark.parametrize(
    ("said", "ready", "reply"),
    [
        ("give the laptop a quick wipe", True, "I'll wipe the laptop."),
        ("thanks for bringing the laptop", False, "You're welcome."),
    ],
)
def test_idioms_of_asking_and_thanking_are_read_for_what_they_mean(said, ready, reply):
    order = whichone.command(TABLE, said)
    assert (order.ready, order.reply) == (ready, reply)


@pytest.mark.parametrize(("pronoun", "noun"), [("it", "laptop"), ("them", "book")])
def test_a_pronoun_agrees_in_number_with_what_it_takes_up(pronoun, noun):
    (step,) = ENGLISH.commands.read(f"the laptop fell on the books. Pick {pronoun} up", Names()).instructions
    assert step.readings[0].themes[0].readings[0].type == noun


@pytest.mark.parametrize("said", ["never mind", "forget it", "thanks for the cup"])
def test_a_cancellation_or_thanks_points_at_nothing(said):
    assert whichone.point(TABLE, said).referents == ()


def test_a_name_may_begin_like_a_cancellation():
    assert heard(scene(thing("s", "stop sign", 0), thing("c", "cup", 60)), "stop sign") == "found s"
    assert whichone.point(TABLE, "stop sign").reply == "I don't see a stop sign."


def test_a_bare_list_has_each_of_its_things():
    assert heard(TABLE, "the red cup and the laptop") == "found laptop red"
    assert whichone.point(TABLE, "the red cup and the fork").reply == "I don't see a fork."
