"""Tidy scenes with plain descriptions, whose answers geometry gives.

People's phrases are loose, and a fit to them alone would doubt even "the second cup from the left" of four in a row.
"""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from training.listener.trials import Trial
from whichone.core.description import Description, Rank, Relation
from whichone.core.pose import Pose
from whichone.core.scene import Entity, Scene
from whichone.listener.context import Context
from whichone.listener.evidence.measurements import FALSE, TRUE, fit_of_all
from whichone.listener.geometry.bodies import Outlook
from whichone.listener.geometry_model import Model
from whichone.listener.matching import match

GENERATED = "generated"
ELSEWHERE = 0.25  # of the descriptions that nothing fits, the share that is kept
NAMELESS = 0.15  # of the descriptions by a relation: "the thing in the bowl"

_RANKS = ("left", "right", "left", "right", "top", "bottom", "front", "back", "middle", "big", "small", "tall", "short")
_RELATIONS = (
    "left",
    "right",
    "before",
    "behind",
    "near",
    "near",
    "on",
    "on",
    "in",
    "under",
    "above",
    "between",
    "touching",
)
_LANDMARKS = ("laptop", "bowl", "tray", "shelf")
_CLEAR = 2.5  # ties by which a rank's winner leads


def generated_trials(count: int) -> Iterator[Trial]:
    draw, unfitted = random.Random(0), Model.unfitted()
    while count:
        scene, description = _scene(draw), _description(draw)
        matched = match(description, Context(scene, None, {}, model=unfitted), Outlook())
        parts = [part for part in matched.parts if part.truth is not None]
        if not parts or matched.unused:
            continue
        fits = fit_of_all(parts, len(matched.found.entities)) * (matched.found.fit.value > 0)
        best, *rivals = np.argsort(-fits)
        orders = [part.order for part in parts if part.order is not None and part.cues[0].startswith("rank")]
        is_clear = all(np.abs(order[rivals] - order[best]).min() > _CLEAR for order in orders)
        if fits[best] > TRUE and fits[rivals].max() < FALSE and is_clear:
            yield Trial(GENERATED, description, scene, matched.found.entities[best].id, count)
        elif fits[best] == 0 and not description.ranks and draw.random() < ELSEWHERE:
            yield Trial(GENERATED, description, scene, None, count)
        else:
            continue
        count -= 1


def _description(draw: random.Random) -> Description:
    def landmark() -> Description:
        return Description(type=draw.choice(_LANDMARKS))

    name, key, nth = draw.choice(_RELATIONS), draw.choice(_RANKS), draw.choice((1, 1, 1, 2, 3, 4))
    relation = Relation(name, tuple(landmark() for _ in range(1 + (name == "between"))))
    rank = Rank(key, 1 if key == "middle" else nth, strict=nth > 1 or draw.random() < 0.4, counted=nth > 1)
    distance = Rank(draw.choice(("closest", "farthest")), draw.choice((1, 1, 1, 2)), strict=True, landmark=landmark())
    corner = Rank(draw.choice(("left", "right"))), Rank(draw.choice(("top", "bottom", "front", "back")))
    ways = [((), (rank,))] * 3 + [((relation,), ())] * 8 + [((), (distance,)), ((), corner), ((relation,), (rank,))]
    relations, ranks = draw.choice(ways)
    is_nameless = bool(relations) and draw.random() < NAMELESS
    return Description(
        type=None if is_nameless else "cup", proform="thing" if is_nameless else None, relations=relations, ranks=ranks
    )


def _scene(draw: random.Random) -> Scene:
    """Things on a grid, some of them on, in or over others. It is a room, or the same things as boxes in a picture."""
    unit, is_picture, is_varied = draw.choice((0.1, 0.2, 0.6)), draw.random() < 0.4, draw.random() < 0.4
    columns, rows = draw.randint(5, 10), draw.choice((1, 1, 2, 4))
    cells = [(column, row) for column in range(columns) for row in range(rows)]
    labels = ["cup"] * draw.randint(2, 6) + list(_LANDMARKS)
    placed: list[Entity] = []
    for number, (label, (column, row)) in enumerate(
        zip(draw.sample(labels, len(labels)), draw.choices(cells, k=10), strict=False)
    ):
        width, height = (
            (draw.uniform(0.6, 1.4) if is_varied else 1 for _ in range(2))
            if label == "cup"
            else (1.8, draw.choice((0.2, 1.2)))
        )
        x, y = 2.1 * column + draw.uniform(-0.1, 0.1), 2.1 * row + draw.uniform(-0.1, 0.1) * (rows > 1)
        below = [
            one for one in placed if one.centre and np.hypot(one.centre[0] / unit - x, one.centre[1] / unit - y) < 1
        ]
        base = max((one.centre[2] + one.size[2] / 2 for one in below if one.centre and one.size), default=0) / unit
        base += draw.choice((0, 0, 0, 1.5, -0.9 * min(base, 1) * (label == "cup"))) * bool(below)
        centre, size = (unit * x, unit * y, unit * (base + height / 2)), (unit * width, unit * width, unit * height)
        placed.append(Entity(f"e{number}", label, centre=centre, size=size))
    if is_picture:
        return Scene(tuple(_as_a_box(entity, 50 / unit) for entity in placed))
    viewpoint = Pose((unit * columns, -unit * draw.uniform(4, 15), 5 * unit), facing=(0, 1, 0))
    return Scene(tuple(placed), closed=draw.random() < 0.6, viewpoint=viewpoint)


def _as_a_box(entity: Entity, pixels: float) -> Entity:
    assert entity.centre and entity.size
    (x, y, z), (width, _, height) = np.array(entity.centre) * pixels, np.array(entity.size) * pixels
    down = 2000 - z - 1.5 * y
    return replace(
        entity,
        xyxy=(x - width / 2 + 200, down - height / 2, x + width / 2 + 200, down + height / 2),
        centre=None,
        size=None,
    )
