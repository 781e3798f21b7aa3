"""Every message here has been through ROS 2's wire format."""

import io
import math
import struct
from functools import cache

import numpy as np
import pytest
from PIL import Image
from rendering import BLANK, INTRINSICS, axes, render, standing
from rosbags.interfaces import Nodetype
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from scenery import heard
from scipy.spatial.transform import Rotation

from whichone import Agent, Conversation, InputError, from_ros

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
    return sent("sensor_msgs/CameraInfo", width=320 * scale, height=240 * scale, **{"k": matrix} | fields)


def results(**scores):
    return [{"hypothesis": {"class_id": name, "score": score}} for name, score in scores.items()]


def flat(box, scores, id="", theta=0):
    left, top, right, bottom = box
    centre = {"position": {"x": (left + right) / 2, "y": (top + bottom) / 2}, "theta": theta}
    bbox = {"center": centre, "size_x": right - left, "size_y": bottom - top}
    return {"id": id, "results": results(**scores), "bbox": bbox}


def solid(position, size=(0.4, 0.2, 0.1), angles=(0, 0, 0), id="", label="cup"):
    turn = dict(zip("xyzw", Rotation.from_euler("xyz", angles).as_quat(), strict=True))
    position, size = (dict(zip("xyz", numbers, strict=True)) for numbers in (position, size))
    bbox = {"center": {"position": position, "orientation": turn}, "size": size}
    return {"id": id, "results": results(**{label: 0.9}), "bbox": bbox}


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


def test_a_turned_box_is_enclosed_and_has_no_front():
    turned, lying = solid((1, 2, 3), angles=(0, 0, math.pi / 2)), solid((0, 0, 0), angles=(0, math.pi / 2, 0))
    scene = from_ros(solids("map", turned, lying))
    first, second = scene.entities
    assert (first.centre, first.size, first.yaw, scene.viewpoint) == ((1, 2, 3), (0.2, 0.4, 0.1), None, None)
    assert (second.size, second.yaw) == ((0.1, 0.2, 0.4), None)


@pytest.mark.parametrize("degrees", [0, 0.1, 90])
@pytest.mark.parametrize("turned", ["chair", "lamp"])
def test_turning_a_box_does_not_change_what_is_in_front_of_the_chair(turned, degrees):
    furniture = [
        solid(at, (0.5, 0.5, 0.9), (0, 0, math.radians(degrees) * (label == turned)), label=label)
        for label, at in (("chair", (2, 0, 0.45)), ("lamp", (4, 3, 0.45)))
    ]
    scene = from_ros(solids("base_link", *furniture, solid((1.3, 0, 0.05), id="a"), solid((2.7, 0, 0.05), id="b")))
    assert heard(scene, "the cup in front of the chair") == "found a"


def posed(detection, position):
    detection["results"][0]["pose"] = {"pose": {"position": dict(zip("xyz", position, strict=True))}}
    return detection


def oak(position, y_sign=-1):
    """As depthai-ros writes it: pixels in the box, metres in the pose, and the class number in the id."""
    x, y, z = position
    pixels = solid((160 + 300 * x / z, 120 + 300 * y / z, 0), (30 / z, 30 / z, 0.01), id="41")
    return posed(pixels, (x, y_sign * y, z))


@pytest.mark.parametrize("y_sign", [-1, 1])
@pytest.mark.parametrize("frame", ["oak_rgb_camera_optical_frame", "oak"])
def test_depthais_things_are_where_their_poses_say_whichever_way_y_points(frame, y_sign):
    scene = from_ros(solids(frame, oak((-0.6, -0.3, 2), y_sign), oak((0.2, 0.1, 0.8), y_sign)))
    assert [one.centre for one in scene.entities] == [(2, 0.6, 0.3), (0.8, -0.2, -0.1)]
    assert [one.size for one in scene.entities] == [pytest.approx((0.1, 0.1, 0.1), abs=0.001)] * 2
    phrases = "the nearest cup", "the left cup", "the highest cup"
    assert [heard(scene, phrase) for phrase in phrases] == ["found e2", "found e1", "found e1"]


def test_a_thing_of_which_depthai_has_no_reading_has_no_position():
    message = solids("oak_optical", oak((0, 0.1, 1)), posed(oak((0.3, 0, 1)), (0, 0, 0)))
    assert [one.centre for one in from_ros(message, image(BLANK, "rgb8")).entities] == [(1, 0, -0.1), None]


def test_the_poses_of_flat_detections_place_them():
    near, far = (
        posed(flat((0, 0, 9, 9), {"cup": 1}), (-0.4, -0.3, 1)),
        posed(flat((99, 99, 150, 150), {"cup": 1}), (0, 0, 3)),
    )
    assert (
        heard(
            from_ros(sent("vision_msgs/Detection2DArray", frame="optical", detections=[near, far])), "the nearest cup"
        )
        == "found e1"
    )


