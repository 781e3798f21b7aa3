"""Lines that name several things, and later lines that change the list."""

from pathlib import Path

import pytest
from conversing import done, last_of

import whichone

TABLE = whichone.look(Path(__file__).parents[2] / "examples" / "table.json")
BOTH = "bring me the red cup and the laptop"


def ids(answer):
    return sorted(one.id for one in answer.referents)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ((BOTH, "never mind the laptop"), "c1"),
        ((BOTH, "forget the cup"), "l1"),
        ((BOTH, "not the laptop"), "c1"),
        ((BOTH, "just the laptop"), "l1"),
        ((BOTH, "no, just the blue cup"), "c2"),
        ((BOTH, "no, the blue cup"), "c2 l1"),
        (("bring me the cups", "not the red one"), "c2"),
        (("bring me the cup and the laptop", "never mind the laptop", "blue"), "c2"),
        (("bring me the cup and the laptop", "never mind the cup"), "l1"),
        (("bring me the cup and the laptop", "not the red one"), "c2 l1"),
        (("bring me the red cup and the dog", "never mind the dog"), "c1"),
        (("put the red cup and the left book on the laptop", "skip the book"), "c1 l1"),
    ],
)
def test_a_later_line_changes_only_the_part_of_a_list_that_it_names(lines, left):
    assert done(last_of(TABLE, *lines)) == left


def test_to_withdraw_the_only_thing_withdraws_the_order():
    turn = last_of(TABLE, "bring me the red cup", "never mind the cup")
    assert (turn.steps, turn.reply) == ((), "All right.")


def test_an_order_that_loses_a_whole_step_is_confirmed_first():
    lines = "put the red cup on the left book and the blue cup on the laptop", "never mind the red cup"
    assert not last_of(TABLE, *lines).ready
    assert done(last_of(TABLE, *lines, "yes")) == "c2 l1"


def test_a_ban_outlasts_the_shortening_of_its_order():
    lines = f"{BOTH}, but don't touch the blue cup", "never mind the laptop"
    assert done(last_of(TABLE, *lines)) == "c1"
    assert not last_of(TABLE, *lines, "take the blue cup").ready


def test_news_of_several_things_is_noted_of_each_after_its_question(tmp_path):
    talk = whichone.Conversation(TABLE)
    talk.hear("I bought the cup and the book")
    talk.hear("red")
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    assert talk.hear("left").kind == "noted"
    assert ids(talk.hear("the things I bought")) == ["b1", "c1"]


def test_news_of_several_things_is_forgotten_of_all():
    lines = "I bought the laptop and the red cup", "forget that"
    assert last_of(TABLE, *lines, "the thing I bought").outcome == "missing"


@pytest.mark.parametrize(
    ("phrase", "meant"), [("the red and the blue cup", ["c1", "c2"]), ("the left and the right book", ["b1", "b2"])]
)
def test_one_noun_after_two_articles_names_two_things(phrase, meant):
    answer = whichone.point(TABLE, phrase)
    assert (answer.outcome, ids(answer)) == ("found", meant)


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        ("put the fork and the knife on the tray, no, only the fork", ["fork"]),
        ("put the mug, the fork and the spoon on the tray just the spoon", ["spoon"]),
        ("put the red block and the green block in the bowl, no, only the red one", ["red_block"]),
        ("put the mug and the red apple on the tray, never mind the apple", ["mug"]),
        ("put the mug and the red block on the tray, never mind the red one.", ["mug"]),
        ("put the fork on the tray, no, the blue plate", ["fork"]),
        ("put the mug and the orange on the tray, no, never mind the orange", ["mug"]),
        ("put the fork and the knife on the tray, not just the fork", None),
        ("put the fork and the knife on the tray, only the spoon", None),
        ("put the fork on the tray, no, the knife", None),
        ("put the mug and the wug on the tray", None),
        ("zorplify the mug onto the tray", None),
        ("clear the table", None),
    ],
)
def test_a_line_that_corrects_itself_moves_the_right_things_or_asks(line, moved):
    order = whichone.command(Path(__file__).parents[2] / "examples" / "tabletop" / "scene.json", line)
    assert ([move.id for step in order.steps for move in step.moves] if order.ready else None) == moved
