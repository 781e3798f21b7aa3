"""What an order leaves out: "all the mugs but the red one". Each thing comes to have its own plain "except"."""

from whichone.language.english.commands.vocabulary import WORDS, word_at
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, Phrases
from whichone.language.english.loose.words import ARTICLES, RANKS

_ALWAYS, _AFTER_ALL = Phrases(WORDS["excepting"]["always"]), Phrases(WORDS["excepting"]["after_all"])
_ALL = frozenset((*GRAMMAR["universal"], "both", "everything", "any", "anything"))


def with_one_word(words: list[str]) -> list[str]:
    """With "except" for "apart from" and its like."""
    said: list[str] = []
    at = 0
    while at < len(words):
        found = _ALWAYS.match(words, at) or (_AFTER_ALL.match(words, at) if speaks_of_all(said) else None)
        is_excepting = found and word_at(words, found[1]) in ARTICLES
        said.append("except" if is_excepting else words[at])
        at = found[1] if found and is_excepting else at + 1
    return said


def with_each_excepted(words: list[str]) -> list[str]:
    """For "but the cup and the plate", and "except the left and right ones"."""
    said: list[str] = []
    for at, word in enumerate(words):
        following = word_at(words, at + 1)
        is_further = word in ("and", ",") and "except" in said and "between" not in said
        is_first = word == "but" and speaks_of_all(said)  # not so in "the cup, but the blue one"
        if following in ARTICLES and (is_first or is_further):
            said += [",", "except"] if is_further else ["except"]
        elif is_further and word == "and" and word_at(words, at + 2) == "ones" and _is_a_quality(said[-1]):
            said += ["one", ",", "except", "the"]
        else:
            said.append("one" if word == "ones" and said[-4:-1] == [",", "except", "the"] else word)
    return said


def exception_in(words: list[str], start: int = 1) -> int | None:
    """Where it begins."""
    openings = (at for at in range(start, len(words)) if words[at] in ("except", "not"))
    return next((at - (words[at - 1] == "but") for at in openings), None)


def speaks_of_all(words: list[str]) -> bool:
    return not _ALL.isdisjoint(words)


def _is_a_quality(word: str) -> bool:
    return word in BASIC_COLOUR or RANKS.match([word]) is not None
