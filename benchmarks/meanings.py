"""Score meanings that a language model has written from the schema alone, beside the built-in reader.

usage: python -m benchmarks.meanings DATA > sentences.tsv     the sentences, which are all set aside
       python -m benchmarks.meanings DATA MEANINGS.tsv ...    each line is a sentence's number, a tab and its JSON
"""

import json
import random
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

import whichone
from training.corpora import key_of, keys_set_aside
from training.listener.trials import scene_at
from training.measuring import TASKS, cases_for, is_right
from whichone.formats.meanings import meaning_schema

OF_EACH, IN_ALL = 34, 300


def sample(data):
    drawn = []
    for task in TASKS.values():
        unseen = {case.text: case for case in cases_for(task, data) if key_of(case.text) in keys_set_aside(data)}
        drawn += [(task, case) for case in list(unseen.values())[:OF_EACH]]
    random.Random(1).shuffle(drawn)
    return drawn[:IN_ALL]


def judged(said, task, case):
    """Whether its best guesses are right, and whether it is sure and wrong."""
    result = (whichone.point if "phrase" in case.fields else whichone.command)(scene_at(case.scene), said)
    is_sure = result.outcome == "found" and result.probabilities["found"] >= 0.8
    right = bool(is_right(result, case, task))
    return right, is_sure and not right


def score(file, cases):
    validator, valid, theirs, ours = Draft202012Validator(meaning_schema()), 0, [], []
    for line in file.read_text(encoding="utf-8").splitlines():
        number, _, text = line.partition("\t")
        task, case = cases[int(number)]
        ours.append(judged(case.text, task, case))
        try:
            meaning = json.loads(text)
            theirs.append(judged(meaning, task, case))
            valid += validator.is_valid(meaning)
        except (json.JSONDecodeError, whichone.InputError):
            theirs.append((False, False))
    print(f"{file.name}: {valid} of {len(ours)} are valid")
    for name, results in (("written", theirs), ("built in, from the English", ours)):
        right, wrong = map(sum, zip(*results, strict=True))
        print(f"  {name}: {right} right, {wrong} sure and wrong")


if __name__ == "__main__":
    cases = sample(Path(sys.argv[1]))
    for name in sys.argv[2:]:
        score(Path(name), cases)
    for number, (_, case) in enumerate([] if sys.argv[2:] else cases):
        print(number, " ".join(case.text.split()), sep="\t")
