import sys
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import Boxes, Caution, Listener


def batch(
    requests: Annotated[
        Path, typer.Argument(metavar="REQUESTS", help="JSON Lines or CSV: image, phrase, optional id.")
    ],
    out: Annotated[Path, typer.Option(metavar="ANSWERS", help="Where the answers go, as JSON Lines.")],
    boxes: Boxes = None,
    caution: Caution = 0,
    listener: Listener = None,
) -> None:
    """Answer a file of requests. Exits with 1 if some rows failed."""
    summary = whichone.run_batch(requests, out, boxes=boxes, agent=whichone.Agent(listener=listener, caution=caution))
    print(f"{out}: " + ", ".join(f"{count} {name}" for name, count in summary.to_dict().items()), file=sys.stderr)
    if summary.failed:
        raise typer.Exit(1)
