"""The Agent, which owns the models and the settings."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from whichone.agent.answer import Answer, answer_of
from whichone.agent.expression import Expression, entity_in, expression_of
from whichone.agent.mind import Mind
from whichone.agent.replies import reply_to
from whichone.core.errors import InputError
from whichone.core.scene import Entity, Scene
from whichone.formats.boxes import open_boxes
from whichone.formats.files import StrPath, fingerprint
from whichone.formats.listeners import read_listener
from whichone.formats.photos import photo_of_array, photo_of_image, read_photo
from whichone.formats.scenes import is_scene_file, read_scene
from whichone.formats.sheets import read_sheet
from whichone.language.parser import parse
from whichone.listener.perceiving import perceive
from whichone.listener.resolution import resolve
from whichone.listener.taught import as_spoken
from whichone.speaker.stored import load_speaker
from whichone.vision.download import SIGLIP
from whichone.vision.models import shared_models
from whichone.vision.sight import Sight

Source = StrPath | Image.Image | np.ndarray | Scene | Sequence[StrPath]

_REMEMBERED_FILES = 4


class Agent:
    """Looks at scenes and answers phrases about them. Safe to share between threads; models load on first use.

    `listener` is a folder of names that `train_listener` has written, and `speaker` one from `train_speaker`.
    With `caution`, `found` needs at least that probability; short of it, the agent protests and asks.
    """

    def __init__(self, *, listener: StrPath | None = None, speaker: StrPath | None = None, caution: float = 0) -> None:
        if not 0 <= caution <= 1:
            raise InputError(f"caution must be between 0 and 1, not {caution}")
        self._caution = caution
        self._listener = None if listener is None else Path(listener).absolute()
        lessons = {} if listener is None else as_spoken(read_listener(Path(listener), SIGLIP))
        self._sight = Sight(shared_models())
        self._mind = Mind(self._sight, lessons, None if speaker is None else load_speaker(Path(speaker)))
        self._describer = lru_cache(1)(self._mind.describer)
        # Each file's fingerprint is part of the key, so a photo that a camera has overwritten is perceived again.
        self._detected = lru_cache(_REMEMBERED_FILES)(lambda path, _: perceive(read_photo(path), self._sight))
        self._boxes = lru_cache(1)(lambda path, _: open_boxes(path))

    @property
    def caution(self) -> float:
        return self._caution

    @property
    def listener(self) -> Path | None:
        return self._listener

    def look(self, source: Source, *, boxes: StrPath | None = None) -> Scene:
        """Perceive a photo (a path, PIL image or RGB array), or load a scene file.

        A list of paths is a scene too: each picture is one entity, whose id is its path.
        `boxes` is a COCO JSON file or YOLO labels, whose entities then stand in for the detector's.
        """
        path = Path(source) if isinstance(source, str | os.PathLike) else None
        if boxes is not None:
            if path is None or is_scene_file(path):
                raise InputError(f"{boxes}: boxes go with the path of a photo, by which they are looked up")
            photo = read_photo(path)
            return Scene(self._boxes(Path(boxes), fingerprint(Path(boxes))).entities(photo, path), photo)
        if path is not None:
            return read_scene(path) if is_scene_file(path) else self._detected(path, fingerprint(path))
        if isinstance(source, Scene):
            return source
        if isinstance(source, Image.Image):
            return perceive(photo_of_image(source), self._sight)
        if isinstance(source, np.ndarray):
            return perceive(photo_of_array(source), self._sight)
        if isinstance(source, list | tuple) and all(isinstance(item, str | os.PathLike) for item in source):
            return read_sheet([os.fspath(item) for item in source])
        raise InputError(
            f"a scene is a path, a list of paths, a PIL image or an RGB array, not {type(source).__name__}"
        )

    def point(self, source: Source, phrase: str, *, boxes: StrPath | None = None) -> Answer:
        """Point at what the phrase denotes, or say that too few things fit it, or too many."""
        if not isinstance(phrase, str):
            raise InputError(f"a phrase is text, not {type(phrase).__name__}; the scene comes first")
        parse(phrase)  # a bad phrase should not wait for the models
        scene = self.look(source, boxes=boxes)
        context = self._mind.context(scene)
        resolution = resolve(parse(phrase, context.nouns), context)
        outcome = resolution.outcome(self._caution)
        return answer_of(phrase, resolution, outcome, reply_to(resolution, outcome, context).text, scene)

    def describe(self, source: Source, entity: Entity | str) -> Expression:
        """A short phrase by which `point` finds the entity. That may be an id, or a referent of an answer."""
        scene = self.look(source)
        thing = entity_in(scene, entity)
        return expression_of(thing, self._describer(scene).describe(thing))


def mind_of(agent: Agent) -> Mind:
    return agent._mind
