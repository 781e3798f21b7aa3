"""What an agent knows, apart from any scene."""

from dataclasses import dataclass

from whichone.core.lessons import Lessons
from whichone.core.scene import Scene
from whichone.listener.context import Context
from whichone.listener.factors import shipped_weights
from whichone.speaker.describing import Describer
from whichone.speaker.stored import Speaker, shipped_speaker
from whichone.vision.sight import Sight


@dataclass(frozen=True)
class Mind:
    sight: Sight
    lessons: Lessons
    speaker: Speaker | None  # the shipped one is read only when something is described

    def context(self, scene: Scene) -> Context:
        return Context.of(scene, self.sight, shipped_weights(), self.lessons)

    def describer(self, scene: Scene) -> Describer:
        return Describer(self.context(scene), self.speaker or shipped_speaker())
