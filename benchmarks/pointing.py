"""Time one seed of the pointing study, with the vectors cached.

usage: pointing.py DATA [OBJECTS]
"""

import sys
import tempfile
from pathlib import Path

from measuring import measure

data = Path(sys.argv[1])
objects = data / "objects" / (sys.argv[2] if sys.argv[2:] else "tiny-imagenet")
verbs, concreteness = data / "lexical" / "verb-object-gutenberg.tsv.gz", data / "lexical" / "concreteness.tsv"
with tempfile.TemporaryDirectory() as out:
    study = ("-m", "whichone", "study", "pointing", objects, "--out", out, "--seeds", 1)
    measure(*study, "--sequences", 200)  # fills the cache
    seconds, gigabytes = measure(*study, "--verbs", verbs, "--concreteness", concreteness)
print(f"One seed on {objects.name}: {seconds:.0f} s, {gigabytes:.2f} GB")
