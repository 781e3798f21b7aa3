import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    AsJson,
    Boxes,
    Depth,
    Device,
    FinderModel,
    Intrinsics,
    Labels,
    Listener,
    Masks,
    OptionalScene,
    Speaker,
)
from whichone.cli.showing import expression_line


def describe(
    scene: OptionalScene = None,
    entity: Annotated[str | None, typer.Option(metavar="ID", help="Only this one; `look` lists the ids.")] = None,
    as_json: AsJson = False,
    coco: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of SCENE: every object of a COCO file.")
    ] = None,
    images: Annotated[Path | None, typer.Option(metavar="DIR", help="With --coco: the folder of its photos.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="CASES", help="With --coco: where the cases go.")] = None,
    boxes: Boxes = None,
    labels: Labels = None,
    depth: Depth = None,
    intrinsics: Intrinsics = None,
    listener: Listener = None,
    speaker: Speaker = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Give a phrase that singles out an entity, or a line for each."""
    agent = whichone.Agent(listener=listener, device=device, speaker=speaker, labels=labels, finder=finder, masks=masks)
    if coco and images and out and not (scene or entity or boxes or depth or intrinsics):
        summary = whichone.describe_coco(coco, images, out, agent=agent)
        print(json.dumps(summary.to_dict()) if as_json else summary)
        return
    if scene is None or coco or images or out:
        raise whichone.InputError("name either a scene, or all of --coco, --images and --out")
    seen = agent.look(scene, boxes=boxes, depth=depth, intrinsics=intrinsics)
    for thing in seen.entities if entity is None else [entity]:
        expression = agent.describe(seen, thing)
        print(
            json.dumps(expression.to_dict()) if as_json else expression_line(expression, with_id=entity is None),
            flush=True,
        )
