from collections import Counter
from pathlib import Path

import pytest

from training.parts import fold_of, is_set_aside

PHOTOS = [Path(f"{number:012}.jpg") for number in range(4000)]


def test_a_quarter_of_the_photos_is_set_aside_and_the_rest_fill_even_folds():
    development = [photo for photo in PHOTOS if not is_set_aside(photo)]
    assert len(development) == pytest.approx(3000, abs=100)
    assert list(Counter(map(fold_of, development)).values()) == pytest.approx([750] * 4, abs=100)


def test_a_photo_is_in_the_same_part_in_every_case_set():
    assert all(is_set_aside("coco-val" / photo) == is_set_aside("refexp" / photo) for photo in PHOTOS)


def test_the_part_that_is_set_aside_never_changes():
    assert [number for number, photo in enumerate(PHOTOS[:20]) if is_set_aside(photo)] == [6, 9, 16, 17, 18]
