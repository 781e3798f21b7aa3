"""A reader from outside, as the dialogue calls it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from whichone.agent.readers.checking import checked_meaning
from whichone.agent.readers.second_opinion import with_second_opinion
from whichone.agent.readers.server import ServerReader
from whichone.core.errors import MeaningError, ReaderError
from whichone.core.meaning import Meaning, Reading
from whichone.dialogue import State
from whichone.language import ENGLISH

Reader = Callable[[str, list[str]], Meaning | Mapping[str, Any] | str]


@dataclass(frozen=True)
class TurnReader:
    """For one turn. That may hear its line several times, and the reader is asked once."""

    reader: Reader
    words: Sequence[str]
    question: str | None = None
    _meanings: dict[str, Meaning] = field(default_factory=dict, compare=False)

    def __call__(self, text: str, state: State) -> list[Reading]:
        own = ENGLISH.read(text, state.names)  # first, since it refuses a line that is too long
        if not text.strip():
            return own
        if text not in self._meanings:
            self._meanings[text] = self._meaning_of(text)
        may_invent = isinstance(self.reader, ServerReader)
        return with_second_opinion(self._meanings[text], own, state, may_invent)

    def _meaning_of(self, text: str) -> Meaning:
        if isinstance(self.reader, ServerReader):
            return self.reader(text, list(self.words), self.question)
        try:
            given = self.reader(text, list(self.words))
        except Exception as error:
            if isinstance(error, ReaderError):  # of a server that the function has asked
                raise
            raise MeaningError(f"the reader has failed ({type(error).__name__}: {error!s:.300})") from error
        return checked_meaning(given, text, "the reader")
