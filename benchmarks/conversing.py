"""Play scripted conversations at the simulated table of examples/tabletop, and print what happened for a judge.

usage: conversing.py FILE.jsonl [--only NUMBER ...]

Each line of the file is {"scene": PATH, "turns": [{"line": TEXT, "expect": TEXT}, ...]}, with a path that starts from
the file's folder. In a turn with "fails": true the gripper is jammed.
"""

import argparse
import json
import math
import sys
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "examples" / "tabletop"))

from robot import ROBOT, obey, view_of
from simulator import Table, form_of

import whichone

MOVED = 0.005  # m: anything less is settling
ASTRAY = 0.03  # m
LEGEND = f"""Centres and sizes are x,y,z in cm. z is up, and the robot and the user see the table from the viewpoint.
ASTRAY marks a thing that physics left more than {100 * ASTRAY:.0f} cm from where it was to go."""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", type=int, nargs="+", metavar="NUMBER", help="which conversations, counting from 1")
    options = parser.parse_args()
    scripts = [json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines() if line.strip()]
    numbers = range(1, len(scripts) + 1)
    if not set(options.only or ()) <= set(numbers):
        parser.error(f"--only: {options.file} has conversations 1 to {len(scripts)}")
    print(LEGEND)
    for number in options.only or numbers:
        play(number, scripts[number - 1], options.file.parent)


def play(number, script, folder):
    table = Table(folder / script["scene"])
    talk = whichone.Conversation(view_of(table), agent=ROBOT)
    print(f"\n=== Conversation {number}: {script['scene']}{seen_from(talk.scene.viewpoint)}")
    for thing in table.things():
        words = " ".join([*map(str, thing.get("attributes", {}).values()), thing["label"]])
        print(f"  {thing['id']}: {words}, size {cm(thing['size'])}, at {cm(thing['centre'])} {rest(thing, table)}")
    for count, turn in enumerate(script["turns"], start=1):
        table.is_jammed = turn.get("fails", False)
        print(f"\n{number}.{count} USER: {turn['line']}{'  [the gripper is jammed]' * table.is_jammed}")
        print(f"  expected: {turn['expect']}")
        before = table.things()
        goals = take_turn(turn["line"], talk, table)
        changes = [
            change(old, new, goals.get(new["id"]), table) for old, new in zip(before, table.things(), strict=True)
        ]
        for text in filter(None, changes):
            print(f"    {text}")


def take_turn(line, talk, table):
    """Print the reply, and return where things were to go."""
    try:
        turn = obey(line, talk, table)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        print(f"  EXCEPTION: {type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})")
        return {}
    print(f"  {'READY' if turn.ready else 'not ready'}: {turn.reply}")
    if not turn.ready or table.is_jammed:
        return {}
    steps = [step for step in turn.steps if not step.forbidden]
    goals = {move.id: move.position for step in steps for move in step.moves}
    if not goals and not any(step.action in ("take", "bring") for step in steps):
        print("    nothing to move")
    return goals


def change(old, new, goal, table):
    """What has happened to one thing, if anything has or should have."""
    is_astray = goal is not None and math.dist(goal, new["centre"]) > ASTRAY
    is_turned = math.dist(old["size"], new["size"]) > MOVED
    has_moved = math.dist(old["centre"], new["centre"]) > MOVED
    if not (has_moved or is_turned or is_astray or goal or is_held(old) != is_held(new)):
        return None
    path = f"{cm(old['centre'])} -> {cm(new['centre'])}" if has_moved else f"stays at {cm(new['centre'])}"
    turned = f", turned to size {cm(new['size'])}" if is_turned else ""
    astray = f"  ASTRAY: it was to go to {cm(goal)}" if is_astray else ""
    return f"{new['id']}: {path} {rest(new, table)}{turned}{astray}"


def rest(thing, table):
    if is_held(thing):
        return "HELD"
    if form_of(thing) is None:
        return "fixed"
    return ", ".join(f"{relation} {other}" for relation, other in table.supports(thing["id"])) or "in the air"


def is_held(thing):
    return thing.get("attributes", {}).get("held", False)


def seen_from(viewpoint):
    if viewpoint is None or viewpoint.facing is None:
        return ""
    x, y, _ = viewpoint.facing
    right, far = (f"{'+' if a + b > 0 else '-'}{'x' if abs(a) > abs(b) else 'y'}" for a, b in ((y, -x), (x, y)))
    return f", seen from {cm(viewpoint.position)}: {right} is right and {far} is far"


def cm(point):
    return ",".join(f"{round(100 * metres, 1) + 0:g}" for metres in point)


if __name__ == "__main__":
    main()
