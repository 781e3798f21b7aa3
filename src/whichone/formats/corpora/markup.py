"""References marked inside a transcript's text: `take <ref id="c1">the red cup</ref>`. It need not be well-formed."""

import re
from dataclasses import dataclass

from whichone.formats.fields import cell_of_ids

_REF_TAG = re.compile(r"<(/?)ref\b([^<>]*)>", re.IGNORECASE)
_ID = re.compile(r"""\bid\s*=\s*(?:["'\u201c\u201d\u201e]([^"'\u201c\u201d]*)|([^\s/]+))""", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True)
class Marked:
    text: str
    references: list[tuple[str, list[str]]]  # the words and ids of each, in the order in which they begin
    faults: int  # tags without a partner


def read_marked(text: str) -> Marked:
    """A reference that is never closed runs to the end of the text."""
    spans: list[list[int]] = []
    ids, still_open, strays = [], [], 0
    for tag in _REF_TAG.finditer(text):
        if not tag[1]:
            stated = _ID.search(tag[2])
            ids.append(split_ids((stated[1] or stated[2] or "") if stated else ""))
            spans.append([tag.end(), len(text)])
            still_open.append(spans[-1])
        elif still_open:
            still_open.pop()[1] = tag.start()
        else:
            strays += 1
    references = [(_untagged(text[start:end]), own) for (start, end), own in zip(spans, ids, strict=True)]
    return Marked(_untagged(text) if spans else text, references, strays + len(still_open))


def split_ids(text: str) -> list[str]:
    listed = cell_of_ids(text)
    parts = map(str, listed) if isinstance(listed, list) else re.split(r"[,;|+]", text)
    return [part.strip() for part in parts if part.strip()]


def _untagged(text: str) -> str:
    return " ".join(_TAG.sub(" ", text).split())
