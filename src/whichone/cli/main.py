"""The `whichone` command."""

import logging
import sys
from typing import Annotated

import typer

from whichone.cli import corpus, study, train
from whichone.cli.batch import batch
from whichone.cli.calibrate import calibrate
from whichone.cli.chat import chat
from whichone.cli.command import command
from whichone.cli.demo import demo
from whichone.cli.describe import describe
from whichone.cli.evaluate import evaluate
from whichone.cli.fetch import fetch
from whichone.cli.look import look
from whichone.cli.mcp import mcp
from whichone.cli.output import abandon, checked_output
from whichone.cli.point import point
from whichone.cli.read import read
from whichone.cli.serve import serve
from whichone.core.errors import WhichoneError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for function in (demo, look, point, command, read, describe, chat, serve, mcp, batch, evaluate, calibrate, fetch):
    app.command()(function)
app.add_typer(train.app, name="train")
app.add_typer(study.app, name="study")
app.add_typer(corpus.app, name="corpus")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"whichone {version('whichone')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Point at what a phrase denotes in a photo, say that there is none, or ask which one."""


def main(arguments: list[str] | None = None) -> None:
    logging.basicConfig(format="%(name)s: %(message)s")
    try:
        with checked_output():
            app(arguments, prog_name="whichone")
    except WhichoneError as error:
        try:
            print(f"whichone: {error}", file=sys.stderr)
        except OSError:  # it goes to the same full disk
            abandon(sys.stderr)
        sys.exit(2)
