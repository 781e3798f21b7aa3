"""The file of answers. Lines are only appended, so a batch that stops at any moment can go on."""

import json
import logging
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from whichone.batch.requests import Request, Requests
from whichone.core.errors import InputError
from whichone.core.outcome import OUTCOMES
from whichone.formats import fields
from whichone.formats.files import naming, read_json, replacing, write_json

VERSION = 3

Digester = Callable[[str, Request], str | None]  # of a request about a scene, as its files are now


class Journal:
    def __init__(self, path: Path, file: BinaryIO, counts: Counter[str]) -> None:
        self._path, self._file, self.counts = path, file, counts

    def append(self, lines: Sequence[Mapping[str, Any]]) -> None:
        text = memoryview("".join(json.dumps(line) + "\n" for line in lines).encode())
        try:
            while text:
                text = text[self._file.write(text) :]
        except OSError as error:
            raise InputError(f"{self._path}: {str(error.strerror).lower()}; run the batch again to go on") from error
        self.counts.update(line.get("outcome", "failed") for line in lines)


@contextmanager
def open_journal(path: Path, settings: Mapping[str, Any], requests: Requests, digest_of: Digester) -> Iterator[Journal]:
    """Marks the requests that it already answers as done. Rows that failed or have changed are answered again."""
    beside = path.parent / f"{path.name}.settings.json"
    with _locked(path):
        counts = Counter[str]()
        if path.exists() and path.stat().st_size:
            _check_settings(path, beside, settings)
            counts = _recover(path, requests, digest_of)
        write_json(beside, {"version": VERSION, **settings})
        with naming(path):
            file = path.open("ab", buffering=0)
        with file:
            yield Journal(path, file, counts)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock's file stays. Were it deleted, one batch could hold the old file and another a new one."""
    real = Path(os.path.realpath(path))  # a link to the answers shares their lock
    lock = FileLock(real.parent / f".{real.name}.lock", timeout=0)
    with naming(path):
        if path.exists() and not path.is_file():
            raise InputError("this is no ordinary file, so a batch could not go on from it")
        try:
            lock.acquire()
        except Timeout:
            raise InputError("another batch is writing to this file") from None
    try:
        yield
    finally:
        lock.release()


def _check_settings(path: Path, beside: Path, settings: Mapping[str, Any]) -> None:
    advice = "remove it or name another file"
    if not beside.exists():
        raise InputError(f"{path}: this file exists, and has no {beside.name} to say what it answers; {advice}")
    document = read_json(beside)
    with naming(beside):
        stored = _in_todays_form(fields.record(document, "the settings"))
    for name, value in settings.items():
        if name != "whichone" and stored.get(name) != value:  # a later release may go on with an earlier one's file
            raise InputError(f"{path}: this file holds the answers for another setting of {name}; {advice}")


def _in_todays_form(stored: dict[str, Any]) -> dict[str, Any]:
    version = fields.check_version(stored, VERSION, "answers")
    if version < 2:  # it held a digest of all the boxes. Its lines have none of their own, so they count as changed
        stored = stored | {"boxes": bool(stored.get("boxes")) or None}
    if version < 3:  # a caution of 0 stood for none
        stored = stored | {"caution": stored.get("caution") or None}
    return stored


def _recover(path: Path, requests: Requests, digest_of: Digester) -> Counter[str]:
    counts, changed = Counter[str](), 0
    dropped: set[int] = set()  # line numbers
    end = sound_end = 0  # in bytes: of the lines so far, and of the last that is kept
    with naming(path), path.open("rb") as file:
        for number, line in enumerate(file):
            end += len(line)
            answer = _answer_in(line)
            if answer and not _still_stands(answer, requests, digest_of):
                changed += 1
                dropped.add(number)
            elif answer and requests.mark_done(answer["id"]):
                counts[answer["outcome"]] += 1
                sound_end = end
            else:
                dropped.add(number)
    if changed:
        logging.getLogger("whichone").warning("%s: rows that have changed are answered again: %d", path, changed)
    has_gaps = any(number < counts.total() for number in dropped)
    if has_gaps:
        with replacing(path) as draft, path.open("rb") as file, draft.open("wb") as kept:
            kept.writelines(line for number, line in enumerate(file) if number not in dropped)
    elif dropped:  # only at the end, so no second copy is needed on what may be a full disk
        with naming(path):
            os.truncate(path, sound_end)
    return counts


def _still_stands(answer: Mapping[str, Any], requests: Requests, digest_of: Digester) -> bool:
    if not (found := requests.find(answer["id"])):
        raise InputError(
            f'this file holds the answers for other requests, such as the id "{answer["id"]}"; '
            "remove it or name another file"
        )
    return "digest" in answer and answer["digest"] == digest_of(*found)


def _answer_in(line: bytes) -> dict[str, Any] | None:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not line.endswith(b"\n") or not isinstance(answer, dict):
        return None
    return answer if "id" in answer and answer.get("outcome") in OUTCOMES else None
