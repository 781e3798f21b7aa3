"""The bodies of requests and responses. OpenAPI publishes them, and every JSON response passes through one."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, WithJsonSchema

from whichone.core.explanation import Cause, Effect
from whichone.core.meaning import Action
from whichone.core.outcome import Outcome
from whichone.serving.web.line_schemas import Said
from whichone.serving.web.verdicts import Gist

Number = Annotated[int | float, WithJsonSchema({"type": "number"})]  # as a float, 0 would be sent as 0.0
Box = tuple[Number, Number, Number, Number]
Point = tuple[Number, Number, Number]  # metres, with z up


class _Pointing(BaseModel):
    at: tuple[float, float] | None = None  # a pixel
    ray: tuple[Point, Point] | None = None  # an origin and a direction


class Phrase(_Pointing):
    phrase: Said


class Command(_Pointing):
    command: Said


class Line(_Pointing):
    line: Said


class EntityId(BaseModel):
    entity: str


class SceneId(BaseModel):
    scene: str


class NewView(SceneId):
    partial: bool = False


class Done(BaseModel):
    model_config = ConfigDict(extra="forbid")  # or a failure under a misspelt key would count as a success

    ok: bool = True


class Sent(BaseModel):
    """A key that the schema lacks is a fault, never dropped. A field with a default is sent only where it is set."""

    model_config = ConfigDict(extra="forbid")


class Error(Sent):
    error: str


class Health(Sent):
    status: Literal["ok"]
    version: str
    models: Literal["idle", "loading", "ready"]
    step: str


class Mask(Sent):
    size: list[int]
    counts: str


class Entity(Sent):
    id: str
    label: str
    xyxy: Box | None = None
    centre: Point | None = None
    size: Point | None = None
    yaw: Number | None = None
    aliases: list[str] = []
    mask: Mask | None = None
    seen_xyxy: Box | None = None  # where the photo still shows a thing that has been moved
    attributes: dict[str, Any] = {}
    score: Number = 1
    data: Any = None
    class_scores: dict[str, Number] = {}


class Candidate(Sent):
    id: str
    label: str
    xyxy: Box | None = None
    centre: Point | None = None
    size: Point | None = None
    probability: Number
    in_view: bool = True
    mask: Mask | None = None
    grip: list[int] | None = None
    data: Any = None


class Answer(Sent):
    phrase: str
    outcome: Outcome
    probabilities: dict[Outcome, Number]
    referents: list[Candidate]
    candidates: list[Candidate]
    reply: str
    unheard: list[str]
    options: list[list[str]] = []


class Goal(Answer):
    relation: str
    position: Point | None


class Move(Sent):
    id: str
    position: Point | None
    at: tuple[Number, Number] | None = None  # a pixel, in a picture without depth
    size: Point | None = None  # if it has to be turned
    yaw: Number | None = None


class Step(Sent):
    action: Action
    verb: str
    forbidden: bool
    theme: Answer | None
    goal: Goal | None
    source: Answer | None
    recipient: Answer | None
    particle: str | None
    instrument: Answer | None
    moves: list[Move] = []


class Order(Sent):
    command: str
    outcome: Outcome
    ready: bool
    probabilities: dict[Outcome, Number]
    unheard: list[str]
    reply: str
    steps: list[Step]


class MarkedWord(Sent):
    text: str
    part: str


class Finding(Sent):
    cause: Cause
    words: str
    effect: Effect
    ids: list[str]
    count: int
    text: str


class Search(Sent):
    role: str
    phrase: str
    findings: list[Finding]


class Explanation(Sent):
    words: list[MarkedWord]
    things: list[Search]


class Verdict(Sent):
    outcome: Gist
    probability: Number | None = None


class Caption(Sent):
    opening: str
    settled: dict[Literal["theme", "goal"], list[str]]


class _Heard(Sent):
    kind: Literal["answer", "noted"]


class Turn(Answer, _Heard):  # the fields of the last base come first
    ready: bool
    steps: list[Step]
    reasons: list[str] = []
    explanation: Explanation
    verdict: Verdict | None
    captions: list[Caption]


class Unclear(Sent):
    kind: Literal["unclear"]
    phrase: str
    reply: str
    ready: bool
    steps: list[Step]
    reasons: list[str] = []
    explanation: Explanation
    verdict: Verdict | None
    captions: list[Caption]


class Expression(Sent):
    id: str
    xyxy: Box | None = None
    centre: Point | None = None
    size: Point | None = None
    phrase: str
    pattern: list[Literal["type", "colour", "other", "relation"]]
    distinguishing: bool


class Pose(Sent):
    position: Point
    facing: Point | None = None
    up: Point | None = None


class Scene(Sent):
    id: str
    frame: Box
    has_photo: bool
    viewpoint: Pose | None = None
    speaker: Pose | None = None
    entities: list[Entity]
    words: list[str]  # with which to prompt a recogniser


class Looks(Sent):
    name: str
    colour: str | None = None  # as #rrggbb, where the scene states one
    structure: Literal["wall", "level"] | None = None  # a level one is a floor or a ceiling


class Option(Sent):
    ids: list[str]
    phrase: str | None


class AwaitedOrder(Sent):
    ids: list[str]
    moves: list[Move]
    robot: Point | None  # where it ends up, if it goes somewhere


class Conversation(Scene):
    said: dict[str, list[str]]
    gone: list[Entity]
    out_of_view: list[str]
    looks: dict[str, Looks]
    options: list[Option]
    yes_or_no: bool
    forbidden: list[str]
    bans: list[str]
    banned_acts: dict[str, list[str]]
    awaits_done: bool
    order_stands: bool
    order: AwaitedOrder | None
    can_undo: bool
    turns: int


class Outlines(Sent):
    masks: dict[str, Mask]  # by the id of the entity


class Report(Sent):
    kind: Literal["done"]
    ok: bool
    moved: list[Entity]
    reply: str


class View(Sent):
    kind: Literal["view"]
    entities: list[Entity]
    kept: list[str]
    new: list[str]
    gone: list[str]
    out_of_view: list[str]
    reply: str
