"""A line as the words that a command is read from. Its corrections stay, since they may concern any role."""

import re
from dataclasses import replace

from whichone.language.english.commands.exceptions import with_one_word
from whichone.language.english.commands.prohibitions import with_plain_bans
from whichone.language.english.commands.vocabulary import HESITATION, PAUSES, SPELLINGS, word_at
from whichone.language.english.lexicon import BASIC_COLOUR
from whichone.language.english.loose.tidying import HESITATIONS, fluent
from whichone.language.english.loose.words import Names
from whichone.language.english.parser import words_within_limit
from whichone.language.english.tokens import OPENING_RIGHT, words_of

_AS_TYPED = [
    (re.compile(r"\*(?=\w)(?![^*]*\*)"), " , i mean "),  # "the red cup *blue"
    (OPENING_RIGHT, ""),
    (re.compile(r"\s-+\s|--+"), " , "),
    (re.compile(r"(?<=\d)(?=[cm]?m\b)"), " "),
]
_AS_SPOKEN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(i|you|we|they|let) '?(m|ve|re|ll|s)\b", r"\1'\2"),
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(must|should|would|could|need)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "i am"),
        (r"\bi'?ve\b", "i have"),
        (r"\blets\b", "let's"),
        (r"\b(?:have|take) a (?:\w+ )?look\b(?= (?:at|for)\b)", "look"),
        (r"\b(you|we|they)'ll\b", r"\1 will"),
        (r"\b(you|we|they)'d\b", r"\1 would"),
        (r"\b(they|you)'?re\b", r"\1 are"),
        (r"\b(what|where|that)s\b", r"\1 is"),
        (r"\b(why|how|when|here) 's\b", r"\1 is"),
        (r"\bgimme\b", "give me"),
        (r"\b(?:you know|(?:i will )?tell you) what\b(?= [,.])", "well"),
        (r"\b(?:keep|get|take) your hands off\b", "hands off"),
        (r"\bout of (?:the|my) way\b", "aside"),
        (r"^back up\b(?! the)", "move back"),
    ]
]


def spoken_words(text: str, names: Names) -> list[str]:
    words_within_limit(text)
    for pattern, replacement in _AS_TYPED:
        text = pattern.sub(replacement, text)
    spelt = " ".join(words_of(text))
    for pattern, replacement in _AS_SPOKEN:
        spelt = pattern.sub(replacement, spelt)
    spelt = with_plain_bans(spelt, names)
    return fluent(_with_telling_hesitations(with_one_word(spelt.split()), names), replace(names, kept=SPELLINGS))


def _with_telling_hesitations(words: list[str], names: Names) -> list[str]:
    """After a whole phrase an "er" may open a correction, and between two colours it does."""
    kept: list[str] = []
    for at, word in enumerate(words):
        if not HESITATIONS.match([word]):
            kept.append(word)
            continue
        said = [earlier for earlier in kept[-3:] if earlier not in PAUSES]
        last, following = word_at(said, len(said) - 1), word_at(words, at + 1 + (word_at(words, at + 1) in PAUSES))
        if last in BASIC_COLOUR and following in BASIC_COLOUR:
            del kept[len(kept) - 1 - kept[::-1].index(last) :]
        is_whole = last == "one" or (last not in BASIC_COLOUR and names.name_at([last], 0))
        kept.append(HESITATION if last and is_whole else word)
    return kept
