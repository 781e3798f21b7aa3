"""The module-level functions, which share one agent."""

from functools import cache

from whichone.agent.agent import Agent, Seeable
from whichone.agent.answer import Answer
from whichone.agent.expression import Expression
from whichone.agent.order import Order
from whichone.core.scene import Entity, Scene
from whichone.formats.depth import IntrinsicsLike
from whichone.formats.files import StrPath
from whichone.formats.gestures import PixelLike, RayLike
from whichone.formats.lines import Sayable
from whichone.formats.photos import Picture


@cache
def default_agent() -> Agent:
    return Agent()


def look(
    source: Seeable,
    *,
    boxes: StrPath | None = None,
    depth: Picture | None = None,
    intrinsics: IntrinsicsLike | None = None,
    depth_scale: float | None = None,
) -> Scene:
    """Perceive a photo, or load a scene file, with the default settings.

    Args:
        source: A photo (a path, PIL image or RGB array), a scene file or a Scene. A list of paths is a scene too:
            each picture is one entity, whose id is its path.
        boxes: A COCO JSON file or YOLO labels, whose entities stand in for the detector's.
        depth: A frame that is aligned with the photo: a 16-bit PNG or a uint16 array in millimetres, or an array
            or .npy file of floats in metres. With it, things get a `centre` and a `size`.
        intrinsics: The camera's fx, fy, cx and cy in pixels, which depth needs.
        depth_scale: The metres for each unit of `depth`, if it is in another unit: 0.00025 for quarter millimetres.

    Returns:
        The scene, which can be asked about many times.

    Example:
        whichone.look("examples/table.json").entities[0].label  # 'cup'
    """
    return default_agent().look(source, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale)


def point(
    source: Seeable,
    phrase: Sayable,
    *,
    boxes: StrPath | None = None,
    depth: Picture | None = None,
    intrinsics: IntrinsicsLike | None = None,
    depth_scale: float | None = None,
    at: PixelLike | None = None,
    ray: RayLike | None = None,
) -> Answer:
    """Point at what the phrase denotes, or say that too few things fit it, or too many, with the default settings.

    Args:
        source: Anything that `look` takes.
        phrase: A referring phrase, or a request that has one. Or its `Meaning`, or that as JSON values.
            Or a recogniser's guesses, the best first.
        boxes: A COCO JSON file or YOLO labels, whose entities stand in for the detector's.
        depth: As for `look`.
        intrinsics: As for `look`.
        depth_scale: As for `look`.
        at: The pixel that the speaker points at, as x and y.
        ray: Or the origin and direction of their gesture, in a scene with positions.

    Returns:
        The outcome, the referents and a reply.

    Example:
        whichone.point("examples/table.json", "the cup").outcome  # 'ambiguous'
    """
    return default_agent().point(
        source, phrase, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale, at=at, ray=ray
    )


def command(
    source: Seeable,
    text: Sayable,
    *,
    boxes: StrPath | None = None,
    depth: Picture | None = None,
    intrinsics: IntrinsicsLike | None = None,
    depth_scale: float | None = None,
    at: PixelLike | None = None,
    ray: RayLike | None = None,
) -> Order:
    """Work out what is to be done, with what and to where, and whether it is safe to start, with the default settings.

    Args:
        source: Anything that `look` takes.
        text: A command of one or more steps, or its `Meaning`. A question, a ban or other talk is never `ready`.
            Or a recogniser's guesses, the best first.
        boxes: A COCO JSON file or YOLO labels, whose entities stand in for the detector's.
        depth: As for `look`.
        intrinsics: As for `look`.
        depth_scale: As for `look`.
        at: The pixel that the speaker points at, as x and y.
        ray: Or the origin and direction of their gesture, in a scene with positions.

    Returns:
        The steps, whether they are ready, and a reply.

    Example:
        whichone.command("examples/table.json", "put the cup on the laptop").ready  # False
    """
    return default_agent().command(
        source, text, boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale, at=at, ray=ray
    )


def describe(source: Seeable, entity: Entity | str) -> Expression:
    """Find a short phrase by which `point` finds the entity, with the default settings.

    Args:
        source: Anything that `look` takes.
        entity: An id, an entity of the scene, or a referent of an answer.

    Returns:
        The phrase, and whether it singles the entity out.

    Example:
        whichone.describe("examples/table.json", "c1").phrase  # 'the red cup'
    """
    return default_agent().describe(source, entity)
