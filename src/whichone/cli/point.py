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
    action_names,
    check_text_comes_first,
    server_reader,
)
from whichone.cli.text_results import answer_lines
from whichone.formats.files import keep_apart


def point(
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help='What is meant, in quotes: "the red cup".')],
    scenes: Annotated[list[str], typer.Argument(metavar="SCENE", help="A photo or a scene file.")],
    objects: Annotated[
        bool, typer.Option("--objects", help="Several pictures follow in place of SCENE, each of one candidate.")
    ] = False,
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
    """Point at what a phrase denotes, or protest."""
    if len(scenes) > 1 and not objects:
        raise whichone.InputError("name one scene, and put the phrase in quotes; several pictures need --objects")
    if objects and (depth or at or ray):
        raise whichone.InputError("depth and gestures go with one scene, and not with --objects")
    check_text_comes_first(phrase, scenes[0], "phrase")
    if draw is not None:
        keep_apart(draw, "the scene", *scenes)
        keep_apart(draw, "the depth", depth)
    answer = whichone.Agent(
        listener=listener,
        device=device,
        caution=caution,
        actions=action_names(actions),
        reader=server_reader(reader, reader_model),
        labels=labels,
        finder=finder,
        masks=masks,
        calibration=calibration,
    ).point(
        scenes if objects else scenes[0],
        phrase,
        boxes=boxes,
        depth=depth,
        intrinsics=intrinsics,
        depth_scale=depth_scale,
        at=at,
        ray=ray,
    )
    if draw is not None:
        answer.draw(draw)
    print(json.dumps(answer.to_dict()) if as_json else answer_lines(answer))
