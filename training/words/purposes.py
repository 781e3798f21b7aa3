"""Score descriptions by use: `python -m training.words.purposes SCENES`.

A case is model-labelled: a description, and the labels that it fits. It is put to each room that holds the first of
them, and is right there if the most suitable of the room's labels is any of them.
"""

import argparse
from pathlib import Path
from statistics import fmean

from whichone.formats.files import files_in, parse_json, read_json, read_text
from whichone.language.english.associations import suitability


def share_right(description: str, fitting: list[str], rooms: list[list[str]]) -> float | None:
    """Over the rooms, given by their labels, that hold the thing; None if none does."""
    words = description.split()
    guesses = [labels[suitability(words, labels).argmax()] for labels in rooms if fitting[0] in labels]
    return fmean(guess in fitting for guess in guesses) if guesses else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.words.purposes", description=__doc__)
    parser.add_argument("scenes", type=Path, help="a folder of scene files")
    parser.add_argument("--cases", type=Path, default=Path("cases/uses.jsonl"))
    parser.add_argument("--half", choices=["choose", "check"], default="choose", help="tune on `choose` only")
    arguments = parser.parse_args()

    scenes = map(read_json, files_in(arguments.scenes, "*.json"))
    rooms = [sorted({entity["label"] for entity in scene["entities"]}) for scene in scenes]
    cases = [
        case for case in map(parse_json, read_text(arguments.cases).splitlines()) if case["half"] == arguments.half
    ]
    shares = [share_right(case["description"], case["labels"], rooms) for case in cases]
    scored = [share for share in shares if share is not None]
    if not scored:
        parser.error(f"no scene in {arguments.scenes} holds a thing that {arguments.cases} describes")
    print(f"{fmean(scored):.1%} right, over {len(scored)} descriptions")


if __name__ == "__main__":
    main()
