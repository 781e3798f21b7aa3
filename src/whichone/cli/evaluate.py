import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import AsJson, Boxes, Caution, Listener


def evaluate(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="JSON Lines or CSV: image, phrase, outcome, xyxy.")],
    as_json: AsJson = False,
    boxes: Boxes = None,
    caution: Caution = 0,
    listener: Listener = None,
) -> None:
    """Score the answers to a file of cases."""
    evaluation = whichone.evaluate(cases, boxes=boxes, agent=whichone.Agent(listener=listener, caution=caution))
    print(json.dumps(evaluation.to_dict()) if as_json else evaluation)
