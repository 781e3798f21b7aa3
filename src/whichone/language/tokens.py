"""Text to lower-case words, with contractions spelt out."""

import re
import unicodedata

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("[\u2018\u2019`]", "'"),
        (r" ' (s|t)\b", r"'\1"),  # data sets that were tokenised before
        (r"\bt ?-? ?shirt", "t-shirt"),
        (r"\bo'? ?clock\b", "o'clock"),
        (r"\b(is|are|was|were|does|do|did|has|have|had)n'?t\b", r"\1 not"),
        (r"\b(?:does|do) not (have|wear|hold)\b", r"not \1"),
        (r"\b(where|that|which|who|what|it|there|he|she)'s\b", r"\1 is"),
        (r"\b(can|could|would|will) u\b", r"\1 you"),
        (r"\bi'm\b", "i am"),
        (r"\b(i|you|we|they)'ve\b", r"\1 have"),
        (r"\b(you|we|they)'re\b", r"\1 are"),
        (r"\bi'd\b", "i would"),
        (r"\bi'll\b", "i will"),
        (r"\b(left|right|top|bottom|upper|front|back)[- ]most\b", r"\1most"),
        (r"(?<!\bt)[-_/]", " "),
        (r"(?<!\blet)'s\b|(?<=s)'(?!\w)", " 's"),
        (r"&", " and "),
        (r"[;:()\u2013\u2014]", ","),
        (r"[!?\u2026\n]", "."),
    ]
]
_WORD = re.compile(r"'s\b|\w+(?:['-]\w+)*|[,.]")


def words_of(text: str) -> list[str]:
    """The words of a text. A comma stands for any pause, and a full stop for any end of a sentence."""
    text = unicodedata.normalize("NFKC", text).lower()
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return _WORD.findall(text)


def plain(label: str) -> str:
    """A label or attribute value as the parser would spell it: "Wine_Glass" gives "wine glass"."""
    return " ".join(word for word in words_of(label) if word not in ",.")


def joined(words: list[str]) -> str:
    return " ".join(words).replace(" 's", "'s").replace(" ,", ",")
