"""What a partial view of 50 things costs in a world of 1,000, with ten bans; and the line that is heard after it.

usage: views.py [--cpu]     With --cpu, the time is the processor's, which suits a busy machine.
"""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import whichone
from whichone import Entity, Scene
from whichone.core.source import Source

TABLES, ON_EACH, VIEWS = 20, 49, 40
BANNED = ["knife", "fork", "bottle", "phone", "wallet", "hammer", "vase", "candle", "laptop", "camera"]
KINDS = [*BANNED, "mug", "book", "apple", "bowl", "plate", "spoon", "pen", "box", "banana", "sponge"]
COLOURS = ["red", "green", "blue", "white", "black"]

clock = time.process_time if "--cpu" in sys.argv else time.perf_counter
chance = random.Random(0)


def laid_table(number: int) -> list[Entity]:
    x, y = 5.0 * (number % 5), 5.0 * (number // 5)
    things = [Entity(f"table{number}", "table", centre=(x, y, 0.35), size=(3, 3, 0.7))]
    for spot in range(ON_EACH):
        centre = x + 0.4 * (spot % 7 - 3), y + 0.4 * (spot // 7 - 3), 0.75
        looks = {"colour": chance.choice(COLOURS)}
        things.append(Entity(f"{number}-{spot}", chance.choice(KINDS), None, looks, centre=centre, size=(0.1,) * 3))
    return things


def measured_again(things: list[Entity]) -> list[Entity]:
    """Each is up to a centimetre off."""
    return [replace(one, centre=tuple(x + chance.uniform(-0.01, 0.01) for x in one.centre)) for one in things]


def scene_of(things: list[Entity], has_ids: bool) -> Scene:
    if has_ids:
        return Scene(things)
    numbered = [replace(one, id=f"e{number}") for number, one in enumerate(things, 1)]
    return Scene(numbered, source=Source(temporary_ids=frozenset(one.id for one in numbered)))


def milliseconds(function: Callable[..., object], *arguments: object, **options: object) -> float:
    began = clock()
    function(*arguments, **options)
    return 1000 * (clock() - began)


def measure(has_ids: bool, has_newcomers: bool) -> None:
    tables = [laid_table(number) for number in range(TABLES)]
    talk = whichone.Conversation(scene_of([one for table in tables for one in table], has_ids))
    for kind in BANNED:
        talk.hear(f"don't touch any {kind}")
    looking, hearing = [], []
    for number in range(VIEWS):
        table = tables[number % TABLES]
        if has_newcomers:  # a knife takes the place of one thing in the list, at the table's edge
            x, y, _ = table[0].centre
            table[-1] = Entity(f"new{number}", "knife", centre=(x + 1.45, y + number / 50, 0.75), size=(0.1,) * 3)
        looking.append(milliseconds(talk.look, scene_of(measured_again(table), has_ids), partial=True))
        hearing.append(milliseconds(talk.hear, "bring me a green apple"))
    with tempfile.TemporaryDirectory() as folder:
        talk.save(file := Path(folder, "talk.jsonl"))
        megabytes = file.stat().st_size / 1e6
    name = f"{'With' if has_ids else 'Without'} ids, {'one newcomer a view' if has_newcomers else 'nothing new'}"
    print(
        f"{name}: a view takes {statistics.median(looking):.1f} ms (at most {max(looking):.1f}), and the next line "
        f"{statistics.median(hearing):.0f} ms. {len(talk.scene.entities):,} things, saved in {megabytes:.1f} MB"
    )


for with_ids in (True, False):
    for with_newcomers in (False, True):
        measure(with_ids, with_newcomers)
