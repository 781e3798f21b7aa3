"""What an agent works with, apart from any scene."""

from dataclasses import dataclass
from pathlib import Path

from whichone.core.scene import Photo, Scene
from whichone.formats.detections import Detector, detected_by
from whichone.formats.listeners import read_listener
from whichone.listener.context import Context
from whichone.listener.proposals.perceiving import perceive
from whichone.listener.proposals.taught import as_spoken
from whichone.listener.weights import shipped_weights
from whichone.speaker.describing import Describer
from whichone.speaker.stored import load_speaker, shipped_speaker
from whichone.vision.download import SIGLIP
from whichone.vision.encoder import Encoder
from whichone.vision.models import shared_models


@dataclass(frozen=True)
class Settings:
    """The arguments of an Agent."""

    listener: Path | None
    speaker: Path | None
    detector: Detector | None
    device: str
    caution: float
    labels: Path | None = None


class Resources:
    """The models, lessons and speaker that the settings name."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.encoder = settings, Encoder(shared_models(settings.device))
        self._lessons = as_spoken(read_listener(settings.listener, SIGLIP)) if settings.listener else {}
        self._speaker = load_speaker(settings.speaker) if settings.speaker else None

    def perceive(self, photo: Photo) -> Scene:
        if self.settings.detector is None:
            return perceive(photo, self.encoder)
        return detected_by(self.settings.detector, photo)

    def context(self, scene: Scene) -> Context:
        return Context.of(scene, self.encoder, shipped_weights(), self._lessons)

    def describer(self, context: Context) -> Describer:
        return Describer(context, self._speaker or shipped_speaker())
