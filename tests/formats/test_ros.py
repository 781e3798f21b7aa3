"""Every message here has been through ROS 2's wire format."""

import io
import math
import struct
from functools import cache

import numpy as np
import pytest
from PIL import Image
from rendering import BLANK, INTRINSICS, render, standing
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from scenery import heard
from scipy.spatial.transform import Rotation

from whichone import Agent, InputError, from_ros

HEADER, POSE = "std_msgs/Header header", "geometry_msgs/PoseWithCovariance pose"
DETECTION = f"{HEADER};ObjectHypothesisWithPose[] results"
JAZZY = {
    "Point2D": "float64 x;float64 y",
    "Pose2D": "vision_msgs/Point2D position;float64 theta",
    "BoundingBox2D": "vision_msgs/Pose2D center;float64 size_x;float64 size_y",
    "BoundingBox3D": "geometry_msgs/Pose center;geometry_msgs/Vector3 size",
    "ObjectHypothesis": "string class_id;float64 score",
    "ObjectHypothesisWithPose": f"ObjectHypothesis hypothesis;{POSE}",
    **{f"Detection{n}D": f"{DETECTION};BoundingBox{n}D bbox;string id" for n in (2, 3)},
    **{f"Detection{n}DArray": f"{HEADER};Detection{n}D[] detections" for n in (2, 3)},
}
FOXY = JAZZY | {
    "BoundingBox2D": "geometry_msgs/Pose2D center;float64 size_x;float64 size_y",
    "ObjectHypothesisWithPose": f"string id;float64 score;{POSE}",
    "Detection2D": f"{DETECTION};BoundingBox2D bbox;sensor_msgs/Image source_img;bool is_tracking;string tracking_id",
}


@cache
def types(old):
    store = get_typestore(Stores.ROS2_FOXY if old else Stores.ROS2_JAZZY)
    for name, fields in (FOXY if old else JAZZY).items():
        store.register(get_types_from_msg(fields.replace(";", "\n"), f"vision_msgs/msg/{name}"))
    return store


def built(store, field, value):
    """A field's value from plain data. What is left out is zero, as in ROS."""
    node, detail = field
    if node == Nodetype.NAME:
        stated = value or {}
        return store.types[detail](
            **{key: built(store, one, stated.get(key)) for key, one in store.fielddefs[detail][1]}
        )
    if node == Nodetype.BASE:
        return value or ("" if detail[0] == "string" else 0)
    inner, length = detail
    if inner[0] == Nodetype.NAME:
        return [built(store, inner, item) for item in value or ()]
    return np.array([0] * length if value is None else list(value), inner[1][0])


def sent(kind, old=False, frame="", **fields):
    store, kind = types(old), kind.replace("/", "/msg/")
    message = built(store, (Nodetype.NAME, kind), {"header": {"frame_id": frame}, **fields})
    return store.deserialize_cdr(store.serialize_cdr(message, kind), kind)


def image(array, encoding, padding=0, **changed):
    rows = [row.tobytes() + b"\xff" * padding for row in array]
    shape = {"height": len(rows), "width": array.shape[1], "step": len(rows[0])}
    is_big = array.dtype.byteorder == ">"
    return sent("sensor_msgs/Image", encoding=encoding, data=b"".join(rows), is_bigendian=is_big, **shape | changed)


def compressed(array, format, header=b""):
    Image.fromarray(array).save(file := io.BytesIO(), "PNG")
    return sent("sensor_msgs/CompressedImage", format=format, data=header + file.getvalue())


def camera(scale=1, **fields):
    fx, fy, cx, cy = (scale * number for number in INTRINSICS)
    matrix = [fx, 0, cx, 0, fy, cy, 0, 0, 1]
    return sent("sensor_msgs/CameraInfo", k=matrix, width=320 * scale, height=240 * scale, **fields)


def results(**scores):
    return [{"hypothesis": {"class_id": name, "score": score}} for name, score in scores.items()]


def flat(box, scores, id="", theta=0):
    left, top, right, bottom = box
    centre = {"position": {"x": (left + right) / 2, "y": (top + bottom) / 2}, "theta": theta}
    bbox = {"center": centre, "size_x": right - left, "size_y": bottom - top}
    return {"id": id, "results": results(**scores), "bbox": bbox}


def solid(position, size=(0.4, 0.2, 0.1), angles=(0, 0, 0), id=""):
    turn = dict(zip("xyzw", Rotation.from_euler("xyz", angles).as_quat(), strict=True))
    position, size = (dict(zip("xyz", numbers, strict=True)) for numbers in (position, size))
    bbox = {"center": {"position": position, "orientation": turn}, "size": size}
    return {"id": id, "results": results(cup=0.9), "bbox": bbox}


def boxes(*detections, old=False):
    return sent("vision_msgs/Detection2DArray", old, detections=detections)


def solids(frame, *detections):
    return sent("vision_msgs/Detection3DArray", frame=frame, detections=detections)


