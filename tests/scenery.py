"""Scenes in a line or two, for tests that need no model."""

import shutil
from pathlib import Path

import whichone
from whichone import Entity, Scene
from whichone.core import boxes
from whichone.core.source import Source

DESK = Path(__file__).parent / "samples" / "scene-v1.json"
ROOM = DESK.with_name("scene-v2.json")


def thing(id, label, x=0, y=0, width=40, height=40, **attributes):
    return Entity(id, label, (x, y, x + width, y + height), attributes)


def scene(*entities):
    return Scene(entities)


def numbered(entities, photo):
    """An open photo whose ids only number the things of this view, as a detector's do."""
    source = Source(exact_boxes=False, temporary_ids=frozenset(entity.id for entity in entities))
    return Scene(entities, photo, closed=False, source=source)


def row(*names):
    """Things from left to right, with ids a, b, c, ... A name is a label, after an optional colour and a colon."""
    entities = []
    for number, name in enumerate(names):
        colour, _, label = name.rpartition(":")
        entities.append(thing(chr(97 + number), label, x=60 * number, **({"colour": colour} if colour else {})))
    return Scene(tuple(entities))


def heard(source, phrase):
    """The outcome and the referents' ids, as one string: "found a b"."""
    answer = whichone.point(source, phrase)
    return " ".join([answer.outcome, *sorted(referent.id for referent in answer.referents)])


def overlap(first, second):
    return boxes.iou(boxes.stack([first]), boxes.stack([second])).item()


def objects_folder(data, folder, names, pictures):
    """The first pictures of some Caltech classes, each class under the name that maps to it."""
    for name, kind in names.items():
        (folder / name).mkdir(parents=True)
        for path in sorted((data / "objects" / "caltech" / kind).iterdir())[:pictures]:
            shutil.copy(path, folder / name)
    return folder
