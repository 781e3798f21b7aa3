"""Words to meanings and back. Knows nothing of pixels."""

from whichone.language.english.hindrances import Cause
from whichone.language.english.kinds.model import KindModel, NounFits, UseFits
from whichone.language.english.nouns import Kinship
from whichone.language.english.place_words import Cue
from whichone.language.language import ENGLISH, Language
from whichone.language.reader.spelling import Names

__all__ = ["ENGLISH", "Cause", "Cue", "KindModel", "Kinship", "Language", "Names", "NounFits", "UseFits"]
