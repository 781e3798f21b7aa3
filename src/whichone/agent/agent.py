"""The Agent, which owns the models and the settings."""

import os
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
from PIL import Image

from whichone.agent.answer import Answer, answer_to, joined
from whichone.agent.depth import with_depth
from whichone.agent.expression import Expression, Expressions
from whichone.agent.order import Order, order_of
from whichone.agent.readers.outside import Reader
from whichone.agent.resources import Resources, Settings
from whichone.agent.streaming import perceive_after
from whichone.core.calibration import Calibration
from whichone.core.errors import InputError
from whichone.core.gesture import Gesture
from whichone.core.meaning import Action
from whichone.core.scene import Entity, Photo, Scene
from whichone.dialogue import State
from whichone.dialogue.heard import Heard
from whichone.dialogue.single_turn import commanded, pointed_at
from whichone.dialogue.speech_guesses import Said
from whichone.formats.boxes import open_boxes
from whichone.formats.classnames import labels_file
from whichone.formats.depth import IntrinsicsLike, check_paired
from whichone.formats.detections import Detector, Finder
from whichone.formats.files import StrPath, fingerprint
from whichone.formats.gestures import PixelLike, RayLike, checked_gesture, gesture_of
from whichone.formats.lines import Sayable, checked_line
from whichone.formats.photos import Picture, photo_of, read_photo
from whichone.formats.scenes import checked, is_scene_file, read_scene
from whichone.formats.separate_pictures import read_sheet
from whichone.vision.frame_changes import carry_over

Seeable = Picture | Scene | Sequence[StrPath]

_REMEMBERED_FILES = 4

# Weak, so that a scene lives only as long as its caller keeps it.
_sound_scenes = WeakSet[Scene]()
_corrected_scenes = WeakKeyDictionary[Scene, Scene]()


