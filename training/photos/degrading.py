"""Copies of a photo as a robot's camera might take it: blurred, dim, or from low down."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter

from whichone.core.boxes import Box, as_box
from whichone.core.scene import Photo
from whichone.formats.photos import photo_of_image


@dataclass(frozen=True)
class Copy:
    photo: Photo
    moved: Callable[[Box], Box] = as_box  # where a box of the original is in the copy


def degraded(photo: Photo, seed: str) -> Copy:
    random = Random(seed)
    return random.choice((_blurred, _dim, _from_below))(Image.fromarray(photo.pixels), random)


def _blurred(picture: Image.Image, random: Random) -> Copy:
    """Out of focus, and moving sideways."""
    smear = ImageFilter.BoxBlur((random.uniform(1, 4), random.uniform(0.5, 1.5)))
    return Copy(_compressed(picture.filter(smear)))


def _dim(picture: Image.Image, random: Random) -> Copy:
    """Under a weak lamp, with a sensor's noise."""
    pale = np.asarray(ImageEnhance.Color(picture).enhance(0.7))
    light = random.uniform(0.3, 0.6) * np.array([1, 0.92, 0.78])
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, 4, pale.shape)
    return Copy(_compressed(Image.fromarray((pale * light + noise).clip(0, 255).astype(np.uint8))))


def _from_below(picture: Image.Image, random: Random) -> Copy:
    """With the camera tilted upwards, uprights lean together. Nothing leaves the picture."""
    width, height = picture.size
    tilt = random.uniform(0.25, 0.5)
    # Pillow's transform goes from the copy to the original. The bottom edge stays, and the top one shrinks.
    to_corner = np.array([[1, 0, width / 2], [0, 1, height], [0, 0, 1]])
    backwards = to_corner @ np.array([[1, 0, 0], [0, 1, 0], [0, tilt / height, 1]]) @ np.linalg.inv(to_corner)
    coefficients = (backwards / backwards[2, 2]).ravel()[:8].tolist()
    tilted = picture.transform(
        picture.size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR, fillcolor="grey"
    )

    def moved(box: Box) -> Box:
        left, top, right, bottom = box
        across, down = (left + right) / 2, (top + bottom) / 2
        edges = np.linalg.solve(
            backwards, np.array([[left, across, right, across], [down, top, down, bottom], [1] * 4])
        )
        x, y = edges[:2] / edges[2]
        return as_box((x[0], y[1], x[2], y[3]))

    return Copy(_compressed(tilted), moved)


def _compressed(picture: Image.Image) -> Photo:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=60)
    return photo_of_image(Image.open(file))
