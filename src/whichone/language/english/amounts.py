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


def is_a_pair(noun: str | None) -> bool:
    """Whether one such thing takes a plural verb, as scissors do."""
    return (noun or "").rpartition(" ")[2] in NOUNS["pairs"]


def _unit_of(noun: str) -> str | None:
    """What it is counted in, if it cannot be counted itself."""
    head = noun.rpartition(" ")[2]
    return "pair" if is_a_pair(noun) else "piece" if head in NOUNS["collectives"] or head.endswith("ware") else None


def with_article(words: str, noun: str | None = None) -> str:
    """As in "a red cup", "an apple", "any scissors". `noun` is the head, if the words have more than that."""
    if _unit_of(noun or words):
        return f"any {words}"
    vowel = words.startswith(tuple("aeiou")) and not words.startswith(("uni", "us", "ut", "eu", "one"))
    return f"an {words}" if vowel else f"a {words}"


def counted(count: int, noun: str, one: str | None = None) -> str:
    """As in "a cup" (or `one` in the article's place), "two cups", "two pieces of cutlery"."""
    if unit := _unit_of(noun):
        return f"{counted(count, unit, one)} of {noun}"
    if count == 1:
        return f"{one} {noun}" if one else with_article(noun)
    return f"{number_word(count)} {plural(noun)}"


def listing(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]
