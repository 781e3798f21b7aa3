"""Keep the readers within one folder, whichever files lead them to others."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from whichone.core.errors import InputError

_root = ContextVar[Path | None]("root", default=None)


@contextmanager
def confined_to(root: Path) -> Iterator[None]:
    """In the block, and on this thread, `opened` takes only ordinary files under the root."""
    before = _root.set(root.resolve())
    try:
        yield
    finally:
        _root.reset(before)


def opened(path: Path) -> BinaryIO:
    """The one way in to photos, scenes, depth, boxes and conversations. The caller names the file in any error."""
    if _root.get() is not None:
        check_within(path)
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe or a device can wait for ever
            raise InputError("this is a folder; name a file" if path.is_dir() else "this is not an ordinary file")
    return path.open("rb")


def check_within(path: Path) -> None:
    """The error for a path outside is the same whether or not anything is there."""
    # Unless it is strict, realpath passes over a link that it fails to read, which the system might yet follow.
    if not (is_within(path) and is_within(Path(os.path.realpath(path, strict=True)))):
        raise InputError(f"this leads outside {_root.get()}, and files are opened only under that folder")


def is_within(path: Path) -> bool:
    """With links and ".." followed. Where nothing is confined, every path is."""
    root = _root.get()
    return root is None or Path(os.path.realpath(path)).is_relative_to(root)
