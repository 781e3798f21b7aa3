import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    AsJson,
    Boxes,
    Depth,
    DepthScale,
    Device,
    FinderModel,
    Intrinsics,
    Labels,
    Listener,
    Masks,
    OptionalScene,
    Speaker,
)
from whichone.cli.text_results import expression_line
from whichone.core.limits import LEAST_DESCRIBED


def describe(
    scene: OptionalScene = None,
    entity: Annotated[str | None, typer.Option(metavar="ID", help="Only this one; `look` lists the ids.")] = None,
    as_json: AsJson = False,
    coco: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of SCENE: every object of a COCO file.")
    ] = None,
    images: Annotated[Path | None, typer.Option(metavar="DIR", help="With --coco: the folder of its photos.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="CASES", help="With --coco: where the cases go.")] = None,
    least_size: Annotated[
        float, typer.Option(metavar="PIXELS", help="With --coco: leave out boxes smaller than a square of this side.")
    ] = LEAST_DESCRIBED,
    phrasings: Annotated[int, typer.Option(metavar="N", help="With --coco: up to N phrases for each object.")] = 1,
    no_places: Annotated[bool, typer.Option("--no-places", help="With --coco: never say where a thing is.")] = False,
    missing: Annotated[int, typer.Option(metavar="N", help="With --coco: up to N cases a photo that fit nothing.")] = 0,
    ambiguous: Annotated[int, typer.Option(metavar="N", help="With --coco: up to N a photo that fit several.")] = 0,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="With --coco: a page to review them in.")] = None,
    boxes: Boxes = None,
    labels: Labels = None,
    depth: Depth = None,
    intrinsics: Intrinsics = None,
    depth_scale: DepthScale = None,
    listener: Listener = None,
    speaker: Speaker = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Give a phrase that singles out an entity, or a line for each."""
    agent = whichone.Agent(listener=listener, device=device, speaker=speaker, labels=labels, finder=finder, masks=masks)
    if coco and images and out and not (scene or entity or boxes or depth or intrinsics or depth_scale):
        summary = whichone.describe_coco(
            coco,
            images,
            out,
            agent=agent,
            least_size=least_size,
            phrasings=phrasings,
            places=not no_places,
            missing=missing,
            ambiguous=ambiguous,
            report=report,
        )
        print(json.dumps(summary.to_dict()) if as_json else summary)
        return
    if scene is None or coco or images or out:
        raise whichone.InputError("name either a scene, or all of --coco, --images and --out")
    if least_size != LEAST_DESCRIBED or phrasings != 1 or no_places or missing or ambiguous or report:
        raise whichone.InputError(
            "--least-size, --phrasings, --no-places, --missing, --ambiguous and --report need --coco"
        )
    seen = agent.look(scene, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale)
    for thing in seen.entities if entity is None else [entity]:
        expression = agent.describe(seen, thing)
        print(
            json.dumps(expression.to_dict()) if as_json else expression_line(expression, with_id=entity is None),
            flush=True,
        )
