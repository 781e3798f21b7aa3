"""Reference in shared visual scenes: point at what a phrase denotes, say that there is none, or ask which one."""

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer, Candidate
from whichone.agent.default import look, point
from whichone.agent.demo import demo
from whichone.agent.teaching import train_listener
from whichone.batch.evaluation import evaluate
from whichone.batch.running import run_batch
from whichone.core.errors import InputError, ModelError, WhichoneError
from whichone.core.scene import Entity, Scene
from whichone.studies.pointing.study import study_pointing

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
    "study_pointing",
    "train_listener",
]
