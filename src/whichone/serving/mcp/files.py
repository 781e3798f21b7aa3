"""Scenes and saved conversations, from the files under the root."""

from dataclasses import dataclass
from pathlib import Path

from whichone.agent.agent import Agent, resources_of
from whichone.agent.conversation import Conversation, resumed
from whichone.core.classes import COCO_NAMES
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.formats.boxes import open_boxes
from whichone.formats.classnames import COCO
from whichone.formats.confining import check_within, confined_to
from whichone.formats.conversations import read_to_resume
from whichone.formats.depth import IntrinsicsLike, check_paired
from whichone.formats.files import beside, fingerprint, naming, unpacked
from whichone.formats.photos import read_photo
from whichone.formats.scenes import is_scene_file, read_scene
from whichone.serving.keeping.admission import admit_conversation, admit_json, admit_scene
from whichone.serving.keeping.bounds import Bounds
from whichone.serving.keeping.byte_sizes import in_units
from whichone.speaker.model_json import shipped_speaker


@dataclass(frozen=True)
class Sources:
    """What one scene is made from. The paths are as the assistant wrote them."""

    scene: str
    depth: str | None = None
    intrinsics: IntrinsicsLike | None = None
    boxes: str | None = None
    labels: str | None = None
    depth_scale: float | None = None

    @property
    def is_one_file(self) -> bool:
        return all(part is None for part in (self.depth, self.intrinsics, self.boxes, self.labels, self.depth_scale))


@dataclass(frozen=True)
class Reader:
    """It passes by the agent's own memory of photos and box files, which no bound would count."""

    agent: Agent
    root: Path
    bounds: Bounds

    def path(self, written: str) -> Path:
        if not written.strip():
            raise InputError("a path cannot be empty")
        path = beside(self.root / "_", written)
        with confined_to(self.root), naming(path):
            check_within(path)
        return path

    def stamp(self, written: str) -> tuple[object, ...]:
        """Differs once the file has been written again."""
        return fingerprint(self.path(written))

    def scene(self, sources: Sources) -> Scene:
        check_paired(sources.depth, sources.intrinsics, sources.depth_scale)
        if sources.labels is not None and sources.boxes is None:
            raise InputError('"labels" say what the numbers in "boxes" mean, and no boxes were given')
        path = self.path(sources.scene)
        depth, boxes = (None if written is None else self.path(written) for written in (sources.depth, sources.boxes))
        labels = None if sources.labels is None else COCO_NAMES if sources.labels == COCO else self.path(sources.labels)
        with confined_to(self.root):
            scene = self._entities(path, boxes, labels)
            with naming(boxes or path):
                admit_scene(scene)
            return self.agent.look(scene, depth=depth, intrinsics=sources.intrinsics, depth_scale=sources.depth_scale)

    def conversation(self, written: str, scene: Scene | None) -> tuple[Conversation, int]:
        """With the number of its turns."""
        path = self.path(written)
        shipped_speaker()  # it is read on first use, from the package, which lies outside the root
        with confined_to(self.root):
            _check_size(path, self.bounds.resumed_memory, self.bounds.resumed_memory)
            saved = read_to_resume(path, scene)
            with naming(path):
                turns = admit_conversation(saved, self.bounds)
                return resumed(saved, scene, self.agent), turns

    def _entities(self, path: Path, boxes: Path | None, labels: Path | None) -> Scene:
        if not is_scene_file(path):
            photo = read_photo(path)
            return open_boxes(boxes, labels).scene(photo, path) if boxes else resources_of(self.agent).perceive(photo)
        if boxes:
            raise InputError(f'{path}: a scene file lists its own things; "boxes" go with a photo')
        _check_size(path, self.bounds.upload_bytes, self.bounds.scene_memory)
        return read_scene(path)


def _check_size(path: Path, most_text: int, most_memory: int) -> None:
    """Of JSON, before it is parsed."""
    with naming(path), unpacked(path) as file:
        document = file.read(most_text + 1)
        if len(document) > most_text:
            raise InputError(f"the file is larger than the limit of {in_units(most_text)}")
        admit_json(document, most_memory)
