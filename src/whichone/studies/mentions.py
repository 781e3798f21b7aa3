"""The cells that say which mention a row is about, and the user's own columns beside them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance
from whichone.formats.fields import key_of

Cells = dict[str, Any]

_NEGATIVE = re.compile(r"-(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


def identity(corpus: Corpus, dialogue: Dialogue, utterance: Utterance, mention: Mention) -> Cells:
    return {
        "dialogue": corpus.written("dialogue", dialogue.id),
        "speaker": corpus.written("speaker", utterance.speaker),
        "referent": "+".join(corpus.written("referent", one) for one in sorted(mention.referents)),
        "utterance": utterance.number,
        "words": mention.words,
    }


class OwnColumns:
    """One whose heading is among `ours` gets "your_" before it. "Group" in one file is "group" in another."""

    def __init__(self, mentions: Iterable[Mention], ours: Sequence[str]) -> None:
        headings = dict.fromkeys(heading for mention in mentions for heading in mention.columns)
        taken, theirs = set(map(key_of, ours)), set(map(key_of, headings))
        by_key: dict[str, str] = {}
        for heading in headings:
            column = heading
            while key_of(column) in taken or (column != heading and key_of(column) in theirs):
                column = f"your_{column}"
            by_key.setdefault(key_of(heading), column)
        self.by_heading = {heading: by_key[key_of(heading)] for heading in headings}
        self.columns = list(by_key.values())

    def cells(self, mention: Mention) -> Cells:
        return {self.by_heading[heading]: _value(cell) for heading, cell in mention.columns.items()}


def _value(cell: str) -> str | Decimal:
    """As text, a negative number would be marked like a formula, and R would no longer read a number."""
    return Decimal(cell) if _NEGATIVE.fullmatch(cell) else cell
