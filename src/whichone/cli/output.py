"""Standard output that can fail: a full disk, or a pipe whose reader has left."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

from whichone.core.errors import WhichoneError

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


@contextmanager
def checked_output() -> Iterator[None]:
    """A failed write in the block, or of what is buffered at its end, is a WhichoneError. A closed pipe just exits."""
    if not isinstance(sys.stdout, io.TextIOWrapper):
        yield
        return
    sys.stdout.reconfigure(errors="backslashreplace")  # a label need not fit the terminal's encoding
    output = _Output(sys.stdout)
    try:
        with redirect_stdout(output):
            try:
                yield
            finally:
                output.flush()
    except _OutputFailed as failure:
        abandon(sys.stdout)
        if isinstance(failure.__cause__, BrokenPipeError):
            sys.exit(CLOSED_PIPE)
        raise WhichoneError(f"standard output: {failure}") from failure


def abandon(stream: TextIO) -> None:
    """Python flushes the stream again on exit. That must not fail too, for it would change the exit status."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)


class _OutputFailed(Exception):
    """No OSError, so that the code that prints cannot take it for the fault of some file."""


class _Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with _marking_failures():
            return self._stream.write(text)

    def flush(self) -> None:
        with _marking_failures():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def _marking_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _OutputFailed((error.strerror or str(error)).lower()) from error
