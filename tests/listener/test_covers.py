"""The part of a partly hidden thing whose colour is judged."""

import numpy as np
import pytest

from whichone.core.boxes import areas, as_box, clear_part, shared_areas, stack

BOX = (0, 0, 100, 60)


@pytest.mark.parametrize(
    ("covers", "part"),
    [
        ([], BOX),
        ([(200, 0, 300, 60)], BOX),
        ([(20, 30, 120, 90)], (0, 0, 100, 30)),
        ([(70, 10, 120, 90)], (0, 0, 70, 60)),
        ([(-10, 10, 30, 90), (70, 10, 120, 90)], (30, 0, 70, 60)),
        ([(-10, -10, 55, 90), (50, -10, 120, 90)], (55, 0, 100, 60)),  # the second would leave nothing
    ],
)
def test_the_clear_part_is_the_largest_strip_beside_the_covers(covers, part):
    assert clear_part(BOX, covers) == part


def test_the_clear_part_is_inside_the_box_and_outside_the_cover():
    random = np.random.default_rng(0)
    for corner in random.uniform(-40, 100, (200, 2)):
        cover = as_box((*corner, *(corner + random.uniform(5, 55, 2))))
        part = stack([clear_part(BOX, [cover])])
        in_box, in_cover = shared_areas(part, stack([BOX, cover]))[0]
        assert in_box == areas(part)[0] > 0 and in_cover == 0
