"""The lines for a group of requests about one scene. This is all that a worker does."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from whichone.agent.agent import Agent
from whichone.agent.resources import Settings
from whichone.batch.grouping import answer_about, as_input_errors
from whichone.batch.input_digests import row_digest, scene_digest
from whichone.batch.requests import Group, Request
from whichone.core.errors import InputError
from whichone.core.scene import Scene

Lines = list[dict[str, Any]]


def lines_for(group: Group, agent: Agent, boxes: Path | None) -> Lines:
    if not group.scene:
        return [failure(request, request.fault) for request in group.requests]
    try:
        with as_input_errors():
            # The digest comes first, so that a file that changes meanwhile is answered again by the next run.
            digest = scene_digest(Path(group.scene), agent, boxes)
            scene = agent.look(group.scene, boxes=boxes)
    except InputError as error:
        return [failure(request, error) for request in group.requests]
    return [_line(request, scene, digest, agent) for request in group.requests]


def lines_on_a_worker(group: Group, settings: Settings, boxes: Path | None, run: str) -> Lines:
    return lines_for(group, _agent(settings, run), boxes)


def failure(request: Request, cause: object) -> dict[str, Any]:
    error = f"{request.place}: {cause}"
    return {"id": request.id, "image": request.image, request.column: request.text, "error": error}


def _line(request: Request, scene: Scene, of_scene: str, agent: Agent) -> dict[str, Any]:
    try:
        with as_input_errors():
            answer = answer_about(scene, request.text, request.column == "command", agent).to_dict()
    except InputError as error:
        return failure(request, error)
    return {"id": request.id, "image": request.image, **answer, "digest": row_digest(request, of_scene)}


@lru_cache(2)
def _agent(settings: Settings, run: str) -> Agent:
    """One for each run, since a listener may have been trained again. The networks are loaded once a process."""
    return Agent(**vars(settings))
