"""Arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.core.errors import InputError
from whichone.formats.corpora.reading import FORMATS
from whichone.formats.fields import number
from whichone.formats.files import StrPath

_READER_TIMEOUT = "WHICHONE_READER_TIMEOUT"

ScenePath = Annotated[Path, typer.Argument(metavar="SCENE", help="A photo or a scene file.", readable=False)]
OptionalScene = Annotated[Path | None, typer.Argument(metavar="SCENE", help="A photo or a scene file.", readable=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Draw = Annotated[Path | None, typer.Option(metavar="FILE", help="Save a picture of the answer.")]
Boxes = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Your own entities: COCO JSON, a YOLO label file or a folder of them."),
]
Labels = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="What the numbers in --boxes mean: an instances file, classes.txt, data.yaml, or coco."
    ),
]
Depth = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The photo's depth: a 16-bit PNG in millimetres, or a .npy array in metres."),
]
Intrinsics = Annotated[str | None, typer.Option(metavar="FX,FY,CX,CY", help="The camera's, in pixels, for --depth.")]
DepthScale = Annotated[
    float | None, typer.Option(metavar="METRES", help="For each unit of --depth: 0.00025 for quarter millimetres.")
]
At = Annotated[str | None, typer.Option(metavar="X,Y", help="The pixel that the speaker points at.")]
Ray = Annotated[
    str | None, typer.Option(metavar="OX,OY,OZ,DX,DY,DZ", help="The origin and direction of a pointing gesture.")
]
Caution = Annotated[
    float | None,
    typer.Option(metavar="P", help="Ask unless at least this sure (0 to 1). Without it, an order is ready from 0.8."),
]
Actions = Annotated[
    list[str] | None,
    typer.Option(metavar="take,put,...", help="What the robot can do. An order for anything else is never ready."),
]
ReaderUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server, whose language model reads the lines.")
]
ReaderModel = Annotated[str | None, typer.Option(metavar="NAME", help="The model that --reader is asked for.")]
CalibrationFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="What `whichone calibrate` has written: ask rather than risk it.")
]
FinderModel = Annotated[
    str | None, typer.Option(metavar="MODEL", help="Find things with this detector of transformers: a name or folder.")
]
Masks = Annotated[bool, typer.Option("--masks", help="Outline things, and say where to grip them.")]
ObjectsFolder = Annotated[
    Path, typer.Argument(metavar="OBJECTS", help="A folder with a folder of pictures for each name.")
]

CorpusPath = Annotated[Path, typer.Argument(metavar="CORPUS", help="A file or folder of dialogues.", readable=False)]
Format = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"{', '.join(FORMATS)}. A file's extension gives the default.")
]
CaseColumns = Annotated[
    list[str] | None, typer.Option("--columns", metavar="OURS=YOURS,...", help="Your names for columns: phrase=Text.")
]
Scenes = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The folder of the photos or scene files that the cases name.")
]
Columns = Annotated[
    list[str] | None,
    typer.Option(metavar="OURS=YOURS,...", help="Your names for columns or tiers: referent=Target."),
]
Entities = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table of the things: id, type, colour, x, y, ...")
]
Language = Annotated[str | None, typer.Option(metavar="en|de", help="Of your transcripts. The default is en.")]
Device = Annotated[str, typer.Option(metavar="auto|cpu|cuda", help="What runs the models.")]
Speaker = Annotated[Path | None, typer.Option(metavar="DIR", help="A model that `whichone train speaker` has written.")]
Listener = Annotated[Path | None, typer.Option(metavar="DIR", help="Names that `whichone train listener` has learned.")]


def column_mapping(columns: list[str] | None) -> dict[str, str]:
    pairs = [pair.partition("=") for option in columns or () for pair in option.split(",") if pair.strip()]
    if stray := next((ours for ours, _, theirs in pairs if not theirs.strip()), None):
        raise InputError(f'--columns takes pairs such as referent=Target, not "{stray}"')
    return {ours.strip(): theirs.strip() for ours, _, theirs in pairs}


def action_names(actions: list[str] | None) -> list[str] | None:
    """Commas part them, or else spaces, and the option may be repeated. The agent checks each name."""
    if actions is None:
        return None
    names = [name for option in actions for name in option.split("," if "," in option else None) if name.strip()]
    if not names:
        raise InputError("--actions names nothing; list what the robot can do, such as take,put,go")
    return names


def server_reader(url: str | None, model: str | None) -> "whichone.ServerReader | None":
    if url is None and model is None:
        return None
    if url is None or model is None:
        raise InputError("--reader URL and --reader-model NAME go together")
    if seconds := os.environ.get(_READER_TIMEOUT):
        return whichone.ServerReader(url, model, number(seconds, _READER_TIMEOUT))
    return whichone.ServerReader(url, model)


def check_text_comes_first(text: str, scene: StrPath, what: str) -> None:
    if os.path.isfile(text) and not os.path.exists(scene):  # noqa: PTH110, PTH113 (pathlib refuses long names)
        raise InputError(f"the {what} comes first, and then the scene")
