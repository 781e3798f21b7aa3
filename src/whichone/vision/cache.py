"""The folder of converted models. Whatever is in it is complete."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from whichone.core.errors import ModelError

CONVERTED = "models-1"  # a new number whenever vision/networks.py changes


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
