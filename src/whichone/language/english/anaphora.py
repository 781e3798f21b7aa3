"""The words that lean on what was said before: "it", "the same one", "the other one"."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from whichone.core.description import EVERY, SIZES, THE, Description, Relation
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.realising import Realiser


class Anaphora:
    other, same = "other", "same"  # the attributes that compare a thing with the one that was meant last
    the_other = Description(attributes=(other,))

    def compared_with(self, said: Description, ids: Iterable[str]) -> Description:
        """After these things, "a longer one" is longer than they are."""
        sizes = [rank for rank in said.ranks if rank.key in SIZES and rank.words.endswith("er")]
        if said.opener not in ("a", "an") or not sizes:
            return said
        than = Description(EVERY, among=frozenset(ids), words="that")
        measures = tuple(replace(Realiser().as_measure(rank), than=than) for rank in sizes)
        return replace(
            said, ranks=tuple(one for one in said.ranks if one not in sizes), measures=said.measures + measures
        )

    def bare_name(self, given: str) -> str:
        return given.removeprefix("the ")

    def names_in(self, description: Description) -> list[str]:
        """The given names that it could be: as it was typed, and as it would be said."""
        realised = Realiser()(replace(description, stance=None)).lower()
        return [self.bare_name(words) for words in (description.words, realised)]

    def option_number(self, answer: Description) -> int | None:
        """Of "2" and "number two"."""
        if answer.terse and answer.words == "one":
            return 1
        is_bare = answer.type in (None, *GRAMMAR["number_words"]) and not replace(answer, number=None).is_modified
        is_a_numeral = answer.terse and answer.words in GRAMMAR["numerals"]  # which was taken for a count
        return answer.determiner.take if is_a_numeral and answer.number is None else answer.number if is_bare else None

    def option_position(self, answer: Description) -> int | None:
        """Of "the second one". The last is -1."""
        rank = answer.ranks[0] if len(answer.ranks) == 1 and not replace(answer, ranks=()).is_modified else None
        return {"first": rank.nth, "last": -1 if rank.nth == 1 else None}.get(rank.key) if rank else None

    def whose_side(self, answer: Description) -> Literal["i", "you"] | None:
        """Of "mine" and "your left", as answers."""
        anchors = [rank.anchor for rank in answer.ranks if rank.anchor and rank.key in ("left", "right")]
        said = answer.owner or answer.person or next(iter(anchors), None)
        if answer.type is not None or said not in ("i", "you"):
            return None
        return "i" if said == "i" else "you"

    def is_at_the_speaker(self, place: Relation) -> bool:
        """True of "here"."""
        return place.name == "there" and place.marker == "here"

    def is_pronoun(self, description: Description) -> bool:
        """True of "it", "that one" and "the same thing"."""
        if self.is_personal(description):
            return not description.is_modified
        if replace(description, attributes=(), among=None).says_which:
            return False
        return description.attributes == (() if description.demonstrative else (self.same,))

    def is_anything(self, description: Description) -> bool:
        """True of "anything" and "everything"."""
        is_unbounded = description.determiner.most is None and not description.demonstrative
        return description.proform == "thing" and is_unbounded and not description.says_which

    def is_personal(self, description: Description) -> bool:
        """True of "it", "him" and "them"."""
        return description.type in GRAMMAR["pronouns"]

    def is_plural(self, pronoun: Description) -> bool:
        """True of "them", but not of "both of them", whose determiner says how many."""
        return pronoun.type == "them" and pronoun.determiner == THE

    def needs_antecedent(self, pronoun: Description) -> bool:
        """Not so of "that thing", which may open a conversation."""
        return not pronoun.proform or bool(pronoun.attributes) or pronoun.determiner.take != 1

    def borrows_noun(self, description: Description) -> bool:
        """True of "the blue one", "the other", "another" and "blue"."""
        if description.type is not None or description.use or description.shape or self.is_pronoun(description):
            return False
        is_known_by_a_deed = any(said.subject == "you" for said in description.said)  # "the one you moved first"
        return description.proform != "thing" and description.number is None and not is_known_by_a_deed
