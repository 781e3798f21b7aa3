"""The module-level functions, which share one agent."""

from functools import cache

from whichone.agent.agent import Agent, Seeable
from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.core.scene import Entity, Scene
from whichone.formats.files import StrPath


@cache
def default_agent() -> Agent:
    return Agent()


def look(source: Seeable, *, boxes: StrPath | None = None) -> Scene:
    """`Agent.look` with the default settings."""
    return default_agent().look(source, boxes=boxes)


def point(source: Seeable, phrase: str, *, boxes: StrPath | None = None) -> Answer:
    """`Agent.point` with the default settings."""
    return default_agent().point(source, phrase, boxes=boxes)


def describe(source: Seeable, entity: Entity | str) -> Expression:
    """`Agent.describe` with the default settings."""
    return default_agent().describe(source, entity)
