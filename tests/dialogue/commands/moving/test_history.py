import pytest
from tabletop import TOP, centre, do, is_in, rests_on, table_with, talk_at, thing

import whichone
from whichone.core import limits

RED, BLUE, GREEN = thing("red block", -0.4, -0.2), thing("blue block", -0.2, -0.2), thing("green block", 0, -0.2)
TRAY, BOWL, BOOK = thing("tray", -0.3, 0.2), thing("bowl", 0.1, 0.2), thing("book", 0.4, -0.1)


@pytest.fixture
def talk():
    return talk_at(RED, BLUE, GREEN, TRAY, BOWL, BOOK)


def test_three_commands_build_a_tower(talk):
    do(talk, "put the red block on the tray", "put the blue block on it", "put the green one on top")
    assert rests_on(talk, "blue block", "red block") and rests_on(talk, "green block", "blue block")


def test_done_needs_a_ready_order_and_takes_it_once(talk):
    with pytest.raises(whichone.InputError, match="no order has been ready"):
        talk.done()
    do(talk, "put the red block on the tray")
    with pytest.raises(whichone.InputError, match="reported on already"):
        talk.done()


def test_a_question_between_an_order_and_its_report_changes_nothing(talk):
    talk.hear("put the red block on the tray")
    talk.hear("where is the book?")
    talk.done()
    assert rests_on(talk, "red block", "tray")


def test_a_new_view_overrules_the_guess(talk):
    do(talk, "put the red block on the tray")
    talk.look(table_with(thing("red block", 0.5, 0.3), BLUE, GREEN, TRAY, BOWL, BOOK))
    assert centre(talk, "red block")[0] == 0.5


def test_a_failed_order_moves_nothing_and_can_be_tried_again(talk):
    moves = talk.hear("put the red block in the bowl").steps[0].moves
    assert talk.done(ok=False).by_id["red block"] == RED
    assert do(talk, "try again").steps[0].moves == moves


def test_a_failed_undoing_can_be_tried_again(talk):
    do(talk, "put the red block in the bowl")
    talk.hear("undo that")
    talk.done(ok=False)
    do(talk, "try again")
    assert centre(talk, "red block") == pytest.approx(RED.centre)


@pytest.mark.parametrize("line", ["put it back", "undo that", "a bit more", "try again", "put the book back"])
def test_with_nothing_done_there_is_nothing_to_go_by(talk, line):
    turn = talk.hear(line)
    assert not turn.ready and turn.reply.startswith("I haven't")


def test_put_it_back_goes_to_before_it_was_picked_up_and_nudged(talk):
    do(talk, "pick up the red block", "put it left of the book", "a bit more", "put it back")
    assert talk.scene.by_id["red block"] == RED


def test_back_is_the_last_place_unless_the_first_is_asked_for(talk):
    do(talk, "put the red block on the tray", "put it in the bowl", "put it back")
    assert rests_on(talk, "red block", "tray")
    do(talk, "put it back where it started")
    assert talk.scene.by_id["red block"] == RED


def test_a_thing_goes_back_onto_its_tray_wherever_that_is_now(talk):
    do(talk, "put the red block on the tray", "put it on the book", "move the tray 10 cm to the left")
    do(talk, "put the red block back")
    assert rests_on(talk, "red block", "tray")


def test_a_place_that_is_taken_is_not_gone_back_to(talk):
    do(talk, "put the red block on the tray", "put the blue block where the red block was")
    assert centre(talk, "blue block") == pytest.approx(RED.centre)
    assert talk.hear("put the red block back").reply == "The blue block is in the way of the red block."


def test_each_undo_goes_one_order_further_back(talk):
    start = talk.scene.entities
    do(talk, "put the red block on the tray", "put the blue block on the book", "undo that")
    assert rests_on(talk, "red block", "tray") and talk.scene.by_id["blue block"] == BLUE
    do(talk, "undo")
    assert talk.scene.entities == start and not talk.hear("undo").ready


def test_undo_asks_when_the_last_order_was_never_carried_out(talk):
    do(talk, "put the red block on the tray")
    talk.hear("put the block in the bowl on the laptop")
    assert not talk.hear("undo that").ready


