"""Answer many phrases so that each photo is perceived once, wherever its phrases stand in the file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer
from whichone.core.errors import InputError
from whichone.formats.files import StrPath


def answer_all(
    requests: Sequence[tuple[Path, str]], agent: Agent, boxes: StrPath | None
) -> Iterator[tuple[int, Answer | InputError]]:
    """The index of each (scene, phrase) with its answer, or with what was wrong with it. Scene by scene."""
    by_scene: dict[Path, list[int]] = defaultdict(list)
    for index, (path, _) in enumerate(requests):
        by_scene[path].append(index)
    for path, indices in tqdm(by_scene.items(), unit="scene", disable=None, leave=False):
        try:
            scene = agent.look(path, boxes=boxes)
        except InputError as error:
            yield from ((index, error) for index in indices)
            continue
        for index in indices:
            try:
                yield index, agent.point(scene, requests[index][1])
            except InputError as error:
                yield index, error
