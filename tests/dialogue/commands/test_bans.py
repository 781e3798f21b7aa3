from dataclasses import replace
from pathlib import Path

import pytest
from conversing import last_of
from scenery import row

import whichone

ROOM = whichone.look(Path(__file__).parents[3] / "examples" / "room.json")


@pytest.mark.parametrize(
    ("ban", "order"),
    [
        ("never open the fridge", "open the fridge"),
        ("don't put the red book on the sofa", "put the books on the sofa"),
        ("don't touch anything on the counter", "bring me the kettle"),
        ("don't touch the kettle", "use the kettle to water the plant on the bookcase"),
        ("don't touch the cushion", "bring me the yellow cushion"),
        ("the kettle is off limits", "bring me the kettle"),
        ("the kettle stays where it is", "bring me the kettle"),
    ],
)
def test_an_order_against_an_earlier_ban_needs_a_yes(ban, order):
    turn = last_of(ROOM, ban, order)
    assert not turn.ready and turn.reply.startswith("You told me")
    assert last_of(ROOM, ban, order, "yes").ready
    assert last_of(ROOM, ban, order, "yes", order).ready


@pytest.mark.parametrize(
    ("ban", "order", "leave"),
    [
        ("don't go next to the sofa", "go to the sofa", "you can go to the sofa now"),
        ("don't put anything in the sink", "put the apple in the sink", "you can use the sink again"),
        ("don't touch anything", "bring me the kettle", "you can touch things again"),
        ("don't move anything", "put the apple in the sink", "you can move things again"),
    ],
)
def test_a_yes_against_a_wide_ban_allows_that_order_alone(ban, order, leave):
    turn = last_of(ROOM, ban, order)
    assert not turn.ready and turn.reply.startswith(f"You told me not to {ban.partition(' ')[2]}.")
    assert last_of(ROOM, ban, order, "yes").ready
    assert not last_of(ROOM, ban, order, "yes", order).ready
    assert last_of(ROOM, ban, leave, order).ready


@pytest.mark.parametrize(
    "lines",
    [
        ("never open the fridge", "close the fridge"),
        ("don't put anything in the sink", "go to the sink"),
        ("don't put the red book on the sofa", "put the green book on the sofa"),
        ("don't touch the cushion", "the blue one", "bring me the yellow cushion"),
    ],
)
def test_a_ban_leaves_other_acts_free(lines):
    assert last_of(ROOM, *lines).ready


def test_a_ban_on_an_act_is_saved(tmp_path):
    talk = whichone.Conversation(ROOM)
    talk.hear("never open the fridge")
    talk.save(tmp_path / "talk.jsonl")
    assert not whichone.Conversation.resume(tmp_path / "talk.jsonl").hear("open the fridge").ready


@pytest.mark.parametrize("leave", ["you can touch it now", "ok, feel free to move the kettle", "it's fine to use it"])
def test_leave_to_touch_lifts_the_ban_and_orders_nothing(leave):
    assert not last_of(ROOM, "don't touch the kettle", leave).ready
    assert last_of(ROOM, "don't touch the kettle", leave, "bring me the kettle").ready


@pytest.mark.parametrize("leave", ["you may open it now", "you can open it now"])
def test_leave_to_do_a_thing_is_no_order_to_do_it(leave):
    assert not last_of(ROOM, "never open the fridge", leave).ready
    assert last_of(ROOM, "never open the fridge", leave, "open the fridge").ready


@pytest.mark.parametrize(
    "line",
    [
        "you can touch it later",
        "you can touch it if I say so",
        "you can never touch it",
        "you can touch it?",
        "you can photograph it",
        "you can touch the bowl",
        "you can touch everything on the counter",
    ],
)
def test_a_ban_outlasts_whatever_does_not_plainly_lift_it(line):
    assert not last_of(ROOM, "don't touch the kettle", line, "bring me the kettle").ready


def test_a_ban_on_anything_is_echoed_as_such():
    assert last_of(ROOM, "don't touch anything").reply == "All right. I won't touch anything."


def test_a_ban_on_anything_holds_within_its_line():
    assert not last_of(ROOM, "don't touch anything, and bring me the kettle").ready


def test_a_ban_holds_in_other_words():
    assert not last_of(ROOM, "don't turn on the lamp", "switch the lamp on").ready
    assert last_of(ROOM, "don't turn on the lamp", "switch the lamp off").ready


