"""The tools. Each class holds one call's arguments, and its docstrings are what the model is told."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, ClassVar

from PIL import Image
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SkipValidation, WithJsonSchema, model_validator

from whichone.core.errors import InputError
from whichone.formats.meanings import meaning_schema
from whichone.render.picture import draw_scene
from whichone.serving.keeping.admission import admitted_line, decoded
from whichone.serving.mcp import reporting, results
from whichone.serving.mcp.files import Sources
from whichone.serving.mcp.pictures import picture_of_turn
from whichone.serving.mcp.placeholders import is_placeholder
from whichone.serving.mcp.workspace import Workspace

INSTRUCTIONS = """\
whichone works out which thing a person means, in a photo or in a scene file (JSON that lists things in a picture or \
a 3-D room). Use it rather than estimating boxes or choosing among like things yourself. For a single request, call \
point or command with a path. When the user will answer questions, say "it" or move things, call start_conversation, \
then hear for each thing that they say, and done after each order that is carried out. Pass on their own words if \
they are English. For another language, or words that were not understood, call meaning_schema once and pass a meaning \
instead. Acting on the wrong thing is worse than asking: when a result has `advice`, follow it. whichone moves nothing \
and writes no file. It opens files only under {root}, and paths are relative to that folder."""

Drawing = Callable[[], Image.Image]
# The agent checks these itself. It also takes them as text, in which some clients send a list.
Numbers = SkipValidation[list[float] | None]
# A line too is checked by the agent. A meaning is published as any object, or each tool would bear its whole schema.
Said = Annotated[
    Any,
    BeforeValidator(lambda said: str(said) if type(said) in (int, float) else said),  # the answer "2"
    WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}, {"type": "object"}]}),
]
SceneName = Annotated[str, Field(description="The path of a photo or a scene file, or an id that look has returned.")]
TalkName = Annotated[str, Field(description="The id that start_conversation has returned.")]
ThingId = Annotated[str, Field(description="The id of a thing, from an earlier result.")]


class Call(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, coerce_numbers_to_str=True)

    changes_conversation: ClassVar[bool] = False

    @model_validator(mode="before")
    @classmethod
    def _without_placeholders(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        """A required argument is meant as it is: a thing's id may be 0."""
        required = {name for name, field in cls.model_fields.items() if field.is_required()}
        return {name: value for name, value in arguments.items() if name in required or not is_placeholder(value)}

    @classmethod
    def argument_names(cls) -> list[str]:
        """Its own come before those that it shares with other tools."""
        shared = Gesturing.model_fields
        return sorted(cls.model_fields, key=lambda name: name in shared)

    @abstractmethod
    def run(self, workspace: Workspace) -> tuple[results.Result, Drawing | None]:
        """The result, and how to draw it if that is wanted."""


class Drawable(Call):
    draw: bool = False
    """Also return a picture of the result. It is rescaled, so read no coordinates from it."""


class Gesturing(Drawable):
    at: Numbers = None
    """[x, y]: the pixel that the user points at or has clicked. Never guess one. [0, 0] means none."""
    ray: Numbers = None
    """[ox, oy, oz, dx, dy, dz]: the origin and direction of the user's gesture, in a scene with positions."""


class Look(Drawable):
    """List the things in a photo or a scene file, and get an id for the scene as it is now.

    The other tools take a path too, so you need this only to see what is there, or to add depth or boxes to a photo.
    A photo's list has only common kinds of thing. To learn whether anything else is there, call point, which searches.
    """

    scene: str
    """The path of a photo or a scene file. Or the id of a scene or a conversation, to list its things again."""
    depth: str | None = None
    """The path of the photo's aligned depth: a 16-bit PNG in millimetres or a .npy in metres. Things get positions."""
    intrinsics: Numbers = None
    """[fx, fy, cx, cy] of the camera, in pixels. Depth needs them."""
    depth_scale: float | None = None
    """The metres for each unit of depth, only if it is in another unit: 0.00025 for quarter millimetres."""
    boxes: str | None = None
    """The path of COCO JSON or YOLO labels for the photo, to use in place of the detector."""
    labels: str | None = None
    """The path of the instances file, classes.txt or data.yaml that names the classes of `boxes`. Or the word coco."""
    offset: int = Field(0, ge=0)
    """How many things to skip, in a long list."""

    def run(self, workspace: Workspace) -> tuple[results.Seen, Drawing]:
        sources = Sources(self.scene, self.depth, self.intrinsics, self.boxes, self.labels, self.depth_scale or None)
        with reporting.logged_warnings() as warnings:
            name, scene = workspace.look(sources)
        seen = results.Seen(scene=name, warnings=warnings, **reporting.listing(scene, self.offset))
        return seen, partial(draw_scene, scene)


