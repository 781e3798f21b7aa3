"""Teach twenty Caltech classes under made-up names, and ask about pictures that were not in the lessons.

usage: teaching.py CALTECH [PICTURES_A_NAME]
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import whichone

NAMES = ["".join(parts) for parts in product(("bl", "z", "gr", "f"), ("icket", "axo", "opin", "ummet", "eeve"))]
OUTCOMES = ("missing", "found", "ambiguous")
CASES = 600
UNSEEN = slice(10, 20)


def main(caltech: Path, taught: int) -> None:
    random = Random(0)
    # The shipped weights were fitted to the other half of the classes.
    classes = random.sample(sorted(folder for folder in caltech.iterdir() if folder.is_dir())[1::2], len(NAMES))
    pictures = {name: sorted(folder.iterdir()) for name, folder in zip(NAMES, classes, strict=True)}
    with tempfile.TemporaryDirectory() as folder:
        for name, paths in pictures.items():
            Path(folder, "objects", name).mkdir(parents=True)
            for path in paths[:taught]:
                shutil.copy(path, Path(folder, "objects", name))
        began = time.perf_counter()
        print(whichone.train_listener(Path(folder, "objects"), Path(folder, "model")))
        print(f"Training took {time.perf_counter() - began:.1f} s.")
        agent = whichone.Agent(listener=Path(folder, "model"))

    right = Counter[str]()
    for case in range(CASES):
        name, *others = random.sample(NAMES, 6)
        wanted = random.sample(pictures[name][UNSEEN], case % 3)
        fillers = [random.choice(pictures[other][UNSEEN]) for other in others[: random.randint(2, 5) - len(wanted)]]
        answer = agent.point(random.sample(wanted + fillers, len(wanted + fillers)), f"the {name}")
        named = {Path(referent.id) for referent in answer.referents}
        right[OUTCOMES[case % 3]] += answer.outcome == OUTCOMES[case % 3] and named == set(wanted)
    print(", ".join(f"{outcome} {3 * right[outcome] / CASES:.1%}" for outcome in OUTCOMES))
    print(f"Mean over the three outcomes: {right.total() / CASES:.1%} of {CASES} cases")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
