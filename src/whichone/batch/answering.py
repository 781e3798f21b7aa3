"""The lines for a group of requests about one scene. This is all that a worker does."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from whichone.agent.agent import Agent
from whichone.agent.resources import Settings
from whichone.batch.grouping import Asked, answers_about
from whichone.batch.requests import Group, Request
from whichone.core.errors import InputError

Lines = list[dict[str, Any]]


def lines_for(group: Group, agent: Agent, boxes: Path | None) -> Lines:
    if not group.scene:
        return [failure(request, request.fault) for request in group.requests]
    asked = [Asked(request.text, request.column == "command") for request in group.requests]
    answers = answers_about(Path(group.scene), asked, agent, boxes)
    return [
        failure(request, answer)
        if isinstance(answer, InputError)
        else {"id": request.id, "image": request.image, **answer.to_dict()}
        for request, answer in zip(group.requests, answers, strict=True)
    ]


def lines_on_a_worker(group: Group, settings: Settings, boxes: Path | None, run: str) -> Lines:
    return lines_for(group, _agent(settings, run), boxes)


def failure(request: Request, cause: object) -> dict[str, Any]:
    error = f"{request.place}: {cause}"
    return {"id": request.id, "image": request.image, request.column: request.text, "error": error}


@lru_cache(2)
def _agent(settings: Settings, run: str) -> Agent:
    """One for each run, since a listener may have been trained again. The networks are loaded once a process."""
    return Agent(**vars(settings))
