"""Speak the protocol over standard input and output, and let nothing else be written there."""

import os
import signal
import sys
from pathlib import Path
from typing import TextIO

import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server

from whichone.agent.agent import Agent
from whichone.core.errors import WhichoneError
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.mcp.server import make_server
from whichone.serving.mcp.workspace import Workspace

_OUTPUT = 1


def reserve_output() -> TextIO:
    """Return the only way to standard output. All else that the process writes there goes to standard error.

    The SDK diverts it only while it serves, and so lets through what Python or C has buffered until the exit.
    """
    if sys.stdin is None or sys.stdout is None:
        raise WhichoneError("standard input or output is closed, and the protocol is spoken over both")
    if sys.stderr is None:  # it was closed, so its descriptor is free, and the copy below would take it
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    reserved = os.dup(_OUTPUT)
    os.dup2(sys.stderr.fileno(), _OUTPUT)
    return os.fdopen(reserved, "w", encoding="utf-8", newline="\n")


def serve(agent: Agent, root: Path, output: TextIO) -> None:
    """Until the client closes its end."""
    if sys.stdin.isatty():
        print("This is for an assistant to start: name the command in its configuration. Ctrl-D ends.", file=sys.stderr)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing needs saving, and Python would wait for the next line
    try:
        anyio.run(_run, make_server(Workspace(agent, root, Bounds())), output)
    except* BrokenPipeError:
        pass  # the client has left without waiting for its answer


async def _run(server: Server, output: TextIO) -> None:
    async with stdio_server(stdout=anyio.wrap_file(output)) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
