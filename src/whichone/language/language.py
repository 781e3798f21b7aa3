"""Everything that whichone knows of a language, as one value."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from whichone.core.description import Description
from whichone.language.english.captions import Captions
from whichone.language.english.nouns import Nouns
from whichone.language.english.parser import parse
from whichone.language.english.qualities import Qualities
from whichone.language.english.realising import Realiser


@dataclass(frozen=True)
class Language:
    """No other layer holds a word of it."""

    read: Callable[[str, Collection[str]], list[Description]]  # a request, and the scene's names, to its readings
    realise: Realiser
    nouns: Nouns
    qualities: Qualities
    captions: Captions


ENGLISH = Language(parse, Realiser(), Nouns(), Qualities(), Captions())
