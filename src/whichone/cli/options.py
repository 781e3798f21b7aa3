"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ScenePath = Annotated[Path, typer.Argument(metavar="SCENE", help="A photo or a scene file.", readable=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Boxes = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Your own entities: COCO JSON, a YOLO label file or a folder of them."),
]
Caution = Annotated[float, typer.Option(metavar="P", help="Ask rather than point, unless at least this sure (0 to 1).")]
ObjectsFolder = Annotated[
    Path, typer.Argument(metavar="OBJECTS", help="A folder with a folder of pictures for each name.")
]
Listener = Annotated[Path | None, typer.Option(metavar="DIR", help="Names that `whichone train listener` has learned.")]
