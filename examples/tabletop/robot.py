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
    if not step.moves:  # to take a thing or hand it over is to hold it
        return table.hold([thing.id for thing in step.theme.referents])
    return table.put(step.moves)


def view_of(table):
    return whichone.Scene([whichone.Entity(**thing) for thing in table.things()], viewpoint=table.viewpoint)


if __name__ == "__main__":
    table = Table(sys.argv[1], watch=sys.stdin.isatty())
    talk = whichone.Conversation(view_of(table), agent=ROBOT)
    for line in sys.stdin:
        print(obey(line, talk, table).reply)
