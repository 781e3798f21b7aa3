"""Click in the middle of labelled things, and say "that one", or "this" with the thing's noun."""

from collections import Counter, defaultdict

import whichone
from benchmarks.sampling import parsed, photos_by_set, remembering_agent, report
from training.clicks.labelled import in_the_middle
from whichone.core import boxes

MOST_THINGS = 12  # of a photo


def main() -> None:
    arguments = parsed(__doc__, photos=14)
    agent = remembering_agent(arguments.vectors)
    for data_set, photos in photos_by_set(arguments):
        tallies = defaultdict(Counter)
        for photo in photos:
            scene = agent.look(photo.path)
            for meant in photo.some_things(MOST_THINGS):
                click = in_the_middle(meant)
                for kind, phrase in (("that one", "that one"), ("this NOUN", f"this {meant.label}")):
                    answer = agent.point(scene, phrase, at=(click.x, click.y))
                    verdict = verdict_on(answer, meant)
                    tallies[kind][verdict] += 1
                    if arguments.development and verdict != "found":
                        print(photo.path.name, meant.label, meant.box, phrase, verdict, answer.reply, sep=" | ")
        report(data_set, tallies)


def verdict_on(answer: whichone.Answer, meant: whichone.Entity) -> str:
    if answer.outcome == "missing":
        return "missing"
    is_right = boxes.iou(boxes.stack([answer.referents[0].xyxy]), boxes.stack([meant.box])) >= boxes.SAME_THING_IOU
    if answer.outcome == "found":
        return "found" if is_right else "marked another box"
    return "asked, with it first" if is_right else "asked, with another first"


if __name__ == "__main__":
    main()
