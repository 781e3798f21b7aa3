"""Tell a statement about a thing from a request for one: "I recommend the book", "call it the spice jar"."""

from dataclasses import dataclass, replace

from whichone.core.description import Said
from whichone.language.english.clauses import (
    ADVERBS,
    ARTICLES,
    TIMES,
    WORDS,
    Clauses,
    content,
    is_vocabulary,
    stem,
    stems,
)
from whichone.language.english.lexicon import GRAMMAR, OWNER_OF, REQUESTS, TALK, Phrases
from whichone.language.english.tokens import joined

OWNS, IS, CONTAINS = stem("own"), "be", stem("contain")
PRONOUNS = frozenset((*TALK["pronouns"], *GRAMMAR["demonstratives"]))

_PREAMBLES = Phrases([*WORDS["preambles"], *WORDS["times"], *REQUESTS["courtesies"], *TALK["remarks"], ","])
_REQUESTS = Phrases([*REQUESTS["openers"], *REQUESTS["wishes"]])
_NAMING_OPENERS = Phrases([*REQUESTS["openers"], "i will", "we will", "i", "we", "from now on", "please", "just", ","])
_RELATIONS = Phrases(
    [phrase for table in ("relations", "distances") for group in GRAMMAR[table].values() for phrase in group]
)
_NAMING, _OWNING, _CONTAINING = (stems(WORDS[name]) for name in ("naming", "owning", "containing"))


@dataclass(frozen=True)
class Statement:
    about: list[str]  # the words of the referring phrase
    said: tuple[Said, ...] = ()
    name: str | None = None


def read_statement(sentence: list[str], clauses: Clauses) -> Statement | None:
    start = _PREAMBLES.skip(sentence, 0)
    words = sentence[
        start + (start > 0 and sentence[start : start + 1] == ["that"] and _opens_phrase(sentence, start + 1)) :
    ]
    while words and words[-1] in (",", "please", "thanks"):
        words = words[:-1]
    if named := _naming(words):
        return named
    return None if not words or _REQUESTS.match(words) else _deed(words, clauses) or _predication(words, clauses)


def same_verb(verb: str) -> str:
    """Whoever has a thing owns it, and what holds sugar contains it."""
    return OWNS if verb in _OWNING else CONTAINS if verb in _CONTAINING else verb


def _naming(words: list[str]) -> Statement | None:
    start = _NAMING_OPENERS.skip(words, 0)
    if start + 2 >= len(words) or stem(words[start]) not in _NAMING or not _opens_phrase(words, start + 1):
        return None
    rest = words[start + 1 :]
    rest = rest[:-3] if rest[-3:] == ["from", "now", "on"] else rest
    # The name starts at the last article that no preposition governs, or else it is the last word.
    governed = {found[1] for at in range(len(rest)) if (found := _RELATIONS.match(rest, at))}
    articles = (
        at
        for at in range(len(rest) - 2, 0, -1)
        if rest[at] in ARTICLES and not (at in governed or rest[at - 1] == "to")
    )
    cut = 1 if rest[0] in TALK["pronouns"] else next(articles, None) or _end_of_vocabulary(rest)
    return _named(rest[:cut], rest[cut:])


def _end_of_vocabulary(words: list[str]) -> int:
    known = [at for at, word in enumerate(words[:-1]) if is_vocabulary(word) or word in ("one", *PRONOUNS)]
    return known[-1] + 1 if known else len(words) - 1


def _named(about: list[str], name: list[str]) -> Statement | None:
    has_article = name[:1] in (["the"], ["a"], ["an"], ["my"], ["our"])
    bare = [word for word in name[has_article:] if word != ","]
    return Statement(about, name="the " * has_article + joined(bare)) if about and bare else None


def _deed(words: list[str], clauses: Clauses) -> Statement | None:
    """Somebody does something with the thing: "Anna gave me the red cup yesterday"."""
    opened = clauses.opening(words, 0, is_due=True)
    if opened is None:
        return None
    said, end = opened
    start = next((at for at in range(end, min(end + 4, len(words))) if _opens_phrase(words, at)), None)
    if start is None:
        return None
    start += words[start] in ("her", "him", "them") and _opens_phrase(words, start + 1)  # "I gave her the cup"
    stop = next((at for at in range(start + 1, len(words)) if _ends_object(words, at)), len(words))
    return Statement(words[start:stop], (replace(said, extras=content(words[end:start] + words[stop:])),))


