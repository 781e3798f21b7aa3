"""Find a user's transcripts in their files, and settle what each column holds."""

from dataclasses import replace
from pathlib import Path

from whichone.core.dialogue import ATTRIBUTES, Corpus
from whichone.core.errors import InputError
from whichone.formats.corpora.columns import ANYONE, COLUMNS, Layout
from whichone.formats.corpora.merged_dialogues import dialogue_heading
from whichone.formats.corpora.transcripts import corpus_of
from whichone.formats.corpora.trials import whole_number
from whichone.formats.files import files_in, without_gz
from whichone.formats.tables import Row, read_rows

PATTERNS = ("*.csv", "*.tsv", "*.xlsx")

# A header has one column of each group. One column alone might be a title.
_NEEDED = (
    ("referent", "speaker", "role", "dialogue", "dyad"),
    ("mention", "text", "utterance", "pattern", *ATTRIBUTES),
)


def read_table(path: Path, layout: Layout) -> Corpus:
    """A file, or a folder of them. Without a column for it, each file is one dialogue."""
    files = [
        file
        for file in files_in(path, *PATTERNS)
        if layout.entities is None or not layout.entities.exists() or not file.samefile(layout.entities)
    ]
    rows = [row for file in files for row in _completed(_rows(file, layout), file, is_alone=len(files) == 1)]
    if len(files) == 1 and "dialogue" not in layout.given and (heading := dialogue_heading(rows)):
        return read_table(path, replace(layout, columns={**layout.columns, "dialogue": heading}))
    corpus = corpus_of(rows, layout)
    headings = {name: heading for row in rows for name, heading in row.headings.items()}
    notes = list(corpus.notes)
    if rows and "speaker" not in headings:
        taken = "each role is taken for a person" if "role" in headings else "each dialogue has one speaker"
        notes.append(f"No column says who speaks, so {taken}. If one does, name it: --columns speaker=...")
    if further := [heading for name, heading in headings.items() if name not in COLUMNS]:
        notes.append(f"These further columns are kept, for mentions.csv and --by: {', '.join(further)}.")
    return replace(corpus, notes=notes, columns={name: headings[name] for name in COLUMNS if name in headings})


def _rows(file: Path, layout: Layout) -> list[Row]:
    spellings = {column: layout.spellings(column) for column in COLUMNS}
    advice = "name yours with --columns, as in mention=Said,referent=Thing; for whole messages, text=Said"
    return list(read_rows(file, [*layout.required, *_NEEDED], spellings, advice))


def _completed(rows: list[Row], file: Path, is_alone: bool) -> list[Row]:
    """With a dialogue and a speaker in each. Their `headings` are those of the columns that hold anything."""
    written = {name: row.headings.get(name, name) for row in rows for name in row.cells if name}
    renamed = _by_content(rows, written)
    headings = {renamed.get(name, name): heading for name, heading in written.items()}
    has_markup = any("<ref" in str(cell).lower() for row in rows for cell in row.cells.values())
    if rows and "referent" not in headings and not has_markup:
        found = ", ".join(written.values())[:200]
        raise InputError(f'{file}: no column "referent" (found: {found}); name yours with --columns referent=...')
    completed = []
    for row in rows:
        cells = {renamed.get(name, name): cell for name, cell in row.cells.items() if name}
        if "dialogue" not in headings:
            cells["dialogue"] = cells["dyad"] if is_alone and "dyad" in cells else without_gz(file).stem
        if "speaker" not in headings:
            cells["speaker"] = cells.get("role", ANYONE)
        completed.append(replace(row, cells=cells, headings=headings))
    return completed


def _by_content(rows: list[Row], written: dict[str, str]) -> dict[str, str]:
    """New names for the columns whose heading misleads: "utterance" may be numbers or words, and "words" a count."""

    def holds_numbers(name: str) -> bool:
        return all(whole_number(row, name) is not None for row in rows if name in row.cells)

    renamed = {}
    if "utterance" in written:
        meaning = "turn" if "text" in written or holds_numbers("utterance") else "text"
        if meaning not in written:
            renamed["utterance"] = meaning
    has_text = "text" in written or "text" in renamed.values()
    if has_text and written.get("mention", "").lower() == "words" and holds_numbers("mention"):
        renamed["mention"] = "words"
    if (
        "repetition" in written
        and "speaker" in written
        and all(whole_number(row, "repetition") is None for row in rows)
    ):
        renamed["repetition"] = "your_repetition"  # an annotator's "yes" or "no"
    return renamed
