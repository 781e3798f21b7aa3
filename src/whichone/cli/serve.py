import sys
from typing import Annotated

import typer

import whichone
from whichone.cli.options import Caution, Device, Listener, Speaker


def serve(
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="WHICHONE_TOKEN", help="What requests must bring.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
    caution: Caution = 0,
    listener: Listener = None,
    speaker: Speaker = None,
    device: Device = "auto",
) -> None:
    """Serve the page and the HTTP API."""
    agent = whichone.Agent(listener=listener, speaker=speaker, device=device, caution=caution)
    whichone.serve(port=port, host=host, token=token, browser=browser and sys.stdout.isatty(), agent=agent)
