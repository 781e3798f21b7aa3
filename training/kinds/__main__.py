"""Fit what words are true of what labels, and report on what was set aside: `python -m training.kinds DATA`."""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from training.corpora import CASES
from training.kinds.answers import Trial, corpus_trials
from training.kinds.fitting import fit_cues, fit_nouns, fit_uses
from training.kinds.made import fact_trials, is_set_aside, thinned
from training.kinds.measuring import by_source, noun_report, use_report
from training.kinds.uses import Request, requests
from whichone.formats.files import write_text
from whichone.language.english.kinds.model import SHIPPED, SIGNS, KindModel
from whichone.language.english.kinds.things import Things, written_lines

_THINNINGS = 4


def fitted(things: Things, trials: Sequence[Trial], asked: Sequence[Request], chance: random.Random) -> dict[str, Any]:
    whole = KindModel(things, {})
    thin = [KindModel(thinned(things, chance), {}) for _ in range(_THINNINGS)]
    layers = {"noun": fit_nouns(trials, [whole, whole, *thin], chance), "cue": fit_cues(things, thin, chance)}
    layers["use"] = fit_uses(asked, KindModel(things, {"cue": {"layers": layers["cue"]}}))
    return {name: {"signs": SIGNS[name], "layers": own} for name, own in layers.items()}


def report(model: KindModel, said: Sequence[Trial], made: Sequence[Trial], asked: Sequence[Request]) -> None:
    things = model.things
    for source, trials in by_source(said):
        print(noun_report(source, trials, model))
    unlike = [trial for trial in said if not any(trial.noun in label.lower() for label in trial.meant)]
    print(noun_report("all whose noun is not in the label", unlike, model))
    print(noun_report("facts set aside, and known", made, model))
    ignorant = model.knowing(Things(line for line in things.lines if not is_set_aside(line, things)))
    unlike = [trial for trial in made if not any(trial.noun in label.lower() for label in trial.meant)]
    print(noun_report("facts set aside and unknown, whose noun is not in the label", unlike, ignorant))
    for source in sorted({one.source for one in asked}):
        print(use_report(source, [one for one in asked if one.source == source], model))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.kinds", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--without", choices=CASES, help="leave out this corpus, and report on all of it")
    parser.add_argument("--out", type=Path, help="where to write the weights (default: over the shipped ones)")
    arguments = parser.parse_args()
    if arguments.without and not arguments.out:
        parser.error("--without needs --out, so that the shipped weights stay whole")

    chance, things = random.Random(0), Things(written_lines())
    said, made = corpus_trials(arguments.data), list(fact_trials(things, chance))
    asked = requests(sorted({trial.names for trial in said if trial.source != arguments.without}), chance)

    def is_unseen(trial: Trial | Request) -> bool:
        return trial.is_set_aside or trial.source == arguments.without

    seen = [trial for trial in dict.fromkeys([*said, *made]) if not is_unseen(trial)]
    weights = fitted(things, seen, [one for one in asked if not is_unseen(one)], chance)
    write_text(arguments.out or SHIPPED, json.dumps(weights) + "\n")
    report(
        KindModel(things, weights), [*filter(is_unseen, said)], [*filter(is_unseen, made)], [*filter(is_unseen, asked)]
    )


if __name__ == "__main__":
    main()
