import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    AsJson,
    Boxes,
    CaseColumns,
    Device,
    FinderModel,
    Labels,
    Listener,
    Masks,
    ReaderModel,
    ReaderUrl,
    Scenes,
    column_mapping,
    server_reader,
)


def calibrate(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="Your own cases, as for `evaluate`.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the calibration goes, for --calibration.")],
    risk: Annotated[float, typer.Option(metavar="R", help="The share of finds that may be wrong (0 to 1).")] = 0.05,
    as_json: AsJson = False,
    columns: CaseColumns = None,
    scenes: Scenes = None,
    boxes: Boxes = None,
    labels: Labels = None,
    reader: ReaderUrl = None,
    reader_model: ReaderModel = None,
    listener: Listener = None,
    finder: FinderModel = None,
    masks: Masks = False,
    device: Device = "auto",
) -> None:
    """Fit the probabilities to your own cases, and promise an error rate."""
    agent = whichone.Agent(
        listener=listener,
        device=device,
        labels=labels,
        finder=finder,
        masks=masks,
        reader=server_reader(reader, reader_model),
    )
    promise = whichone.calibrate(
        cases, out, risk=risk, boxes=boxes, agent=agent, columns=column_mapping(columns), scenes=scenes
    )
    print(json.dumps(promise.to_dict()) if as_json else promise)
