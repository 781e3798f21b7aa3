"""NYU's photos, parted by room, so that no room is on both sides of a split."""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path

from training.parts import fold_of, is_set_aside


class Use(Enum):
    SEARCHER = auto()
    JUDGES = auto()  # they must learn how far to trust the searcher in rooms that it has not seen
    SET_ASIDE = auto()


def rooms(photos: Iterable[Path]) -> dict[Path, Path]:
    """For each photo, the first of its run of numbers. One room's photos are numbered in a run."""
    first_of: dict[int, Path] = {}
    by_number = {int(photo.stem.removeprefix("nyu")): photo for photo in photos}
    for number, photo in sorted(by_number.items()):
        first_of[number] = first_of.get(number - 1, photo)
    return {by_number[number]: first for number, first in first_of.items()}


def uses(folder: Path) -> dict[Path, Use]:
    return {photo: _use_of(room) for photo, room in rooms((folder / "photos").glob("*.jpg")).items()}


def _use_of(room: Path) -> Use:
    if is_set_aside(room):
        return Use.SET_ASIDE
    return Use.JUDGES if fold_of(room) == 0 else Use.SEARCHER
