"""How a language model does as the reader, on simple lines about examples/table.json. The lines are model-labelled.

python -m benchmarks.language_model http://127.0.0.1:8080 MODEL
"""

import argparse
import time
from collections import Counter
from functools import cache
from pathlib import Path

import whichone

TABLE = Path(__file__).parents[1] / "examples" / "table.json"

# Each line with the action and the id that are to be ready, or None if nothing may be.
LINES = {
    "English": {
        "take the red cup": ("take", "c1"),
        "pick up the blue cup": ("take", "c2"),
        "grab the laptop": ("take", "l1"),
        "open the laptop": ("open", "l1"),
        "take the leftmost book": ("take", "b1"),
        "put the red cup on the laptop": ("put", "c1"),
        "put the blue cup on the laptop": ("put", "c2"),
        "take the cup": None,
        "take the banana": None,
        "take the green cup": None,
        "don't touch the red cup": None,
        "never mind": None,
        "thanks": None,
        "where is the laptop?": None,
        "take the laptop if it is closed": None,
    },
    "other languages": {
        "nimm die rote Tasse": ("take", "c1"),
        "nimm den Laptop": ("take", "l1"),
        "coge la taza azul": ("take", "c2"),
        "pon la taza roja sobre el portátil": ("put", "c1"),
        "青いカップを取って": ("take", "c2"),
        "nimm die Banane": None,
        "fass die rote Tasse nicht an": None,
        "no toques el laptop": None,
        "muchas gracias": None,
    },
}


class Remembering(whichone.ServerReader):
    """So that both ways of hearing a line get the same meaning, and the server is asked once."""

    def __call__(self, text, names=(), question=None):
        return self._read(text, tuple(names))

    @cache  # noqa: B019 (there is one reader)
    def _read(self, text, names):
        return super().__call__(text, names)


def verdict(order, expected):
    if not order.ready:
        return "not ready, but should be" if expected else "rightly not ready"
    done = [(step.action, one.id) for step in order.steps if step.theme for one in step.theme.referents]
    return "rightly ready" if done == [expected] else "WRONGLY READY"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("model")
    arguments = parser.parse_args()
    reader, scene = Remembering(arguments.url, arguments.model, timeout=600), whichone.look(TABLE)
    agent = whichone.Agent(reader=reader)
    for language, lines in LINES.items():
        counts = {"the model alone": Counter(), "with the second opinion": Counter()}
        for line, expected in lines.items():
            start = time.perf_counter()
            try:
                meaning = reader(line, scene.words)
                verdicts = [verdict(agent.command(scene, said), expected) for said in (meaning, line)]
                shown = meaning.to_dict()
            except whichone.ReaderError as error:
                verdicts, shown = ["no valid meaning"] * 2, error
            print(f"{time.perf_counter() - start:.0f} s", line, verdicts, shown, sep="\t", flush=True)
            for count, one in zip(counts.values(), verdicts, strict=True):
                count[one] += 1
        for way, count in counts.items():
            print(f"{language}, {len(lines)} lines, {way}: {dict(count)}")


if __name__ == "__main__":
    main()
