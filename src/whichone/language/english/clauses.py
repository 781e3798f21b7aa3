"""Read who did what: at the start of a statement ("Anna bought ..."), or after a noun ("... that Anna bought")."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from whichone.core.description import Said
from whichone.language.english import dictionary
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, KNOWN_NOUNS, REQUESTS, TALK, Phrases, is_person
from whichone.language.english.places import read_place

WORDS = TALK["clauses"]
ADVERBS, TIMES = Phrases(WORDS["adverbs"]), Phrases(WORDS["times"])
ARTICLES = frozenset(
    word for name in ("definite", "definite_plural", "indefinite", "universal") for word in GRAMMAR[name]
)

_AUXILIARIES = Phrases([*WORDS["auxiliaries"], *WORDS["negators"], *WORDS["adverbs"]])
_BASES = {form: base for base, forms in TALK["irregular"].items() for form in (base, *forms)}
_PLACING = Phrases(
    [phrase for name, group in GRAMMAR["relations"].items() if name not in ("with", "of") for phrase in group]
)
_FUNCTION_WORDS = {
    *ARTICLES,
    *(word for name in ("links", "negations", "stops", "pronouns", "fillers", "numerals") for word in GRAMMAR[name]),
    *(phrase for group in GRAMMAR["relations"].values() for phrase in group if not phrase.endswith(("ing", "s"))),
    *REQUESTS["particles"],
    *("about", "'s", "what", "how", "why", "when", "both", "some"),
}


@dataclass(frozen=True)
class Clauses:
    """`people` are the names that this line capitalises, and the subjects and owners that are already known."""

    people: Collection[str] = ()

    def opening(self, words: list[str], start: int, is_due: bool) -> tuple[Said, int] | None:
        """A subject and its verb, and where they end. Where a subject `is_due`, any unknown word can be a name."""
        word, following = [*words[start : start + 2], "", ""][:2]
        if word in WORDS["subjects"] or word in self.people:
            subject, at = word, start + 1
        elif word in ("my", "our", "your") and following and (is_person(following) or _may_be_a_name(following)):
            subject, at = following, start + 2
        elif is_due and _may_be_a_name(word):
            subject, at = word, start + 1
        else:
            return None
        end = _AUXILIARIES.skip(words, at)
        negated = bool(set(words[at:end]) & set(WORDS["negators"]))
        verb = words[end] if end < len(words) else ""
        if not verb or verb in _FUNCTION_WORDS:
            has = end > at and stem(words[end - 1]) == stem("have")
            return (Said(stem("have"), subject, negated), end) if has else None
        is_inflected = (
            verb in _BASES or verb.endswith("ed") or (verb.endswith("s") and singular(verb) not in KNOWN_NOUNS)
        )
        if subject in WORDS["subjects"] or is_inflected or end > at:
            return Said(stem(verb), subject, negated), end + 1
        return None

    def relative(self, words: list[str], start: int) -> tuple[Said, int] | None:
        """A relative clause, which runs on until something says where the thing is."""
        is_marked = words[start] in (*WORDS["relatives"], "did", "do", "does")  # "which book did I recommend"
        opened = self.opening(words, start + is_marked, is_due=is_marked) or self._passive(words, start + is_marked)
        if opened is None:
            return None
        said, end = opened
        rest = end
        while end < len(words) and words[end] not in (",", "and") and not _says_where(words, end):
            end += 1
        return replace(said, extras=content(words[rest:end])), end

    def _passive(self, words: list[str], start: int) -> tuple[Said, int] | None:
        """As in "written by Anna". Only a known person counts: "parked by the tree" says where."""
        at = _AUXILIARIES.skip(words, start)
        verb, by, who = [*words[at : at + 3], "", "", ""][:3]
        who = {"me": "i", "us": "we"}.get(who, who)
        if by == "by" and (verb in _BASES or verb.endswith("ed")) and who in (*self.people, *WORDS["subjects"]):
            return Said(stem(verb), who, "not" in words[start:at]), at + 3
        return None


def stem(verb: str) -> str:
    """The same for all forms of a verb. It need not be a word: "liked" and "likes" give "lik"."""
    word = _BASES.get(verb) or re.sub(r"(?<=..)ie[sd]$", "y", verb)
    if word not in _BASES and not word.endswith("eed"):
        word = re.sub(r"(?<=..)(ing|ed|(?<!s)s)$", "", word)
    return re.sub(r"(.)\1$", r"\1", word.removesuffix("e"))


def stems(verbs: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, verbs))


def content(words: list[str]) -> tuple[str, ...]:
    kept, at = [], 0
    while (at := ADVERBS.skip(words, at)) < len(words):
        kept += [] if words[at] in _FUNCTION_WORDS else [stem(words[at])]
        at += 1
    return tuple(kept)


def is_vocabulary(word: str) -> bool:
    """Whether the word describes things in scenes, and so is neither a name nor small talk."""
    graded = (group for table in ("places", "sizes") for lists in GRAMMAR[table].values() for group in lists)
    return singular(word) in KNOWN_NOUNS or word in BASIC_COLOUR or any(word in group for group in graded)


def capitalised(text: str) -> set[str]:
    """The words that the text spells as names."""
    words = re.findall(r"[^\W\d_]+", text)
    opens_a_sentence = set(re.findall(r"[.!?]\s+([^\W\d_]+)", text))
    verbs = {word for word in opens_a_sentence if dictionary.uses(word.lower()).verb >= 0.5}
    names = {word.lower() for word in words[1:] if word.istitle() and len(word) > 1 and word not in verbs}
    is_shouted = 2 * len(names) > len(words)
    return set() if is_shouted else {name for name in names if not (is_vocabulary(name) or name in ARTICLES)}


def _may_be_a_name(word: str) -> bool:
    is_other = word in _FUNCTION_WORDS or word in GRAMMAR["adjectives"] or word in REQUESTS["verbs"] or word in _BASES
    return word.isalpha() and not (is_other or is_vocabulary(word) or _AUXILIARIES.match([word]))


def _says_where(words: list[str], at: int) -> bool:
    """Not so of the preposition that is left over in "the chair I sat on", or of "in Paris"."""
    placing = _PLACING.match(words, at)
    return bool(read_place(words, at) or (placing and set(words[placing[1] :][:1]) & {*ARTICLES, *TALK["pronouns"]}))
