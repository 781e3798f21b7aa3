from .agent.agent import Agent
from .agent.answer import Answer, Candidate
from .agent.conversation import Conversation
from .agent.demo import demo
from .agent.expression import Expression
from .agent.fetching import fetch
from .agent.functions import command, describe, look, point
from .agent.order import Goal, Order, Step
from .agent.readers.server import ServerReader
from .agent.reading import read
from .agent.ros import from_ros
from .agent.supervision import from_detections, to_detections
from .agent.teaching import train_listener
from .agent.training import train_speaker
from .agent.turns import Turn, View
from .batch.annotating import describe_coco
from .batch.calibrating import Promise, calibrate
from .batch.evaluation import evaluate
from .batch.running import run_batch
from .core.errors import InputError, ModelError, ReaderError, WhichoneError
from .core.meaning import Meaning
from .core.moves import Move
from .core.pose import Pose
from .core.scene import Entity, Scene
from .formats.corpora.native import write_corpus
from .formats.corpora.reading import read_corpus
from .formats.detections import Detector, Finder
from .serving.web.server import serve
from .studies.conventions.study import study_conventions
from .studies.pointing.study import study_pointing
from .studies.speaking.check import check_corpus
from .studies.speaking.study import study_speaking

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
    "Meaning",
    "ModelError",
    "Move",
    "Order",
    "Pose",
    "Promise",
    "ReaderError",
    "Scene",
    "ServerReader",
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
    "read",
    "read_corpus",
    "run_batch",
    "serve",
    "study_conventions",
    "study_pointing",
    "study_speaking",
    "to_detections",
    "train_listener",
    "train_speaker",
    "write_corpus",
]
