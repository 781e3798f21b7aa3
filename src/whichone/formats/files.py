"""Read and write whole files, with errors that name the file."""

import gzip
import io
import json
import os
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, AnyStr
from xml.etree import ElementTree

from whichone.core import limits
from whichone.core.errors import InputError

StrPath = str | os.PathLike[str]

_BLOCK = 1 << 20
_TOO_LARGE = f"the file is larger than the limit of {limits.DOCUMENT_BYTES >> 20:,} MB"


@contextmanager
def naming(place: StrPath) -> Iterator[None]:
    """Put the file or place before the message of any input error, and make the system's errors input errors."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
    except OSError as error:
        raise InputError(f"{place}: {(error.strerror or str(error)).lower()}") from error


def read_text(path: Path, may_be_empty: bool = False) -> str:
    with naming(path):
        text = "".join(read_lines(path))
        if not text.strip() and not may_be_empty:
            raise InputError("the file is empty")
        return text


def read_lines(path: Path) -> Iterator[str]:
    """As a stream. The caller names the file in any error."""
    from charset_normalizer import from_bytes

    # ASCII is the same in all three encodings, so the first block that has anything else decides.
    with _opened(path) as file:
        sample = next((block for block in _within_limit(file.read) if not block.isascii()), b"")
    sample = sample.rstrip(bytes(range(128, 256))) if len(sample) == _BLOCK else sample  # half a character
    found = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if found is None:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252")
    with _opened(path) as file, io.TextIOWrapper(file, found.encoding.replace("utf_8", "utf_8_sig")) as text:
        try:
            yield from _within_limit(lambda _: text.readline(limits.DOCUMENT_BYTES + 1))
        except UnicodeError as error:
            raise InputError("the file mixes encodings; save it again as UTF-8") from error


def read_bytes(path: Path) -> bytes:
    """The caller names the file in any error."""
    with _opened(path) as file:
        return b"".join(_within_limit(file.read))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """Unpacked, if its name ends in .gz."""
    if path.stat().st_size > limits.DOCUMENT_BYTES:
        raise InputError(_TOO_LARGE)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield file
    except (EOFError, zlib.error) as error:
        raise InputError("the compressed file is cut off or damaged") from error


def _within_limit(read: Callable[[int], AnyStr]) -> Iterator[AnyStr]:
    size = 0
    while part := read(_BLOCK):
        if (size := size + len(part)) > limits.DOCUMENT_BYTES:
            raise InputError(_TOO_LARGE)
        yield part


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in error.doc.strip() else f"column {error.colno}"
        raise InputError(f"not valid JSON at {place}: {error.msg}") from error
    except UnicodeError as error:
        raise InputError("this is not text in UTF-8 or UTF-16") from error
    except (RecursionError, ValueError) as error:
        raise InputError("the JSON is nested too deeply, or holds a number with too many digits") from error


def read_json(path: Path) -> Any:
    text = read_text(path)
    with naming(path):
        return parse_json(text)


def read_xml(path: Path) -> ElementTree.Element:
    """ElementTree loads no DTD and no external entity, and expat refuses entities that blow up."""
    with naming(path):
        try:
            return ElementTree.fromstring(read_bytes(path))
        except (ElementTree.ParseError, LookupError) as error:
            raise InputError(f"not valid XML: {error}") from error


def files_in(path: Path, *patterns: str) -> list[Path]:
    """The file itself, or a folder's files that match. Hidden files, and the locks that Excel leaves, are not data."""
    if not path.is_dir():
        return [path]
    return sorted(file for pattern in patterns for file in path.glob(pattern) if not file.name.startswith((".", "~$")))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the path's place only if the block ends well."""
    draft = path.parent / f".{uuid.uuid4().hex[:8]}.{path.name}"
    with naming(path):
        if path.is_dir():
            raise InputError("this is a folder; name a file")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from error
    finally:
        draft.unlink(missing_ok=True)


def keep_apart(target: StrPath, what: str, *sources: StrPath | None) -> None:
    """Refuse to write a result over the input that it came from."""
    if Path(target).exists() and any(path and Path(path).exists() and Path(path).samefile(target) for path in sources):
        raise InputError(f"{target}: this would overwrite {what}")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")


def beside(file: Path, written: str) -> Path:
    """A path as written inside a file: relative to that file, with either kind of slash."""
    if "\0" in written:
        raise InputError("a path cannot hold a NUL character")
    return file.parent / written.strip().replace("\\", "/")


def starts_like_json(path: Path) -> bool:
    with naming(path), path.open("rb") as file:
        return opens_json(file.read(4096))


def opens_json(start: bytes) -> bool:
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"["))


def fingerprint(path: Path) -> tuple[object, ...]:
    """Differs once the file has been written again, or the path means another file."""
    with naming(path):
        status = path.stat()
    return path.absolute(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def make_folder(path: Path) -> Path:
    """Called before a long job, so that a folder that cannot be written stops it at the start."""
    with naming(path):
        if path.exists() and not path.is_dir():
            raise InputError("this is a file; name a folder")
        path.mkdir(parents=True, exist_ok=True)
    return path


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8", errors="backslashreplace")
