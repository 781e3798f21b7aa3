"""Typed commands move things on a simulated table. usage: robot.py SCENE"""

import sys

from simulator import Table

import whichone

ROBOT = whichone.Agent(actions=["take", "put", "bring"])


def obey(line, talk, table):
    turn = talk.hear(line)
    if turn.ready:
        worked = all(carry_out(step, table) for step in turn.steps if not step.forbidden)
        talk.done(ok=worked)
        talk.look(view_of(table))
    return turn


def carry_out(step, table):
    if step.moves:
        return table.put(step.moves)
    things = [thing.id for thing in step.theme.referents]
    return table.hold(things) if step.action == "take" else table.hand_over(things)


def view_of(table):
    return whichone.Scene([whichone.Entity(**thing) for thing in table.things()], viewpoint=table.viewpoint)


if __name__ == "__main__":
    table = Table(sys.argv[1], watch=sys.stdin.isatty())
    talk = whichone.Conversation(view_of(table), agent=ROBOT)
    for line in sys.stdin:
        print(obey(line, talk, table).reply)
