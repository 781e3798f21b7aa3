import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import whichone
from whichone.cli.lines import input_lines
from whichone.cli.options import (
    AsJson,
    Boxes,
    CalibrationFolder,
    Caution,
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
from whichone.cli.saving import saving
from whichone.cli.showing import entity_line, expression_line
from whichone.formats.fields import number

HELP = (
    'Type a request such as "hand me the cup". /describe ID names a thing, /look SCENE shows a new view, Ctrl-D ends.'
)


def chat(
    context: typer.Context,
    scene: OptionalScene = None,
    as_json: AsJson = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the conversation after every turn.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Go on from a saved conversation.")] = None,
    boxes: Boxes = None,
    labels: Labels = None,
    depth: Depth = None,
    intrinsics: Intrinsics = None,
    depth_scale: DepthScale = None,
    caution: Caution = None,
    listener: Listener = None,
    speaker: Speaker = None,
    calibration: CalibrationFolder = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Talk about a scene: a line in, a line out."""
    # Before anything is resumed, which another chat might still add to.
    file = context.with_resource(saving(save, resume)) if save else None
    agent = whichone.Agent(
        listener=listener,
        device=device,
        speaker=speaker,
        caution=caution,
        labels=labels,
        finder=finder,
        masks=masks,
        calibration=calibration,
    )
    if depth and not scene:
        raise whichone.InputError("--depth goes with a photo; name that too")
    seen = (
        agent.look(scene, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale) if scene else None
    )
    if resume:
        talk = whichone.Conversation.resume(resume, seen, agent=agent)
    elif seen:
        talk = whichone.Conversation(seen, agent=agent)
    else:
        raise whichone.InputError("name a scene, or a conversation to --resume")
    if file:
        file.write(talk)
    if sys.stdin and sys.stdin.isatty():
        print(*(entity_line(entity, entity.score) for entity in talk.scene.entities), HELP, sep="\n", file=sys.stderr)
    for line in input_lines():
        try:
            fields, text = _turn(talk, line, agent, boxes, intrinsics, depth_scale)
        except whichone.InputError as error:
            text = str(error)
            fields = {
                "kind": "unclear",
                "phrase": line,
                "reply": text,
                "ready": False,
                "steps": [],
                "error": text,
            }
        if file:
            file.write(talk)
        print(json.dumps(fields) if as_json else text, flush=True)


def _turn(
    talk: whichone.Conversation,
    line: str,
    agent: whichone.Agent,
    boxes: Path | None,
    intrinsics: str | None,
    depth_scale: float | None,
) -> tuple[dict[str, Any], str]:
    if not line.startswith("/"):
        turn = talk.hear(line)
        ids = f" [{', '.join(referent.id for referent in turn.referents)}]" if turn.referents else ""
        return turn.to_dict(), turn.reply + ids
    command, _, argument = line.partition(" ")
    argument = argument.strip().strip("\"'")
    if command.lower() == "/describe" and argument:
        expression = talk.describe(argument)
        return {"kind": "expression", **expression.to_dict()}, expression_line(expression)
    if command.lower() == "/look" and argument and "\0" not in argument:
        files, _, stated = argument.partition(" --depth-scale ")
        photo, _, depth = (part.strip().strip("\"'") for part in files.partition(" --depth "))
        scale = number(stated, "--depth-scale") if stated else depth_scale if depth else None
        seen = agent.look(
            photo, boxes=boxes, depth=depth or None, intrinsics=intrinsics if depth else None, depth_scale=scale
        )
        view = talk.look(seen)
        return view.to_dict(), view.reply
    raise whichone.InputError("the commands are /describe ID and /look SCENE")
