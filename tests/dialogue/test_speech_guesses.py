"""A recogniser's guesses, among which the scene chooses."""

import random

import pytest
from scenery import row

import whichone
from whichone import Agent, Conversation, InputError
from whichone.agent.conversation import state_of

KITCHEN = row("whisk", "bowl", "ball", "red:cup", "blue:cup", "vase", "lamp")
CONTESTED = [
    "take the ball",
    "take the cup",
    "bring me the bowl",
    "don't take the bowl",
    "don't take the mole",
    "take the bowl when I say so",
    "stop",
]


def after(*lines, agent=None):
    talk = Conversation(KITCHEN, agent=agent)
    for line in lines:
        talk.hear(line)
    return talk


def ids(answer):
    return [referent.id for referent in answer.referents]


@pytest.mark.parametrize("misheard", ["pass the risk", "pass the disk"])
def test_the_guess_that_the_scene_bears_out_wins(misheard):
    for guesses in ([misheard, "pass the whisk"], ["pass the whisk", misheard]):
        order, answer = whichone.command(KITCHEN, guesses), whichone.point(KITCHEN, guesses)
        assert (order.ready, order.command, ids(order.steps[0].theme)) == (True, "pass the whisk", ["a"])
        assert (answer.outcome, answer.phrase, ids(answer)) == ("found", "pass the whisk", ["a"])


def test_a_guess_far_down_the_list_is_asked_about():
    order = whichone.command(KITCHEN, ["pass the risk", "pass the disk", "pass the wrist", "pass the whisk"])
    assert (order.ready, order.reply) == (False, "Shall I pass the whisk now?")


def test_the_guess_that_the_robot_can_follow_wins():
    order = Agent(actions=["take", "bring"]).command(KITCHEN, ["pour the bowl", "take the bowl"])
    assert (order.ready, order.command) == (True, "take the bowl")


@pytest.mark.parametrize("caution", [None, 0])
@pytest.mark.parametrize("other", CONTESTED)
def test_guesses_that_lead_apart_are_asked_about_in_either_order(other, caution):
    for guesses in (["take the bowl", other], [other, "take the bowl"]):
        order = Agent(caution=caution).command(KITCHEN, guesses)
        assert not order.ready and order.reply.endswith("?")
        assert f"'{other}'" in order.reply or order.reply.startswith("You said")


@pytest.mark.parametrize(
    "guesses",
    [["turn on the lamp", "turn off the lamp"], ["put the ball in the bowl", "put the ball on the bowl"]],
)
def test_the_same_things_with_another_act_matter_to_a_command_but_not_to_pointing(guesses):
    assert not whichone.command(KITCHEN, guesses).ready
    assert whichone.point(KITCHEN, guesses).outcome == "found"


def test_pointing_asks_where_the_guesses_name_different_things():
    assert whichone.point(KITCHEN, ["the bowl", "the ball"]).outcome == "ambiguous"
    assert ids(after(["the bowl", "the ball"]).hear("yes")) == ["b"]


@pytest.mark.parametrize(("answer", "taken"), [("yes", ["b"]), ("the ball", ["c"]), ("no, the ball", ["c"])])
def test_the_question_can_be_answered_also_after_resuming(answer, taken, tmp_path):
    after(["take the bowl", "take the ball"]).save(tmp_path / "talk.jsonl")
    turn = Conversation.resume(tmp_path / "talk.jsonl").hear(answer)
    assert turn.ready and ids(turn) == taken


def test_the_doubt_outlasts_another_question():
    talk = after(["take the cup", "take the cup when I say so"], agent=Agent(caution=0))
    assert not talk.hear("the red one").ready
    assert talk.hear("yes").ready


def test_a_ban_in_another_guess_is_told_and_stands_until_a_yes():
    talk = after()
    assert "For now I won't take the bowl." in talk.hear(["take the bowl", "don't take the bowl"]).reply
    talk.hear("no")
    assert not talk.hear("take the bowl").ready
    assert after(["take the bowl", "don't take the bowl"], "yes").hear("take the bowl").ready


def test_bans_on_different_things_all_stand():
    for line in ("take the bowl", "take the ball"):
        assert not after(["don't touch the bowl", "don't touch the ball"]).hear(line).ready


