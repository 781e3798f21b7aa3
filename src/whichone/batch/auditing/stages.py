"""Scenes as the review page draws them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from whichone.core.scene import Entity, Scene, poses_of
from whichone.formats.photos import read_photo
from whichone.render.page import inline_picture
from whichone.render.stage import looks_of

# The photos of the most suspect cases get the most room: up to so many megabytes in all, a photo has this longest side.
SIDES = (20, 800), (40, 400), (60, 200)
SMALLEST_SIDE = 128


@dataclass(frozen=True)
class Stage:
    drawn: dict[str, Any]  # as the page's script reads it
    photo: Path | None  # it is read again at the end, when its size on the page is known

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each thing's place in the list, by its id."""
        return {thing["id"]: number for number, thing in enumerate(self.drawn["things"])}


def stage_of(scene: Scene) -> Stage:
    drawn = {"things": [thing_of(entity) for entity in scene.entities], "frame": scene.frame, **poses_of(scene)}
    return Stage(drawn, scene.photo.path if scene.photo else None)


def thing_of(entity: Entity) -> dict[str, Any]:
    yaw = {"yaw": entity.yaw} if entity.yaw else {}
    return {"id": entity.id, "label": entity.label, **entity.placement, **yaw, **looks_of(entity)}


def pictures(stages: Sequence[Stage]) -> Iterator[tuple[int, str]]:
    """The number and the data address of each stage that has a photo. The first are the largest."""
    spent = 0
    for number, stage in enumerate(stages):
        if stage.photo:
            side = next((side for megabytes, side in SIDES if spent < megabytes * 1e6), SMALLEST_SIDE)
            picture = inline_picture(read_photo(stage.photo).pixels, side)
            spent += len(picture)
            yield number, picture
