import json
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import whichone
from whichone.agent.done_replies import report
from whichone.cli.chat_file import saving
from whichone.cli.options import (
    Actions,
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
    ReaderModel,
    ReaderUrl,
    Speaker,
    action_names,
    server_reader,
)
from whichone.cli.stdin import input_lines
from whichone.cli.text_results import entity_line, expression_line
from whichone.formats.fields import number

HELP = """\
Type a request such as "hand me the cup". /done or /failed says how a ready order went. /describe ID names a thing.
/look SCENE shows a new view, and /look --partial SCENE a part of the world. Ctrl-D ends."""

_PARTIAL = re.compile(r"(?:^|\s)--partial(?=\s|$)", re.IGNORECASE)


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
    actions: Actions = None,
    reader: ReaderUrl = None,
    reader_model: ReaderModel = None,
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
        actions=action_names(actions),
        reader=server_reader(reader, reader_model),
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
    see = partial(_seen, agent=agent, boxes=boxes, intrinsics=intrinsics, depth_scale=depth_scale)
    for line in input_lines():
        try:
            fields, text = _turn(talk, line, see)
        except (whichone.InputError, whichone.ReaderError) as error:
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


def _turn(talk: whichone.Conversation, line: str, see: Callable[[str], whichone.Scene]) -> tuple[dict[str, Any], str]:
    if not line.startswith("/"):
        turn = talk.hear(line)
        return turn.to_dict(), _with_ids(turn.reply, turn.referents)
    word, _, argument = line.partition(" ")
    command, argument = word.lower(), argument.strip()
    if command in ("/done", "/failed") and not argument:
        reported = report(talk, ok=command == "/done")
        return reported.to_dict(), _with_ids(reported.reply, reported.moved)
    if command == "/describe" and (entity := _unquoted(argument)):
        expression = talk.describe(entity)
        return {"kind": "expression", **expression.to_dict()}, expression_line(expression)
    files, flags = _PARTIAL.subn("", argument)
    if command == "/look" and _unquoted(files) and "\0" not in files:
        view = talk.look(see(files), partial=flags > 0)
        return view.to_dict(), view.reply
    raise whichone.InputError("the commands are /done, /failed, /describe ID and /look [--partial] SCENE")


def _seen(
    argument: str, agent: whichone.Agent, boxes: Path | None, intrinsics: str | None, depth_scale: float | None
) -> whichone.Scene:
    """The scene that follows /look, with any depth."""
    files, _, stated = argument.partition(" --depth-scale ")
    photo, _, depth = map(_unquoted, files.partition(" --depth "))
    scale = number(_unquoted(stated), "--depth-scale") if stated else depth_scale if depth else None
    return agent.look(
        photo, boxes=boxes, depth=depth or None, intrinsics=intrinsics if depth else None, depth_scale=scale
    )


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'")


def _with_ids(reply: str, things: Sequence[whichone.Entity]) -> str:
    return f"{reply} [{', '.join(thing.id for thing in things)}]" if things else reply
