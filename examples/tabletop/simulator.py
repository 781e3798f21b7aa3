"""A table top in MuJoCo, built from a scene file. It has a gripper and no arm, and knows nothing of language."""

import atexit
import itertools
import json
import math
import os
import threading
from pathlib import Path

import mujoco
import numpy as np
from PIL import ImageColor

FORMS = ("box", "cylinder", "ball", "pyramid", "hollow")
WALL = 0.004  # m: the thickness of a hollow thing's floor and sides
SIDES = 16  # of a round thing's outline. It lies on a flat side, so it does not roll away
NOTCH = 0.001  # m: the gripper's smallest movement
SQUEEZE = 0.003  # m: how far it will press a thing into another
TREMOR = (0.008, 0.006, 0)  # m/s: it lets go with this, so that nothing stays balanced on a point
STILL = 0.002  # m/s and rad/s
SETTLING = 0.3, 10.0  # s: the shortest and the longest

WORLD = """
<mujoco>
  <option timestep="0.004" integrator="implicitfast" cone="elliptic"/>
  <default><geom solref="0.012 1" solimp="0.98 0.995 0.001" friction="0.8 0.005 0.003"/></default>
  <visual><headlight ambient="0.45 0.45 0.45" diffuse="0.3 0.3 0.3" specular="0 0 0"/></visual>
  <worldbody>
    <light pos="-1 -1 3" dir="1 1 -3" diffuse="0.45 0.45 0.45" specular="0 0 0"/>
    <geom type="plane" size="5 5 1" rgba="0.9 0.9 0.9 1"/>
  </worldbody>
</mujoco>
"""