def test_a_stop_in_another_guess_withdraws_the_running_order():
    assert state_of(after("take the bowl", ["the lamp", "stop"])).memory.history.is_withdrawn


@pytest.mark.parametrize("guesses", [["yes", "no"], ["no", "yes"], ["mess", "yes"], ["yes", "the ball"]])
def test_a_doubtful_yes_confirms_nothing_and_the_question_stays(guesses):
    talk = after(["take the bowl", "take the ball"])
    assert not talk.hear(guesses).ready
    assert talk.hear(["yes", "yeah", "mess"]).ready


@pytest.mark.parametrize("other", ["you can't touch the vase", "you can touch the bowl", "take the ball"])
def test_doubtful_leave_lifts_no_ban(other):
    for guesses in (["you can touch the vase", other], [other, "you can touch the vase"]):
        assert "f" in state_of(after("don't touch the vase", "don't touch the bowl", guesses)).memory.forbidden


def test_leave_that_only_a_later_guess_gives_is_asked_for_again():
    talk = after("don't touch the vase")
    assert talk.hear(["you can touch the base", "you can touch the vase"]).reply.endswith("Please say it again.")
    talk.hear(["you can touch the vase", "you may touch the vase", "you can touch the base"])
    assert talk.hear("take the vase").ready


def test_no_guess_wins_by_dropping_a_word():
    order = whichone.command(row("red:cup"), ["take the green cup", "take the cup"])
    assert (order.ready, order.command) == (False, "take the green cup")


@pytest.mark.parametrize(
    "others",
    [[], [""], ["Take the red cup."], ["grab the red cup", "pick up the red cup"], ["take the cup"], ["take the cop"]],
)
def test_guesses_that_agree_or_come_to_nothing_change_nothing(others):
    alone = whichone.command(KITCHEN, "take the red cup").to_dict()
    assert whichone.command(KITCHEN, ["take the red cup", *others]).to_dict() == alone


def test_whatever_is_ready_is_what_every_guess_that_can_be_followed_asks_for():
    lines = ["take the bowl", "grab the bowl", "take the mole", "take the ball", "don't take the bowl", "thanks"]
    alone, chance = {line: whichone.command(KITCHEN, line) for line in lines}, random.Random(0)
    orders = [(own, whichone.command(KITCHEN, own)) for own in (chance.sample(lines, 3) for _ in range(40))]
    assert any(order.ready for _, order in orders)
    for guesses, order in orders:
        wanted = {tuple(ids(alone[one].steps[0].theme)) for one in guesses if alone[one].ready}
        assert not order.ready or (wanted == {tuple(ids(order.steps[0].theme))} and lines[4] not in guesses)


def test_a_guess_may_be_borne_out_by_what_is_out_of_view():
    talk = after()
    talk.look(row("whisk"), partial=True)
    assert ids(talk.hear(["the base", "the vase"])) == ["f"]


def test_the_transcript_has_the_chosen_guess(tmp_path):
    after(["pass the risk", "pass the whisk"]).save(tmp_path / "talk.jsonl")
    text = (tmp_path / "talk.jsonl").read_text()
    assert "pass the whisk" in text and "risk" not in text


def test_an_outside_reader_reads_each_different_guess_once():
    english, asked = {"nimm den Besen": "take the broom", "nimm die Vase": "take the vase"}, []

    def reader(text, state):
        asked.append(text)
        return whichone.read(english[text]).to_dict()

    order = Agent(reader=reader).command(KITCHEN, [*english, "Nimm die Vase."])
    assert (order.command, order.ready, asked) == ("nimm die Vase", True, list(english))


@pytest.mark.parametrize(
    ("guesses", "cause"),
    [
        ([], "is an empty list"),
        (["", " "], "the command is empty"),
        (["take it", None], "guess 2 of the command must be text, not NoneType"),
        ([("take it", 0.9)], "guess 1 of the command must be text, not tuple"),
        (["take it"] * 11, "11 guesses; the limit is 10"),
        (["take it", "a" * 2001], "guess 2 of the command has 2,001 characters"),
    ],
)
def test_bad_guesses_get_one_clear_error(guesses, cause):
    with pytest.raises(InputError, match=cause):
        whichone.command(KITCHEN, guesses)
