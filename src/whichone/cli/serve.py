import sys
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    Actions,
    CalibrationFolder,
    Caution,
    Device,
    FinderModel,
    Listener,
    Masks,
    ReaderModel,
    ReaderUrl,
    Speaker,
    action_names,
    server_reader,
)


def serve(
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="WHICHONE_TOKEN", help="What requests must bring.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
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
    """Serve the page and the HTTP API."""
    agent = whichone.Agent(
        listener=listener,
        speaker=speaker,
        device=device,
        caution=caution,
        actions=action_names(actions),
        reader=server_reader(reader, reader_model),
        finder=finder,
        masks=masks,
        calibration=calibration,
    )
    whichone.serve(port=port, host=host, token=token, browser=browser and sys.stdout.isatty(), agent=agent)
