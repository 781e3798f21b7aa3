"""Reference in shared visual scenes: point at what a phrase denotes, say that there is none, or ask which one."""

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer, Candidate
from whichone.agent.default import look, point
from whichone.agent.demo import demo
from whichone.batch.evaluation import evaluate
from whichone.batch.running import run_batch
from whichone.core.errors import InputError, ModelError, WhichoneError
from whichone.core.scene import Entity, Scene

__all__ = [
    "Agent",
    "Answer",
    "Candidate",
    "Entity",
    "InputError",
    "ModelError",
    "Scene",
    "WhichoneError",
    "demo",
    "evaluate",
    "look",
    "point",
    "run_batch",
]
