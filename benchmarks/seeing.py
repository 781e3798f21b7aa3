"""Measure outlines on coco-val, and the time of a photo's first searched noun.

usage: seeing.py SCENES [outlines|searches]
"""

import statistics
import sys
import time
from pathlib import Path

import whichone
from whichone.core.boxes import SAME_THING_IOU, iou, stack
from whichone.core.masks import sampled
from whichone.formats.cases import read_cases

NOUNS = ["lamp", "towel", "plate", "window", "basket", "sign", "drill", "cushion", "kettle", "doormat"]


def outlines(scenes: Path) -> None:
    agent, plain, overlaps, grips = whichone.Agent(masks=True), whichone.Agent(), [], []
    for case in read_cases(scenes / "coco-val.jsonl"):
        if case.outcome != "found" or (answer := agent.point(case.image, case.phrase)).outcome != "found":
            continue
        labelled = plain.point(case.image, case.phrase, boxes=scenes / "coco-val" / "instances.json")
        ours, theirs = answer.referents[0], max(labelled.candidates, key=lambda one: overlap(one.box, case.boxes[0]))
        if overlap(ours.box, case.boxes[0]) >= SAME_THING_IOU:
            size = answer.scene.photo.size
            own, true = (sampled(one.mask, answer.scene.frame, size) for one in (ours, theirs))
            overlaps.append((own & true).sum() / (own | true).sum())
            grips.append(bool(true[ours.grip[::-1]]))
    print(f"Mean IoU {statistics.mean(overlaps):.3f} for {len(overlaps)} things that were rightly found.")
    print(f"{statistics.mean(grips):.1%} of their grips lie on COCO's mask.")


def searches(scenes: Path) -> None:
    photos, seconds = sorted((scenes / "coco-val" / "images").iterdir()), []
    whichone.point(photos[-1], "the red whisk")  # loads the networks
    for photo, noun in zip(photos, NOUNS, strict=False):
        scene, start = whichone.look(photo), time.perf_counter()
        whichone.point(scene, f"the {noun}")
        seconds.append(time.perf_counter() - start)
    print(
        f"A photo's first searched noun: {statistics.median(seconds):.2f} s at the median, {max(seconds):.2f} at most."
    )


def overlap(one: tuple[float, ...], other: tuple[float, ...]) -> float:
    return iou(stack([one]), stack([other])).item()


if __name__ == "__main__":
    for part in (searches, outlines):
        if sys.argv[2:] in ([], [part.__name__]):
            part(Path(sys.argv[1]))
