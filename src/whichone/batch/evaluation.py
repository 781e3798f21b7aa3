"""Answer a file of cases, score it, and audit it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from whichone.agent.agent import Agent, resources_of
from whichone.agent.functions import default_agent
from whichone.batch.auditing.findings import Finding, check_name, finding_of, write_findings
from whichone.batch.auditing.grounds import grounds_of
from whichone.batch.auditing.review import write_review
from whichone.batch.auditing.sheets import Sheet, sheet_of
from whichone.batch.auditing.stages import Stage, stage_of
from whichone.batch.auditing.suspicion import Reason
from whichone.batch.grouping import answer_cases
from whichone.batch.judging import judge
from whichone.batch.scoring import Evaluation, summarise
from whichone.core.errors import InputError
from whichone.formats.cases import read_case_file
from whichone.formats.files import StrPath, keep_apart, make_folder


def evaluate(
    cases: StrPath,
    *,
    boxes: StrPath | None = None,
    agent: Agent | None = None,
    report: StrPath | None = None,
    out: StrPath | None = None,
    columns: Mapping[str, str] | None = None,
    scenes: StrPath | None = None,
) -> Evaluation:
    """Answer a file of cases and score the answers.

    Args:
        cases: A table or JSON Lines file of images and phrases, with the right outcome and its boxes or ids; or of
            commands, with their themes, positions or steps.
        boxes: A COCO file or a folder of YOLO labels, to use in place of the detector.
        agent: The agent that answers. The default is the shared one.
        report: A page to write, in which a person reviews and corrects the cases, the most suspect first.
        out: A file that gets each case's `id`, answer, `right`, `suspicion` and `reason`: a .csv or .tsv table, a
            .json list, or .jsonl.
        columns: Your names for our columns, such as {"phrase": "Text"}.
        scenes: The folder of the photos or scene files. The default is that of the cases.

    Returns:
        An `Evaluation`: each measure with its 95% interval.

    Raises:
        InputError: If a case cannot be answered, since leaving it out would flatter.

    Example:
        >>> evaluation = evaluate("nr3d.csv", scenes="scans", out="audit.csv", report="review.html")
        >>> accuracy = evaluation.measures["accuracy"].value
    """
    agent = agent or default_agent()
    resources, is_audited = resources_of(agent), out is not None or report is not None
    listed = read_case_file(Path(cases), _path(scenes), columns, _path(boxes), resources.settings.labels)
    inputs = cases, boxes, resources.settings.labels, *{case.image for case in listed.cases}
    check_outputs(_path(out), _path(report), *inputs)
    if out is not None:
        check_name(Path(out))
    verdicts, findings, sheets, stages = [], dict[int, Finding](), dict[int, Sheet](), dict[Path, Stage]()
    for case, answer in answer_cases(listed.cases, agent, boxes):
        verdicts.append(judge(case, answer))
        if is_audited:
            context, reader = resources.context(answer.scene), resources.reader(answer.scene)
            findings[id(case)] = finding_of(verdicts[-1], answer, context, reader)
        if report is not None:
            if case.image not in stages:
                stages[case.image] = stage_of(answer.scene)
            grounds = grounds_of(findings[id(case)], answer, context, reader)
            sheets[id(case)] = sheet_of(findings[id(case)], grounds, stages[case.image])
    evaluation = summarise(verdicts)
    if not is_audited:
        return evaluation
    in_order = [findings[id(case)] for case in listed.cases]
    counts = Counter(finding.doubt.reason for finding in in_order)
    evaluation = replace(evaluation, reasons={reason.value: counts[reason] for reason in Reason})
    if out is not None:
        write_findings(Path(out), in_order, listed.columns["image"])
    if report is not None:
        write_review(Path(report), listed, in_order, [sheets[id(case)] for case in listed.cases], stages, evaluation)
    return evaluation


def check_outputs(out: Path | None, report: Path | None, *inputs: StrPath | None) -> None:
    """Before the work, and not after it."""
    if out and report and out.resolve() == report.resolve():
        raise InputError(f"{report}: the report needs a file of its own")
    for path in filter(None, (out, report)):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; name a file")
        keep_apart(path, "a file that is to be read", *inputs)
        if path == report and path.suffix.lower() not in (".html", ".htm", ""):
            raise InputError(f"{report}: the report is a web page; call it .html")
        make_folder(path.parent)


def _path(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)