class Point(Gesturing):
    """Find what a phrase such as "the red cup next to the laptop" refers to. It remembers nothing between calls.

    If the outcome is found, the referents are what is meant. That does not say whether to act: when the user asks for
    something to be done, call command, which heeds conditions and prohibitions.

    If it is ambiguous, they are only contenders, so do not pick one. Ask the user the question in the reply, and call
    again with a phrase that includes the answer.

    If it is missing, tell the user the reply. Do not use another thing in its place, or reword until something fits.
    """

    scene: SceneName
    phrase: Said
    """The user's own words. Keep the article: "the cup" needs exactly one, and "a cup" takes any.
    Or a list of a speech recogniser's guesses, best first. Or an object as meaning_schema describes."""

    def run(self, workspace: Workspace) -> tuple[results.Answer, Drawing]:
        said = admitted_line(self.phrase, "phrase")
        with workspace.scene(self.scene) as kept:
            answer = kept.point(said, self.at, self.ray)
        return reporting.with_guess(reporting.of_answer(answer), said, answer.phrase), answer.draw


class Command(Gesturing):
    """Turn a command such as "put the cup on the shelf, but don't touch the vase" into steps, each with the things
    and places that it means. It carries out nothing, and remembers nothing between calls.

    Act only if `ready` is true, and never on a step that is `forbidden`. A step's `moves` say where each thing goes.

    If it is not ready, carry out no step, not even one whose things are found. Tell the user the reply, which asks
    which thing is meant (ambiguous), says what is not there (missing), or says why there is nothing to do. Then call
    again with the whole command, corrected.
    """

    scene: SceneName
    command: Said
    """The user's own words, with any corrections and prohibitions.
    Or a list of a speech recogniser's guesses, best first. Or an object as meaning_schema describes."""

    def run(self, workspace: Workspace) -> tuple[results.Order, Drawing]:
        said = admitted_line(self.command, "command")
        with workspace.scene(self.scene) as kept:
            order = kept.command(said, self.at, self.ray)
        return reporting.with_guess(reporting.of_order(order), said, order.command), order.draw


class Describe(Call):
    """Get a short phrase by which a person can tell one thing from the others. Use it in place of an id or a box
    when you speak to the user. If `distinguishing` is false it fits other things too, so say more or show a picture.
    """

    scene: str
    """A path, or the id of a scene. Or that of a conversation, which then uses the words that are settled on."""
    thing: ThingId

    def run(self, workspace: Workspace) -> tuple[results.Expression, None]:
        held = workspace.turn if workspace.is_conversation(self.scene) else workspace.scene
        with held(self.scene) as speaker:
            said = speaker.describe(self.thing)
        return results.Expression(id=said.id, phrase=said.phrase, distinguishing=said.distinguishing), None


class StartConversation(Drawable):
    """Start a conversation about a scene, and list its things. Then pass each thing that the user says to hear.

    A conversation remembers its open question, what "it" means, names, prohibitions and what was done. It need not be
    closed.
    """

    changes_conversation = True

    scene: str | None = None
    """The path of a photo or a scene file, or an id that look has returned."""
    resume: str | None = None
    """The path of a saved conversation to go on from. The scene may then be left out."""

    def run(self, workspace: Workspace) -> tuple[results.Started, Drawing]:
        if self.resume is not None:
            name, scene = workspace.resume(self.resume, self.scene)
        elif self.scene is not None:
            name, scene = workspace.start(self.scene)
        else:
            raise InputError('name a "scene", or a saved conversation to "resume"')
        return results.Started(conversation=name, **reporting.listing(scene)), partial(draw_scene, scene)


