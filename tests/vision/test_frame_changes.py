import numpy as np
import pytest

from whichone.core.scene import Photo
from whichone.vision.frame_changes import carry_over

LEFT, RIGHT = (20, 20, 100, 100), (200, 120, 300, 220)
DESK = np.random.default_rng(0).integers(40, 200, (25, 33, 3)).repeat(10, 0).repeat(10, 1)[:243, :325]


def frame(pixels=DESK, noise=0, seed=0):
    noisy = pixels + np.random.default_rng(seed).normal(0, noise, pixels.shape)
    return Photo(noisy.round().clip(0, 255).astype(np.uint8), pixels.shape[1::-1])


def seen(photo):
    photo.memo.update({"sightings": "all", ("crop", LEFT): "left", ("crop", RIGHT): "right"})
    return photo


def with_speck(x, y, side, by):
    pixels = DESK.copy()
    pixels[y : y + side, x : x + side, 1] += by
    return pixels


def test_a_sensors_noise_is_no_change():
    later = frame(noise=3, seed=1)
    assert carry_over(seen(frame(noise=3)), later).is_nothing and later.memo["sightings"] == "all"


@pytest.mark.parametrize(("side", "by"), [(3, 26), (7, 12), (31, 6)])
def test_a_small_or_faint_thing_is_a_change_wherever_it_lies(side, by):
    corners = [(x, y) for x in (0, 15, 31, 325 - side) for y in (0, 1, 47, 243 - side)]
    for x, y in corners:
        assert carry_over(frame(), frame(with_speck(x, y, side, by))).touches((x, y, x + side, y + side))


def test_less_is_a_change_in_a_dim_photo():
    assert not carry_over(frame(DESK / 8), frame(with_speck(50, 50, 4, 50) / 8)).is_nothing


def test_only_the_crops_that_a_change_touches_are_dropped():
    later = frame(with_speck(250, 150, 4, 50))
    carry_over(seen(frame()), later)
    assert later.memo.keys() == {"baseline", ("crop", LEFT)}


def test_a_slow_drift_does_not_add_up_even_while_something_else_keeps_changing():
    frames = [seen(frame())]
    for step in range(1, 7):
        frames.append(frame(with_speck(250, 150, 8, 40 * (step % 2)) + step))
        carry_over(*frames[-2:])
    assert ("crop", LEFT) in frames[3].memo and ("crop", LEFT) not in frames[6].memo


def test_nothing_that_holds_a_users_words_is_carried_over():
    earlier, later = frame(), frame()
    earlier.memo.update({("find", "x1"): "my pills", ("found", 1, "pills"): (), "digest": "abc"})
    carry_over(earlier, later)
    assert later.memo.keys() == {"baseline"}


def test_photos_of_different_sizes_share_nothing():
    later = frame(DESK[:200])
    assert carry_over(seen(frame()), later) is None and not later.memo
