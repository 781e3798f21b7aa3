import json
from pathlib import Path

import pytest
from conversing import last_of
from hypothesis import given
from hypothesis import strategies as st
from scenery import heard, row

import whichone
from whichone import Entity, Pose, Scene

EXAMPLES = Path(__file__).parents[3] / "examples"
TABLE, ROOM = (whichone.look(EXAMPLES / name) for name in ("table.json", "room.json"))


def board(**stacks):
    """Stacks by cell, from the bottom up: `x2y3="red cube, blue pyramid"`. The ids are x2y3-0, x2y3-1, ..."""
    things = [Entity("board", "board", centre=(4, 4, -0.05), size=(8, 8, 0.1))]
    for cell, stack in stacks.items():
        for level, piece in enumerate(stack.split(", ")):
            colour, label = piece.split()
            centre = int(cell[1]) + 0.5, int(cell[3]) + 0.5, level + 0.5
            things.append(
                Entity(f"{cell}-{level}", label, attributes={"colour": colour}, centre=centre, size=(1, 1, 1))
            )
    return Scene(things, viewpoint=Pose((-2, 4, 5), (1, 0, 0)))


def ids(answer):
    return " ".join(sorted(referent.id for referent in answer.referents)) if answer else None


def acted_on(order):
    """None unless it is ready."""
    return [ids(step.theme) for step in order.steps if not step.forbidden] if order.ready else None


@pytest.mark.parametrize(
    "said",
    [
        "avoid the laptop",
        "is the laptop on?",
        "don't touch the red cup",
        "hand me the red cup. Never mind.",
        "take the laptop, actually leave it",
        "take the laptop. Belay that.",
        "take the laptop away cancle that",
        "open the laptop if it rains",
        "bring me the laptop tomorrow",
        "she said, open the laptop",
        "I opened the laptop",
        "the laptop",
        "take the laptop but don't touch the laptop",
        "put the laptop",
        "take the cup",
        "take the fork",
        "bring me one",
        "get me another",
        "thanks",
        "take the laptop, but not right now",
        "move the laptop and you are in trouble with the cups",
        "take neither the laptop nor the red cup",
        "the laptop must not be moved",
        "take all the cups except Anna's",
    ],
)
def test_nothing_is_to_be_done(said):
    assert not whichone.command(TABLE, said).ready
    assert not last_of(TABLE, said).ready


@pytest.mark.parametrize(
    ("said", "themes"),
    [
        ("hand me the red cup, sorry, the laptop", ["l1"]),
        ("I'm thirsty, get me the red cup", ["c1"]),
        ("bring the red cup and the laptop", ["c1 l1"]),
        ("bring the red cup and the laptop. Actually, forget the laptop", ["c1"]),
        ("take all the cups but the red one", ["c2"]),
        ("put all the cups on the laptop, except the red one", ["c2"]),
        ("don't touch the red cup, just give me the cup", ["c2"]),
        ("pick up the blue cup and put it on the laptop", ["c2", "c2"]),
        ("polish the laptop", ["l1"]),
        ("rinse out the red cup", ["c1"]),
        ("I need a laptop, bring me one", ["l1"]),
        ("I want the red cup. Give it to me.", ["c1"]),
        ("bring me not the red cup but the laptop", ["l1"]),
        ("take the red cup, actually make that the blue one", ["c2"]),
        ("put the red cup on the laptop and the blue cup on the left book", ["c1", "c2"]),
        ("take the laptop and wipe it with the left book", ["l1", "l1"]),
        ("use the red cup to tap the laptop", ["l1"]),
        ("get the red and blue cups", ["c1 c2"]),
        ("There are two books. I want the one on the right.", ["b2"]),
    ],
)
def test_what_stands_of_a_command_is_ready(said, themes):
    assert acted_on(whichone.command(TABLE, said)) == themes


def test_a_step_has_its_roles():
    first, second, third = whichone.command(
        ROOM, "go to the sink, take the apple from the bowl and give it to me"
    ).steps
    assert (first.action, first.theme, ids(first.goal)) == ("go", None, "sink")
    assert (second.action, ids(second.theme), ids(second.source)) == ("take", "apple", "bowl")
    assert (third.action, third.verb, ids(third.theme), third.recipient.phrase) == ("bring", "give", "apple", "me")


def test_a_source_says_which_theme():
    assert acted_on(whichone.command(ROOM, "take the cup from the counter")) == ["cup3"]


