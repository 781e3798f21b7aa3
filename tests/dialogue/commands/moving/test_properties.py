"""Whatever is ready, on any table."""

import random

import pytest
from tabletop import SIZES, overlapping, rests_on, table_with, thing

import whichone


def random_table(draw):
    things = []
    for number in range(draw.randint(5, 11)):
        name = f"{draw.choice(['red', 'blue'])} {draw.choice([*SIZES, 'block', 'block', 'apple'])} {number}"
        new = thing(name, round(draw.uniform(-0.42, 0.42), 3), round(draw.uniform(-0.28, 0.28), 3))
        things += [] if overlapping(table_with(*things, new), hollow=()) else [new]
    return table_with(*things)


def random_order(draw, scene):
    ids = [entity.id for entity in scene.entities[1:]]
    draw.shuffle(ids)
    landmark, *rest = ids
    kind = draw.choice(["put", "put", "put", "swap", "stack", "line", "sort"])
    themes = rest[: 2 if kind == "swap" else draw.randint(1 if kind == "put" else 2, 4)]
    place = draw.choice(["on", "in", "near", "left", "right", "before", "behind"])
    goal = [{"name": place, "landmarks": [{"among": [landmark]}]}] if kind == "put" or draw.random() < 0.2 else []
    return {"acts": [{"kind": kind, "verb": kind, "themes": [{"among": [one]} for one in themes], "goal": goal}]}


def is_held_up(talk, one):
    others = [other for other in talk.scene.entities if other.id != one.id]
    bottom = one.centre[2] - one.size[2] / 2
    floors = [other.centre[2] - other.size[2] / 2 for other in others if other.label in ("bowl", "mug")]
    is_at_a_top = any(abs(bottom - other.centre[2] - other.size[2] / 2) < 1e-3 for other in others)
    is_in_a_heap = is_at_a_top and any(floor <= bottom < floor + 0.1 for floor in floors)
    return (
        any(rests_on(talk, one.id, other.id) for other in others)
        or is_in_a_heap
        or bottom in map(pytest.approx, floors)
    )


@pytest.mark.parametrize("seed", range(12))
def test_nothing_overlaps_or_floats_and_undoing_restores_the_scene(seed):
    draw = random.Random(seed)
    talk = whichone.Conversation(random_table(draw))
    earlier = []
    for _ in range(8):
        before = talk.scene.entities
        turn = talk.hear(random_order(draw, talk.scene))
        if turn.ready:
            assert {one.id for one in turn.steps[0].theme.referents} <= {move.id for move in turn.steps[0].moves}
            earlier.append(before)
            assert not overlapping(talk.done()), turn.reply
            assert all(is_held_up(talk, one) for one in talk.scene.entities[1:]), turn.reply
    assert earlier
    talk.hear({"signals": ["cancel"]})
    for before in reversed(earlier):
        turn = talk.hear({"acts": [{"kind": "undo", "verb": "undo"}]})
        assert turn.ready, turn.reply
        assert talk.done().entities == before
