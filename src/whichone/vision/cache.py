"""The folder of converted models. It is written whole, but a copy of it may be cut off, so reading checks."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from whichone.core.errors import ModelError

CONVERTED = "models-2"  # a new number whenever the graphs of DETR or SigLIP change


def cache_root() -> Path:
    return Path(os.environ.get("WHICHONE_CACHE") or user_cache_path("whichone"))


def built_once(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder of this name, filled by `build` if it is not there yet.

    A folder gets its name only when it is whole, and one process builds while the others wait,
    so neither an interruption nor a race leaves a broken one.
    """
    folder = cache_root() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock  # a tenth of a second, which most runs are spared

    draft = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)  # what a killed process left
                draft.mkdir()
                build(draft)
                draft.rename(folder)
    except OSError as error:
        raise ModelError(
            f"{folder}: cannot write the model cache ({error.strerror or error}). Set WHICHONE_CACHE to another folder."
        ) from error
    return folder


@contextmanager
def reading(path: Path) -> Iterator[Path]:
    """Round the loading of one cached file: any failure becomes an error that names it and the cure."""
    try:
        yield path
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:  # XML's ParseError is a SyntaxError
        fault = f"cannot be read ({error.strerror.lower()})" if isinstance(error, OSError) and error.strerror else None
        raise ModelError(
            f"{path}: this file of the model cache {fault or 'is cut off or damaged'}. "
            f"Delete {path.parent} and it is made again."
        ) from error