def test_undo_heeds_a_ban(talk):
    do(talk, "put the red block on the tray")
    talk.hear("don't touch the red block")
    assert not talk.hear("undo that").ready


def test_a_bit_more_goes_on_and_too_far_comes_back(talk):
    places = []
    for line in ("move the book 10 cm to the left", "5 cm more", "too far"):
        do(talk, line)
        places.append(centre(talk, "book")[0])
    assert places == pytest.approx([0.3, 0.25, 0.275])


def test_the_other_way_round_turns_a_stack_over_and_a_side_round(talk):
    do(talk, "put the red block on the blue block", "no, the other way round")
    assert rests_on(talk, "blue block", "red block")
    do(talk, "put the green block to the left of the book", "no, the other way round")
    assert centre(talk, "green block")[0] > BOOK.centre[0]


def test_a_correction_after_the_deed_puts_the_wrong_thing_back(talk):
    do(talk, "put the red block in the bowl", "no, the blue one")
    assert is_in(talk, "blue block", "bowl") and talk.scene.by_id["red block"] == RED
    do(talk, "sorry, I meant the green one")
    assert is_in(talk, "green block", "bowl") and talk.scene.entities[1:3] == (RED, BLUE)


@pytest.mark.parametrize(
    "lines", [["put the blue block there too", "the green one too"], ["do the same with the rest"]]
)
def test_the_last_goal_serves_again(talk, lines):
    do(talk, "put the red block on the tray", *lines)
    assert all(rests_on(talk, block.id, "tray") for block in (RED, BLUE, GREEN))


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [
        ("the thing you just moved", "book"),
        ("the one you moved first", "blue block"),
        ("the block you haven't moved", "green block"),
    ],
)
def test_things_are_known_by_what_was_done_with_them(talk, phrase, meant):
    do(talk, "put the blue block in the bowl", "put the red block in the bowl", "put the book on the tray")
    assert [one.id for one in talk.hear(f"pick up {phrase}").referents] == [meant]


@pytest.mark.parametrize("noise", ["blorf", "frobnicate the wug", "hmm what", "put the glorp on the zib"])
def test_a_misunderstood_line_does_not_lose_it(talk, noise):
    do(talk, "put the red block on the tray")
    assert not talk.hear(noise).ready
    assert do(talk, "put it in the bowl").referents[0].id == "red block"


def test_it_is_not_the_earlier_thing_after_one_that_is_absent(talk):
    do(talk, "put the red block on the tray")
    talk.hear("put the banana next to it")
    assert not talk.hear("put it in the bowl").ready


def test_a_robot_at_work_takes_orders_without_a_verb(talk):
    assert not talk.hear("red block in the bowl").ready
    do(talk, "put the blue block on the tray", "red block in the bowl")
    assert is_in(talk, "red block", "bowl")
    assert not talk.hear("the block on the tray").ready


def test_a_resumed_conversation_has_its_history_and_its_open_order(talk, tmp_path):
    do(talk, "put the red block on the tray")
    talk.hear("put the blue block in the bowl")
    talk.save(tmp_path / "talk.jsonl")
    resumed = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    resumed.done()
    do(resumed, "undo", "undo")
    assert resumed.scene.entities[1:3] == (RED, BLUE)


def test_past_the_limit_the_oldest_orders_go_and_no_ban(talk, monkeypatch):
    monkeypatch.setattr(limits, "ORDERS_KEPT", 2)
    talk.hear("don't touch the book")
    do(talk, *(f"put the {colour} block on the tray" for colour in ("red", "blue", "green")))
    for line in ("put the red block back", "pick up the one you moved first", "pick up the book"):
        assert not talk.hear(line).ready
    assert talk.hear("put the blue block back").ready


def test_done_changes_a_state_that_the_scene_lists():
    talk = talk_at(thing("laptop", 0, 0, level=TOP, open=False))
    do(talk, "open the laptop")
    assert talk.hear("is the laptop open?").reply == "Yes." and talk.hear("undo that").reply == "I can't undo that."
