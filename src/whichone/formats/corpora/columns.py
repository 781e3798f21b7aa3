"""The columns of a transcript table, and the names that people give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from whichone.core.dialogue import ATTRIBUTES
from whichone.formats import fields

_IDS = ("id", "name", "number", "num", "no", "nr", "index", "idx")


def _with_ids(*stems: str) -> tuple[str, ...]:
    """For "game": game, game_id, gameid, game.id, game_num and so on. Letter case and spaces never matter."""
    ends = ("", *(joint + end for end in _IDS for joint in ("_", "", ".")))
    return tuple(stem + end for stem in stems for end in ends)


# Our name for each column, and others that are taken for it, best first.
COLUMNS = {
    "dialogue": _with_ids("dialogue", "dialog", "conversation", "session", "chat", "game"),
    "speaker": (
        "speaker_id",
        "participant",
        "who",
        "person",
        "talker",
        *_with_ids("speaker", "participant", "sender", "player"),
    ),
    "turn": (*_with_ids("turn"), *_with_ids("utterance")[1:]),
    "text": (
        *("utterance_text", "transcript", "message", "utts", "utterances", "speech"),
        *("contents", "content", "description", "msg"),
    ),
    "mention": ("mentions", "expression", "referring_expression", "phrase", "re", "np", "words"),
    "referent": (
        *("referents", "referent_id", "entity", "entity_id", "target", "target_id", "object", "landmark", "ref"),
        *_with_ids("referent", "target", "intended", "object", "tangram", "stimulus", "item", "figure"),
    ),
    "pattern": ("content_pattern", "attributes"),
    "type": (),
    "colour": ("color",),
    "other": (),
    "relation": (),
    "pronoun": (),
    "plural": (),
    "role": ("speaker_role",),
    "dyad": _with_ids("dyad", "pair"),
    "number": ("dialogue_number", "dial_no"),
    "repetition": _with_ids("repetition", "rep"),
    "round": _with_ids("round", "block"),
    "trial": _with_ids("trial"),
}
MENTION_COLUMNS = ("mention", "referent", "pattern", *ATTRIBUTES, "pronoun", "plural")
# We read these, but people also mean other things by them, or sort by them. So they stay among the user's own.
ALSO_KEPT = (*ATTRIBUTES, "repetition", "round", "trial")
ANYONE = "speaker"  # where a transcript does not say who speaks
NO_VALUE = ("-", "?", "na", "n/a", "none", "nan", "null")


@dataclass(frozen=True)
class Layout:
    columns: Mapping[str, str]  # our name -> the user's; "none" says that the table has no such column
    entities: Path | None
    language: str

    def __post_init__(self) -> None:
        for column in self.columns:
            fields.one_of(COLUMNS, column, "the left side of a column mapping")

    @property
    def given(self) -> dict[str, str]:
        return {ours.strip().lower(): fields.key_of(theirs) for ours, theirs in self.columns.items()}

    @property
    def required(self) -> list[str]:
        return [ours for ours, theirs in self.given.items() if theirs != "none"]

    def spellings(self, column: str) -> tuple[str, ...]:
        given = self.given
        if column in given:
            return (given[column],)
        taken = {*given.values(), *(COLUMNS["number"] if column == "dialogue" else ())}
        return tuple(name for name in (column, *COLUMNS[column]) if name not in taken)
