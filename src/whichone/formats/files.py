"""Read and write whole files, with errors that name the file."""

import gzip
import json
import os
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from whichone.core import limits
from whichone.core.errors import InputError

StrPath = str | os.PathLike[str]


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
    from charset_normalizer import from_bytes

    with naming(path):
        decoded = from_bytes(read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if decoded is None:
            raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252")
        if not (text := str(decoded)).strip() and not may_be_empty:
            raise InputError("the file is empty")
        return text


def read_bytes(path: Path) -> bytes:
    """The content of a file, unpacked if its name ends in .gz. The caller names the file in any error."""
    content = bytearray()
    if path.stat().st_size <= limits.DOCUMENT_BYTES:
        try:
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                while len(content) <= limits.DOCUMENT_BYTES:
                    if not (block := file.read(1 << 20)):
                        return bytes(content)
                    content += block
        except (EOFError, zlib.error) as error:
            raise InputError("the compressed file is cut off or damaged") from error
    raise InputError(f"the file is larger than the limit of {limits.DOCUMENT_BYTES >> 20:,} MB")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in text.strip() else f"column {error.colno}"
        raise InputError(f"not valid JSON at {place}: {error.msg}") from error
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
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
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


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")


def beside(file: Path, written: str) -> Path:
    """A path as written inside a file: relative to that file, with either kind of slash."""
    if "\0" in written:
        raise InputError("a path cannot hold a NUL character")
    return file.parent / written.strip().replace("\\", "/")


def starts_like_json(path: Path) -> bool:
    with naming(path), path.open("rb") as file:
        return file.read(4096).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"["))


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