def test_a_rug_on_the_floor_is_no_box_of_pixels():
    (rug,) = from_ros(solids("map", solid((4, 3, 0), (2, 1, 0.01)))).entities
    assert (rug.centre, rug.xyxy) == ((4, 3, 0), None)


@pytest.mark.parametrize("frame", ["rgb_camera_link", "kinect2_link", "camera", "tf_camera", ""])
def test_a_frame_that_may_be_optical_is_refused_until_its_axes_are_stated(frame):
    message = solids(frame, solid((-0.3, 0.1, 1), id="a"), solid((0.3, 0.2, 1), id="b"))
    with pytest.raises(InputError, match='axes="optical"'):
        from_ros(message)
    assert heard(from_ros(message, axes="optical"), "the left cup") == "found a"


@pytest.mark.parametrize("frame", ["camera_link", "zed_left_camera_frame", "/robot1/base_link"])
def test_things_that_no_optical_frame_could_see_have_z_up(frame):
    message = solids(frame, solid((1, 0.3, -0.2), id="a"), solid((1, -0.3, 0.1), id="b"))
    assert heard(from_ros(message), "the left cup") == "found a"


def mounted(frame, pitch, yaw=0, at=(0, 0, 1)):
    """What tf gives for a camera's optical frame."""
    turn = Rotation.from_euler("z", yaw, degrees=True) * Rotation.from_matrix(axes(pitch, 0).T)
    motion = {
        "translation": dict(zip("xyz", at, strict=True)),
        "rotation": dict(zip("xyzw", turn.as_quat(), strict=True)),
    }
    return sent("geometry_msgs/TransformStamped", frame="base_link", child_frame_id=frame, transform=motion)


@pytest.mark.parametrize("pitch", [45, 90])
@pytest.mark.parametrize("frame", ["camera_optical_frame", "rgb_camera_link"])
def test_a_transform_puts_a_tilted_cameras_boxes_upright(frame, pitch):
    level = Rotation.from_matrix(axes(pitch, 0))
    things = {"a": ((1, 0.2, 0.15), "cup"), "b": ((1.4, -0.2, 0.05), "cup"), "box": ((1, 0.2, 0.05), "box")}
    seen = [
        solid(level.apply(np.subtract(at, (0, 0, 1))), (0.1, 0.1, 0.1), level.as_euler("xyz"), id, label)
        for id, (at, label) in things.items()
    ]
    scene = from_ros(solids(frame, *seen), transform=mounted(frame, pitch))
    assert [one.centre for one in scene.entities] == [pytest.approx(at) for at, _ in things.values()]
    assert [heard(scene, phrase) for phrase in ("the cup on the box", "the left cup")] == ["found a"] * 2


def test_a_transform_may_be_a_matrix_or_be_looked_up_backwards():
    matrix = np.eye(4)
    matrix[2, 3] = 1
    motion = {"translation": {"z": -1}, "rotation": {"w": 1}}
    backwards = sent("geometry_msgs/TransformStamped", frame="lidar", child_frame_id="map", transform=motion)
    for transform in (matrix, backwards):
        assert from_ros(solids("lidar", solid((1, 2, 3))), transform=transform).entities[0].centre == (1, 2, 4)


@pytest.mark.parametrize(("id", "class_id"), [("41", "41"), ("cup", "cup"), ("cup", "41"), ("7", "cup")])
@pytest.mark.parametrize("first", [[0], [0, 200]])
def test_a_class_in_the_id_does_not_pass_a_name_to_the_cup_that_stays(id, class_id, first):
    def view(*lefts):
        return from_ros(boxes(*(flat((x, 0, x + 40, 40), {class_id: 0.9}, id) for x in lefts)), labels="coco")

    talk = Conversation(view(*first))
    talk.hear("the left cup is Anna's cup")
    assert talk.hear("hand me Anna's cup").ready
    for lefts in ([0], [0, 200], [200], [200]):
        talk.look(view(*lefts))
    turn = talk.hear("hand me Anna's cup")
    assert not turn.ready and "gone" in turn.reply


def test_a_true_track_is_followed_into_the_place_of_another():
    def view(**lefts):
        return from_ros(boxes(*(flat((x, 0, x + 40, 40), {"cup": 0.9}, id[1:]) for id, x in lefts.items())))

    talk = Conversation(view(t1=0, t2=200))
    talk.look(view(t1=200))
    assert list(talk.scene.by_id) == ["1"]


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
        (image(RGB[..., ::-1], "8UC3"), RGB),
        (image(np.dstack([RGB[..., ::-1], RGB[..., 0]]), "8UC4"), RGB),
        (image((RGB[..., ::-1] * np.uint16(257)).astype(">u2"), "bgr16"), RGB),
        (compressed(RGB, "rgb8; png compressed bgr8"), RGB),
    ],
)
def test_images_become_rgb(message, expected):
    assert (from_ros(image=message, agent=Agent(detector=lambda _: [])).photo.pixels == expected).all()


Y, U, V, ORANGE = 146, 53, 193, (255, 128, 0)


