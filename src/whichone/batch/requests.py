"""A file of requests, spooled to disk so that any number of them can be taken scene by scene."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from whichone.core.errors import InputError, WhichoneError
from whichone.formats import fields
from whichone.formats.files import beside
from whichone.formats.tables import Row, read_rows

MOST_AT_ONCE = 1000  # phrases about one scene


class Request(NamedTuple):
    id: Any
    image: Any  # as written
    text: Any
    column: str  # that holds the text: "phrase" or "command"
    place: str
    fault: str | None = None


class Group(NamedTuple):
    scene: str  # an absolute path
    requests: list[Request]


class Requests:
    def __init__(self, source: Path) -> None:
        self._spool = sqlite3.connect("")  # a temporary file, which goes when it is closed
        try:
            with _spooling():
                self._fill(source)
        except BaseException:
            self.close()
            raise

    def _fill(self, source: Path) -> None:
        self._spool.execute("CREATE TABLE requests (id TEXT PRIMARY KEY, scene TEXT, request TEXT, done DEFAULT 0)")
        self.count = 0
        first_fault, has_sound_row = None, False
        for row in read_rows(source, ("image", ("phrase", "command"))):
            scene, request = _request(row, source)
            try:
                self._spool.execute(
                    "INSERT INTO requests VALUES (?, ?, ?, 0)",
                    (_key(request.id), json.dumps(scene), json.dumps(request)),
                )
            except sqlite3.IntegrityError:
                raise InputError(
                    f'{row.place}: the id "{request.id}" is used twice, so the answers could not be told apart'
                ) from None
            self.count += 1
            if request.fault and first_fault is None:
                first_fault = f"{row.place}: {request.fault}"
            if "image" in row.cells and request.column in row.cells:
                has_sound_row = True
        if not has_sound_row:
            raise InputError(first_fault or f"{source}: the file holds no requests")

    def find(self, request_id: Any) -> tuple[str, Request] | None:
        """With the absolute path of its scene."""
        with _spooling():
            row = self._spool.execute("SELECT scene, request FROM requests WHERE id = ?", [_key(request_id)]).fetchone()
        return (json.loads(row[0]), Request(*json.loads(row[1]))) if row else None

    def mark_done(self, request_id: Any) -> bool:
        """False if it is done already."""
        with _spooling():
            marked = self._spool.execute("UPDATE requests SET done = 1 WHERE id = ? AND NOT done", [_key(request_id)])
        return marked.rowcount == 1

    def waiting(self, most_at_once: int = MOST_AT_ONCE) -> Iterator[Group]:
        with _spooling():  # sorting takes room too
            rows = self._spool.execute("SELECT scene, request FROM requests WHERE NOT done ORDER BY scene, rowid")
            for scene, own in groupby(rows, key=lambda row: row[0]):
                requests = (Request(*json.loads(text)) for _, text in own)
                while some := list(islice(requests, most_at_once)):
                    yield Group(json.loads(scene), some)

    def close(self) -> None:
        self._spool.close()


@contextmanager
def _spooling() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise WhichoneError(
            f"cannot keep the requests in the temporary folder ({error}); "
            "make room there, or name another in TMPDIR (on Windows, TMP)"
        ) from error


def _request(row: Row, source: Path) -> tuple[str, Request]:
    column = "command" if row.is_a_command else "phrase"
    request = Request(row.cells.get("id", row.number), row.cells.get("image"), row.cells.get(column), column, row.place)
    try:
        text = fields.name(row[column], column)
        return str(beside(source, fields.name(row["image"], "image")).absolute()), request._replace(text=text)
    except InputError as error:
        return "", request._replace(fault=str(error))


def _key(request_id: Any) -> str:
    return json.dumps(str(request_id))
