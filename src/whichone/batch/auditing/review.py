"""The page in which a person reviews the cases. It is one file, and needs no server."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from whichone.batch.auditing.findings import Finding
from whichone.batch.auditing.stages import Stage, pictures, thing_of
from whichone.batch.auditing.suspicion import BLAMING, Reason
from whichone.batch.judging import Verdict
from whichone.batch.scoring import Evaluation, bin_of
from whichone.core.outcome import OUTCOMES
from whichone.formats.cases import CaseFile
from whichone.formats.files import without_gz, write_text
from whichone.render import plots
from whichone.render.page import page

PARTS = Path(__file__).with_name("page")
SCRIPTS = ("drawing.js", "decisions.js", "review.js")  # joined into one module, in this order
MOST_OPTIONS = 9  # one for each digit
MOST_WITHOUT_SCRIPTS = 200


def write_review(
    path: Path, listed: CaseFile, findings: Sequence[Finding], stages: Mapping[Path, Stage], evaluation: Evaluation
) -> None:
    """`findings` are in the file's order."""
    ranked = sorted(findings, key=lambda finding: -finding.doubt.suspicion)
    images = {image: number for number, image in enumerate(dict.fromkeys(one.verdict.case.image for one in ranked))}
    data = {
        "file": without_gz(listed.path).stem,
        "digest": _digest(listed),
        "columns": listed.columns,
        "reasons": [{"name": reason.value, "blames": reason in BLAMING.values()} for reason in Reason],
        "scenes": [{"name": image.name, **stages[image].drawn} for image in images],
        "cases": [_shown(one, images[one.verdict.case.image], stages[one.verdict.case.image]) for one in findings],
    }
    script = "\n".join((PARTS / name).read_text("utf-8") for name in SCRIPTS)
    doubtful = [one for one in ranked if one.doubt.reason is not Reason.SOUND][:MOST_WITHOUT_SCRIPTS]
    text = page(
        PARTS / "review.html",
        name=listed.path.name,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # so that no text can end the element
        pictures=pictures([stages[image] for image in images]),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        figures=str(evaluation),
        confusion=[["Expected", *OUTCOMES], *([wanted, *row.values()] for wanted, row in evaluation.confusion.items())],
        reliability=_reliability([finding.verdict for finding in findings]),
        doubtful=[
            ["Phrase", "Id", "Reason", "Suspicion"],
            *([f.verdict.case.phrase, f.verdict.case.id, f.doubt.reason, f.doubt.suspicion] for f in doubtful),
        ],
    )
    write_text(path, text)


def _shown(finding: Finding, scene: int, stage: Stage) -> dict[str, Any]:
    """A thing is its number in the scene's list or, if it is not listed there, the thing itself."""
    case, doubt, numbers = finding.verdict.case, finding.doubt, stage.numbers
    unlisted = [{"label": "", "xyxy": box} for box in case.boxes or [None] * len(finding.targets)]
    options = dict.fromkeys(filter(None, (finding.better, *doubt.ranking)))
    return {
        "id": str(case.id),
        "scene": scene,
        "phrase": case.phrase,
        "isCommand": case.command is not None,
        "expected": "not ready" if case.command and case.command.ready is False else case.outcome,
        "targets": [
            numbers.get(one.id, thing_of(one)) if one else box
            for one, box in zip(finding.targets, unlisted, strict=True)
        ],
        "options": [numbers.get(one.id, thing_of(one)) for one in options][:MOST_OPTIONS],
        "hasBetter": finding.better is not None,
        "reply": finding.answer["reply"],
        "suspicion": doubt.suspicion,
        "reason": doubt.reason.value,
        "unheard": doubt.gaps.unheard,
        "landmark": doubt.gaps.landmark,
        # Each cell is JSON text, which the script passes on unread: it would round a long id.
        "row": {name: json.dumps(cell) for name, cell in ({"id": case.id} | dict(case.row)).items()},
    }


def _digest(listed: CaseFile) -> str:
    """Under which a browser keeps the decisions. A new report on the same cases finds them again."""
    return hashlib.sha256(json.dumps([case.row for case in listed.cases]).encode()).hexdigest()[:16]


def _reliability(verdicts: Sequence[Verdict]) -> plots.Plot | None:
    """Of what the calibration error measures: the phrases, with `found` right only if its referents are."""
    bins = defaultdict(list)
    for verdict in verdicts:
        if verdict.case.command is None:
            bins[int(bin_of(np.array(verdict.confidence)))].append(verdict)
    points = [
        (mean(one.confidence for one in own), mean(float(one.is_right) for one in own), len(own))
        for _, own in sorted(bins.items())
    ]
    return plots.reliability(points) if points else None