class Hear(Gesturing):
    """Pass on one thing that the user has said in a conversation: a phrase, a command, a question, a statement ("the
    blue cup is Anna's"), or the answer to the last question ("the left one", "2"). Tell the user the reply.

    If the outcome is ambiguous, do not pick one or answer for the user: ask, and pass their answer to hear. If it is
    missing, do not use another thing in its place. If `kind` is unclear, the line named nothing to attend to.

    Carry out `steps` only if `ready` is true, even if the outcome is found, and never one that is `forbidden`. The
    turn that answers a command's last question has all its steps. Their `moves` say where each thing goes. Afterwards,
    call done. A referent whose `in_view` is false is only remembered, so look before you grasp it.
    """

    changes_conversation = True

    conversation: TalkName
    line: Said
    """The user's own words.
    Or a list of a speech recogniser's guesses, best first. Or an object as meaning_schema describes."""

    def run(self, workspace: Workspace) -> tuple[results.Turn, Drawing]:
        said = decoded(self.line, "line")
        with workspace.turn(self.conversation) as talk:
            turn = talk.hear(said, at=self.at, ray=self.ray)
        return reporting.with_guess(reporting.of_turn(turn), said, turn.phrase), partial(picture_of_turn, turn)


class Choose(Drawable):
    """Tell a conversation that the user has picked out a thing, which answers any open question. Never use it to
    guess for them. The result is as that of hear.
    """

    changes_conversation = True

    conversation: TalkName
    thing: ThingId

    def run(self, workspace: Workspace) -> tuple[results.Turn, Drawing]:
        with workspace.turn(self.conversation) as talk:
            turn = talk.choose(self.thing)
        return reporting.of_turn(turn), partial(picture_of_turn, turn)


class Done(Drawable):
    """Tell a conversation how its last ready order went. Call it once for each, after the steps have been carried out
    or have failed, and before new_view or the next hear. Never call it for an order that nobody has attempted.

    The conversation then takes the things to be where the order put them. Without it, later commands are planned as if
    nothing had moved, and "put it back", "undo that" and "try again" have nothing to refer to.
    """

    changes_conversation = True

    conversation: TalkName
    ok: bool  # required, since an optional argument that is false counts as absent
    """True if every step was carried out. False if it failed: nothing is then taken to have moved."""

    def run(self, workspace: Workspace) -> tuple[results.Report, Drawing]:
        report = workspace.done(self.conversation, self.ok)
        return reporting.of_report(report), partial(draw_scene, report.scene)


class NewView(Drawable):
    """Show a conversation a later photo or scene file, after the camera or the things have moved. Things that are
    still there keep their ids and what was said of them, so from now on use only the conversation's ids.
    """

    changes_conversation = True

    conversation: TalkName
    scene: SceneName
    partial: bool = False
    """True if it shows only a part of the world. What it does not list then keeps its last place, and has not gone."""

    def run(self, workspace: Workspace) -> tuple[results.View, Drawing]:
        view = workspace.show(self.conversation, self.scene, self.partial)
        return reporting.of_view(view), partial(draw_scene, view.scene)


class MeaningSchema(Call):
    """Get the JSON Schema of a meaning, with examples. point, command and hear take such an object in place of words:
    write one when the user does not speak English, or when their words were not understood. Say in it all that they
    said, prohibitions and conditions too, and nothing more. Do not decide which thing they mean: whichone does that.
    """

    def run(self, workspace: Workspace) -> tuple[results.Schema, None]:
        return results.Schema(json_schema=meaning_schema()), None


TOOLS: dict[str, type[Call]] = {
    "look": Look,
    "point": Point,
    "command": Command,
    "describe": Describe,
    "start_conversation": StartConversation,
    "hear": Hear,
    "choose": Choose,
    "done": Done,
    "new_view": NewView,
    "meaning_schema": MeaningSchema,
}
