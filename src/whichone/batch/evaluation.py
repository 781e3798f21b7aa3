"""Answer a file of cases and score it."""

from pathlib import Path

from whichone.agent.agent import Agent, resources_of
from whichone.agent.default import default_agent
from whichone.batch.audit import Audit
from whichone.batch.grouping import answer_cases
from whichone.batch.judging import judge
from whichone.batch.scoring import Evaluation, summarise
from whichone.formats.cases import read_cases
from whichone.formats.files import StrPath, keep_apart, make_folder


def evaluate(
    cases: StrPath, *, boxes: StrPath | None = None, agent: Agent | None = None, report: StrPath | None = None
) -> Evaluation:
    """Answer a file of cases and score the answers.

    Args:
        cases: A table or JSON Lines file of images and phrases, with the right outcome and its boxes or ids; or of
            commands, with their themes, positions or steps.
        boxes: A COCO file or a folder of YOLO labels, to use in place of the detector.
        agent: The agent that answers. The default is the shared one.
        report: A page to write, with pictures of the failures and the expressions that look doubtful.

    Returns:
        An `Evaluation`: each measure with its 95% interval.

    Raises:
        InputError: If a case cannot be answered, since leaving it out would flatter.

    Example:
        >>> evaluation = evaluate("cases.jsonl", report="report.html")
        >>> accuracy = evaluation.measures["accuracy"].value
    """
    listed, verdicts, audit = read_cases(Path(cases)), [], Audit()
    agent = agent or default_agent()
    if report is not None:
        labels = resources_of(agent).settings.labels
        keep_apart(report, "a file that is to be read", cases, boxes, labels, *{case.image for case in listed})
        make_folder(Path(report).parent)
    for case, answer in answer_cases(listed, agent, boxes):
        verdicts.append(judge(case, answer))
        if report is not None:
            audit.add(verdicts[-1], answer)
    evaluation = summarise(verdicts)
    if report is not None:
        audit.write(Path(report), Path(cases).name, evaluation, verdicts)
    return evaluation
