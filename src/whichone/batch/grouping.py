"""Answer many phrases or commands so that each photo is perceived once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer
from whichone.agent.order import Order
from whichone.core.errors import InputError
from whichone.formats.cases import Case
from whichone.formats.files import StrPath


class Asked(NamedTuple):
    text: str
    is_a_command: bool = False


def answers_about(
    path: Path, asked: Sequence[Asked], agent: Agent, boxes: StrPath | None
) -> Iterator[Answer | Order | InputError]:
    """For each text, its answer or what was wrong."""
    try:
        scene = agent.look(path, boxes=boxes)
    except InputError as error:
        yield from [error] * len(asked)
        return
    for text, is_a_command in asked:
        try:
            yield agent.command(scene, text) if is_a_command else agent.point(scene, text)
        except InputError as error:
            yield error


def answer_cases(cases: Sequence[Case], agent: Agent, boxes: StrPath | None) -> Iterator[tuple[Case, Answer | Order]]:
    """Scene by scene. A case that cannot be answered is an error, since leaving it out would flatter."""
    by_scene: dict[Path, list[Case]] = defaultdict(list)
    for case in cases:
        by_scene[case.image].append(case)
    for path, own in tqdm(by_scene.items(), unit="scene", disable=None, leave=False):
        asked = [Asked(case.phrase, case.command is not None) for case in own]
        for case, answer in zip(own, answers_about(path, asked, agent, boxes), strict=True):
            if isinstance(answer, InputError):
                raise InputError(f"{case.place}: {answer}") from answer
            yield case, answer
