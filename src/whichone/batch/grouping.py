"""Answer many phrases so that each photo is perceived once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer
from whichone.core.errors import InputError
from whichone.formats.cases import Case
from whichone.formats.files import StrPath


def answers_about(
    path: Path, phrases: Sequence[str], agent: Agent, boxes: StrPath | None
) -> Iterator[Answer | InputError]:
    """For each phrase, its answer or what was wrong."""
    try:
        scene = agent.look(path, boxes=boxes)
    except InputError as error:
        yield from [error] * len(phrases)
        return
    for phrase in phrases:
        try:
            yield agent.point(scene, phrase)
        except InputError as error:
            yield error


def answer_cases(cases: Sequence[Case], agent: Agent, boxes: StrPath | None) -> Iterator[tuple[Case, Answer]]:
    """Scene by scene. A case that cannot be answered is an error, since leaving it out would flatter."""
    by_scene: dict[Path, list[Case]] = defaultdict(list)
    for case in cases:
        by_scene[case.image].append(case)
    for path, own in tqdm(by_scene.items(), unit="scene", disable=None, leave=False):
        for case, answer in zip(own, answers_about(path, [case.phrase for case in own], agent, boxes), strict=True):
            if isinstance(answer, InputError):
                raise InputError(f"{case.place}: {answer}") from answer
            yield case, answer
