"""Words to meanings and back. Knows nothing of pixels."""

from whichone.language.english.lines import Line
from whichone.language.english.loose.words import Names
from whichone.language.english.nouns import Kinship
from whichone.language.english.statements import Statement
from whichone.language.language import ENGLISH, Language

__all__ = ["ENGLISH", "Kinship", "Language", "Line", "Names", "Statement"]
