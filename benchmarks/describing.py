"""Describe every entity of the coco-val photos, and ask back; then settle every ambiguous case by questions.

usage: describing.py SCENES
"""

import re
import statistics
import sys
from collections import Counter
from pathlib import Path

import whichone
from whichone.formats.cases import read_cases

MOST_QUESTIONS = 5


def main(scenes: Path) -> None:
    cases = read_cases(scenes / "coco-val.jsonl")
    seen = {image: whichone.look(image) for image in dict.fromkeys(case.image for case in cases)}
    phrases = [(scene, whichone.describe(scene, entity)) for scene in seen.values() for entity in scene.entities]
    answers = [whichone.point(scene, expression.phrase) for scene, expression in phrases]
    back = [a.outcome == "found" and a.referents[0].id == e.id for a, (_, e) in zip(answers, phrases, strict=True)]
    words = statistics.median(len(expression.phrase.split()) for _, expression in phrases)
    print(f"{statistics.mean(back):.1%} of {len(back)} phrases lead back to their entity; median {words:g} words.")

    needed, within_two = Counter[int](), []
    for case in cases:
        answer = whichone.point(seen[case.image], case.phrase)
        if answer.outcome == "ambiguous":
            counts = [questions(seen[case.image], case.phrase, target.id) for target in answer.referents]
            needed.update(counts)
            within_two.append(statistics.mean(count <= 2 for count in counts))
    print(f"{statistics.mean(within_two):.1%} of {len(within_two)} ambiguous cases settle within two questions.")
    print(f"Targets by the number of questions ({MOST_QUESTIONS + 1} is never): {dict(sorted(needed.items()))}")


def questions(scene: whichone.Scene, phrase: str, target: str) -> int:
    """A user who knows the target reads the options in the reply, and repeats the one that covers it."""
    said = [phrase]
    for count in range(1, MOST_QUESTIONS + 1):
        options = re.split(r", | or ", re.sub(r".*(Which one:|Do you mean) |\?$", "", hear(scene, said).reply))
        turns = {option: hear(scene, [*said, option]) for option in options}
        option = next((one for one, turn in turns.items() if target in [e.id for e in turn.referents]), None)
        if option is None:
            break
        if turns[option].outcome == "found":
            return count
        said.append(option)
    return MOST_QUESTIONS + 1


def hear(scene: whichone.Scene, lines: list[str]) -> whichone.Turn:
    talk = whichone.Conversation(scene)
    return [talk.hear(line) for line in lines][-1]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
