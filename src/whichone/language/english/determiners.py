"""Read how many things a phrase is about."""

from dataclasses import dataclass

from whichone.core.description import EVERY, PLURAL, THE, Determiner
from whichone.language.english.lexicon import GRAMMAR, Phrases

_QUANTITIES = Phrases(GRAMMAR["quantities"])
_COUPLE = Phrases(["a couple of", "a couple", "couple of"])


@dataclass(frozen=True)
class Opening:
    """The determiner words of a phrase: what they mean before a singular noun and before a plural, and their end."""

    singular: Determiner
    plural: Determiner
    end: int

    @property
    def counts_several(self) -> bool:
        return self.singular.least > 1


def read_determiner(words: list[str], start: int) -> Opening:
    word = words[start] if start < len(words) else ""
    if quantity := _QUANTITIES.match(words, start):
        return _regardless(Determiner(quantity[0], None, None), _after_of_the(words, quantity[1]))
    if couple := _COUPLE.match(words, start):
        return _regardless(Determiner.any(2), _after_of_the(words, couple[1]))
    if word == "everything":
        return _regardless(EVERY, start)
    if word == "both":
        return _regardless(Determiner.exactly(2), _after_of_the(words, start + 1))
    if word in GRAMMAR["universal"]:
        end = _after_of_the(words, start + 1 + (words[start + 1 : start + 3] == ["one", "of"]))
        count = _count(words, end)
        return _regardless(Determiner.exactly(count), end + 1) if count else _regardless(EVERY, end)
    if word == "some":
        return Opening(Determiner.any(1), PLURAL, _after_of_the(words, start + 1))
    if word in GRAMMAR["indefinite"]:
        end = _after_of_the(words, start + 1)
        return Opening(Determiner.any(1), EVERY if word == "any" and end == start + 1 else Determiner.any(1), end)
    if word in GRAMMAR["definite"] or word in GRAMMAR["definite_plural"]:
        count = _count(words, start + 1)
        if count and count > 1:
            return _regardless(Determiner.exactly(count), _after_of_the(words, start + 2))
        return Opening(THE if word in GRAMMAR["definite"] else PLURAL, PLURAL, start + 1)
    if count := _count(words, start):
        return _regardless(Determiner.any(count), _after_of_the(words, start + 1))
    return Opening(THE, PLURAL, start)


def numeral(word: str) -> int | None:
    if word in GRAMMAR["numerals"]:
        return int(GRAMMAR["numerals"].index(word)) + 1
    return int(word) if word.isdecimal() and len(word) < 5 and int(word) else None


def _count(words: list[str], position: int) -> int | None:
    if position >= len(words) or words[position + 1 : position + 2] == ["o'clock"]:
        return None
    return numeral(words[position])


def _regardless(determiner: Determiner, end: int) -> Opening:
    return Opening(determiner, determiner, end)


def _after_of_the(words: list[str], position: int) -> int:
    for skippable in (["of"], GRAMMAR["definite"] + GRAMMAR["definite_plural"]):
        if position < len(words) and words[position] in skippable:
            position += 1
    return position
