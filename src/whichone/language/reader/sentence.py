"""A graph together with the line that it is of, for looking up what its words say."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from whichone.language.english.lexicon import GRAMMAR
from whichone.language.reader import tags
from whichone.language.reader.graph import NOWHERE, Graph
from whichone.language.reader.spelling import Names, meant_by
from whichone.language.reader.words import Word

_LONGEST_BREAK = 3  # harmless words within one stretch


@dataclass(frozen=True)
class Sentence:
    """A word is given by its number."""

    line: str
    words: list[Word]
    graph: Graph
    names: Names

    def tag(self, word: int) -> str:
        return self.graph.tags[word]

    def meant(self, word: int) -> str:
        """In lower case, with any slip of the finger or the ear mended."""
        return meant_by(self.words[word].text, self.tag(word), self.names)

    def under(self, heads: int | Iterable[int], wanted: Collection[str] | None = None) -> list[int]:
        heads = [heads] if isinstance(heads, int) else heads
        return sorted(word for head in heads for word in self.graph.under(head, wanted))

    def is_denied(self, word: int) -> bool:
        same = self.graph.same[word]
        return bool(self.under(word, ["not"])) or (same != NOWHERE and self.tag(same) == "not")

    def first_mention(self, word: int) -> int:
        """Of a thing. A group and one of its members are never the same."""
        same = self.graph.same[word]
        is_repeated = 0 <= same < word and self.tag(same) in (*tags.THINGS, "receiver")
        return self.first_mention(same) if is_repeated and not self._stands_for_a_list(word, same) else word

    def listed_with(self, thing: int) -> list[int]:
        """All the things that share its part in an act, as in "take the cup and the plate"."""
        head = self.graph.heads[thing]
        return self.under(head, tags.THINGS) if head >= 0 and self.tag(head) in tags.ACTS else [thing]

    def mentions(self, word: int) -> list[int]:
        """All the words that stand for the same thing as this one."""
        return self._mentions.get(self.first_mention(word), [word])

    def typed(self, words: Collection[int]) -> str:
        """From the first of these to the last, as it stands in the line."""
        return self.line[self.words[min(words)].start : self.words[max(words)].end] if words else ""

    def echo(self, words: Collection[int]) -> str:
        """The same with its slips mended. Empty if words that do something else stand among them."""
        stretch = range(min(words), max(words) + 1) if words else range(0)
        if any(word not in words and self.tag(word) != tags.HARMLESS for word in stretch):
            return ""
        spelt = ""
        for word in stretch:
            is_apart = spelt and self.words[word].start > self.words[word - 1].end
            spelt += " " * bool(is_apart) + self.meant(word)
        return spelt if not set(spelt) & set(".!?;") else ""

    def with_lead(self, words: Collection[int]) -> list[int]:
        """With the little words before a place: "to the" before "left of the bowl"."""
        start = min(words)
        while start and self.tag(start - 1) == tags.HARMLESS and self.meant(start - 1) in GRAMMAR["place_leads"]:
            start -= 1
        return sorted({*range(start, min(words)), *words})

    def stretches(self, words: Iterable[int]) -> tuple[str, ...]:
        """Each run of these words, as it was typed. A few harmless words do not break a run."""
        runs: list[list[int]] = []
        for word in sorted(words):
            between = range(runs[-1][-1] + 1, word) if runs else ()
            if runs and len(between) <= _LONGEST_BREAK and all(self.tag(one) == tags.HARMLESS for one in between):
                runs[-1].append(word)
            else:
                runs.append([word])
        return tuple(dict.fromkeys(map(self.typed, runs)))

    def _stands_for_a_list(self, word: int, antecedent: int) -> bool:
        """A word can point back at only one of "the cup and the plate", but "them" is both."""
        listed = [one for one in self.listed_with(antecedent) if one < word]
        return GRAMMAR["pronouns"].get(self.meant(word)) == "them" and len(listed) > 1

    @cached_property
    def _mentions(self) -> dict[int, list[int]]:
        mentions: dict[int, list[int]] = {}
        for word in self.graph.tagged((*tags.THINGS, "receiver")):
            mentions.setdefault(self.first_mention(word), []).append(word)
        return mentions
