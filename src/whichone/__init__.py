"""Reference in shared visual scenes: point at what a phrase denotes, say that there is none, or ask which one."""

from whichone.agent.agent import Agent
from whichone.agent.answer import Answer, Candidate
from whichone.agent.conversation import Conversation
from whichone.agent.default import command, describe, look, point
from whichone.agent.demo import demo
from whichone.agent.expression import Expression
from whichone.agent.fetching import fetch
from whichone.agent.order import Goal, Order, Step
from whichone.agent.ros import from_ros
from whichone.agent.supervision import from_detections, to_detections
from whichone.agent.teaching import train_listener
from whichone.agent.training import train_speaker
from whichone.agent.turns import Turn, View
from whichone.batch.annotating import describe_coco
from whichone.batch.calibrating import Promise, calibrate
from whichone.batch.evaluation import evaluate
from whichone.batch.running import run_batch
from whichone.core.errors import InputError, ModelError, WhichoneError
from whichone.core.pose import Pose
from whichone.core.scene import Entity, Scene
from whichone.formats.corpora.native import write_corpus
from whichone.formats.corpora.reading import read_corpus
from whichone.formats.detections import Detector, Finder
from whichone.studies.pointing.study import study_pointing
from whichone.studies.speaking.check import check_corpus
from whichone.studies.speaking.study import study_speaking
from whichone.web.serving import serve

__all__ = [
    "Agent",
    "Answer",
    "Candidate",
    "Conversation",
    "Detector",
    "Entity",
    "Expression",
    "Finder",
    "Goal",
    "InputError",
    "ModelError",
    "Order",
    "Pose",
    "Promise",
    "Scene",
    "Step",
    "Turn",
    "View",
    "WhichoneError",
    "calibrate",
    "check_corpus",
    "command",
    "demo",
    "describe",
    "describe_coco",
    "evaluate",
    "fetch",
    "from_detections",
    "from_ros",
    "look",
    "point",
    "read_corpus",
    "run_batch",
    "serve",
    "study_pointing",
    "study_speaking",
    "to_detections",
    "train_listener",
    "train_speaker",
    "write_corpus",
]
