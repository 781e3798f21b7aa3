import json
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    Actions,
    AsJson,
    At,
    Boxes,
    CalibrationFolder,
    Caution,
    Depth,
    DepthScale,
    Device,
    Draw,
    FinderModel,
    Intrinsics,
    Labels,
    Listener,
    Masks,
    Ray,
    ReaderModel,
    ReaderUrl,
    ScenePath,
    action_names,
    check_text_comes_first,
    server_reader,
)
from whichone.cli.text_results import order_lines
from whichone.formats.files import keep_apart


def command(
    text: Annotated[str, typer.Argument(metavar="TEXT", help='In quotes: "put the red cup on the shelf".')],
    scene: ScenePath,
    as_json: AsJson = False,
    draw: Draw = None,
    boxes: Boxes = None,
    labels: Labels = None,
    depth: Depth = None,
    intrinsics: Intrinsics = None,
    depth_scale: DepthScale = None,
    at: At = None,
    ray: Ray = None,
    caution: Caution = None,
    actions: Actions = None,
    reader: ReaderUrl = None,
    reader_model: ReaderModel = None,
    listener: Listener = None,
    calibration: CalibrationFolder = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Give the steps of a command, and say whether it is safe to start."""
    check_text_comes_first(text, scene, "command")
    if draw is not None:
        keep_apart(draw, "the scene", scene)
        keep_apart(draw, "the depth", depth)
    agent = whichone.Agent(
        listener=listener,
        device=device,
        caution=caution,
        actions=action_names(actions),
        reader=server_reader(reader, reader_model),
        labels=labels,
        finder=finder,
        masks=masks,
        calibration=calibration,
    )
    order = agent.command(
        scene, text, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale, at=at, ray=ray
    )
    if draw is not None:
        order.draw(draw)
    print(json.dumps(order.to_dict()) if as_json else order_lines(order))
