import json
from typing import Annotated

import typer

import whichone
from whichone.cli.options import AsJson, Boxes, Listener, ScenePath, Speaker
from whichone.cli.showing import expression_line


def describe(
    scene: ScenePath,
    entity: Annotated[str | None, typer.Option(metavar="ID", help="Only this one; `look` lists the ids.")] = None,
    as_json: AsJson = False,
    boxes: Boxes = None,
    listener: Listener = None,
    speaker: Speaker = None,
) -> None:
    """Give a phrase that singles out an entity, or a line for each."""
    agent = whichone.Agent(listener=listener, speaker=speaker)
    seen = agent.look(scene, boxes=boxes)
    for thing in seen.entities if entity is None else [entity]:
        expression = agent.describe(seen, thing)
        print(
            json.dumps(expression.to_dict()) if as_json else expression_line(expression, with_id=entity is None),
            flush=True,
        )
