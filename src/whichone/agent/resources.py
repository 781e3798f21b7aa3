"""What an agent works with, apart from any scene."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from whichone.agent.readers.outside import Reader, TurnReader
from whichone.agent.readers.server import ServerReader
from whichone.core.calibration import Calibration
from whichone.core.lessons import Lessons
from whichone.core.scene import Photo, Scene
from whichone.core.source import Source
from whichone.dialogue import State
from whichone.formats.calibrations import Identity, read_calibration
from whichone.formats.detections import Detector, Finder, detected_by
from whichone.formats.extras import needing
from whichone.formats.listeners import read_listener
from whichone.listener.context import Context
from whichone.listener.likeness import Likeness
from whichone.listener.proposals.own_finder import listed_once, scene_by_finder
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.proposals.taught import as_spoken
from whichone.listener.weights import fitted_models, shipped_weights, shipped_weights_digest
from whichone.speaker.describing import Describer
from whichone.speaker.model_json import load_speaker, shipped_speaker
from whichone.vision.download import SIGLIP, sha256_of
from whichone.vision.encoder import Encoder
from whichone.vision.models import shared_models
from whichone.vision.outlining import outlined


@dataclass(frozen=True)
class Settings:
    """The arguments of an Agent."""

    listener: Path | None
    speaker: Path | None
    detector: Detector | None
    device: str
    caution: float | None
    labels: Path | None = None
    finder: Finder | Path | str | None = None  # a function, a folder, or a model's name
    masks: bool = False
    calibration: Path | None = None
    actions: tuple[str, ...] | None = None
    reader: Reader | None = None


class Worded(Protocol):
    """A scene or a conversation."""

    @property
    def words(self) -> Sequence[str]: ...


class Resources:
    """The models, lessons, speaker and calibration that the settings name."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.encoder = settings, Encoder(shared_models(settings.device))
        self._lessons = as_spoken(read_listener(settings.listener, SIGLIP)) if settings.listener else {}
        self._speaker = load_speaker(settings.speaker) if settings.speaker else None
        self._loading = threading.Lock()
        self.calibration: Calibration | None = None
        if settings.calibration:
            self.calibration = read_calibration(settings.calibration, self.identity)

    def perceive(self, photo: Photo) -> Scene:
        if self.settings.detector:
            return detected_by(self.settings.detector, photo)
        if self.settings.finder is None:
            return perceive(photo, self.encoder)
        if finder := self._open_finder():
            return scene_by_finder(finder, photo)
        return listed_once(detected_by(self._pretrained, photo), Source(exact_boxes=False))

    def outlined(self, scene: Scene) -> Scene:
        """The same scene, unless masks were asked for and some are to be added."""
        if not (self.settings.masks and scene.photo):
            return scene
        entities = outlined(scene.entities, scene.photo, self.encoder.models)
        return scene if entities == scene.entities else replace(scene, entities=entities)

    def context(self, scene: Scene) -> Context:
        likeness = Likeness(self.encoder, scene.photo, self.settings.masks) if scene.photo else None
        finder = self._open_finder() if scene.photo and not scene.closed else None
        calibration = self.calibration.for_scene(scene) if self.calibration else None
        return Context(scene, likeness, shipped_weights(), self._lessons, finder=finder, calibration=calibration)

    def opening(self, context: Context) -> State:
        """Of a conversation in which nothing has been said."""
        return State(context, self.settings.caution, threshold=context.threshold, actions=self.settings.actions)

    def reader(self, about: Worded, question: str | None = None) -> TurnReader | None:
        """For one turn. None stands for the built-in reader."""
        return None if self.settings.reader is None else TurnReader(self.settings.reader, about.words, question)

    def describer(self, context: Context) -> Describer:
        return Describer(context, self._speaker or shipped_speaker())

    @cached_property
    def identity(self) -> Identity:
        """Of all that decides what is seen and heard."""
        reader = _name_of(self.settings.reader)
        return {
            "models": fitted_models(),
            "weights": shipped_weights_digest(),
            "finder": _name_of(self.settings.finder),
            "detector": _name_of(self.settings.detector),
            "listener": _digest_of(self._lessons),
            "masks": self.settings.masks,
            **({"reader": reader} if reader else {}),
        }

    def _open_finder(self) -> Finder | None:
        """None also for a model that has classes of its own: other nouns are then searched for as usual."""
        if not isinstance(finder := self.settings.finder, str | Path):
            return finder
        with self._loading:
            return self._pretrained if self._pretrained.takes_nouns else None

    @cached_property
    def _pretrained(self) -> Any:
        with needing("torch"):
            from whichone.vision.finders import PretrainedFinder

        return PretrainedFinder(str(self.settings.finder), self.settings.device)


def _digest_of(lessons: Lessons) -> str | None:
    digest = hashlib.sha256()
    for name, lesson in sorted(lessons.items()):
        digest.update(repr(name).encode() + lesson.pictures.tobytes() + lesson.subjects.tobytes())
    return digest.hexdigest()[:16] if lessons else None


def _name_of(seer: object) -> str | None:
    """A folder goes by its weights, so that it may be moved, and a server by its model. A function goes by its name."""
    if isinstance(seer, ServerReader):
        return seer.model
    if isinstance(seer, Path):
        hashes = "".join(map(sha256_of, sorted(seer.glob("*.safetensors"))))
        return f"with the weights {hashlib.sha256(hashes.encode()).hexdigest()[:16]}"
    if seer is None or isinstance(seer, str):
        return seer
    function = getattr(seer, "func", seer)  # of a partial
    return str(getattr(function, "__qualname__", type(function).__qualname__))