def test_the_same_words_can_ban_a_second_thing():
    assert not last_of(ROOM, "the door", "don't open it", "the window", "don't open it", "open the door").ready


@pytest.mark.parametrize(
    "ban",
    [
        "I told you not to touch the kettle",
        "you still can't touch the kettle",
        "you're not supposed to move the kettle",
        "nobody touches the kettle",
        "promise me you won't touch the kettle",
        "I'd prefer it if you didn't use the kettle",
    ],
)
def test_a_ban_may_be_wrapped_up(ban):
    assert last_of(ROOM, ban).reply in [f"All right. I won't {verb} the kettle." for verb in ("touch", "move")]
    assert not last_of(ROOM, ban, "bring me the kettle").ready


@pytest.mark.parametrize(
    "said",
    [
        "you didn't bring the kettle",
        "why did you not bring the kettle",
        "nobody touched the kettle",
        "I didn't tell you not to touch the kettle",
        "the black kettle, you can't miss it",
    ],
)
def test_not_every_denial_is_a_ban(said):
    assert last_of(ROOM, said, "bring me the kettle").ready


def test_a_ban_holds_for_what_rests_on_the_theme():
    turn = last_of(ROOM, "don't touch the red cup", "move the coffee table next to the door")
    assert not turn.ready and turn.reply.startswith("You told me to leave the red cup alone.")


@pytest.mark.parametrize(
    ("before", "ban", "order"),
    [
        (["cup"], "don't touch the knife", "bring me the knife"),
        (["cup"], "never drop a knife", "drop the knife"),
        (["cup"], "don't put anything next to the knife", "put the cup next to the knife"),
        (["cup", "knife"], "don't touch any knives", "bring me the knife on the right"),
    ],
)
def test_a_ban_holds_for_what_comes_into_view(before, ban, order, tmp_path):
    talk = whichone.Conversation(row(*before))
    talk.hear(ban)
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    talk.look(row(*before, "knife"))
    assert talk.hear("bring me the cup").ready
    assert talk.hear(order).reply.startswith("You told me")


def test_a_lifted_ban_does_not_hold_for_what_comes_into_view():
    talk = whichone.Conversation(row("knife"))
    talk.hear("don't touch any knives")
    talk.hear("you can touch the knife now")
    talk.look(row("knife", "knife"))
    assert talk.hear("bring me the knife on the right").ready


def anything(**more):
    return {"determiner": {"least": 1, "most": None, "take": 1}, "proform": "thing", **more}


def ban_on(theme, **more):
    return {"acts": [{"kind": "handle", "verb": "touch", "mood": "ban", "themes": [theme], **more}]}


def test_a_ban_on_anything_holds_for_newcomers_and_after_a_resume(tmp_path):
    talk = whichone.Conversation(row("cup"))
    talk.hear("don't touch anything")
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    talk.look(row("cup", "knife"))
    assert talk.hear("bring me the knife").reply.startswith("You told me not to touch anything.")


@pytest.mark.parametrize("order", ["go to the sofa", "point at the kettle"])
def test_a_ban_on_touching_anything_leaves_one_free_to_go_and_look(order):
    assert last_of(ROOM, "don't touch anything", order).ready


def test_a_ban_on_anything_spares_its_exceptions():
    ban = ban_on(anything(excluded=[{"type": "apple"}]))
    assert last_of(ROOM, ban).reply == "All right. I won't touch anything but the apple."
    assert last_of(ROOM, ban, "put the apple on the counter").ready
    assert last_of(ROOM, ban, "bring me the kettle").reply.startswith(
        "You told me not to touch anything but the apple."
    )


def test_a_ban_on_anything_else_spares_what_its_line_asks_for():
    line = {"acts": [{"kind": "take", "verb": "take", "themes": [{"type": "apple"}]}]}
    line["acts"] += ban_on(anything(attributes=["other"]))["acts"]
    assert last_of(ROOM, line).ready
    assert not last_of(ROOM, line, "bring me the kettle").ready


def test_leave_to_touch_one_thing_leaves_a_wide_ban_on_the_rest():
    lines = "don't touch anything", "you can touch the apple"
    assert last_of(ROOM, *lines, "bring me the apple").ready
    assert not last_of(ROOM, *lines, "bring me the kettle").ready


def test_lifting_a_wide_ban_leaves_one_on_a_thing():
    lines = "don't touch the kettle", "don't touch anything", "you can touch things again"
    assert not last_of(ROOM, *lines, "bring me the kettle").ready