def test_a_detection_has_its_likeliest_class_its_track_and_an_upright_box():
    message = boxes(
        flat((10, 20, 50, 40), {"bowl": 0.2, "cup": 0.7}, id="7"), flat((10, 20, 50, 40), {"1": 0.9}, theta=math.pi / 2)
    )
    assert [(one.id, one.label, one.score, one.xyxy) for one in from_ros(message, labels=["a", "pen"]).entities] == [
        ("7", "cup", 0.7, (10, 20, 50, 40)),
        ("e2", "pen", 0.9, (20, 10, 40, 50)),
    ]


def test_the_layout_of_foxy_is_read():
    bbox = {"center": {"x": 30, "y": 30}, "size_x": 40, "size_y": 20}
    message = boxes({"results": [{"id": "cup", "score": 0.8}], "bbox": bbox, "tracking_id": "t"}, old=True)
    (cup,) = from_ros(message).entities
    assert (cup.id, cup.label, cup.score, cup.xyxy) == ("t", "cup", 0.8, (10, 20, 50, 40))


def test_scores_that_were_never_set_and_ids_that_repeat_mean_nothing():
    message = boxes(*(flat((x, 0, x + 9, 9), {"cup": 0}, id="cup") for x in (0, 20)))
    assert heard(from_ros(message), "the left cup") == "found e1"


def test_a_turned_box_keeps_its_size_and_a_tilted_one_is_enclosed():
    turned, lying = solid((1, 2, 3), angles=(0, 0, 2)), solid((0, 0, 0), angles=(0, math.pi / 2, 0))
    scene = from_ros(solids("map", turned, lying))
    first, second = scene.entities
    assert (first.centre, first.size, first.yaw, scene.viewpoint) == ((1, 2, 3), (0.4, 0.2, 0.1), 2, None)
    assert (second.size, second.yaw) == ((0.2, 0.1, 0.4), pytest.approx(math.pi / 2))


def test_an_optical_frame_is_turned_upright_and_seen_from_the_camera():
    scene = from_ros(solids("camera_color_optical_frame", solid((-0.5, 0.25, 2), id="a"), solid((0.5, 0, 1), id="b")))
    left = scene.by_id["a"]
    assert (left.centre, left.size, left.yaw) == ((2, 0.5, -0.25), (0.1, 0.4, 0.2), None)
    assert scene.viewpoint.to_camera(left.centre) == (-0.5, 0.25, 2)
    assert [heard(scene, phrase) for phrase in ("the left cup", "the nearest cup")] == ["found a", "found b"]


RGB = np.arange(18, dtype=np.uint8).reshape(2, 3, 3) * 10


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (image(RGB, "rgb8", padding=3), RGB),
        (image(RGB[..., ::-1], "bgr8"), RGB),
        (image(np.dstack([RGB, RGB[..., 0] * 0]), "rgba8"), RGB),
        (image(np.dstack([RGB[..., ::-1], RGB[..., 0]]), "bgra8"), RGB),
        (image(RGB[..., 0], "mono8", padding=1), RGB[..., [0, 0, 0]]),
        (compressed(RGB, "rgb8; png compressed bgr8"), RGB),
    ],
)
def test_images_become_rgb(message, expected):
    assert (from_ros(image=message, agent=Agent(detector=lambda _: [])).photo.pixels == expected).all()


CUP = standing(0.8, 0.1)
METRES, (BOX,) = render([CUP])
MILLIMETRES = (METRES * 1000).round().astype("<u2")
INVERSE = (10100 / METRES - 1009).round().astype("<u2")


@pytest.mark.parametrize(
    ("depth", "info"),
    [
        (image(MILLIMETRES, "16UC1"), camera()),
        (image(MILLIMETRES.astype(">u2"), "16UC1", padding=3), camera()),
        (image(METRES.astype(">f4"), "32FC1"), camera(2, binning_x=2, binning_y=2)),
        (compressed(MILLIMETRES, "16UC1; compressedDepth png", bytes(12)), camera()),
        (compressed(INVERSE, "32FC1; compressedDepth", struct.pack("<iff", 0, 10100, -1009)), camera()),
    ],
)
def test_depth_places_the_detections(depth, info):
    scene = from_ros(boxes(flat(BOX, {"cup": 1})), image(BLANK, "rgb8"), depth=depth, camera_info=info)
    assert scene.entities[0].centre == pytest.approx(CUP[0], abs=0.015)


WITH_DEPTH = {"image": image(BLANK, "rgb8"), "depth": image(MILLIMETRES, "16UC1")}


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ({"detections": boxes(flat(BOX, {"41": 1}))}, "detection 1: its class is the number 41"),
        ({"detections": solids("map", solid((math.nan, 0, 0)))}, "finite"),
        ({"detections": solids("map", solid((0, 0, 0), (1, -1, 1)))}, "negative"),
        ({"detections": camera()}, "must be a vision_msgs"),
        ({"image": image(RGB, "bayer_rggb8")}, "a photo has one of rgb8"),
        ({"image": image(RGB, "rgb8", height=5)}, "are not 3 x 5 pixels"),
        (WITH_DEPTH, "camera_info"),
        ({**WITH_DEPTH, "camera_info": camera(2)}, "for images of 640 x 480"),
        ({**WITH_DEPTH, "camera_info": sent("sensor_msgs/CameraInfo")}, "not calibrated"),
    ],
)
def test_a_bad_message_is_named(messages, cause):
    with pytest.raises(InputError, match=cause):
        from_ros(**messages)
