"""The classes of words that loose speech is marked by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from whichone.language.english import dictionary
from whichone.language.english.inflection import plural, singular
from whichone.language.english.lexicon import (
    BASIC_COLOUR,
    GRAMMAR,
    KNOWN_NOUNS,
    NOUNS,
    REQUESTS,
    SHADE_OF,
    Phrases,
    load_words,
)

LOOSE = load_words("loose")


def _meanings(*tables: dict[str, list[str]]) -> dict[str, str]:
    return {phrase: name for table in tables for name, phrases in table.items() for phrase in phrases}


_RELATIONS = _meanings(GRAMMAR["relations"], GRAMMAR["distances"], LOOSE["relations"])
_RANKS = {
    word: (key, bool(is_strict))
    for table in (GRAMMAR["places"], GRAMMAR["sizes"], LOOSE["ranks"])
    for key, lists in table.items()
    for is_strict, words in enumerate(lists)
    for word in words
}
RELATIONS, RANKS, STANCES = Phrases(_RELATIONS), Phrases(_RANKS), Phrases(_meanings(LOOSE["stances"]))
NEGATIONS, GLUE = Phrases([*GRAMMAR["negations"], "never", "doesnt", "isnt"]), Phrases(LOOSE["glue"])
ARTICLES = frozenset(
    word for name in ("definite", "definite_plural", "indefinite", "universal") for word in GRAMMAR[name]
) | {"both", "some"}
FUNCTION_WORDS = frozenset(
    (
        *(word for name in ("copulas", "relatives", "conjunctions", "pronouns", "unnamed") for word in LOOSE[name]),
        *(phrase for phrase in (*_RELATIONS, *GRAMMAR["negations"], *LOOSE["glue"]) if phrase not in _RANKS),
        *ARTICLES,
        *",.",
    )
)
# Every word that the grammar knows, which is what a slip is likeliest to be.
GRAMMAR_WORDS = frozenset(
    word
    for phrase in (*FUNCTION_WORDS, *_RANKS, *BASIC_COLOUR, *SHADE_OF, *GRAMMAR["ordinals"], *GRAMMAR["numerals"])
    for word in phrase.split()
)
# The words that make a relation with the word after them: "next" and "closest", before "to".
OPENERS = {
    last: frozenset(phrase.split()[0] for phrase in _RELATIONS if phrase.split()[1:] == [last])
    for last in ("to", "from")
}
_NEVER_NOUNS = FUNCTION_WORDS - KNOWN_NOUNS  # "can" is both
ASKING = frozenset((*REQUESTS["verbs"], *LOOSE["asking"]))
_WISHING = frozenset(word for phrase in (*REQUESTS["openers"], *REQUESTS["wishes"]) for word in phrase.split())
_LONGEST_NAME = 6  # words


@dataclass(frozen=True)
class Names:
    """What the things of one scene are called."""

    nouns: Collection[str] = ()  # labels, aliases, and taught or given names
    values: Collection[str] = ()  # the words of their attributes
    in_room: bool = False
    has_pixels: bool = False
    on_board: bool = False  # the things stand on a game board
    kept: Collection[str] = ()  # further words that are no slips

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for name in (*self.nouns, *self.values) for word in name.split())

    @cached_property
    def spellings(self) -> frozenset[str]:
        """What a slip may be mended into."""
        return GRAMMAR_WORDS | self.words | {plural(name.rpartition(" ")[2]) for name in self.nouns if name.strip()}

    @cached_property
    def _closed_up(self) -> dict[str, str]:
        return {name.replace(" ", ""): name for name in sorted(self.nouns)}

    def is_whole(self, word: str) -> bool:
        """Whether it names the scene itself, so that "the middle of" it needs no landmark."""
        is_the_board = self.on_board and word in NOUNS["boards"]
        return is_the_board or (word in LOOSE["wholes"] and word not in self.nouns)

    def name_at(self, words: list[str], start: int) -> tuple[str, bool, int] | None:
        """The longest name for a thing that begins here, whether it is in the plural, and its end."""
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            *first, last = words[start:end]
            is_listed = " ".join(words[start:end]) in self.nouns or " ".join(words[start:end]) in KNOWN_NOUNS
            if first and not is_listed and (last in _NEVER_NOUNS or words[start] in ARTICLES):
                continue
            for form in dict.fromkeys((singular(last, self.nouns), last)[:: -1 if last in NOUNS["pairs"] else 1]):
                if name := self._known([*first, form]):
                    return name, form != last and " ".join(words[start:end]) not in self.nouns, end
        return None

    def _known(self, words: list[str]) -> str | None:
        name = " ".join(words)
        if own := self._closed_up.get("".join(words)):
            return own
        if len(words) == 1:
            return name if name in KNOWN_NOUNS or is_thing(name) else None
        if words[0] in FUNCTION_WORDS:
            return None
        if "".join(words) in KNOWN_NOUNS and name not in KNOWN_NOUNS:
            return "".join(words)
        is_described = words[0] in BASIC_COLOUR or words[0] in _RANKS  # WordNet has a "red table" or two
        is_described |= words[-1] in NOUNS["vague"] and dictionary.uses(words[0]).adjective > 0.9  # "electronic device"
        is_compound = not is_described and dictionary.is_compound(name) and dictionary.thingness(name) > 0.3
        return name if name in KNOWN_NOUNS or is_compound else None


def is_thing(noun: str) -> bool:
    return dictionary.thingness(noun) >= 0.15 and dictionary.uses(noun).noun >= 0.15 and noun not in GRAMMAR_WORDS


def is_quality(word: str) -> bool:
    """Whether it can say what a thing is like: "open", "striped"."""
    return word in GRAMMAR["adjectives"] or dictionary.uses(word).adjective >= 0.3


def is_action(word: str) -> bool:
    """Whether it is mostly a verb or an adverb, which say little between a thing and its landmark."""
    uses = dictionary.uses(word)
    return uses.verb + uses.adverb >= 0.5


def telling(words: Sequence[str]) -> list[str]:
    """Without "I want to" and "here", which would bring a kind of thing to mind as any word does."""
    return [word for word in words if word not in FUNCTION_WORDS and word not in _WISHING]


def says_a_use(words: Sequence[str]) -> bool:
    """Whether, the words of asking aside, any are left that could say what a thing is for."""
    if len(words) == 2 and words[0] == "to" and dictionary.uses(words[1]).verb > 0.5:  # even "to sit"
        return True
    content = (word for word in words if word not in FUNCTION_WORDS and word not in LOOSE["meta"])
    return any(dictionary.is_word(word) and dictionary.lemma(word, "verb") not in ASKING for word in content)
