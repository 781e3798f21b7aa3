"""A small table top, and what tests ask of it."""

import itertools

import numpy as np

from whichone import Agent, Conversation, Entity, Pose, Scene

TOP = 0.75
TABLE = Entity("table", "table", centre=(0, 0, TOP / 2), size=(1.2, 0.8, TOP))
VIEWPOINT = Pose((0, -0.8, 1.3), facing=(0, 1, 0))
SIZES = {
    "block": (0.05, 0.05, 0.05),
    "pyramid": (0.05, 0.05, 0.06),
    "plate": (0.2, 0.2, 0.02),
    "apple": (0.07, 0.07, 0.07),
    "bowl": (0.22, 0.22, 0.08),
    "mug": (0.08, 0.08, 0.1),
    "tray": (0.34, 0.22, 0.02),
    "fork": (0.02, 0.17, 0.01),
    "knife": (0.02, 0.2, 0.01),
    "book": (0.15, 0.22, 0.03),
    "laptop": (0.3, 0.2, 0.02),
}


def thing(name, x, y, level=TOP, size=None, **attributes):
    """ "red block" is a block that is red. Its id is its name."""
    *colour, label = name.rstrip("0123456789 ").split()
    size = size or SIZES[label]
    attributes = {"colour": colour[0], **attributes} if colour else attributes
    return Entity(name, label, attributes=attributes, centre=(x, y, round(level + size[2] / 2, 4)), size=size)


def table_with(*things):
    return Scene([TABLE, *things], viewpoint=VIEWPOINT)


def talk_at(*things, **settings):
    return Conversation(table_with(*things), agent=Agent(**settings))


def do(talk, *lines):
    for line in lines:
        turn = talk.hear(line)
        assert turn.ready, f"{line}: {turn.reply}"
        talk.done()
    return turn


def centre(talk, name):
    return np.array(talk.scene.by_id[name].centre)


def rests_on(talk, upper, lower):
    one, other = talk.scene.by_id[upper], talk.scene.by_id[lower]
    is_over = (np.abs(centre(talk, upper) - other.centre)[:2] <= np.array(other.size[:2]) / 2).all()
    return is_over and abs(one.centre[2] - one.size[2] / 2 - other.centre[2] - other.size[2] / 2) < 1e-3


def is_in(talk, inner, outer):
    offset = np.abs(centre(talk, inner) - centre(talk, outer))
    return (offset[:2] <= np.array(talk.scene.by_id[outer].size[:2]) / 2).all() and not rests_on(talk, inner, outer)


def overlapping(scene, hollow=("bowl", "mug")):
    """The pairs whose boxes share some room, but for a container and what is in it."""

    def overlap(one, other):
        apart = np.abs(np.subtract(one.centre, other.centre))
        is_inside = any(a.label in hollow and (apart[:2] < np.array(a.size[:2]) / 2).all() for a in (one, other))
        return (apart < np.add(one.size, other.size) / 2 - 2e-3).all() and not is_inside

    return [(one.id, other.id) for one, other in itertools.combinations(scene.entities, 2) if overlap(one, other)]
