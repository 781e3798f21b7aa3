"""Time the speaking study on OneCommon and on ten times as much, and our C4.5 beside Weka's J48.

usage: speaking.py DATA [TIMES]
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from measuring import measure

import whichone
from whichone.c45 import C45

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import weka

corpus = whichone.read_corpus(Path(sys.argv[1], "dialogues", "onecommon"), format="onecommon")
times = int(sys.argv[2]) if sys.argv[2:] else 10
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    # The larger corpus is real too: copies of a small one would give trees that no real corpus gives.
    for dialogues in (corpus.dialogues[::times], corpus.dialogues):
        whichone.write_corpus(replace(corpus, dialogues=dialogues), folder / "corpus.jsonl")
        seconds, gigabytes = measure("-m", "whichone", "study", "speaking", folder / "corpus.jsonl", "--out", folder)
        print(f"{len(dialogues):,} dialogues: {seconds:.0f} s, {gigabytes:.2f} GB", flush=True)

    (train, nominal), (test, _) = weka.load(folder / "train.arff"), weka.load(folder / "test.arff")
    C45().fit(train[:50, :-1], train[:50, -1])  # loads the compiled code
    began = time.perf_counter()
    ours = C45(categorical=nominal[:-1]).fit(train[:, :-1], train[:, -1]).predict(test[:, :-1])
    between = time.perf_counter()
    theirs = weka.j48(folder / "train.arff", folder / "test.arff")
    print(f"One tree: ours {between - began:.1f} s, Weka's whole command {time.perf_counter() - between:.1f} s.")
    print(f"They agree on {(ours == theirs).mean():.1%} of {len(test):,} predictions.")
