"""Numbers, articles and lists."""

from collections.abc import Sequence

from whichone.language.english.inflection import plural
from whichone.language.english.lexicon import GRAMMAR, NOUNS


def number_word(count: int) -> str:
    return str(GRAMMAR["numerals"][count - 1]) if 0 < count <= 12 else f"{count:,}"


def ordinal_word(nth: int) -> str:
    if nth <= len(GRAMMAR["ordinals"]):
        return str(GRAMMAR["ordinals"][nth - 1])
    is_teen = nth % 100 in (11, 12, 13)
    return f"{nth}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(nth % 10, 'th')}"


def with_article(words: str, noun: str | None = None) -> str:
    """As in "a red cup", "an apple", "any scissors". `noun` is the head, if the words have more than that."""
    if (noun or words).split()[-1] in NOUNS["pairs"]:
        return f"any {words}"
    vowel = words.startswith(tuple("aeiou")) and not words.startswith(("uni", "us", "ut", "eu", "one"))
    return f"an {words}" if vowel else f"a {words}"


def counted(count: int, noun: str, one: str | None = None) -> str:
    """As in "a cup" (or `one` in the article's place), "two cups", "two pairs of scissors"."""
    if noun.split()[-1] in NOUNS["pairs"]:
        return f"{counted(count, 'pair', one)} of {noun}"
    if count == 1:
        return f"{one} {noun}" if one else with_article(noun)
    return f"{number_word(count)} {plural(noun)}"


def listing(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]
