"""Everything that whichone knows of a language, as one value."""

from collections.abc import Callable
from dataclasses import dataclass

from whichone.core.description import Determiner
from whichone.language.english.anaphora import Anaphora
from whichone.language.english.captions import Captions
from whichone.language.english.commands.reading import Commands
from whichone.language.english.commands.wording import Wording
from whichone.language.english.determiners import read_determiner
from whichone.language.english.facts import Facts
from whichone.language.english.lines import Lines
from whichone.language.english.nouns import Nouns
from whichone.language.english.qualities import Qualities
from whichone.language.english.reading import Reader
from whichone.language.english.realising import Realiser
from whichone.language.english.replies import Replies


@dataclass(frozen=True)
class Language:
    """No other layer holds a word of it."""

    read: Reader
    realise: Realiser
    nouns: Nouns
    qualities: Qualities
    captions: Captions
    determiner: Callable[[str], Determiner]  # what "both" or "the three" means before a singular noun
    lines: Lines
    anaphora: Anaphora
    facts: Facts
    replies: Replies
    commands: Commands
    wording: Wording  # of replies to commands and questions


ENGLISH = Language(
    read=Reader(),
    realise=Realiser(),
    nouns=Nouns(),
    qualities=Qualities(),
    captions=Captions(),
    determiner=lambda text: read_determiner(text.split(), 0).singular,
    lines=Lines(),
    anaphora=Anaphora(),
    facts=Facts(),
    replies=Replies(),
    commands=Commands(),
    wording=Wording(),
)
