"""Speak of a thing in one photo, show the next, and ask for "it". The pairs are those that nothing was fitted to.

usage: python -m benchmarks.recognising DATA [VECTORS]     VECTORS is where the networks' outputs are kept.

A thing counts only if its noun, and if need be a click, has found it in the first photo.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import whichone
from training.photos.remembering import VECTORS, RememberingModels
from training.photos.views import Fate, Pair, edited, from_one_place, real_pairs, retaken
from whichone.agent.agent import resources_of
from whichone.core import boxes as box_math
from whichone.core.boxes import Box

RIGHT_BOX = 0.4  # IoU


def is_at(thing: whichone.Entity, box: Box | None) -> bool:
    if box is None or thing.xyxy is None:
        return False
    return bool(box_math.iou(box_math.stack([thing.xyxy]), box_math.stack([box])) >= RIGHT_BOX)


def speaking_of(fate: Fate, scene: whichone.Scene) -> whichone.Conversation | None:
    talk = whichone.Conversation(scene, agent=agent)
    turn = talk.hear(f"the {fate.noun}")
    meant = next((thing for thing in turn.referents if is_at(thing, fate.before)), None)
    if meant and turn.outcome != "found":
        talk.choose(meant.id)
    return talk if meant else None


def verdict_on(turn: whichone.Turn, fate: Fate) -> str:
    if turn.outcome == "missing":
        return "said to have gone" if turn.reply.endswith("has gone.") else "said to be out of view"
    is_right = is_at(turn.referents[0], fate.after)
    if turn.outcome == "found":
        return "known again" if is_right else "taken for another box"
    return "asked about, rightly" if is_right else "asked about another box"


def trials(pair: Pair) -> Iterator[tuple[Fate, whichone.Turn]]:
    first, second = agent.look(pair.before.pixels), agent.look(pair.after.pixels)
    for fate in pair.fates:
        if talk := speaking_of(fate, first):
            talk.look(second)
            yield fate, talk.hear("it")


def report(title: str, pairs: list[Pair]) -> None:
    verdicts, chances = defaultdict(Counter), defaultdict(list)
    for fate, turn in (trial for pair in pairs for trial in trials(pair)):
        verdict = verdict_on(turn, fate)
        verdicts["in both photos" if fate.after else "only in the first"][verdict] += 1
        chances[turn.outcome].append(turn.probabilities["found"])
    for group, counts in sorted(verdicts.items()):
        shares = ", ".join(
            f"{verdict} {count} ({count / counts.total():.0%})" for verdict, count in counts.most_common()
        )
        print(f"{title}, {counts.total()} things {group}: {shares}", flush=True)
    for outcome in sorted(chances.keys() - {"missing"}):
        print(f"  {outcome}: the mean probability of a find is {sum(chances[outcome]) / len(chances[outcome]):.2f}")


agent, random = whichone.Agent(), Random(0)
resources_of(agent).encoder.models = RememberingModels(Path(sys.argv[2]) if sys.argv[2:] else VECTORS)
labelled = real_pairs(Path(sys.argv[1]), Path("cases/views.jsonl"))[::2]
set_aside = [pair for pair in labelled if pair.part == "set aside"]
flat = [pair for pair in labelled if pair.part == "flat"]
report("NYU", set_aside)
report("The flat", flat)
painted_out = [edited(from_one_place(pair), [], random) for pair in {pair.name: pair for pair in flat}.values()]
report("A still camera in the flat", [retaken(pair, random, is_shaken=False) for pair in painted_out])