def _ends_object(words: list[str], at: int) -> bool:
    word, rest = words[at], words[at + 1 :]
    is_aside = (
        word in ("for", "to", "from", "in", "at", "with")
        and not _RELATIONS.match(words, at - 1)
        and (word == "for" or _is_outside_the_scene(rest))
    )
    ends = (
        ADVERBS.match(words, at),
        TIMES.match(words, at),
        word in REQUESTS["enders"],
        words[at - 1] in TALK["pronouns"][:3],
    )
    return is_aside or any(ends)


def _is_outside_the_scene(words: list[str]) -> bool:
    """True of "Paris", but not of "the box" or "red"."""
    return bool(words) and not any(map(is_vocabulary, words)) and not _opens_phrase(words, 0)


def _predication(words: list[str], clauses: Clauses) -> Statement | None:
    """The thing is the subject: "the red cup is Anna's", "the left jar holds sugar"."""
    at = _main_verb(words, clauses) if _opens_phrase(words, 0) else None
    if at is None:
        return None
    about, verb, rest = words[:at], words[at], words[ADVERBS.skip(words, at + 1) :]
    negated = rest[:1] == ["not"]
    rest = rest[negated:]
    if not rest or about[0] == "which":
        return None
    if stem(verb) in _CONTAINING or verb == "has":
        return Statement(about, (Said(CONTAINS, extras=content(rest)),))
    if stem(verb) == "belong":
        return Statement(about, (Said(OWNS, "i" if rest[-1] == "me" else rest[-1]),))
    if stem(rest[0]) in _NAMING and rest[1:] and not negated:
        return _named(about, rest[1:])
    if "'s" in rest[1:] or rest[0] in OWNER_OF:
        return _ownership(about, rest, negated)
    if rest[0] == "the" and ("'s" in about[1:] or about[0] in OWNER_OF) and any(map(is_vocabulary, rest)):
        return _ownership(rest, about, negated)  # "Anna's mug is the blue one"
    if rest[0] in ARTICLES:  # "it is the red one" asks for it
        is_name = about[-1] not in PRONOUNS and "one" not in rest and not negated
        return _named(about, rest) if is_name else None
    if _RELATIONS.match(rest) or is_vocabulary(rest[0]):  # "the cup is on the left" describes what can be seen
        return None
    if len(rest) == 1 and rest[0] in clauses.people and not negated:
        return _named(about, rest)
    if rest[-2:-1] == ["by"] and rest[:-2]:
        return Statement(about, (Said(stem(rest[0]), "i" if rest[-1] == "me" else rest[-1], negated),))
    return Statement(about, (Said(IS, None, negated, content(rest)),))


def _ownership(about: list[str], rest: list[str], negated: bool) -> Statement:
    """The rest is "Anna's", "mine" or "my favourite mug"."""
    after = rest.index("'s") + 1 if "'s" in rest[1:] else 1
    owner, thing = OWNER_OF[rest[0]] if after == 1 else rest[after - 2], rest[after:]
    if thing and is_vocabulary(thing[-1]):
        about = [*about, thing[-1]] if about[-1] in GRAMMAR["demonstratives"] else about
        about = [thing[-1] if word == "one" else word for word in about]
    qualities = content([word for word in thing if not is_vocabulary(word)])
    return Statement(about, (Said(OWNS, owner, negated), *([Said(IS, None, negated, qualities)] if qualities else [])))


def _main_verb(words: list[str], clauses: Clauses) -> int | None:
    """The first verb that belongs to no relative clause."""
    at = 1
    while at < len(words):
        if opened := clauses.opening(words, at, is_due=at > 1 and words[at - 1] in WORDS["relatives"]):
            at = opened[1]
            continue
        is_verb = words[at] in (*WORDS["copulas"], "belongs", "belong", "belonged", "holds", "contains")
        is_verb |= words[at] == "has" and words[-2:] == ["in", "it"]
        if is_verb and (at == 1 or words[at - 1] not in WORDS["relatives"]):
            return at
        at += 1
    return None


def _opens_phrase(words: list[str], at: int) -> bool:
    word = words[at] if at < len(words) else ""
    return word in ARTICLES or word in PRONOUNS or word in ("both", "some") or words[at + 1 : at + 2] == ["'s"]
