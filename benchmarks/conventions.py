"""Time the study of conventions on the tangram games and on ten times as many, and score the speaker's shortening.

usage: conventions.py DATA [TIMES]
"""

import csv
import math
import sys
import tempfile
from pathlib import Path

from measuring import measure

import whichone
from whichone.speaker.shortening import Shortening, fates_of_words, fit_shortening

FOLDS = 4
VERSION_1 = Shortening((1.5, 3.0))

(games,) = Path(sys.argv[1], "dialogues", "tangrams").glob("*.csv")
times = int(sys.argv[2]) if sys.argv[2:] else 10
with games.open(newline="") as file:
    header, *rows = csv.reader(file)
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for copies in (1, times):
        with (folder / "games.csv").open("w", newline="") as file:
            copied = ([f"{copy}-{game}", *rest] for copy in range(copies) for game, *rest in rows)
            csv.writer(file).writerows([header, *copied])
        seconds, gigabytes = measure("-m", "whichone", "study", "conventions", folder / "games.csv", "--out", folder)
        with (folder / "results.csv").open(newline="") as file:
            lengths = [f"{float(row['mean']):.1f}" for row in csv.DictReader(file) if row["measure"] == "length"]
        print(f"{copies * len(rows):,} mentions: {seconds:.1f} s, {gigabytes:.2f} GB. Words: {', '.join(lengths)}")

pairs = whichone.read_corpus(games).dialogues
bits, words = {"fitted": 0.0, "version 1": 0.0}, 0
for fold in range(FOLDS):
    fitted = fit_shortening(pair for number, pair in enumerate(pairs) if number % FOLDS != fold)
    dropped, kept = fates_of_words(pairs[fold::FOLDS])
    words += dropped.total() + kept.total()
    for title, shortening in (("fitted", fitted), ("version 1", VERSION_1)):
        for said in kept:
            chance = 1 / (1 + math.exp(shortening.cost(said)))
            bits[title] -= kept[said] * math.log2(chance) + dropped[said] * math.log2(1 - chance)
scores = ", ".join(f"{title} {total / words:.3f}" for title, total in bits.items())
print(f"Log loss in bits for whether a word is kept, on unseen pairs: {scores}")
