"""The listener words some parts of a phrase in its own way. A reviewer is shown the phrase's words for them."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import dropwhile

from whichone.core.explanation import Search
from whichone.language import ENGLISH

_GLUE = ENGLISH.qualities.glue


def as_said(search: Search, phrase: str, unheard: Collection[str]) -> Search:
    """A reworded part stands for what the other parts leave of the description, if that is one stretch of it."""
    parts = {step.words for step in search.findings if step.words} | set(unheard)
    reworded = {words for words in parts if not _pattern(words).search(phrase)}
    nouns = {step.words for step in search.findings if step.cause == "noun"}
    left = _left_over(search.phrase, parts - reworded)
    if len(left) != 1 or left[0].lower() not in phrase.lower() or not reworded.isdisjoint({*nouns, *unheard}):
        return search
    findings = (replace(step, words=left[0]) if step.words in reworded else step for step in search.findings)
    return replace(search, findings=tuple(findings))


def _left_over(description: str, parts: Collection[str]) -> list[str]:
    stretches = [" ".join(dropwhile(_is_glue, description.split()))]
    for words in sorted(parts, key=lambda words: (-len(words), words)):
        stretches = [piece.strip(" ,.") for one in stretches for piece in _pattern(words).split(one)]
    return [one for one in stretches if not all(map(_is_glue, one.split()))]


def _pattern(words: str) -> re.Pattern[str]:
    """The last word may have an ending, as a plural has."""
    return re.compile(rf"(?<!\w){re.escape(words)}\w*", re.IGNORECASE)


def _is_glue(word: str) -> bool:
    return word.lower() in _GLUE
