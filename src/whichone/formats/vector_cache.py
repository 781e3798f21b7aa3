"""Vectors of picture files, kept on disk by the files' content."""

import hashlib
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from whichone.core.boxes import Floats
from whichone.core.errors import InputError, ModelError
from whichone.core.scene import Photo
from whichone.formats.files import naming
from whichone.formats.photos import read_photo

log = logging.getLogger("whichone")


def remembered_vectors(paths: Sequence[Path], encode: Callable[[Photo], Floats], store: Path) -> dict[Path, Floats]:
    """Unreadable pictures are listed and left out. An interrupted run keeps what it had encoded."""
    vectors, faults = {}, []
    try:
        store.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(store, timeout=60, isolation_level=None)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")
            _check_whole(store, database)
            for path in tqdm(paths, "Encoding pictures", unit="picture", disable=None, leave=False):
                try:
                    vectors[path] = _vector(path, encode, database)
                except InputError as error:
                    faults.append(error)
    except (OSError, sqlite3.Error) as error:
        raise ModelError(f"{store}: cannot use this cache ({error}). Delete it, or set WHICHONE_CACHE.") from error
    for fault in faults:
        log.warning("skipped %s", fault)
    return vectors


def _check_whole(store: Path, database: sqlite3.Connection) -> None:
    """SQLite notices a missing page, but reads the missing part of a page as zeros."""
    database.execute("BEGIN")  # no other process writes between the two measurements
    (size,) = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    if store.stat().st_size < size:
        raise sqlite3.DatabaseError("the file is cut off")
    database.execute("COMMIT")


def _vector(path: Path, encode: Callable[[Photo], Floats], database: sqlite3.Connection) -> Floats:
    with naming(path), path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").digest()
    stored = database.execute("SELECT vector FROM vectors WHERE digest = ?", [digest]).fetchone()
    if stored is None:
        stored = [encode(read_photo(path)).astype("<f2").tobytes()]
        database.execute("INSERT OR REPLACE INTO vectors VALUES (?, ?)", [digest, *stored])
    return np.frombuffer(stored[0], "<f2").astype(np.float32)
