"""Everything that whichone knows of a language, as one value."""

from collections.abc import Callable
from dataclasses import dataclass

from whichone.core.description import Relation
from whichone.core.meaning import Meaning
from whichone.language.english.anaphora import Anaphora
from whichone.language.english.arranging import Arranging
from whichone.language.english.captions import Captions
from whichone.language.english.command_replies import Wording
from whichone.language.english.explaining import Explaining
from whichone.language.english.facts import Facts
from whichone.language.english.meronyms import Meronyms
from whichone.language.english.normalising import tidied
from whichone.language.english.nouns import Nouns
from whichone.language.english.place_words import Cue, has_cue
from whichone.language.english.qualities import Qualities
from whichone.language.english.realising import Realiser
from whichone.language.english.replies import Replies
from whichone.language.reader.reading import Reader


@dataclass(frozen=True)
class Language:
    """The other layers read and speak through it."""

    read: Reader
    tidied: Callable[[Meaning], Meaning]  # one that was written elsewhere
    realise: Realiser
    nouns: Nouns
    meronyms: Meronyms
    qualities: Qualities
    captions: Captions
    anaphora: Anaphora
    facts: Facts
    arranging: Arranging
    has_cue: Callable[[Relation, Cue], bool]  # whether the very words of a place say so
    replies: Replies
    wording: Wording  # of replies to commands and questions
    explaining: Explaining


ENGLISH = Language(
    read=Reader(),
    tidied=tidied,
    realise=Realiser(),
    nouns=Nouns(),
    meronyms=Meronyms(),
    qualities=Qualities(),
    captions=Captions(),
    anaphora=Anaphora(),
    facts=Facts(),
    arranging=Arranging(),
    has_cue=has_cue,
    replies=Replies(),
    wording=Wording(),
    explaining=Explaining(),
)