class Table:
    """Things with a `data.form` move. Those with none, such as the table itself, are fixed boxes."""

    def __init__(self, file, watch=False):
        document = json.loads(Path(file).read_text(encoding="utf-8"))
        self.viewpoint = document.get("viewpoint")
        self._things = {thing["id"]: thing for thing in document["entities"]}
        self._loose = [name for name, thing in self._things.items() if form_of(thing)]
        self._given = set()
        self.is_jammed = False  # set this to make every grasp fail
        self.model = build(self._things.values(), file)
        self.data = mujoco.MjData(self.model)
        self._viewer = open_viewer(self.model, self.data) if watch else None
        mujoco.mj_kinematics(self.model, self.data)
        lowest_first = sorted(map(self._things.get, self._loose), key=stacking_order)
        self._place({thing["id"]: thing["centre"] for thing in lowest_first})

    def things(self):
        """As the scene file lists them, but each where and how it now lies."""
        return [self._report(name) for name in self._things]

    def hold(self, names):
        """Grip things where they are, until they are put somewhere. Returns whether that worked."""
        if not self._can_grasp(names):
            return False
        for name in names:
            self._grip(name, True)
        return True

    def hand_over(self, names):
        """The user holds them, off the table's edge, until they are put somewhere. Returns whether that worked."""
        if not self._can_grasp(names):
            return False
        x, y, z = self.viewpoint["position"]
        for name in names:
            self.data.joint(name).qpos[:3] = x + 0.3 * len(self._given), y, z - 0.3
            self._given.add(name)
            self._grip(name, True)
        self._settle()
        return True

    def put(self, moves):
        """Set things down in turn. A move has an `id`, a `position`, a `size` and a `yaw`. Returns whether it did."""
        if not moves or not self._can_grasp(move.id for move in moves) or not all(move.position for move in moves):
            return False
        for move in moves:
            if move.size:
                self._turn(move.id, move.size, move.yaw or 0)
        self._place({move.id: move.position for move in moves})
        return True

    def supports(self, name):
        """What bears a thing, by its contacts: pairs such as ("on", "table") and ("in", "bowl")."""
        if name in self._given:
            return [("with", "the user")]
        below = {other for other, upwards, _ in self._contacts(name) if upwards > 0.3}
        around = {other for other in self._loose if other != name and self._is_inside(name, other)}
        return [("on", other) for other in sorted(below - around)] + [("in", other) for other in sorted(around)]

    def _can_grasp(self, names):
        return not self.is_jammed and set(names) <= set(self._loose)

    def _grip(self, name, is_closed):
        """A closed grip welds the thing to the world, in the pose that it has."""
        weld, joint = self.model.equality(name), self.data.joint(name)
        weld.data[:10] = [0, 0, 0, *joint.qpos]  # an anchor, and then the pose
        self.data.eq_active[weld.id] = is_closed
        joint.qvel = 0

    def _turn(self, name, size, yaw):
        """By the quarter turns that bring its extent nearest to `size`, and the right way up if that does as well."""
        own = np.array(self._things[name]["size"])
        best = min(quarter_turns(), key=lambda turn: np.abs(np.abs(turn) @ own - size).sum().round(6))
        mujoco.mju_mat2Quat(self.data.joint(name).qpos[3:], (about_z(yaw) @ best).ravel())

    def _place(self, positions):
        """All are lifted before any is set down, since one may be going where another was."""
        for height, name in enumerate(positions, start=10):
            self.data.joint(name).qpos[2] = height
        for name, position in positions.items():
            self._set_down(name, position)
        self._settle()

    def _set_down(self, name, position):
        """The gripper stops short of whatever is in the way, and otherwise goes down until the thing touches."""
        self._grip(name, False)
        self._given.discard(name)
        joint = self.data.joint(name)
        mujoco.mj_kinematics(self.model, self.data)
        joint.qpos[:3] += position - self._bounds(name)[0]
        while self._pressing(name) > SQUEEZE:
            joint.qpos[2] += NOTCH
        while self._pressing(name) <= 0:
            joint.qpos[2] -= NOTCH
        joint.qvel[:3] = TREMOR

    def _pressing(self, name):
        """How deep it is in any other thing."""
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_collision(self.model, self.data)
        return max((depth for _, _, depth in self._contacts(name)), default=0)

    def _settle(self):
        shortest, longest = (self.data.time + seconds for seconds in SETTLING)
        while self.data.time < shortest or (self.data.time < longest and np.abs(self.data.qvel).max(initial=0) > STILL):
            mujoco.mj_step(self.model, self.data, nstep=10)
        mujoco.mj_forward(self.model, self.data)
        if self._viewer:
            self._viewer.sync()

    def _contacts(self, name):
        """For each: the other thing, how far upwards it pushes from -1 to 1, and the depth."""
        contacts = self.data.contact
        bodies = self.model.geom_bodyid[contacts.geom]
        for row, side in np.argwhere(bodies == self.model.body(name).id):
            other = bodies[row, 1 - side]
            upwards = contacts.frame[row, 2] * (1 if side else -1)  # the normal points from the first to the second
            yield self.model.body(other).name if other else "floor", upwards, -contacts.dist[row]

    def _is_inside(self, name, container):
        if form_of(self._things[container]) != "hollow":
            return False
        (centre, size, _), body = self._bounds(name), self.data.body(container)
        foot = (centre - (0, 0, size[2] / 2) - body.xpos) @ body.xmat.reshape(3, 3)
        own_size = self._things[container]["size"]
        x, y, z = np.abs(foot) / own_size * 2
        is_within_sides = (math.hypot(x, y) if is_round(own_size) else max(x, y)) < 1
        is_below_rim = z < 1 - WALL / own_size[2]
        return is_within_sides and is_below_rim and min(size[:2]) < min(own_size[:2])

    def _report(self, name):
        thing = self._things[name]
        if name not in self._loose:
            return thing
        centre, size, yaw = self._bounds(name)
        attributes = {key: value for key, value in thing.get("attributes", {}).items() if key != "held"}
        is_held = self.data.eq_active[self.model.equality(name).id] and name not in self._given
        return {
            **thing,
            "centre": centre.round(4).tolist(),
            "size": size.round(4).tolist(),
            **({"yaw": yaw} if yaw or "yaw" in thing else {}),
            "attributes": {**attributes, "held": True} if is_held else attributes,
        }

    def _bounds(self, name):
        """The centre, size and yaw of the upright box that just holds it."""
        thing, body, yaw = self._things[name], self.data.body(name), self._yaw(name)
        tilt = about_z(-yaw) @ body.xmat.reshape(3, 3)
        if form_of(thing) == "ball":
            return body.xpos.copy(), np.linalg.norm(tilt * thing["size"], axis=1), yaw
        points = corners(thing) @ tilt.T
        low, high = points.min(0), points.max(0)
        return body.xpos + about_z(yaw) @ (low + high) / 2, high - low, yaw

    def _yaw(self, name):
        """That of its most level edge, within an eighth of a turn of the file's, so that sizes keep their order."""
        thing, axes = self._things[name], self.data.body(name).xmat.reshape(3, 3).T
        first = thing.get("yaw", 0)
        if form_of(thing) == "ball" and len(set(thing["size"])) == 1:
            return first
        x, y, _ = min(axes, key=lambda axis: abs(axis[2]))
        turned = math.remainder(math.atan2(y, x) - first, math.pi / 2)
        return first + round(turned, 2)


def build(things, file):
    spec = mujoco.MjSpec.from_string(WORLD)
    for thing in things:
        if form_of(thing) not in (*FORMS, None) or not {"centre", "size"} <= thing.keys():
            raise ValueError(
                f'{file}: "{thing["id"]}" needs a centre, a size, and no form or one of {", ".join(FORMS)}'
            )
        body = spec.worldbody.add_body(name=thing["id"], pos=thing["centre"], quat=quaternion(thing.get("yaw", 0)))
        if form_of(thing):
            body.add_freejoint(name=thing["id"])
            weld = {"type": mujoco.mjtEq.mjEQ_WELD, "objtype": mujoco.mjtObj.mjOBJ_BODY, "active": False}
            spec.add_equality(name=thing["id"], name1="world", name2=thing["id"], **weld)
        parts = parts_of(thing, spec)
        mass = np.clip(500 * math.prod(thing["size"]), 0.05, 0.5)  # a far heavier thing would sink into a light one
        for part in parts:
            body.add_geom(**part, mass=mass / len(parts), rgba=colour_of(thing))
    return spec.compile()


