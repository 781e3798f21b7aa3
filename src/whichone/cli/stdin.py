"""The lines of standard input, in whichever encoding a shell or program has piped them."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from whichone.core.errors import InputError

# Windows PowerShell 5 pipes ASCII, with "?" for each other character: "don?t touch it".
_LOST_APOSTROPHE = re.compile(r"(?<=[a-z])[?\ufffd]+(?=(?:t|s|d|m|ll|re|ve)\b)", re.IGNORECASE)


def input_lines() -> Iterator[str]:
    """Each as soon as it has arrived, without the space around it."""
    if sys.stdin is None:
        raise InputError("standard input is closed, so there are no lines to hear")
    for line in _decoded(sys.stdin) if isinstance(sys.stdin, io.TextIOWrapper) else sys.stdin:
        yield _LOST_APOSTROPHE.sub("'", line.removeprefix("\ufeff").strip())


def _decoded(stream: io.TextIOWrapper) -> Iterator[str]:
    """Python would decode a pipe on Windows with the ANSI code page, though nearly all that writes to one is UTF-8."""
    if stream.isatty():
        stream.reconfigure(errors="replace")
        yield from stream
        return
    start = stream.buffer.peek(4)[:4] if isinstance(stream.buffer, io.BufferedReader) else b""
    if not (encoding := json.detect_encoding(start)).startswith("utf-8"):  # by a byte order mark, or by zero bytes
        stream.reconfigure(encoding=encoding, errors="replace")
        yield from stream
        return
    systems_own = stream.encoding
    stream.reconfigure(encoding="latin-1")  # which keeps each byte
    for line in stream:
        yield _in_first_that_fits(line.encode("latin-1"), "utf-8", systems_own, "cp1252")


def _in_first_that_fits(line: bytes, *encodings: str) -> str:
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return line.decode(encoding)
    return line.decode("utf-8", "replace")
