"""The rows of mentions.csv and names.csv."""

from collections.abc import Sequence
from dataclasses import asdict

from whichone.core.dialogue import Corpus, pattern_name
from whichone.core.errors import InputError
from whichone.formats.fields import Spellings, key_of
from whichone.studies.conventions.chains import Said
from whichone.studies.conventions.overlaps import Overlaps
from whichone.studies.conventions.pacts import Pact
from whichone.studies.mentions import Cells, OwnColumns, identity

MOST_GROUPS = 200
EVERYONE = ""  # the group of all mentions, when nothing splits them
NAME_COLUMNS = (
    *("dialogue", "dyad", "referent", "repetitions", "first_words", "last_words"),
    *("opened_by", "coined_by", "coined_at", "settled_at"),
)

_OURS = ("dialogue", "speaker", "referent", "repetition", "words", "length")
_CIRCUMSTANCES = ("dyad", "role", "utterance", "reply", "pronoun", "plural", "pattern", "lemmas")
_OVERLAPS = tuple(f"overlap_{name}" for name in asdict(Overlaps()))


class Sheets:
    """Ids are written as the user wrote them."""

    def __init__(self, corpus: Corpus, everything: Sequence[Said]) -> None:
        self._corpus = corpus
        self._theirs = OwnColumns((said.mention for said in everything), (*_OURS, *_CIRCUMSTANCES, *_OVERLAPS))
        self.columns = [*_OURS, *self._theirs.columns, *_CIRCUMSTANCES, *_OVERLAPS]

    def mention(self, said: Said, overlaps: Overlaps | None = None) -> Cells:
        mention, utterance = said.mention, said.utterance
        return {
            **self._identity(said),
            "repetition": said.repetition,
            "length": said.length,
            **self._theirs.cells(mention),
            "role": self._corpus.written("role", utterance.role),
            **{flag: int(getattr(mention, flag)) for flag in ("reply", "pronoun", "plural")},
            "pattern": pattern_name(mention.pattern),
            "lemmas": " ".join(dict.fromkeys(word.lemma for word in said.words if word.lemma in said.name)),
            **{column: _rounded(overlaps, column.removeprefix("overlap_")) for column in _OVERLAPS if overlaps},
        }

    def name(self, pact: Pact) -> Cells:
        coined, settled = pact.coined, pact.settled
        return {
            **self._identity(pact.last),
            "repetitions": pact.last.repetition,
            "first_words": pact.opener.mention.words,
            "last_words": pact.last.mention.words,
            "opened_by": self._corpus.written("speaker", pact.opener.speaker),
            "coined_by": coined and self._corpus.written("speaker", coined.speaker),
            "coined_at": coined and coined.repetition,
            "settled_at": settled and settled.repetition,
        }

    def groups(self, everything: Sequence[Said], by: Sequence[str]) -> dict[Said, str]:
        """Each mention's group: its values in these columns of mentions.csv, each as it was first written."""
        if not by:
            return dict.fromkeys(everything, EVERYONE)
        columns = {self._column(name): Spellings() for name in by}
        groups = {}
        for said in everything:
            cells = self.mention(said)
            values = (spellings.first(_text(cells.get(column))) for column, spellings in columns.items())
            groups[said] = ", ".join(value or "(blank)" for value in values)
        if (count := len(set(groups.values()))) > MOST_GROUPS:
            raise InputError(f"--by {', '.join(by)} gives {count:,} groups; the limit is {MOST_GROUPS}")
        return groups

    def _column(self, name: str) -> str:
        """By our name or by the user's own heading, which wins."""
        ours = {column: column for column in self.columns if column not in _OVERLAPS}
        read_as = {"mention": "words", "text": "words", "turn": "utterance"}
        mapped = {heading: read_as.get(column, column) for column, heading in self._corpus.columns.items()}
        known = {key_of(heading): column for heading, column in (ours | mapped | self._theirs.by_heading).items()}
        if known.get(key_of(name)) not in ours:
            raise InputError(f'{self._corpus.name}: no column "{name}" to split by (found: {", ".join(ours)})')
        return known[key_of(name)]

    def _identity(self, said: Said) -> Cells:
        dyad = self._corpus.written("dyad", said.dialogue.dyad)
        return identity(self._corpus, said.dialogue, said.utterance, said.mention) | {"dyad": dyad}


def _text(cell: object) -> str:
    return "" if cell is None else str(cell)


def _rounded(overlaps: Overlaps, name: str) -> float | None:
    value: float | None = getattr(overlaps, name)
    return None if value is None else round(value, 4)
