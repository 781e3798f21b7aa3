"""Read and write whole files, with errors that name the file."""

import codecs
import gzip
import io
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
from whichone.formats.confining import opened

StrPath = str | os.PathLike[str]

_BLOCK = 1 << 20
_GZIP_START = b"\x1f\x8b"
_WITHOUT_TEXT = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_TOO_LARGE = f"the file is larger than the limit of {limits.DOCUMENT_BYTES >> 20:,} MB"


@contextmanager
def naming(place: StrPath) -> Iterator[None]:
    """Put the file or place before the message of any input error, and make the system's errors input errors."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from error
    except OSError as error:
        raise InputError(f"{place}: {(error.strerror or str(error)).lower()}") from error


def read_text(path: Path, may_be_empty: bool = False) -> str:
    with naming(path):
        text = "".join(read_lines(path))
        if not text.strip() and not may_be_empty:
            raise InputError("the file is empty")
        return text


def read_lines(path: Path) -> Iterator[str]:
    """As a stream: the whole file is held only while its encoding is told. The caller names the file in any error."""
    content = read_bytes(path)
    if content in _WITHOUT_TEXT:
        return
    encoding = _encoding_of(content)
    del content
    with unpacked(path) as file, io.TextIOWrapper(file, encoding) as text:
        yield text.readline().removeprefix("\ufeff")
        yield from text


def _encoding_of(content: bytes) -> str:
    """That of the byte order mark, or else the first that reads every byte. Statistics would misjudge short files."""
    from bs4.dammit import UnicodeDammit

    # Latin-1 reads anything, so it ends the search before the library starts to guess.
    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    if found.original_encoding == "latin-1":
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252")
    if found.detector.sniffed_encoding not in (None, found.original_encoding):
        raise InputError("the file is cut off, or mixes encodings; save it again as UTF-8")
    return str(found.original_encoding)


def read_bytes(path: Path) -> bytes:
    """The caller names the file in any error."""
    if path.stat().st_size > limits.DOCUMENT_BYTES:
        raise InputError(_TOO_LARGE)
    content = io.BytesIO()
    with unpacked(path) as file:
        while content.write(file.read(_BLOCK)):
            if content.tell() > limits.DOCUMENT_BYTES:
                raise InputError(_TOO_LARGE)
    return content.getvalue()


@contextmanager
def unpacked(path: Path) -> Iterator[Any]:
    """The file's bytes as a stream, seen through gzip whatever its name. It has no size limit."""
    try:
        with opened(path) as raw, gzip.open(raw) if is_gzipped(path) else raw as file:
            yield file
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError("the compressed file is cut off or damaged") from error


def is_gzipped(path: Path) -> bool:
    with opened(path) as file:
        return file.read(len(_GZIP_START)) == _GZIP_START


def without_gz(path: Path) -> Path:
    """The path whose stem and suffix say what a file holds: talk.csv for talk.csv.gz."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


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
    """The file itself, or a folder's files that match, gzipped or not.

    Hidden files, the locks that Excel leaves, and the gzipped copy of a file that is there too are not data.
    """
    if not path.is_dir():
        return [path]
    plain = {file for pattern in patterns for file in path.glob(pattern)}
    packed = {file for pattern in patterns for file in path.glob(f"{pattern}.gz") if without_gz(file) not in plain}
    return sorted(file for file in plain | packed if not file.name.startswith((".", "~$")))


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
    with naming(path), unpacked(path) as file:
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
