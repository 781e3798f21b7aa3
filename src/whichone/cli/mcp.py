from pathlib import Path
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
from whichone.formats.extras import needing
from whichone.formats.files import naming


def mcp(
    root: Annotated[Path, typer.Option(metavar="DIR", help="Open only the files under this folder.")] = Path(),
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
    """Offer tools to an assistant, over standard input and output."""
    try:
        with needing("mcp"):
            from whichone.serving.mcp.stdio import reserve_output, serve
    except ImportError as error:  # version 1 of the SDK is still common
        raise whichone.WhichoneError(f'this needs a later {error.name}: pip install "whichone[mcp]"') from error

    with naming(f"--root {root}"):
        folder = root.expanduser()  # a client's configuration does not pass through a shell
        if not folder.is_dir():
            raise whichone.InputError("there is no such folder")
    output = reserve_output()  # before anything that could load a native library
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
    serve(agent, folder.resolve(), output)
