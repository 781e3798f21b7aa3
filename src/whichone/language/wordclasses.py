"""The word class and lemma of each word in a transcript, from lists and the dictionary."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from whichone.language.english import dictionary

OPEN = ("noun", "verb", "adjective", "adverb", "content")  # the last is for a language without a dictionary
CONTENT = (*OPEN, "number", "negation")
CLASSES = (*CONTENT, "determiner", "pronoun", "preposition", "conjunction", "auxiliary", "interjection")

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_OPEN_A_NOUN_PHRASE = ("determiner", "adjective", "number")
_MOSTLY = 0.9  # of the words of an English line are known. The rest may be names or slips
_NOT_A_VERB = 0.1  # how much less likely a verb is where it is out of place, as in "the square head" or "his back"


class Word(NamedTuple):
    lemma: str
    kind: str  # one of CLASSES


def classified(text: str, language: str = "en") -> list[Word]:
    words: list[Word] = []
    for written in _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("\u2019", "'")):
        closed = _closed_classes(language)
        if kind := closed.get(written.replace("'", "")) or closed.get(written.partition("'")[0]):
            words.append(Word(written.replace("'", ""), kind))
        elif written.isdecimal():
            words.append(Word(written, "number"))
        elif language == "en":
            words.append(_open_word(written.removesuffix("'s"), words[-1].kind if words else None))
        else:
            words.append(Word(written, "content"))
    return words


def is_english(text: str, own_words: Collection[str] = ()) -> bool:
    """Whether its words are mostly English ones, or among one's own."""
    words = classified(text)
    known = [word.kind not in OPEN or word.lemma in own_words or dictionary.is_word(word.lemma) for word in words]
    return bool(known) and sum(known) >= _MOSTLY * len(known)


def _open_word(written: str, after: str | None) -> Word:
    """A word that the dictionary lacks is a noun. The lemma is that of its commonest use, wherever it stands."""
    shares = dictionary.uses(written)._asdict()
    is_irregular_past = dictionary.lemma(written, "verb") != written and not written.endswith(("s", "ing", "ed"))
    if is_irregular_past:  # things are described in the present: "left" is a side, and "rose" a flower
        shares["verb"] *= _NOT_A_VERB
    lemma = dictionary.lemma(written, max(shares, key=shares.__getitem__))
    if after in _OPEN_A_NOUN_PHRASE:
        shares["adverb"] *= _NOT_A_VERB
        shares["verb"] *= 1 if written.endswith(("ing", "ed")) else _NOT_A_VERB
    return Word(dictionary.lemma(lemma, "noun"), max(shares, key=shares.__getitem__))


@cache
def _closed_classes(language: str) -> dict[str, str]:
    lists = tomllib.loads((files(__package__) / "words" / f"classes-{language}.toml").read_text("utf-8"))
    return {word: kind for kind, words in reversed(lists.items()) for word in words}
