"""What a turn of a conversation costs, beside perceiving the photo, early on and after a thousand turns.

usage: turns.py SCENES
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measuring import timed

import whichone

TURNS = 1050
LINES = [
    "the book",
    "the left one",
    "I read it on day {turn}",
    "hand me the laptop",
    "the mouse next to it",
    "the book I read",
    "no, the other one",
    "the dog",
    "hello",
    "call the laptop Hal",
]

images = Path(sys.argv[1], "coco-val", "images")
whichone.look(images / "000000555705.jpg")  # loads the detector
perceiving, scene = timed(whichone.look, images / "000000553664.jpg")
rehearsal, talk = whichone.Conversation(scene), whichone.Conversation(scene)
for line in LINES:  # encodes the crops that these lines need
    rehearsal.hear(line)
with tempfile.TemporaryDirectory() as folder:
    hearing, saving = [], []
    for turn in range(TURNS):
        hearing.append(timed(talk.hear, LINES[turn % len(LINES)].format(turn=turn))[0])
        saving.append(timed(talk.save, Path(folder, "talk.jsonl"))[0])
print(f"Perceiving the photo: {1000 * perceiving:.0f} ms")
for name, turns in (("Turns 1 to 50", slice(50)), ("Turns 1,001 to 1,050", slice(1000, None))):
    hear, save = (1000 * statistics.mean(seconds[turns]) for seconds in (hearing, saving))
    print(f"{name}: {hear:.1f} ms each, and {save:.1f} ms to save")
