"""The main job on a sample photo."""

from importlib.util import find_spec
from pathlib import Path

from whichone.agent.answer import Answer
from whichone.agent.functions import look, point
from whichone.formats.files import StrPath
from whichone.formats.photos import write_picture
from whichone.render.picture import side_by_side

PHRASES = ("hand me the red cup", "the fork next to the cup", "pass me that thing")


def demo(picture: StrPath | None = None) -> list[Answer]:
    """Answer three phrases about a photo of a cup of coffee.

    Args:
        picture: A file to draw the answers into.

    Returns:
        The three answers.

    Example:
        [answer.reply for answer in demo("demo.png")]
    """
    scene = look(sample_photo())
    answers = [point(scene, phrase) for phrase in PHRASES]
    if picture is not None:
        write_picture(side_by_side([answer.draw() for answer in answers]), Path(picture))
    return answers


def sample_photo() -> Path:
    """Rachel Michetti's cup of coffee (CC0), which scikit-image ships."""
    package = find_spec("skimage")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "data" / "coffee.png"
