import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import (
    Actions,
    AsJson,
    Boxes,
    CalibrationFolder,
    CaseColumns,
    Caution,
    Device,
    FinderModel,
    Labels,
    Listener,
    Masks,
    ReaderModel,
    ReaderUrl,
    Scenes,
    action_names,
    column_mapping,
    server_reader,
)


def evaluate(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="JSON Lines or CSV: image, phrase, outcome, xyxy.")],
    as_json: AsJson = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page to review the cases in.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write each case's answer, suspicion and reason: .jsonl or .csv."),
    ] = None,
    columns: CaseColumns = None,
    scenes: Scenes = None,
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
    """Score the answers to a file of cases, and find the cases that look wrong."""
    evaluation = whichone.evaluate(
        cases,
        boxes=boxes,
        report=report,
        out=out,
        columns=column_mapping(columns),
        scenes=scenes,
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
    print(json.dumps(evaluation.to_dict()) if as_json else evaluation)