def test_a_prohibition_is_a_forbidden_step_that_no_turn_names():
    turn = last_of(TABLE, "don't touch the red cup")
    assert [(step.forbidden, ids(step.theme)) for step in turn.steps] == [(True, "c1")]
    assert (turn.kind, turn.referents) == ("unclear", ())
    assert heard(TABLE, "don't touch the red cup, take the laptop") == "found l1"


def test_a_ban_lasts_until_an_order_for_that_thing_is_confirmed():
    assert "You told me" in last_of(TABLE, "don't touch the red cup", "take both cups").reply
    for order in ("take the red cup", "take the cup"):
        assert "c1" not in (acted_on(last_of(TABLE, "don't touch the red cup", order)) or ())
    assert acted_on(last_of(TABLE, "don't touch the red cup", "take the red cup", "yes", "take the red cup")) == ["c1"]


@pytest.mark.parametrize(
    ("said", "theme", "position"),
    [
        ("put the pyramid on the red cube on the green cube", "x1y1-1", (5.5, 5.5, 1.5)),
        ("move the pyramid from the red cube onto the other red cube", "x1y1-1", (7.5, 7.5, 1.5)),
        ("move the green cube two squares to the left", "x5y5-0", (5.5, 7.5, 0.5)),
        ("place the green cube in the far right corner", "x5y5-0", (7.5, 0.5, 0.5)),
        ("put the turquoise pyramid just right of the green cube", "x3y3-0", (5.5, 4.5, 0.5)),
        ("put the green block on the single red block", "x5y5-0", (7.5, 7.5, 1.5)),
    ],
)
def test_the_scene_settles_the_reading_and_the_place(said, theme, position):
    blocks = board(x1y1="red cube, blue pyramid", x3y3="cyan pyramid", x5y5="green cube", x7y7="red cube")
    order = whichone.command(blocks, said)
    assert (acted_on(order), order.steps[-1].goal.position) == ([theme], position)


def test_later_steps_see_what_earlier_ones_leave():
    blocks = board(x1y1="red cube", x3y3="blue cube", x5y5="green cube")
    order = whichone.command(blocks, "put the red cube on the blue cube, then put the green cube on the red cube")
    assert order.ready and order.steps[1].goal.position == (3.5, 3.5, 2.5)


def test_a_place_off_the_board_is_not_ready():
    order = whichone.command(board(x7y7="red cube"), "move the cube two squares forward")
    assert not order.ready


def test_roles_are_asked_about_one_at_a_time_also_across_saving(tmp_path):
    talk = whichone.Conversation(TABLE)
    assert talk.hear("put the cup on the book").reply.startswith("Which cup")
    assert talk.hear("blue").reply.startswith("Onto which book")
    talk.save(tmp_path / "talk.jsonl")
    turn = whichone.Conversation.resume(tmp_path / "talk.jsonl").hear("the left one")
    assert (acted_on(turn), ids(turn.steps[0].goal), ids(turn)) == (["c2"], "b1", "c2")


@pytest.mark.parametrize("answer", ["#2", "2.", "two", "number 2", "no. 2", "the second one"])
def test_numbers_follow_the_order_of_the_question_whatever_the_ids(answer):
    talk = whichone.Conversation(ROOM)
    asked = talk.hear("hand me the cup")
    assert asked.options[1] == ("cup3",) and asked.reply.split(", ")[1].startswith("the one on the counter")
    assert acted_on(talk.hear(answer)) == ["cup3"]


def test_ruling_out_one_of_three_asks_about_the_other_two():
    assert ids(last_of(row("cup", "cup", "cup"), "take the cup", "not the left one")) == "b c"
    assert acted_on(last_of(TABLE, "take the cup", "not 1")) == ["c2"]


def test_a_question_keeps_its_numbering_in_a_new_view():
    talk = whichone.Conversation(row("red:cup", "blue:cup"))
    second = talk.hear("take the cup").options[1]
    first, other = talk.scene.entities
    talk.look(
        Scene(
            (
                Entity(first.id, "cup", other.xyxy, first.attributes),
                Entity(other.id, "cup", first.xyxy, other.attributes),
            )
        )
    )
    assert acted_on(talk.hear("2")) == list(second)


def test_an_answer_that_rules_nothing_out_gets_another_question():
    assert last_of(TABLE, "take the cup", "the cup").reply != last_of(TABLE, "take the cup").reply


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["the red cup is not mine", "my cup"], "c2"),
        (["I bought the red cup", "forget that", "the cup I bought"], ""),
        (["I bought the red cup", "sorry, I meant the blue cup", "the cup I bought"], "c2"),
        (["I bought the cup. Give me the laptop", "the red one", "the cup I bought"], "c1"),
    ],
)
def test_statements_can_be_denied_undone_and_moved(lines, meant):
    assert ids(last_of(TABLE, *lines)) == meant


