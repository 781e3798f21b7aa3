import json
from pathlib import Path
from typing import Annotated

import typer

import whichone
from whichone.cli.options import AsJson, Columns, CorpusPath, Entities, Format, Language, column_mapping
from whichone.core.dialogue import Corpus
from whichone.formats.files import keep_apart
from whichone.formats.results import check_named_as_json_lines

app = typer.Typer(no_args_is_help=True, help="Check a corpus of dialogues, or convert it.")


@app.command()
def check(
    corpus: CorpusPath,
    format: Format = None,
    columns: Columns = None,
    entities: Entities = None,
    language: Language = None,
    as_json: AsJson = False,
) -> None:
    """Show what a corpus holds, and what the study would leave out."""
    checked = whichone.check_corpus(read(corpus, format, columns, entities, language))
    print(json.dumps(checked.to_dict()) if as_json else checked)


@app.command()
def convert(
    corpus: CorpusPath,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the JSON Lines go.")],
    format: Format = None,
    columns: Columns = None,
    entities: Entities = None,
    language: Language = None,
) -> None:
    """Write a corpus in whichone's own format, with the content pattern of every mention."""
    loaded = read(corpus, format, columns, entities, language)
    keep_apart(out, "the corpus", corpus, entities)
    check_named_as_json_lines(out)
    whichone.write_corpus(loaded, out)
    print("\n".join([*loaded.notes, f"Wrote {len(loaded.dialogues):,} dialogues to {out}."]))


def read(
    path: Path, format: str | None, columns: list[str] | None, entities: Path | None, language: str | None
) -> Corpus:
    mapping = column_mapping(columns)
    return whichone.read_corpus(path, format=format, columns=mapping, entities=entities, language=language)
