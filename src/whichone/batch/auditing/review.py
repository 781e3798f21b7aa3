"""The page in which a person reviews the cases. It is one file, and needs no server."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

import numpy as np

from whichone.batch.auditing.findings import Finding
from whichone.batch.auditing.identity import digest_of, keys_of
from whichone.batch.auditing.sheets import Sheet
from whichone.batch.auditing.stages import Stage, pictures
from whichone.batch.auditing.suspicion import BLAMING, Reason
from whichone.batch.judging import Verdict
from whichone.batch.scoring import Evaluation, bin_of
from whichone.core.boxes import SAME_THING_IOU
from whichone.core.dialogue import PATTERNS, pattern_name
from whichone.core.outcome import OUTCOMES
from whichone.formats.cases import CaseFile
from whichone.formats.files import without_gz, write_text
from whichone.render import plots
from whichone.render.page import page
from whichone.render.stage import STATIC, import_map

PARTS = Path(__file__).with_name("page")
STYLES = (STATIC / "styles" / "theme.css", STATIC / "styles" / "stage.css", PARTS / "review.css")
MOST_WITHOUT_SCRIPTS = 200


def write_review(
    path: Path,
    listed: CaseFile,
    findings: Sequence[Finding],
    sheets: Sequence[Sheet],
    stages: Mapping[Path, Stage],
    evaluation: Evaluation,
) -> None:
    """`findings` and `sheets` are in the file's order."""
    ranked = sorted(findings, key=lambda finding: -finding.doubt.suspicion)
    images = {image: number for number, image in enumerate(dict.fromkeys(one.verdict.case.image for one in ranked))}
    data = {
        "file": without_gz(listed.path).stem,
        "digest": digest_of(listed.cases),
        "sameThing": SAME_THING_IOU,
        "columns": listed.columns,
        "kindsFollowOutcomes": _kinds_follow_outcomes(listed),
        "reasons": [{"name": reason.value, "blames": reason in BLAMING.values()} for reason in Reason],
        "scenes": [{"name": image.name, **stages[image].drawn} for image in images],
        "cases": [
            sheet | {"scene": images[case.image], "key": key}
            for case, sheet, key in zip(listed.cases, sheets, keys_of(listed.cases, stages), strict=True)
        ],
    }
    as_json = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")  # so that no text can end the element
    doubtful = [one for one in ranked if one.doubt.reason is not Reason.SOUND][:MOST_WITHOUT_SCRIPTS]
    text = page(
        PARTS / "review.html",
        name=listed.path.name,
        data=as_json,
        pictures=pictures([stages[image] for image in images]),
        styles="\n".join(file.read_text("utf-8") for file in STYLES),
        import_map=json.dumps(import_map(PARTS)),
        # Only a script with this nonce may run, and what it imports. No text in the data can hold the data's own hash.
        nonce=hashlib.sha256(as_json.encode()).hexdigest(),
        figures=str(evaluation),
        confusion=[["Expected", *OUTCOMES], *([wanted, *row.values()] for wanted, row in evaluation.confusion.items())],
        reliability=_reliability([finding.verdict for finding in findings]),
        doubtful=[
            ["Phrase", "Id", "Reason", "Suspicion"],
            *([f.verdict.case.phrase, f.verdict.case.id, f.doubt.reason, f.doubt.suspicion] for f in doubtful),
        ],
    )
    write_text(path, text)


def _kinds_follow_outcomes(listed: CaseFile) -> bool:
    """`describe --coco` gives a find its content pattern as its kind, and any other case its outcome."""
    kinds = {case.kind for case in listed.cases if case.kind}
    return not kinds.isdisjoint(OUTCOMES) or kinds <= set(map(pattern_name, PATTERNS))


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
