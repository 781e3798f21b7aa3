"""Read a corpus in any format. To add one, write its reader and name it here."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from whichone.core.dialogue import Corpus
from whichone.core.errors import InputError
from whichone.formats.corpora.columns import Layout
from whichone.formats.corpora.native import read_native
from whichone.formats.corpora.onecommon import read_onecommon
from whichone.formats.corpora.pentoref import read_pentoref
from whichone.formats.corpora.sorts import read_sorts
from whichone.formats.corpora.table import read_table
from whichone.formats.corpora.tiers import read_elan, read_textgrid
from whichone.formats.corpora.tuna import read_tuna
from whichone.formats.fields import one_of
from whichone.formats.files import StrPath, files_in, naming, without_gz
from whichone.language.wordkinds import LANGUAGES

_FIXED: dict[str, Callable[[Path], Corpus]] = {
    "whichone": read_native,
    "onecommon": read_onecommon,
    "pentoref": read_pentoref,
    "sorts": read_sorts,
    "tuna": read_tuna,
}
_USERS: dict[str, Callable[[Path, Layout], Corpus]] = {
    "table": read_table,
    "elan": read_elan,
    "textgrid": read_textgrid,
}
FORMATS = (*_FIXED, *_USERS)
_BY_SUFFIX = {
    **dict.fromkeys((".jsonl", ".json"), "whichone"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), "table"),
    **{".eaf": "elan", ".textgrid": "textgrid"},
}


def read_corpus(
    path: StrPath,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    entities: StrPath | None = None,
    language: str | None = None,
) -> Corpus:
    """Read dialogues for the studies, `train_speaker`, `check_corpus` or `write_corpus`.

    docs/corpora.md defines the formats. The last three arguments are for tables, ELAN and TextGrid only.

    Args:
        path: A file or a folder.
        format: "whichone", "table", "elan", "textgrid", "onecommon", "pentoref", "sorts" or "tuna". The files'
            extension gives the default.
        columns: Your name for each of our columns or tiers, where it is not a usual one.
        entities: A table of what is in the scene.
        language: The language of the words, such as "de". The default is "en".

    Returns:
        A `Corpus`: its `dialogues`, and `notes` on what could not be used or had to be assumed.

    Example:
        >>> corpus = read_corpus("talk.csv", columns={"referent": "piece"}, entities="pieces.csv")
    """
    source = Path(path)
    with naming(source):
        source.stat()
        format = format or _format_of(source)
    name = one_of(FORMATS, format, "format")
    if name in _USERS:
        layout = Layout(
            columns or {}, Path(entities) if entities else None, one_of(LANGUAGES, language or "en", "language")
        )
        corpus = _USERS[name](source, layout)
    elif columns or entities or language:
        raise InputError(f"columns, entities and language go with the formats {', '.join(_USERS)}, not with {name}")
    else:
        corpus = _FIXED[name](source)
    if not corpus.dialogues:
        raise InputError(f"{source}: no dialogue found in the format {name}")
    return replace(corpus, name=str(source))


def _format_of(source: Path) -> str:
    """A folder has that of the files directly in it, if they agree."""
    found = {_BY_SUFFIX.get(without_gz(file).suffix.lower()) for file in files_in(source, "*")}
    known = [name for name in found if name]
    if len(known) != 1:
        raise InputError(f"name its format, one of {', '.join(FORMATS)}")
    return known[0]


def as_corpus(corpus: Corpus | StrPath) -> Corpus:
    return corpus if isinstance(corpus, Corpus) else read_corpus(corpus)
