"""The bodies of requests and responses, for OpenAPI."""

from typing import Any, Literal

from pydantic import BaseModel

from whichone.core.boxes import Box
from whichone.core.outcome import Outcome


class Phrase(BaseModel):
    phrase: str


class Line(BaseModel):
    line: str


class EntityId(BaseModel):
    entity: str


class SceneId(BaseModel):
    scene: str


class Error(BaseModel):
    error: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    models: Literal["idle", "loading", "ready"]
    step: str


class Entity(BaseModel):
    id: str
    label: str
    xyxy: Box
    score: float = 1
    attributes: dict[str, Any] = {}
    data: Any = None


class Candidate(BaseModel):
    id: str
    label: str
    xyxy: Box
    probability: float
    data: Any = None


class Answer(BaseModel):
    phrase: str
    outcome: Outcome
    probabilities: dict[Outcome, float]
    referents: list[Candidate]
    candidates: list[Candidate]
    reply: str


class Turn(Answer):
    kind: Literal["answer", "noted"]
    reasons: list[str]


class Unclear(BaseModel):
    kind: Literal["unclear"]
    phrase: str
    reply: str


class Expression(BaseModel):
    id: str
    xyxy: Box
    phrase: str
    pattern: list[Literal["type", "colour", "other", "relation"]]
    distinguishing: bool


class Scene(BaseModel):
    id: str
    frame: Box
    has_photo: bool
    entities: list[Entity]


class Conversation(Scene):
    said: dict[str, list[str]]


class View(BaseModel):
    kind: Literal["view"]
    entities: list[Entity]
    kept: list[str]
    new: list[str]
    gone: list[str]
    reply: str