def test_no_number_of_further_bans_makes_one_lapse():
    talk = whichone.Conversation(row("cup"))
    talk.hear("don't touch the knife")
    for number in range(60):
        talk.hear(ban_on({"type": "bin", "number": number}))
    talk.look(row("cup", "knife"))
    assert talk.hear("bring me the knife").reply.startswith("You told me")


def test_a_ban_on_a_surface_leaves_the_place_beside_it_free():
    assert last_of(ROOM, "don't put anything on the sofa", "put the apple next to the sofa").ready


@pytest.mark.parametrize("goal", ["next to the kettle", "against the kettle", "behind the kettle"])
def test_a_ban_on_coming_near_holds_however_the_goal_is_worded(goal):
    ban = ban_on(anything(), goal=[{"name": "near", "landmarks": [{"type": "kettle"}]}])
    turn = last_of(ROOM, ban, f"put the apple {goal}")
    assert not turn.ready and turn.reply.startswith("You told me not to put anything next to the kettle.")
    assert last_of(ROOM, ban, "bring me the apple").ready


def on_a_table(*things):
    """Each is a label, its x, its width and the level that it stands at."""
    table = whichone.Entity("table", "table", centre=(0, 0, 0.375), size=(1.6, 0.8, 0.75))
    placed = (
        whichone.Entity(label, label, centre=(x, 0, level + 0.025), size=(width, width, 0.05))
        for label, x, width, level in things
    )
    return whichone.Scene([table, *placed], viewpoint={"position": (0, -0.8, 1.3), "facing": (0, 1, 0)})


DESK = on_a_table(("laptop", 0, 0.3, 0.75), ("pen", 0.2, 0.05, 0.75), ("mug", -0.6, 0.08, 0.75))


def test_a_goal_keeps_well_away_from_what_nothing_may_come_near():
    ban = ban_on(anything(), goal=[{"name": "near", "landmarks": [{"type": "laptop"}]}])
    (move,) = last_of(DESK, ban, "put the mug next to the pen").steps[0].moves
    assert max(abs(along) for along in move.position[:2]) - 0.15 - 0.04 >= 0.1


def test_a_thing_is_not_put_back_beside_what_nothing_may_come_near():
    talk = whichone.Conversation(DESK)
    talk.hear("put the pen next to the mug")
    talk.done()
    talk.hear(ban_on(anything(), goal=[{"name": "near", "landmarks": [{"type": "laptop"}]}]))
    turn = talk.hear({"acts": [{"kind": "undo", "verb": "undo"}]})
    assert not turn.ready and turn.reply.startswith("You told me not to put anything next to the laptop.")


def test_things_may_be_moved_about_on_a_table_that_is_not_to_be_touched():
    assert last_of(DESK, "don't touch the table", "put the mug next to the pen").ready


def test_a_ban_on_a_surface_covers_what_stands_on_it():
    scene = on_a_table(("tray", 0, 0.4, 0.75), ("plate", 0, 0.2, 0.8), ("apple", 0.5, 0.06, 0.75))
    turn = last_of(scene, "don't put anything on the tray", "put the apple on the plate")
    assert turn.reply.startswith("You told me not to put anything on the tray.")


def test_the_reminder_names_a_banned_thing_that_rides_on_another():
    scene = on_a_table(("tray", 0, 0.4, 0.75), ("plate", 0, 0.2, 0.8), ("apple", 0, 0.06, 0.85))
    assert "You told me to leave the apple alone." in last_of(scene, "don't touch the apple", "pick up the tray").reply


@pytest.mark.parametrize(("thing", "place"), [("fork", "sofa"), ("apple", "tray")])
def test_a_ban_holds_once_all_that_it_names_has_come_into_view(thing, place):
    talk = whichone.Conversation(ROOM)
    talk.hear(f"don't put the {thing} on the {place}")
    x, y, z = ROOM.by_id["cup1"].centre
    fork = whichone.Entity("fork", "fork", centre=(x + 0.12, y, z), size=(0.1, 0.02, 0.02))
    tray = whichone.Entity("tray", "tray", centre=(2.5, 1.8, 0.01), size=(0.4, 0.3, 0.02))
    talk.look(replace(ROOM, entities=(*ROOM.entities, fork, tray)))
    assert talk.hear(f"put the {thing} on the {place}").reply.startswith("You told me")
    assert talk.hear(f"put the red book on the {place}").ready
