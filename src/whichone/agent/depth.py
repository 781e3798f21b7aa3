"""Give the things of a photo their places in metres."""

from dataclasses import replace

from whichone.core.errors import InputError
from whichone.core.pose import Pose
from whichone.core.scene import Scene
from whichone.formats.depth import IntrinsicsLike, check_paired, depth_of
from whichone.formats.photos import Picture
from whichone.vision.locating import located
from whichone.vision.up_direction import levelled


def with_depth(
    scene: Scene,
    depth: Picture | None,
    intrinsics: IntrinsicsLike | None,
    scale: float | None = None,
    camera: Pose | None = None,
) -> Scene:
    """The same scene if there is no depth. Otherwise it is seen from the camera, which is levelled unless given."""
    check_paired(depth, intrinsics, scale)
    if depth is None or intrinsics is None:
        return scene
    if scene.photo is None:
        raise InputError("depth goes with a photo, and this scene has none")
    if scene.viewpoint or scene.speaker or any(entity.centre for entity in scene.entities):
        raise InputError("this scene already has positions, in axes of its own; leave the depth out")
    frame = depth_of(depth, intrinsics, scene.photo.size, scale)
    frame = replace(frame, camera=camera) if camera else levelled(frame)
    photo = replace(scene.photo, depth=frame)
    entities = tuple(located(entity, photo) for entity in scene.entities)
    faint = tuple(located(entity, photo) for entity in scene.faint)
    return replace(scene, entities=entities, faint=faint, photo=photo, viewpoint=frame.camera)
