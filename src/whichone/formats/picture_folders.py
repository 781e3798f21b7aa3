"""A folder of folders: one folder a name, one object a picture."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from whichone.core.errors import InputError
from whichone.formats.fields import folded
from whichone.formats.files import naming
from whichone.formats.photos import SUFFIXES

Objects = Mapping[str, Sequence[Path]]

log = logging.getLogger("whichone")


def list_objects(folder: Path) -> dict[str, list[Path]]:
    """The pictures of each name. "Sea_Horse" is the name "sea horse". Stray and hidden files are ignored."""
    objects: dict[str, list[Path]] = {}
    with naming(folder):
        for child in sorted(folder.iterdir()):
            if not child.is_dir() or _is_hidden(child.name):
                continue
            files = (path for path in sorted(child.rglob("*")) if path.suffix.lower() in SUFFIXES and path.is_file())
            if pictures := [path for path in files if not any(map(_is_hidden, path.relative_to(child).parts))]:
                objects.setdefault(" ".join(folded(child.name).replace("_", " ").split()), []).extend(pictures)
    return objects


def with_enough(objects: Objects, folder: Path, names: int, pictures: int) -> dict[str, list[Path]]:
    """The names that have enough pictures. The others are reported, or are an error if too few names remain."""
    kept = {name: list(paths) for name, paths in objects.items() if len(paths) >= pictures}
    short = ", ".join(f'"{name}" has {len(paths)}' for name, paths in objects.items() if name not in kept)
    if len(kept) < names:
        raise InputError(
            f"{folder}: needs at least {names} folders, one for each name, with at least {pictures} readable pictures "
            f"in each; found {len(kept)}" + (f" ({short[:300]})" if short else "")
        )
    if short:
        log.warning("left out the names with fewer than %d readable pictures: %s", pictures, short)
    return kept


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__"))  # __MACOSX holds a dummy for every picture
