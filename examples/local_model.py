"""Talk about a table in any language. A local language model reads each line, and whichone checks what it has read.

Start a server, name it and its model, and type lines such as "gib mir die Tasse":

    llama-server --model MODEL.gguf --ctx-size 8192
    python examples/local_model.py http://127.0.0.1:8080 MODEL
"""

import argparse
import sys
from pathlib import Path

import whichone

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("url")
parser.add_argument("model")
arguments = parser.parse_args()

# On a CPU the first line is slow, since the server has yet to cache the instructions.
reader = whichone.ServerReader(arguments.url, arguments.model, timeout=180)
talk = whichone.Conversation(Path(__file__).with_name("table.json"), agent=whichone.Agent(reader=reader))

for line in sys.stdin:
    try:
        turn = talk.hear(line.strip())
    except whichone.ReaderError as error:  # nothing has changed, so the line can be said again
        print(error, file=sys.stderr)
        continue
    print(turn.reply)
    for step in turn.steps if turn.ready else ():
        if step.theme and not step.forbidden:
            print("ready:", step.action, *(thing.id for thing in step.theme.referents))
