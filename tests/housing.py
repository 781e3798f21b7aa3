"""One flat, in each of the ways in which a scene can say what room a thing is in."""

from dataclasses import replace

from whichone import Entity, Scene

ROOMS = {"kitchen": 0, "bedroom": 4, "office": 8}  # the x of each one's middle
THINGS = [  # id, label, room, centre from the room's middle, size, colour
    ("table", "table", "kitchen", (0, 1, 0.375), (1.2, 0.8, 0.75), None),
    ("mug1", "mug", "kitchen", (-0.3, 1, 0.8), (0.08, 0.08, 0.1), "red"),
    ("apple", "apple", "kitchen", (0.3, 1, 0.79), (0.08, 0.08, 0.08), None),
    ("bed", "bed", "bedroom", (-0.5, 0.5, 0.25), (1.6, 2, 0.5), None),
    ("stand", "nightstand", "bedroom", (1, 1.2, 0.25), (0.5, 0.5, 0.5), None),
    ("mug2", "mug", "bedroom", (1, 1.2, 0.55), (0.08, 0.08, 0.1), "blue"),
    ("book1", "book", "bedroom", (-0.5, 0.5, 0.515), (0.15, 0.2, 0.03), "green"),
    ("desk", "desk", "office", (0, 1, 0.375), (1.6, 0.8, 0.75), None),
    ("laptop", "laptop", "office", (0, 1, 0.76), (0.3, 0.2, 0.02), None),
    ("book2", "book", "office", (0.5, 1, 0.765), (0.15, 0.2, 0.03), "red"),
    ("book3", "book", "office", (-0.5, 1, 0.765), (0.15, 0.2, 0.03), "blue"),
]
ROBOT = {"position": (0, -1, 1), "facing": (0, 1, 0)}


def _things(with_rooms):
    for id, label, room, (x, y, z), size, colour in THINGS:
        attributes = {"colour": colour} if colour else {}
        attributes |= {"room": room} if with_rooms else {}
        yield Entity(id, label, attributes=attributes, centre=(ROOMS[room] + x, y, z), size=size)


def _rooms(height):
    return [Entity(name, name, centre=(x, 0, height / 2), size=(4, 4, height)) for name, x in ROOMS.items()]


def _as_a_box(thing):
    """Seen from the side, in centimetres."""
    (x, _, z), (width, _, height) = thing.centre, thing.size
    box = (x + 2 - width / 2, 3 - z - height / 2, x + 2 + width / 2, 3 - z + height / 2)
    return replace(thing, xyxy=tuple(100 * side for side in box), centre=None, size=None)


FLATS = {
    "boxes": Scene([*_rooms(2.5), *_things(False)], viewpoint=ROBOT),
    "patches": Scene([*_rooms(0.01), *_things(False)], viewpoint=ROBOT),
    "attributes": Scene([*_things(True)], viewpoint=ROBOT),
    "both": Scene([*_rooms(2.5), *_things(True)], viewpoint=ROBOT),
    "unplaced": Scene([_as_a_box(thing) for thing in _things(True)]),
}
