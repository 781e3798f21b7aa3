import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import AsJson, Boxes, Caution, ScenePath
from whichone.cli.showing import answer_lines


def point(
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help='What is meant, in quotes: "the red cup".')],
    scene: ScenePath,
    as_json: AsJson = False,
    draw: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a picture of the answer.")] = None,
    boxes: Boxes = None,
    caution: Caution = 0,
) -> None:
    """Point at what a phrase denotes, or protest."""
    if draw is not None and draw.exists() and scene.exists() and draw.samefile(scene):
        raise whichone.InputError(f"{draw}: the picture would overwrite the scene")
    answer = whichone.Agent(caution=caution).point(scene, phrase, boxes=boxes)
    if draw is not None:
        answer.draw(draw)
    print(json.dumps(answer.to_dict()) if as_json else answer_lines(answer))
