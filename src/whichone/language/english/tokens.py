"""Text to lower-case words, with contractions spelt out."""

import re
import unicodedata
from functools import lru_cache

from whichone.core.spoken_names import spaced

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("[\u2018\u2019`]", "'"),
        (r" ' (s|t)\b", r"'\1"),  # data sets that were tokenised before
        (r"\bt ?-? ?shirt", "t-shirt"),
        (r"\bo'? ?clock\b", "o'clock"),
        (r"\b(is|are|was|were|does|do|did|has|have|had)n'?t\b", r"\1 not"),
        (r"\b(?:does|do) not (have|wear|hold)\b", r"not \1"),
        (r"\b(where|that|which|who|what|whatever|whichever|it|there|he|she|mine)'s\b", r"\1 is"),
        (r"(?<!\blet)'s(?= (?:the|an?|my|your|mine|yours|not|in|on|under|by)\b(?!-))", " is"),  # it owns none of these
        (r"\b(i|that|which|it|he|she)'ll\b", r"\1 will"),
        (r"\b(can|could|would|will) u\b", r"\1 you"),
        (r"\bi'm\b", "i am"),
        (r"\b(i|you|we|they)'ve\b", r"\1 have"),
        (r"\b(you|we|they)'re\b", r"\1 are"),
        (r"\bi'd\b", "i would"),
        (r"\b(left|right|top|bottom|upper|front|back)[- ]most\b", r"\1most"),
        (r"(?<!\bt)[-_/]", " "),
        (r"(?<!\blet)'s\b|(?<=s)'(?!\w)", " 's"),
        (r"&", " and "),
        (r"[;:()\u2013\u2014]", ","),
        (r"[!?\u2026\n]", "."),
    ]
]
_WORD = re.compile(r"'s\b|\d+\.\d+|\w+(?:['-]\w+)*|[,.]")


def words_of(text: str) -> list[str]:
    """The words of a text. A comma stands for any pause, and a full stop for any end of a sentence."""
    text = unicodedata.normalize("NFKC", text).lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _WORD.findall(text)


def words_of_label(label: str) -> list[str]:
    """The words of a program's name for a thing: "RemoteControl_2" gives remote, control and 2."""
    return plain(spaced(label)).split()


@lru_cache(maxsize=1 << 14)
def plain(label: str) -> str:
    """A label or attribute value as the parser would spell it: "Wine_Glass" gives "wine glass"."""
    return " ".join(word for word in words_of(label) if word not in ",.")


def joined(words: list[str]) -> str:
    return " ".join(words).replace(" 's", "'s").replace(" ,", ",")
