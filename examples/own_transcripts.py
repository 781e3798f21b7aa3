"""From a table of transcripts to the tables of Viethen et al. (2011).

usage: own_transcripts.py OUT

The two dialogues in transcripts.csv are made up, and show the layout only: findings take hundreds of references.
"""

import sys
from pathlib import Path

import whichone

corpus = whichone.read_corpus(
    Path(__file__).with_name("transcripts.csv"),
    columns={"text": "Said", "referent": "Thing"},  # Game, Who and Phrase are known without help
    entities=Path(__file__).with_name("things.csv"),
)
print(whichone.check_corpus(corpus))
print(whichone.study_speaking(corpus, sys.argv[1]))
