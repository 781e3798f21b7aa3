"""Who referred to what, and how. A corpus and a live conversation are the same type."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from whichone.core.boxes import Box
from whichone.core.scene import Scene

# A content pattern is the set of attributes that a referring expression uses (Viethen et al., section 3).
Pattern = frozenset[str]
ATTRIBUTES = ("type", "colour", "other", "relation")
PATTERNS: tuple[Pattern, ...] = tuple(
    frozenset(chosen) for size in range(1, len(ATTRIBUTES) + 1) for chosen in combinations(ATTRIBUTES, size)
)
NOT_OTHER = ("colour", "relation", "obscured")  # any further attribute of an entity is part of "other"
NOWHERE: Box = (float("nan"),) * 4  # the box of an entity whose position a corpus does not give


@dataclass(frozen=True, slots=True)
class Mention:
    """A referring expression. `referents` is empty if nobody knows what was meant."""

    referents: tuple[str, ...]
    words: str
    pattern: Pattern
    pronoun: bool = False
    plural: bool = False
    repetition: int | None = None  # where the corpus has trials; else the referent's mentions are counted
    reply: bool = False  # what the partner says in a trial, as against the description that opens it
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)  # the user's own, by their headings


@dataclass(frozen=True, slots=True)
class Utterance:
    """`number` counts through the dialogue, with gaps where utterances are not listed. `view` is the speaker's."""

    number: int
    speaker: str
    text: str = ""
    mentions: tuple[Mention, ...] = ()
    view: Scene | None = None
    partner_view: Scene | None = None
    role: str | None = None


@dataclass(frozen=True)
class Dialogue:
    id: str
    utterances: Sequence[Utterance] = ()
    people: Mapping[str, str] = field(default_factory=dict)  # each speaker's identity across dialogues, if known
    dyad: str | None = None
    number: int | None = None  # among this dyad's dialogues
    ink: str | None = None  # iMAP's orderliness of the ink blots
    head: str = "type"  # the attribute that a bare noun gives here: "other" where things go by their kind
    tolerances: Mapping[str, float] = field(default_factory=dict)  # how far numbers may differ and be the same value
    language: str | None = None  # of the words; None is English


@dataclass(frozen=True)
class Corpus:
    """Dialogues, as `read_corpus` gives them.

    Example:
        len(read_corpus("corpus.jsonl").dialogues)
    """

    dialogues: Sequence[Dialogue]
    notes: Sequence[str] = ()  # what the reader could not use, or had to assume
    name: str = "the corpus"  # its file, for messages
    columns: Mapping[str, str] = field(default_factory=dict)  # of a table: the heading taken for each of our columns
    # A table's ids are kept in lower case. This has each as first written, by ("speaker", id) and so on.
    spellings: Mapping[tuple[str, str], str] = field(default_factory=dict)

    @property
    def warnings(self) -> list[str]:
        """The notes which say that the corpus is probably misread."""
        return [note for note in self.notes if note.startswith("Warning")]

    def written(self, column: str, value: str | None) -> str:
        """An id as the user wrote it."""
        return self.spellings.get((column, value), value) if value else ""


def pattern_name(pattern: Iterable[str]) -> str:
    return "+".join(sorted(pattern))
