import random
from dataclasses import replace

import pytest

from whichone import Conversation, Entity, Scene
from whichone.core.source import Source

KINDS, COLOURS = ["mug", "mug", "book", "knife"], ["red", "blue"]
LINES = [
    "the {kind}",
    "the {colour} one",
    "2",
    "yes",
    "no, the other one",
    "bring me the {colour} {kind}",
    "put it on the table",
    "put the {colour} {kind} next to the {kind}",
    "don't touch it",
    "don't touch any {kind}",
    "you can touch it now",
    "where is the {colour} {kind}?",
    "the {kind} on the table",
    "the left {kind}",
    "I bought the {colour} {kind}",
    "the {kind} I bought",
    "put it back",
    "undo that",
    "swap the {kind} and the {colour} {kind}",
    "the one you moved first",
    "what is new?",
    "what has gone?",
    "what do you see?",
]


def world(chance):
    """Three tables, far apart, with a few things on each."""
    places = []
    for x in (0, 5, 10):
        table = Entity(f"table{x}", "table", centre=(x, 0, 0.35), size=(1.6, 0.8, 0.7))
        things = [
            Entity(f"t{x}{n}", chance.choice(KINDS), None, {"colour": chance.choice(COLOURS)}, size=(0.1,) * 3)
            for n in range(3)
        ]
        places.append([table, *(replace(one, centre=(x + n / 2 - 0.5, 0, 0.75)) for n, one in enumerate(things))])
    return places


def view_of(places, chance, has_ids, is_room):
    things = [one for one in chance.choice(places) if chance.random() < 0.8]
    things = [one if chance.random() < 0.8 else shifted(one) for one in things]
    things = things if is_room else [*map(as_a_box, things)]
    if has_ids:
        return Scene(things)
    numbered = [replace(one, id=f"e{number}") for number, one in enumerate(things, 1)]
    return Scene(numbered, source=Source(temporary_ids=frozenset(one.id for one in numbered)))


def shifted(thing):
    x, y, z = thing.centre
    return replace(thing, centre=(x + 0.25, y, z))


def as_a_box(thing):
    (x, _, z), (width, _, height) = thing.centre, thing.size
    box = ((x + 2) % 5 - width / 2, 1 - z - height / 2, (x + 2) % 5 + width / 2, 1 - z + height / 2)
    return replace(thing, xyxy=tuple(round(100 * side) for side in box), centre=None, size=None)


def next_step(places, chance, has_ids, is_room):
    if chance.random() < 0.35:
        view, partial = view_of(places, chance, has_ids, is_room), chance.random() < 0.7
        return lambda talk: talk.look(view, partial=partial)
    line = chance.choice(LINES).format(kind=chance.choice(KINDS), colour=chance.choice(COLOURS))
    is_done = chance.random() < 0.8

    def step(talk):
        if talk.awaits_done:
            talk.done(ok=is_done)
        return talk.hear(line)

    return step


@pytest.mark.parametrize("is_room", [True, False], ids=["room", "boxes"])
@pytest.mark.parametrize("has_ids", [True, False], ids=["ids", "no ids"])
@pytest.mark.parametrize("seed", range(2))
def test_saving_and_resuming_between_any_two_steps_changes_no_later_reply(seed, has_ids, is_room, tmp_path):
    chance, file = random.Random(seed), tmp_path / "talk.jsonl"
    places = world(chance)
    first = view_of(places, chance, has_ids, is_room)
    unbroken, resumed = Conversation(first), Conversation(first)
    for _ in range(30):
        step = next_step(places, chance, has_ids, is_room)
        assert step(resumed).to_dict() == step(unbroken).to_dict()
        resumed.save(file)
        resumed = Conversation.resume(file)
    for one in unbroken.scene.by_id:
        assert resumed.describe(one).phrase == unbroken.describe(one).phrase
