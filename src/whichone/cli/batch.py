import sys
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    Actions,
    Boxes,
    CalibrationFolder,
    Caution,
    Device,
    FinderModel,
    Labels,
    Listener,
    Masks,
    ReaderModel,
    ReaderUrl,
    action_names,
    server_reader,
)


def batch(
    requests: Annotated[
        Path, typer.Argument(metavar="REQUESTS", help="JSON Lines or CSV: image, phrase, optional id.")
    ],
    out: Annotated[Path, typer.Option(metavar="ANSWERS", help="Where the answers go, as JSON Lines.")],
    table: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write them as a .csv or .tsv table.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS|local", help="Run on Dask distributed.")] = None,
    boxes: Boxes = None,
    labels: Labels = None,
    caution: Caution = None,
    actions: Actions = None,
    reader: ReaderUrl = None,
    reader_model: ReaderModel = None,
    listener: Listener = None,
    calibration: CalibrationFolder = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Answer a file of requests, or go on with one that stopped. Exits with 1 if some rows failed."""
    summary = whichone.run_batch(
        requests,
        out,
        boxes=boxes,
        scheduler=scheduler,
        table=table,
        agent=whichone.Agent(
            listener=listener,
            device=device,
            caution=caution,
            actions=action_names(actions),
            reader=server_reader(reader, reader_model),
            labels=labels,
            finder=finder,
            masks=masks,
            calibration=calibration,
        ),
    )
    print(f"{out}: " + ", ".join(f"{count} {name}" for name, count in summary.to_dict().items()), file=sys.stderr)
    if summary.failed:
        raise typer.Exit(1)
