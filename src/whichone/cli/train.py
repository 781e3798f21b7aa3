from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.corpus import read
from whichone.cli.options import Columns, CorpusPath, Entities, Format, Language, ObjectsFolder

app = typer.Typer(no_args_is_help=True, help="Teach whichone your own names, or your own way of speaking.")

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the model goes.")]


@app.command()
def listener(objects: ObjectsFolder, out: Out) -> None:
    """Learn names from three or more pictures each, for --listener."""
    print(whichone.train_listener(objects, out))


@app.command()
def speaker(
    corpus: CorpusPath,
    out: Out,
    format: Format = None,
    columns: Columns = None,
    entities: Entities = None,
    language: Language = None,
) -> None:
    """Learn from dialogues which attributes people mention, for --speaker."""
    print(whichone.train_speaker(read(corpus, format, columns, entities, language), out))