@pytest.mark.parametrize(
    ("encoding", "data", "step"),
    [
        *((name, [Y, U, Y, V] * 2, 4) for name in ("yuv422_yuy2", "yuyv")),
        *((name, [U, Y, V, Y] * 2, 4) for name in ("yuv422", "uyvy")),
        ("nv12", [Y] * 4 + [U, V], 2),
        ("nv21", [Y, Y, 0] * 2 + [V, U, 0], 3),
        ("nv24", [Y] * 4 + [U, V] * 4, 2),
        ("bayer_rggb8", [255, 128, 128, 0], 2),
        ("bayer_gbrg8", [128, 0, 255, 128], 2),
    ],
)
def test_a_cameras_own_encodings_become_rgb(encoding, data, step):
    message = sent("sensor_msgs/Image", encoding=encoding, data=data, height=2, width=2, step=step)
    pixels = from_ros(boxes(), message).photo.pixels
    assert pixels.shape == (2, 2, 3) and np.abs(pixels - np.array(ORANGE)).max() <= 2


CUP = standing(0.8, 0.1)
METRES, (BOX,) = render([CUP])
MILLIMETRES = (METRES * 1000).round().astype("<u2")
RECTIFIED = [300, 0, 160, 0, 0, 300, 120, 0, 0, 0, 1, 0]
INVERSE = (10100 / METRES - 1009).round().astype("<u2")


@pytest.mark.parametrize(
    ("depth", "info"),
    [
        (image(MILLIMETRES, "16UC1"), camera()),
        (image(MILLIMETRES.astype(">u2"), "16UC1", padding=3), camera()),
        (image(METRES.astype(">f4"), "32FC1"), camera(2, binning_x=2, binning_y=2)),
        (image(MILLIMETRES, "16UC1"), camera(p=RECTIFIED, k=[360, 0, 140, 0, 360, 100, 0, 0, 1])),
        (compressed(MILLIMETRES, "16UC1; compressedDepth png", bytes(12)), camera()),
        (compressed(INVERSE, "32FC1; compressedDepth", struct.pack("<iff", 0, 10100, -1009)), camera()),
    ],
)
def test_depth_places_the_detections(depth, info):
    scene = from_ros(boxes(flat(BOX, {"cup": 1})), image(BLANK, "rgb8"), depth=depth, camera_info=info)
    assert scene.entities[0].centre == pytest.approx(CUP[0], abs=0.015)


def test_depth_takes_a_scale_and_a_transform():
    scene = from_ros(
        boxes(flat(BOX, {"cup": 1})),
        image(BLANK, "rgb8"),
        depth=image(MILLIMETRES * np.uint16(4), "16UC1"),
        camera_info=camera(),
        depth_scale=0.00025,
        transform=mounted("eye", 25, yaw=90, at=(5, 0, 1)),
    )
    x, y, z = CUP[0]
    assert scene.entities[0].centre == pytest.approx((5 - y, x, 1 + z), abs=0.015)


WITH_DEPTH = {"image": image(BLANK, "rgb8"), "depth": image(MILLIMETRES, "16UC1")}


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ({"detections": boxes(flat(BOX, {"41": 1}))}, "detection 1: its class is the number 41"),
        ({"detections": solids("map", solid((math.nan, 0, 0)))}, "finite"),
        ({"detections": solids("map", solid((0, 0, 0), (1, -1, 1)))}, "negative"),
        ({"detections": solids("map", solid((900, 0, 0), (80, 80, 100)))}, "another unit"),
        ({"detections": solids("map", posed(solid((1, 0, 1)), (9, 0, 1)))}, "its pose at"),
        ({"detections": solids("map", solid((1, 0, 0))), "axes": "up"}, "axes are"),
        ({"detections": solids("map", solid((1, 0, 0))), "transform": np.ones((4, 4))}, "must hold a rotation"),
        ({"detections": solids("lidar", solid((1, 0, 0))), "transform": mounted("eye", 0)}, 'message is in "lidar"'),
        ({"detections": boxes(flat((0.1, 0.1, 0.5, 0.5), {"cup": 1})), "image": image(BLANK, "rgb8")}, "in pixels"),
        ({"detections": boxes(flat(BOX, {"1": 1})), "labels": "names.txt"}, "a list of names"),
        ({"detections": camera()}, "must be a vision_msgs"),
        ({"image": image(RGB, "32FC3")}, "a photo has one of rgb8"),
        ({"image": image(RGB, "rgb8", height=5)}, "are not 3 x 5 pixels"),
        (WITH_DEPTH, "camera_info"),
        ({**WITH_DEPTH, "camera_info": camera(2)}, "for images of 640 x 480"),
        ({**WITH_DEPTH, "camera_info": sent("sensor_msgs/CameraInfo")}, "not calibrated"),
    ],
)
def test_a_bad_message_is_named(messages, cause):
    with pytest.raises(InputError, match=cause):
        from_ros(**messages)