def parts_of(thing, spec):
    """MuJoCo collides convex shapes only, so a hollow thing is a floor and some walls."""
    form, half, shape = form_of(thing), np.array(thing["size"]) / 2, mujoco.mjtGeom
    if form == "ball":  # six dimensions of contact give it rolling friction
        return [{"type": shape.mjGEOM_ELLIPSOID if np.ptp(half) else shape.mjGEOM_SPHERE, "size": half, "condim": 6}]
    if form in ("box", None):
        return [{"type": shape.mjGEOM_BOX, "size": half}]
    points = corners(thing)
    if form == "hollow":
        points[:, 2] = np.minimum(points[:, 2], WALL - half[2])
    spec.add_mesh(name=thing["id"], uservert=points.ravel())
    solid = {"type": shape.mjGEOM_MESH, "meshname": thing["id"]}
    return [solid, *walls(half)] if form == "hollow" else [solid]


def walls(half):
    rim = outline(SIDES if is_round(half) else 4) * (half[:2] - WALL / 2)
    for start, end in zip(rim, np.roll(rim, 1, axis=0), strict=True):
        x, y = end - start
        yield {
            "type": mujoco.mjtGeom.mjGEOM_BOX,
            "pos": [*(start + end) / 2, WALL / 2],
            "size": [math.hypot(x, y) / 2, WALL / 2, half[2] - WALL / 2],
            "quat": quaternion(math.atan2(y, x)),
        }


def corners(thing):
    """Those of its hull, about its own centre."""
    form, size = form_of(thing), np.array(thing["size"])
    if form == "pyramid":
        return np.array([*[(x, y, -1) for x, y in outline(4)], (0, 0, 1)]) * size / 2
    sides = SIDES if form == "cylinder" or (form == "hollow" and is_round(size)) else 4
    prism = np.array([(x, y, z) for x, y in outline(sides) for z in (-1, 1)])
    axis = axis_of_cylinder(size) if form == "cylinder" else 2
    return np.roll(prism, axis - 2, axis=1) * size / 2


def outline(sides):
    """A regular polygon whose flat sides touch the square from -1 to 1."""
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    return np.column_stack([np.cos(angles), np.sin(angles)]) / math.cos(math.pi / sides)


def axis_of_cylinder(size):
    """The one across which it is most nearly a circle: z for a plate, x or y for a pen."""
    return min((2, 0, 1), key=lambda axis: np.ptp(np.log(np.delete(size, axis))))


def is_round(size):
    """A hollow thing that is as wide as it is long is taken for a bowl, and any other for a box."""
    return size[0] == size[1]


def form_of(thing):
    return thing.get("data", {}).get("form")


def stacking_order(thing):
    """Lowest first, and a container before what is listed as level with its base."""
    return round(thing["centre"][2] - thing["size"][2] / 2, 3), -thing["size"][0] * thing["size"][1]


def colour_of(thing):
    name = thing.get("attributes", {}).get("colour", "tan")
    try:
        return [*np.divide(ImageColor.getrgb(name)[:3], 255), 1]
    except ValueError:  # "clear", for one
        return [0.8, 0.9, 0.95, 0.4]


def quarter_turns():
    """The 24 ways that a box can lie square, with the least turned first."""
    orders, signs = itertools.permutations(np.eye(3)), itertools.product((1, -1), repeat=3)
    matrices = (np.array(order) * sign for order, sign in itertools.product(orders, signs))
    return sorted((turn for turn in matrices if np.linalg.det(turn) > 0), key=lambda turn: -turn.trace())


def about_z(angle):
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def quaternion(yaw):
    return [math.cos(yaw / 2), 0, 0, math.sin(yaw / 2)]


def open_viewer(model, data):
    """MuJoCo's own window, where there is a screen."""
    if not (os.name == "nt" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return None
    from mujoco import viewer

    earlier = set(threading.enumerate())
    window = viewer.launch_passive(model, data, show_left_ui=False, show_right_ui=False)
    aim(window.cam)
    atexit.register(close_viewer, window, set(threading.enumerate()) - earlier)
    return window


def close_viewer(window, threads):
    """Python hangs on leaving if the window is still being drawn."""
    window.close()
    for thread in threads:
        thread.join(timeout=5)


def aim(camera):
    camera.lookat, camera.distance, camera.azimuth, camera.elevation = (0, 0, 0.75), 1.4, 90, -40
