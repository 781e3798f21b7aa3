"""Scenes from ROS 2 messages."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from whichone.agent.agent import Agent
from whichone.agent.depth import with_depth
from whichone.agent.functions import default_agent
from whichone.core.errors import InputError
from whichone.core.scene import Scene
from whichone.formats.depth import check_paired
from whichone.formats.files import naming
from whichone.formats.photos import photo_of
from whichone.formats.ros.detections import scene_of
from whichone.formats.ros.frames import Axes, placement_of
from whichone.formats.ros.images import depth_values_of, intrinsics_of, rgb_of
from whichone.formats.ros.messages import frame_of


def from_ros(
    detections: Any = None,
    image: Any = None,
    *,
    depth: Any = None,
    camera_info: Any = None,
    depth_scale: float | None = None,
    transform: Any = None,
    axes: Axes | None = None,
    labels: Sequence[str] | Mapping[int, str] | None = None,
    agent: Agent | None = None,
) -> Scene:
    """Make a scene of ROS 2 messages, from rclpy or from a bag. ROS itself is not imported.

    Args:
        detections: A vision_msgs Detection2DArray or Detection3DArray. Its tracking ids become the entities' ids.
        image: A sensor_msgs Image or CompressedImage. Without detections, the agent looks at it.
        depth: A depth image that is aligned with `image`: 16UC1 in millimetres, or 32FC1 in metres.
        camera_info: The sensor_msgs CameraInfo of `image`, which depth needs.
        depth_scale: The metres for each unit of `depth`, if it is in another unit.
        transform: From the frame of the messages to one whose z is up, such as base_link or map: tf's
            TransformStamped, a Transform, or a 4 x 4 matrix. Positions are then in that frame.
        axes: Those of the detections' frame, where its name does not say: "optical" (z forward, y down), "body"
            (x forward, z up) or "world" (z up, and nobody at the origin).
        labels: The name of each class, where the class ids are numbers. Or "coco".
        agent: Whose detector to use. By default, that of `whichone.look`.

    Returns:
        A scene, which is closed if there are detections.

    Example:
        point(from_ros(boxes, colour, depth=aligned_depth, camera_info=info), "the nearest cup")
    """
    if detections is None and image is None:
        raise InputError("give detections, an image, or both")
    if image is None and (hasattr(detections, "encoding") or hasattr(detections, "format")):
        detections, image = None, detections
    if depth is not None and (image is None or camera_info is None):
        raise InputError("depth needs the image that it is aligned with, and that image's camera_info")
    with naming("the image"):
        rgb = None if image is None else rgb_of(image)
    values, intrinsics = None, None
    if depth is not None and rgb is not None:
        _check_aligned(depth, image)
        with naming("the depth"):
            values = depth_values_of(depth)
        with naming("the camera_info"):
            intrinsics = intrinsics_of(camera_info, (rgb.shape[1], rgb.shape[0]))
    check_paired(values, intrinsics, depth_scale)  # before the models run
    camera = None
    if values is not None and transform is not None:  # the frame of an image is optical, whatever its name
        camera = placement_of(frame_of(image), "optical", transform, np.zeros((0, 3))).viewpoint
    if detections is None and rgb is not None:
        scene = (agent or default_agent()).look(rgb)
    else:
        photo = None if rgb is None else photo_of(rgb)
        with naming("the detections"):
            scene = scene_of(detections, photo.size if photo else None, labels, axes, transform, values is not None)
        scene = replace(scene, photo=photo)
    return with_depth(scene, values, intrinsics, depth_scale, camera)


def _check_aligned(depth: Any, image: Any) -> None:
    """Only a warning, since a simulator may give one camera two names."""
    frames = frame_of(depth), frame_of(image)
    if all(frames) and frames[0] != frames[1]:
        logging.getLogger("whichone").warning('the depth is in "%s" and the image in "%s": are they aligned?', *frames)