def test_a_person_can_be_introduced():
    turn = last_of(row("person", "person"), "the person on the left is Anna", "where is Anna?")
    assert ids(turn) == "a" and turn.reply.startswith("Anna is")


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("where is the kettle?", "The kettle is on the counter."),
        ("is there a fork", "No, I don't see a fork."),
        ("how many cups are there?", "There are three cups."),
        ("count the cushions", "There are two cushions."),
        ("is the apple in the bowl?", "Yes."),
        ("what is on the coffee table?", "I see the green book and the red cup on the coffee table."),
        ("whose is the kettle?", "I don't know whose it is."),
    ],
)
def test_a_question_gets_an_answer_and_no_steps(asked, reply):
    order = whichone.command(ROOM, asked)
    assert (order.reply, order.steps, order.ready) == (reply, (), False)


@pytest.mark.parametrize(
    ("said", "cause"),
    [(" ", "is empty"), ("x" * 2001, "2,000"), ({"acts": [{"kind": "go", "verb": "go"}] * 21}, "the limit is 20")],
)
def test_a_command_past_the_limits_gets_one_message(said, cause):
    with pytest.raises(whichone.InputError, match=cause):
        whichone.command(TABLE, said)


ORDERS = st.tuples(
    st.sampled_from(["", "please ", "could you ", "robot, "]),
    st.sampled_from(["take", "hand me", "wash", "pick up", "open"]),
    st.sampled_from(["the laptop", "the red cup", "both books", "the book on the left"]),
)


@given(ORDERS, st.sampled_from([". Never mind.", ", no, forget it", " wait stop", ". Actually, don't."]))
def test_no_order_survives_its_cancellation(parts, cancellation):
    order = "{}{} {}".format(*parts)
    assert whichone.command(TABLE, order).ready
    assert not whichone.command(TABLE, order + cancellation).ready


WORDS = "put take don't the a cup book it there on in to from and but not no sorry left red two cm , . ? where is if me"


@given(st.lists(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join), max_size=3))
def test_whatever_is_said_a_ready_turn_has_all_its_roles_found(lines):
    talk = whichone.Conversation(ROOM)
    for line in lines:
        turn = json.loads(json.dumps(talk.hear(line).to_dict()))
        roles = [step[role] for step in turn["steps"] for role in ("theme", "goal", "source", "recipient")]
        assert not turn["ready"] or (turn["steps"] and all(role["outcome"] == "found" for role in roles if role))


@pytest.mark.parametrize("line", ["cancel that", "right, let me think", "right, never mind"])
def test_a_line_that_chooses_nothing_names_nothing(line):
    turn = last_of(TABLE, "take the book", line)
    assert not turn.ready and turn.outcome != "found"


def test_a_distance_towards_a_thing_is_kept():
    order = whichone.command(
        board(x1y1="red cube", x1y6="blue cube"), "move the red cube two squares towards the blue one"
    )
    assert order.steps[0].goal.position == (1.5, 3.5, 0.5)


def test_a_thing_that_is_pushed_aside_does_not_end_up_on_a_table():
    stool = Entity("stool", "stool", centre=(2, 0, 0.25), size=(0.4, 0.4, 0.5))
    table = Entity("table", "table", centre=(2, 1, 0.4), size=(1, 1.4, 0.8))
    room = Scene([stool, table], viewpoint=Pose((0, 0, 1), (1, 0, 0)))
    assert [whichone.command(room, f"move the stool 50 cm to the {side}").ready for side in ("left", "right")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("correction", "reply"),
    [
        ("no, the red one", "I'll put the red cup on the laptop."),
        ("no, the other one", "I'll put the red cup on the laptop."),
        ("no, on the book on the left", "I'll put the blue cup on the book on the left."),
    ],
)
def test_a_correction_can_undo_the_answer_to_a_question(correction, reply):
    assert last_of(TABLE, "put the cup on the laptop", "blue", correction).reply == reply


def test_a_number_that_was_not_offered_is_no_yes():
    unsure = Scene([Entity("c", "cup", (0, 0, 9, 9), score=0.8)])
    talk = whichone.Conversation(unsure, agent=whichone.Agent(caution=0.95))
    assert talk.hear("take the cup").reply.endswith("?")
    assert not talk.hear("2").ready and talk.hear("yes").ready


def test_in_a_prohibition_a_place_says_which_thing():
    (step,) = whichone.command(TABLE, "don't move the book on the right").steps
    assert (ids(step.theme), step.goal) == ("b2", None)
