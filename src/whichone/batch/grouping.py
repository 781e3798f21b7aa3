"""Answer many phrases or commands so that each photo is perceived once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer
from whichone.agent.order import Order
from whichone.core.errors import InputError, MeaningError, ModelError
from whichone.core.scene import Scene
from whichone.formats.cases import Case
from whichone.formats.files import StrPath, naming


@contextmanager
def as_input_errors() -> Iterator[None]:
    """Whatever goes wrong is put down to the row at hand, except a model that cannot be had: that is no row's fault."""
    try:
        yield
    except MeaningError as error:
        raise InputError(str(error)) from error
    except (InputError, ModelError):
        raise
    except Exception as error:
        raise InputError(f"this could not be answered ({type(error).__name__}: {error})") from error


def answer_about(scene: Scene, text: str, is_a_command: bool, agent: Agent) -> Answer | Order:
    return agent.command(scene, text) if is_a_command else agent.point(scene, text)


def answer_cases(cases: Sequence[Case], agent: Agent, boxes: StrPath | None) -> Iterator[tuple[Case, Answer | Order]]:
    """Scene by scene. A case that cannot be answered is an error, since leaving it out would flatter."""
    by_scene: dict[Path, list[Case]] = defaultdict(list)
    for case in cases:
        by_scene[case.image].append(case)
    for path, own in tqdm(by_scene.items(), unit="scene", disable=None, leave=False):
        with naming(own[0].place), as_input_errors():
            scene = agent.look(path, boxes=boxes)
        for case in own:
            with naming(case.place), as_input_errors():
                answer = answer_about(scene, case.phrase, case.command is not None, agent)
            yield case, answer
