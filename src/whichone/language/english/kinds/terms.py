"""A noun or a label taken apart: "diet cola can" is a can, with cola in it, which is diet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from whichone.core.boxes import Floats
from whichone.language.english import associations, dictionary, inflection, lexicon
from whichone.language.english.kinds.things import Thing, Things, key_of
from whichone.language.english.lexicon import KNOWN_NOUNS
from whichone.language.english.tokens import words_of_label

_MOST_WORDS, _MOST_LETTERS = 8, 200  # of a name, that are looked at
_LEAST_THINGNESS = 0.25  # for a noun to name a kind that can be looked for
# The dictionary has no entry for the usual sense of WordNet's topmost nouns. Each is reached from a kind just below it.
_BELOW_TOP = {"person": "traveler", "animal": "invertebrate"}


class Term:
    def __init__(self, name: str, things: Things) -> None:
        self._things = things
        spelt = [word for word in words_of_label(name[-_MOST_LETTERS:]) if word != "'s"][-_MOST_WORDS:]
        self.keys = frozenset(map(key_of, spelt))
        words, self.numbers = self._without_numbers(spelt)
        self.words = words = self._head_last(words)
        self.key = self._key(words)

        start = next((at for at in range(len(words)) if self._listed(words[at:])), len(words) - 1)
        self.head, self.last = self._key(words[start:]), key_of(words[-1])
        self.modifiers = [*words[:start], *self.numbers]
        self.thing = self._listed(words[start:])
        named = list(self._things_in(words[:start] if self.thing else words))
        self.heads = {self.head, *map(key_of, self.thing.line.names[:1] if self.thing else ())}  # with its usual name
        self.is_listed = self.thing is not None and start == 0

        is_a_container = self.head in things.containers or (self.thing is not None and self.thing.is_a("container"))
        packed = sorted((thing for thing in named if thing.containers), key=lambda thing: thing.line.is_brand)
        self.contents = packed[-1] if packed and is_a_container else None
        for brand in (thing for thing in named if thing.line.is_brand):  # "Oreo cookie" and "Fanta grape drink"
            if self.thing is None or self.head in brand.kinds or _are_of_a_sort(brand, self.thing):
                self.thing = brand
        # What the name says that the thing is. The coffee in a cup is only likely to be meant by it.
        is_packed = self.contents and self.head in self.contents.containers and not self._is_tableware()
        self.identities = [thing for thing in (self.thing, self.contents if is_packed else None) if thing]
        self.mentioned = [thing for thing in named if thing not in self.identities]

        self.name = " ".join(words)
        endings = (" ".join(words[at:]) for at in range(len(words)))
        self.headword = next(filter(_is_a_physical_compound, endings), words[-1])  # what the dictionary is asked about
        is_a_brand = self.thing is not None and self.thing.line.is_brand
        if self.thing and is_a_brand:
            self.headword = self.thing.common_name
        is_a_top = self.thing is not None and self.thing.line.names[0] in _BELOW_TOP and self.is_listed
        self.above = _above(self.thing.line.names[0] if self.thing and is_a_top else self.headword)
        self.senses = {sense for sense, steps in self.above.items() if steps == 0}
        self.first_sense = next(iter(self.above), 0)
        self.vector = associations.name_vector(self.headword if is_a_brand else self.name)

        self.names_no_kind = self.thing is not None and self.thing.is_a("thing")
        self.thingness = dictionary.thingness(self.headword)
        self.is_known = bool(self.thing) or self.headword in KNOWN_NOUNS or self.thingness >= _LEAST_THINGNESS
        self.is_known &= not self.is_a("portion")  # a piece may be of anything
        self.is_common_noun = self.is_known and not is_a_brand
        self.is_worn = lexicon.is_worn(self.name)
        self.is_person = self.is_a("person") or lexicon.is_person(self.headword) or self._may_be_a_person()
        own = lexicon.senses(self.thing.line.names[0]) if self.thing else set()
        own |= set() if is_a_brand else lexicon.senses(self.headword)
        self.listed_senses, self.listed_kinds = own, lexicon.ancestors(own)

    def is_a(self, key: str) -> bool:
        return key in self._all_names

    def accounts_for(self, word: str) -> bool:
        """Whether the name has the word, or it goes without saying."""
        key = key_of(word)
        return key in self.keys or key in self._all_names or (len(key) > 3 and key in self.key) or word in self.true

    def mentions_more_than(self, other: "Term") -> bool:
        """Whether it names a thing beside itself, such as a flavour or a room, that the other does not."""
        return any(thing.parents and not other.accounts_for(thing.line.names[0]) for thing in self.mentioned)

    @cached_property
    def true(self) -> frozenset[str]:
        """The words that the facts say of it. Jalapeno chips are spicy, but a coffee grinder has no caffeine."""
        own = {word for thing in self.identities[-1:] for word in thing.words}  # of the contents, if it has any
        added = {word for thing in self._qualifiers if not thing.parents for word in thing.line.words}
        return frozenset((own | added) - self._taken_away)

    @cached_property
    def flavours(self) -> frozenset[str]:
        return frozenset(word for thing in self._qualifiers for word in thing.line.words)

    @cached_property
    def denied(self) -> frozenset[str]:
        return frozenset(self._taken_away.union(*(thing.denied for thing in self.identities[-1:])) - self.true)

    @cached_property
    def neighbourly(self) -> Counter[str]:
        """For each name and word, the share of the listed things most like this of which it is true."""
        shares: Counter[str] = Counter()
        for thing, share in self._things.neighbours(self.vector):
            shares.update(dict.fromkeys({*thing.names, *thing.kinds, *thing.containers[:1], *thing.words}, share))
        return shares

    @cached_property
    def name_vectors(self) -> Floats:
        """Of all that it may be called. The last row is of zeros."""
        lines = [thing.line for own in self.identities for thing in own.lineage() if not thing.line.is_brand]
        return associations.stored_vectors("noun", [*(name for line in lines for name in line.names), ""])

    @cached_property
    def word_vectors(self) -> tuple[Floats, Floats]:
        """Of what is true of it, and of what is denied. The last row of each is of zeros."""
        true, denied = sorted(self.true | self.flavours), sorted(self.denied)
        return associations.stored_vectors("cue", [*true, ""]), associations.stored_vectors("cue", [*denied, ""])

    @cached_property
    def _all_names(self) -> frozenset[str]:
        return frozenset(key for thing in self.identities for key in thing.names | thing.kinds)

    @cached_property
    def _qualifiers(self) -> list[Thing]:
        """The other things in the name that say what this one is like."""
        return [
            thing
            for thing in self.mentioned
            if not thing.parents or any(_are_of_a_sort(thing, own) for own in self.identities)
        ]

    @cached_property
    def _taken_away(self) -> set[str]:
        return {word for thing in self._qualifiers if not thing.parents for word in thing.denied}

    def _may_be_a_person(self) -> bool:
        return self.thing is None and next(iter(_above("person"))) in self.above

    def _is_tableware(self) -> bool:
        return self.thing is not None and self.thing.is_a("tableware")

    def _without_numbers(self, spelt: list[str]) -> tuple[list[str], list[str]]:
        """The words, with the last in the singular, and the numbers, unless those belong to a name such as 7 Up."""
        words = [word for word in spelt if not word.isdecimal()]
        if not words or any(self._listed(spelt[at : at + 2]) for at, word in enumerate(spelt) if word.isdecimal()):
            return spelt or ["?"], []
        return words, [word for word in spelt if word.isdecimal()]

    def _head_last(self, words: list[str]) -> list[str]:
        """A bag of chips is a chips bag, "apple sliced" is a sliced apple, and a slice of pizza is pizza."""
        if "of" in words[1:-1] and not self._listed(words):
            cut = words.index("of", 1)
            words = words[cut + 1 :] + words[:cut]
        if _is_an_afterthought(words[-1]) and self._listed(words[-2:-1]) and not self._listed(words[-2:]):
            words = [words[-1], *words[:-1]]
        last = self._listed([_singular(words[-1])])
        if len(words) > 1 and last and last.is_a("portion") and not self._listed(words):
            words = words[:-1]
        return [*words[:-1], _singular(words[-1])] if not self._listed(words) or _is_plain_plural(words[-1]) else words

    def _things_in(self, words: Sequence[str]) -> Iterator[Thing]:
        """By the longest names, from the left."""
        start = 0
        while start < len(words):
            end = next((end for end in range(len(words), start, -1) if self._listed(words[start:end])), start + 1)
            if thing := self._listed(words[start:end]):
                yield thing
            start = end

    def _listed(self, words: Sequence[str]) -> Thing | None:
        return self._things.named(self._key(words))

    @staticmethod
    def _key(words: Sequence[str]) -> str:
        return key_of(" ".join(words))


def _singular(word: str) -> str:
    return word if word in KNOWN_NOUNS else inflection.singular(word)


def _above(noun: str) -> dict[int, int]:
    """The dictionary's kinds at and above a noun, commonest sense first, with the steps up to each."""
    if noun not in _BELOW_TOP:
        return dictionary.kinds_above(noun)
    return {kind: steps - 1 for kind, steps in dictionary.kinds_above(_BELOW_TOP[noun]).items() if steps}


def _is_a_physical_compound(words: str) -> bool:
    """The dictionary's only kitchen cabinet is a group of advisers."""
    return dictionary.is_compound(words) and dictionary.first_sense(words) > 0


def _is_an_afterthought(word: str) -> bool:
    uses = dictionary.uses(word)
    return word not in KNOWN_NOUNS and (uses.adjective > 0.5 or (uses.verb > 0.5 and word.endswith("ed")))


def _is_plain_plural(word: str) -> bool:
    return word == f"{_singular(word)}s"


def _are_of_a_sort(thing: Thing, other: Thing) -> bool:
    """Whether they have a kind in common, however broad."""
    return not thing.kinds.isdisjoint(other.kinds)
