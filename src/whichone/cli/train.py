from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import ObjectsFolder

app = typer.Typer(no_args_is_help=True, help="Teach whichone your own names, or your own way of speaking.")

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the model goes.")]


@app.command()
def listener(objects: ObjectsFolder, out: Out) -> None:
    """Learn names from three or more pictures each, for --listener."""
    print(whichone.train_listener(objects, out))
