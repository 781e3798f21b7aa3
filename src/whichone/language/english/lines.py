"""Take a line of conversation apart: a yes or no, statements, and a referring phrase."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from whichone.core.description import EVERY, Description, Determiner
from whichone.language.english.clauses import ARTICLES, WORDS, Clauses, capitalised, is_vocabulary
from whichone.language.english.determiners import numeral
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import GRAMMAR, NOUNS, REQUESTS, TALK, Phrases
from whichone.language.english.loose.tidying import tidied
from whichone.language.english.loose.words import Names
from whichone.language.english.parser import words_within_limit
from whichone.language.english.places import read_ordinal
from whichone.language.english.reading import readings
from whichone.language.english.requests import requested, sentences_of, unwrap
from whichone.language.english.statements import PRONOUNS, Statement, read_statement
from whichone.language.english.tokens import OPENING_RIGHT, words_of

_SIGNALS = Phrases({phrase: name for name in ("yes", "no", "neither", "cancel", "all", "any") for phrase in TALK[name]})
_PADDING = Phrases([*REQUESTS["courtesies"], *TALK["remarks"], ",", "."])
_CORRECTIONS = Phrases(
    ["i mean", "i meant", *(f"{word} {verb}" for word in ("it", "that", "this") for verb in ("is", "was"))]
)
_REWRITES = [
    (re.compile(r"^.+ no (?:, )?wait\b"), ""),  # whoever corrects themselves takes back what came before
    (re.compile(r"\b(?:to|on) its (left|right)\b(?: side)?"), r"to the \1 of it"),
    (re.compile(r"^(?=does not matter\b)"), "it "),
    (re.compile(r"^(?=do not (?:care|mind)(?: \.)?$)"), "i "),
    (re.compile(r"\bone more\b"), "another"),
    (re.compile(r"^how many (.+) (?:are there|do you see|can you see)\b"), r"all \1"),
]
_THE_OTHER = re.compile(
    r"^\s*not (the [\w ]*?(\w+))(?:,|,? but) the other(?: one| \2)?(?=\s*(?:[,.!]|$))", re.IGNORECASE
)
# After a question, these rule an option out, and are no statements about it.
_REJECTIONS = [
    (re.compile(r"^(?:no (?:, )?)?i (?:do|did) not (?:want|need|mean)\b"), "not"),
    (re.compile(r"^(the .+) is (?:wrong|the wrong one|not it)\b"), r"not \1"),
]


@dataclass(frozen=True)
class Line:
    signal: str | None  # "yes", "no", "neither", "cancel", "all" or "any"
    statements: list[Statement]
    phrase: list[str]  # it may be no phrase at all: see `refers`
    is_request: bool  # as opposed to a bare phrase, which may answer a question
    clauses: Clauses
    words: list[str]  # all but the signal and the statements, of which the phrase is a part

    @property
    def quantity(self) -> Determiner | None:
        """How many of a question's contenders it takes, if it is "both", "all of them" or "either"."""
        if self.signal == "all":
            return Determiner.exactly(2) if "both" in self.phrase else EVERY
        return Determiner.any(1) if self.signal == "any" else None

    @property
    def position(self) -> int | None:
        """The option that it picks by its place in a question: 2 for "the second one", and -1 for "the last"."""
        words = [word for word in self.phrase if word not in ("the", "one")]
        if len(words) != 1:
            return None
        return TALK["positions"].get(words[0]) or read_ordinal(words[0])

    @property
    def number(self) -> int | None:
        """The number that it consists of: 2 for "two", "#2" and "number 2"."""
        words = [word for word in self.phrase if word not in ("the", "number", "no", "nr", "#", ".")]
        if len(words) != 1 or self.phrase == ["the", "one"]:
            return None
        return int(words[0]) if words[0].isdecimal() and len(words[0]) < 10 else numeral(words[0])

    @property
    def numbers(self) -> list[int]:
        """Those of "1 and 3", if it is only a list of numbers."""
        numbers = [numeral(word) for word in self.phrase if word not in ("number", "numbers", "and", ",", ".")]
        return [number for number in numbers if number] if all(numbers) and "and" in self.phrase else []

    @property
    def adds_an_alternative(self) -> bool:
        return self.words[:1] in (["or"], ["nor"])

    @property
    def ruled_out(self) -> "Line | None":
        """What it says is not meant, if that is all: "the left one" for "not the left one"."""
        if self.phrase[:1] != ["not"] or not self.phrase[1:] or {",", "but"} & set(self.phrase):
            return None
        rest = self.phrase[1:]
        return replace(self, signal=None, phrase=rest, words=rest)


