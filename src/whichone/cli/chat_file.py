"""The file of `chat --save`, in which no conversation is ever overwritten by another."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import whichone
from whichone.formats.conversations import check_name, read_conversation
from whichone.formats.files import fingerprint, naming


class SaveFile:
    def __init__(self, path: Path, resume: Path | None) -> None:
        self._path = path
        with naming(path):
            goes_on = resume is not None and resume.exists() and path.exists() and path.samefile(resume)
        self._own = fingerprint(path) if goes_on else None  # the file, for as long as it holds this conversation

    def write(self, talk: whichone.Conversation) -> None:
        with naming(self._path):
            has_content = self._path.is_file() and self._path.stat().st_size > 0
        if has_content and fingerprint(self._path) != self._own:
            self._set_aside()
        talk.save(self._path)
        self._own = fingerprint(self._path)

    def _set_aside(self) -> None:
        read_conversation(self._path)  # any other file is refused
        names = (self._path.with_name(f"{self._path.name}.{number}") for number in count(1))
        with naming(self._path):
            kept = self._path.rename(next(name for name in names if not name.exists()))
        print(f"The conversation that was in {self._path} is now in {kept}.", file=sys.stderr)


@contextmanager
def saving(path: Path, resume: Path | None) -> Iterator[SaveFile]:
    """One chat at a time has the file. The lock's file stays: were it deleted, two chats could each hold one."""
    from filelock import FileLock, Timeout

    check_name(path)
    with naming(path):
        real = path.resolve() if path.is_symlink() else path
        if real.is_dir():
            raise whichone.InputError("this is a folder; name a file")
        if real.exists() and not real.is_file():
            raise whichone.InputError("this is no ordinary file, so a conversation could not be resumed from it")
        lock = FileLock(real.parent / f".{real.name}.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise whichone.InputError("another chat is saving to this file; end that one, or name another") from None
    try:
        yield SaveFile(real, resume)
    finally:
        lock.release()
