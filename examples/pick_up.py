"""A robot's pick-up loop: ask until one thing is meant, fetch it, and look again.

usage: pick_up.py SCENE    and then type requests, such as "hand me the cup"
"""

import sys

import whichone

# Fetching the wrong thing costs more than a question, so the robot acts only when it is sure.
talk = whichone.Conversation(sys.argv[1], agent=whichone.Agent(caution=0.8))
for line in sys.stdin:
    turn = talk.hear(line)
    print(turn.reply)
    if turn.kind == "answer" and turn.outcome == "found":
        for referent in turn.referents:
            print(f"  gripping {referent.id} at {referent.data or referent.xyxy}")
        # A real robot would give `look` its next camera frame, or its world model's next state.
        taken = {referent.id for referent in turn.referents}
        talk.look(whichone.Scene(tuple(entity for entity in talk.scene.entities if entity.id not in taken)))