def read_line(text: str, people: Collection[str], was_asked: bool = False, names: Names | None = None) -> Line:
    clauses, names = Clauses({*people, *capitalised(text)}), names or Names()
    words = words_within_limit(OPENING_RIGHT.sub("", with_other_named(text)))
    spelt = " ".join(tidied(words, replace(names, values={*names.values, *clauses.people})))
    for pattern, replacement in _REWRITES + _REJECTIONS * was_asked:
        spelt = pattern.sub(replacement, spelt)
    words = spelt.split()
    signal, words = _signal(words[_PADDING.skip(words, 0) :])
    statements, rest = [], list[str]()
    for sentence in sentences_of(words):
        if statement := read_statement(sentence, clauses):
            statements.append(statement)
        elif _PADDING.skip(sentence, 0) < len(sentence):
            rest += [*sentence, "."]
    if correction := _CORRECTIONS.match(rest):
        rest = rest[correction[1] :]
    return Line(signal, statements, _pronoun_alone(unwrap(rest)), bool(requested(rest)), clauses, rest)


def with_other_named(text: str) -> str:
    """ "Not the red cup but the other" becomes "the cup, not the red cup"."""
    return _THE_OTHER.sub(r"the \2, not \1", text)


def refers(phrase: list[str], nouns: Collection[str]) -> bool:
    """Whether words that no request introduces are about a thing, and not small talk."""
    if not phrase or (phrase[0] in WORDS["subjects"] and phrase[1:]):
        return False
    is_pronoun = phrase[0] in PRONOUNS and not phrase[2:]
    is_definite = phrase[0] in (*GRAMMAR["definite"], "both") and phrase[0] not in PRONOUNS
    is_a_use = phrase[0] in ("something", "anything") and phrase[1:2] in (["to"], ["for"])
    return is_pronoun or is_definite or is_a_use or "'s" in phrase or names_a_thing(phrase, nouns)


def names_a_thing(words: list[str], nouns: Collection[str]) -> bool:
    spellings = f" {' '.join(words)} ", f" {' '.join(map(singular, words))} "
    is_known = any(f" {noun} " in spelling for noun in nouns for spelling in spellings)
    return is_known or any(is_vocabulary(word) or singular(word) in NOUNS["empty"][:3] for word in words)


class Lines:
    """Lines of conversation, and the phrases in them. A phrase is a list of words."""

    read = staticmethod(read_line)
    words = staticmethod(words_of)
    with_other_named = staticmethod(with_other_named)
    refers = staticmethod(refers)
    names_a_thing = staticmethod(names_a_thing)

    def readings(self, phrase: list[str], names: Names, line: Line | None) -> list[Description]:
        """Likeliest first. Only within a `line` is "I recommended" something said, and not free text."""
        is_whole = (
            line is not None and phrase is line.phrase and phrase[:1] not in ([word] for word in TALK["pronouns"])
        )
        return readings(line.words if line and is_whole else phrase, phrase, names, line.clauses if line else None)

    def bare_name(self, given: str) -> str:
        """A given name without its article."""
        return given.removeprefix("the ")


def _signal(words: list[str]) -> tuple[str | None, list[str]]:
    """The signal that opens the line, and the words after it."""
    found = _SIGNALS.match(words)
    if found is None:
        return None, words
    signal, end = found
    rest = words[_PADDING.skip(words, end) :]
    if signal in ("all", "any"):
        return (None if rest else signal), words
    is_apart = len(rest) < len(words) - end or not rest or rest[0] in (*ARTICLES, *PRONOUNS, *WORDS["subjects"], "not")
    return (signal, rest) if is_apart else (None, words)


def _pronoun_alone(phrase: list[str]) -> list[str]:
    """What follows "it" says what to do with it. "Him" before an article is who gets the thing."""
    if not phrase or phrase[0] not in TALK["pronouns"]:
        return phrase
    if phrase[1:] and phrase[1] in ARTICLES and phrase[0] != "it":
        return phrase[1:]
    return phrase if phrase[0] == "her" and any(map(is_vocabulary, phrase[1:2])) else phrase[:1]
