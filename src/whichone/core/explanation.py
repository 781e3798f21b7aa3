"""How a line was read, and which of its parts ruled out which thing."""

from dataclasses import dataclass, field
from typing import Any, Literal

from whichone.core.meaning import Meaning

_OfWords = Literal["noun", "search", "pixels", "print", "speck", "part", "count", "any", "prominence", "viewpoint"]
Cause = Literal[_OfWords, "conversation", "question", "answer", "gesture", "ban", "act", "all"]
Effect = Literal["matched", "may match", "ruled out", "less likely", "none", "unchecked", "forbidden", "left"]


@dataclass(frozen=True)
class MarkedWord:
    text: str
    part: str  # in plain words, such as "colour" or "taken back"


@dataclass(frozen=True)
class Finding:
    """What one part of a description, or something beside the words, did to the things in the running."""

    cause: Cause
    words: str  # of the noun or the part
    effect: Effect
    ids: tuple[str, ...]  # only the first of them, if they are very many
    count: int
    text: str


@dataclass(frozen=True)
class Search:
    """For one thing that the line names."""

    role: str
    phrase: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Explanation:
    """How a line was taken, and how each thing that it names was looked for.

    Attributes:
        words: Each word of the line with its `part`. Of a meaning that the built-in reader has not read, its parts.
        things: For each thing, its `role`, its `phrase` and the `findings`, in the order in which they were made.
        meaning: The reading that the scene chose.

    Example:
        talk.hear("the red cup").explanation.things[0].findings[1].text  # '“red” ruled out the blue cup.'
    """

    words: tuple[MarkedWord, ...] = ()
    things: tuple[Search, ...] = ()
    meaning: Meaning = field(default_factory=Meaning, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the words and the things, as values that JSON can hold.

        Example:
            talk.hear("the red cup").explanation.to_dict()["words"][1]  # {'text': 'red', 'part': 'colour'}
        """
        things = [
            {**vars(thing), "findings": [{**vars(one), "ids": list(one.ids)} for one in thing.findings]}
            for thing in self.things
        ]
        return {"words": [dict(vars(word)) for word in self.words], "things": things}
