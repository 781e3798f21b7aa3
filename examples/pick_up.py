"""A robot's pick-up loop: ask until a command is safe to start, carry it out, and look again.

usage: pick_up.py SCENE    and then type commands, such as "hand me the cup"
"""

import sys

import whichone

# Fetching the wrong thing costs more than a question, so the robot acts only when it is sure.
talk = whichone.Conversation(sys.argv[1], agent=whichone.Agent(caution=0.8))
for line in sys.stdin:
    turn = talk.hear(line)
    print(turn.reply)
    if not turn.ready:  # a question, a statement, a prohibition, or something that is still unsettled
        continue
    orders = [step for step in turn.steps if not step.forbidden]
    if not all(step.action in ("take", "bring") and step.theme and not step.goal for step in orders):
        print("  this robot can only fetch things")
        continue
    taken = {referent.id: referent for step in orders for referent in step.theme.referents}
    for referent in taken.values():
        print(f"  gripping {referent.id} at {referent.data or referent.xyxy}")
    # A real robot would give `look` its next camera frame, or its world model's next state.
    talk.look(whichone.Scene(tuple(entity for entity in talk.scene.entities if entity.id not in taken)))
