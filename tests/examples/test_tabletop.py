"""The simulated table, alone and with the code that joins it to a conversation."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from robot import ROBOT, obey, view_of
from simulator import Table

import whichone
from whichone.core.moves import Move

ROOT = Path(__file__).parents[2]
SCENE = ROOT / "examples" / "tabletop" / "scene.json"


@pytest.fixture
def table():
    return Table(SCENE)


@pytest.fixture
def say(table):
    talk = whichone.Conversation(view_of(table), agent=ROBOT)

    def carry_out(*lines):
        for line in lines:
            turn = obey(line, talk, table)
            assert turn.ready, turn.reply

    return carry_out


def thing(table, name):
    return view_of(table).by_id[name]


def places(things):
    return [number for one in things for number in (*one["centre"], *one["size"])]


def near(numbers):
    return pytest.approx(numbers, abs=0.002)


def run(*arguments, typed=""):
    headless = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    done = subprocess.run([sys.executable, *arguments], input=typed, env=headless, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_three_commands_build_a_tower_that_stands(table, say):
    say("put the green block on the red block", "put the blue block on the green one")
    say("put the yellow block on the blue block")
    tower = ["table", "red_block", "green_block", "blue_block", "yellow_block"]
    assert [table.supports(name) for name in tower[1:]] == [[("on", below)] for below in tower[:-1]]
    assert thing(table, "yellow_block").centre == near((-0.42, -0.22, 0.925))


def test_a_thing_is_held_until_it_is_put_in_the_bowl(table, say):
    say("pick up the red apple")
    assert thing(table, "red_apple").attributes["held"]
    say("put it in the bowl")
    assert table.supports("red_apple") == [("in", "bowl")]
    assert "held" not in thing(table, "red_apple").attributes


@pytest.mark.parametrize(
    "line", ["put the orange on the white plate", "put the spoon in the mug", "swap the fork and the knife"]
)
def test_undoing_a_move_restores_the_table(table, say, line):
    before = places(table.things())
    say(line)
    assert places(table.things()) != near(before)
    say("undo that")
    assert places(table.things()) == near(before)


def test_a_failed_grasp_moves_nothing_and_can_be_tried_again(table, say):
    table.is_jammed = True
    say("put the red block on the tray")
    assert table.supports("red_block") == [("on", "table")]
    table.is_jammed = False
    say("try again")
    assert table.supports("red_block") == [("on", "tray")]


def test_the_benchmark_tells_what_moved_and_what_it_rests_on(tmp_path):
    turns = [{"line": "put the orange in the bowl", "expect": "it fails", "fails": True}]
    turns.append({"line": "put the red block on the tray", "expect": "it is on the tray"})
    (file := tmp_path / "talks.jsonl").write_text(json.dumps({"scene": str(SCENE), "turns": turns}))
    failed, worked = run(ROOT / "benchmarks" / "conversing.py", file, "--only", "1").split("USER")[1:]
    assert "jammed" in failed and "->" not in failed
    assert "red_block: -42,-22,77.5 -> " in worked and worked.endswith(" on tray\n")


def test_the_example_runs_without_a_screen():
    replies = run(SCENE.with_name("robot.py"), SCENE, typed="put the orange in the bowl\nwhat is in the bowl?\n")
    assert "orange" in replies.splitlines()[1]


def test_things_start_where_the_file_has_them(table):
    assert places(table.things()) == near(places(json.loads(SCENE.read_text())["entities"]))


def test_a_thing_that_is_sent_too_low_lands_on_the_floor_of_its_container(table):
    table.put([Move("orange", (0.08, 0.25, 0.76))])
    assert table.supports("orange") == [("in", "bowl")]
    assert thing(table, "orange").centre == near((0.08, 0.25, 0.792))


def test_a_block_does_not_stay_balanced_on_a_ball(table):
    table.put([Move("red_block", (0.18, 0.06, 0.851))])
    assert table.supports("red_block") == [("on", "table")]


def test_a_held_thing_stays_up_when_its_support_is_taken_away(table):
    table.put([Move("green_block", (-0.42, -0.22, 0.825))])
    table.hold(["green_block"])
    table.put([Move("red_block", (-0.2, 0, 0.775))])
    assert thing(table, "green_block").centre == near((-0.42, -0.22, 0.825))


def test_a_thing_that_is_turned_on_end_is_reported_as_it_stands(table):
    table.put([Move("spoon", (0.42, 0.14, 0.83), size=(0.032, 0.012, 0.15))])
    assert table.supports("spoon") == [("in", "mug")]
    assert thing(table, "spoon").size == near((0.032, 0.012, 0.15))


def test_a_thing_is_turned_to_the_yaw_of_its_move_and_back(table):
    table.put([Move("fork", (-0.2, 0, 0.756), size=(0.024, 0.17, 0.012), yaw=0.5)])
    assert thing(table, "fork").yaw == near(0.5)
    table.put([Move("fork", (-0.2, 0, 0.756), size=(0.024, 0.17, 0.012))])
    assert thing(table, "fork").yaw is None


def test_the_table_itself_cannot_be_moved(table):
    assert not table.hold(["table"]) and not table.put([Move("table", (0, 0, 1))])