class Agent:
    """Looks at scenes, answers phrases and names things. Safe to share between threads; models load on first use.

    Args:
        listener: A folder that `train_listener` has written.
        speaker: A folder that `train_speaker` has written.
        detector: A function from an RGB array to entities, which stands in for the built-in detector.
        device: auto, cpu, cuda or cuda:N.
        caution: The probability that `found` and `ready` need. Short of it, the agent protests and asks. Without one,
            `found` has only to be the likeliest outcome, and `ready` needs 0.8.
        labels: What the numbers in `boxes` mean: the instances file of a COCO results list, or a classes.txt or
            data.yaml. Or "coco", for a model that has COCO's classes.
        finder: A function from an RGB array and nouns to entities, which finds all things in photos. Or the name or
            folder of an object detector of transformers.
        masks: Whether things in photos get a `mask` and a `grip`.
        calibration: A folder that `calibrate` has written. Finds that are too risky then become questions.
        actions: What the robot can do: some of the steps' actions, such as `take` and `put`, and other verbs, such as
            `pour`. An order for anything else is never ready. Without it, the robot is taken to do anything.
        reader: A function from a line and the scene's words to a `Meaning` or its JSON, or a `ServerReader`. It stands
            in for the built-in reader.

    Example:
        Agent(labels="instances.json").point("a.jpg", "the cup", boxes="results.json")
    """

    def __init__(
        self,
        *,
        listener: StrPath | None = None,
        speaker: StrPath | None = None,
        detector: Detector | None = None,
        device: str = "auto",
        caution: float | None = None,
        labels: StrPath | None = None,
        finder: Finder | StrPath | None = None,
        masks: bool = False,
        calibration: StrPath | None = None,
        actions: Iterable[str] | None = None,
        reader: Reader | None = None,
    ) -> None:
        if not (caution is None or (isinstance(caution, int | float) and 0 <= caution <= 1)):
            raise InputError(f"caution must be between 0 and 1, not {caution!r}")
        if not (detector is None or callable(detector)):
            raise InputError(f"a detector is a function of an RGB array, not {type(detector).__name__}")
        if not (reader is None or callable(reader)):
            kind = type(reader).__name__
            raise InputError(f"a reader is a function of a line and names, or ServerReader(url, model), not {kind}")
        settings = Settings(
            listener=_absolute(listener),
            speaker=_absolute(speaker),
            detector=detector,
            device=device,
            caution=caution,
            labels=None if labels is None else labels_file(labels),
            finder=_checked_finder(finder),
            masks=bool(masks),
            calibration=_absolute(calibration),
            actions=None if actions is None else _checked_actions(actions),
            reader=reader,
        )
        resources = Resources(settings)
        self._resources = resources
        self._last_described = WeakKeyDictionary[Scene, Expressions]()
        # Each file's fingerprint is part of the key, so a photo that a camera has overwritten is perceived again.
        self._perceived = lru_cache(_REMEMBERED_FILES)(
            lambda path, _: perceive_after(None, read_photo(path), resources)
        )
        self._boxes = lru_cache(1)(lambda path, *_: open_boxes(path, settings.labels))

    def look(
        self,
        source: Seeable,
        *,
        boxes: StrPath | None = None,
        depth: Picture | None = None,
        intrinsics: IntrinsicsLike | None = None,
        depth_scale: float | None = None,
        after: Scene | None = None,
    ) -> Scene:
        """Perceive a photo, or load a scene file.

        Args:
            source: A photo (a path, PIL image or RGB array), a scene file or a Scene. A list of paths is a scene too:
                each picture is one entity, whose id is its path.
            boxes: A COCO JSON file or YOLO labels, whose entities stand in for the detector's.
            depth: A frame that is aligned with the photo: a 16-bit PNG or a uint16 array in millimetres, or an array
                or .npy file of floats in metres. With it, things get a `centre` and a `size`.
            intrinsics: The camera's fx, fy, cx and cy in pixels, which depth needs.
            depth_scale: The metres for each unit of `depth`, if it is in another unit: 0.00025 for quarter millimetres.
            after: The scene of the camera's last frame. The networks then pass over what has not changed since.

        Returns:
            The scene, which can be asked about many times.

        Example:
            Agent().look("examples/table.json").entities[0].label  # 'cup'
        """
        check_paired(depth, intrinsics, depth_scale)  # before the models run
        if not (after is None or isinstance(after, Scene)):
            raise InputError(f"after is the Scene of an earlier frame, not {type(after).__name__}")
        scene = self._scene_of(source, boxes, after.photo if after else None)
        scene = with_depth(self._resources.outlined(scene), depth, intrinsics, depth_scale)
        _sound_scenes.add(scene)
        return scene

    def _scene_of(self, source: Seeable, boxes: StrPath | None, earlier: Photo | None = None) -> Scene:
        path = Path(source) if isinstance(source, str | os.PathLike) else None
        if boxes is not None:
            if path is None or is_scene_file(path):
                raise InputError(f"{boxes}: boxes go with the path of a photo, by which they are looked up")
            photo = read_photo(path)
            if earlier:
                carry_over(earlier, photo)
            labels = self._resources.settings.labels
            opened = self._boxes(Path(boxes), fingerprint(Path(boxes)), labels and fingerprint(labels))
            return opened.scene(photo, path)
        if path is not None and is_scene_file(path):
            return read_scene(path)
        if path is not None and earlier is None:  # all callers share these, so none may come of one caller's stream
            return self._perceived(path, fingerprint(path))
        if isinstance(source, Scene):
            return _checked_once(source)
        if isinstance(source, str | os.PathLike | Image.Image | np.ndarray):
            return perceive_after(earlier, photo_of(source), self._resources)
        if isinstance(source, list | tuple) and all(isinstance(item, str | os.PathLike) for item in source):
            return read_sheet([os.fspath(item) for item in source])
        raise InputError(
            f"a scene is a path, a list of paths, a PIL image or an RGB array, not {type(source).__name__}"
        )

    def point(
        self,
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
        """Point at what the phrase denotes, or say that too few things fit it, or too many.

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
            Agent().point("examples/table.json", "the cup").outcome  # 'ambiguous'
        """
        line = checked_line(phrase, "phrase")  # a bad phrase should not wait for the models
        state = self._state(
            source, gesture_of(at, ray), boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale
        )
        references, said, heard = pointed_at(line, state)
        answers = [answer_to(reference, text_of(line, heard), said, state.scene) for reference in references]
        return joined(text_of(line, heard), answers, "missing", said, state.scene)

    def command(
        self,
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
        """Work out what is to be done, with what and to where, and whether it is safe to start.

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
            Agent().command("examples/table.json", "put the cup on the laptop").ready  # False
        """
        line = checked_line(text, "command")
        state = self._state(
            source, gesture_of(at, ray), boxes=boxes, depth=depth, intrinsics=intrinsics, depth_scale=depth_scale
        )
        heard, said = commanded(line, state)
        return order_of(text_of(line, heard), heard, said, state.scene)

    def _state(self, source: Seeable, gesture: Gesture | None, **looking: Any) -> State:
        """Of a conversation in which nothing has been said."""
        context = self._resources.context(self.look(source, **looking))
        state = self._resources.opening(context).seeing(checked_gesture(gesture, context.scene))
        return replace(state, reader=self._resources.reader(context.scene))

    def describe(self, source: Seeable, entity: Entity | str) -> Expression:
        """Find a short phrase by which `point` finds the entity.

        Args:
            source: Anything that `look` takes.
            entity: An id, an entity of the scene, or a referent of an answer.

        Returns:
            The phrase, and whether it singles the entity out.

        Example:
            Agent().describe("examples/table.json", "c1").phrase  # 'the red cup'
        """
        scene = self.look(source)
        if (expressions := self._last_described.get(scene)) is None:
            # It gets a twin of the scene: holding the key itself, it would keep that alive.
            expressions = Expressions(replace(scene), self._resources)
            self._last_described = WeakKeyDictionary({scene: expressions})
        return expressions.of(entity)


def text_of(line: Said, heard: Heard) -> str:
    if isinstance(line, tuple):
        return heard.guess or line[0]
    return line if isinstance(line, str) else line.text


def _absolute(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path).absolute()


def _checked_finder(finder: Finder | StrPath | None) -> Finder | Path | str | None:
    if isinstance(finder, str | os.PathLike):
        return _absolute(finder) if os.path.isdir(finder) else os.fspath(finder)  # noqa: PTH112 (it may be no path)
    if not (finder is None or callable(finder)):
        raise InputError(f"a finder is a function or the name of a model, not {type(finder).__name__}")
    return finder


def _checked_actions(actions: Iterable[str]) -> tuple[str, ...]:
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise InputError(f'actions is a list, such as ["take", "put"], not {actions!r:.40}')
    verbs = list(actions)
    if odd := [verb for verb in verbs if not (isinstance(verb, str) and verb.strip().isalpha())]:
        raise InputError(
            f"{odd[0]!r:.40} is no action. Give one word for each: {', '.join(get_args(Action))}, or another verb"
        )
    return tuple(dict.fromkeys(verb.strip().lower() for verb in verbs))


def _checked_once(scene: Scene) -> Scene:
    if scene in _sound_scenes:
        return scene
    sound = _corrected_scenes.get(scene) or checked(scene)
    if sound is not scene:
        _corrected_scenes[scene] = sound
    return sound


def resources_of(agent: Agent) -> Resources:
    """For the layers above. It is no part of the public surface."""
    return agent._resources


def calibrated(agent: Agent, calibration: Calibration | None) -> Agent:
    """A twin whose only threshold is this calibration's. For the layers above."""
    twin = copy(agent)
    twin._resources = copy(agent._resources)
    twin._resources.settings = replace(agent._resources.settings, caution=0)
    twin._resources.calibration = calibration
    return twin


def scene_without_outlines(agent: Agent, path: Path, boxes: Path) -> Scene:
    """A photo with the user's boxes, which no model has seen. For the layers above."""
    return agent._scene_of(path, boxes)


def forget_boxes(agent: Agent) -> None:
    """The files in and beside a folder of labels can change while the folder does not. For the layers above."""
    agent._boxes.cache_clear()
