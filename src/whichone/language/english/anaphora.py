"""The words that lean on what was said before: "it", "the same one", "the other one"."""

from dataclasses import replace

from whichone.core.description import THE, Description, Determiner
from whichone.language.english.lexicon import TALK


class Anaphora:
    other, same = "other", "same"  # the attributes that compare a thing with the one that was meant last
    the_other = Description(attributes=(other,))

    def is_pronoun(self, description: Description) -> bool:
        """True of "it", "that one" and "the same thing"."""
        if self.is_personal(description):
            return True
        if description.type is not None or replace(description, attributes=()).is_modified:
            return False
        return description.attributes == (() if description.demonstrative else (self.same,))

    def is_personal(self, description: Description) -> bool:
        """True of "it", "him" and "them"."""
        return description.type in TALK["pronouns"]

    def is_plural(self, pronoun: Description) -> bool:
        """True of "them", but not of "both of them", whose determiner says how many."""
        return pronoun.type in TALK["plural_pronouns"] and pronoun.determiner == THE

    def needs_antecedent(self, pronoun: Description) -> bool:
        """Not so of "that thing", which may open a conversation."""
        return not pronoun.proform or bool(pronoun.attributes) or pronoun.determiner.take != 1

    def borrows_noun(self, description: Description) -> bool:
        """True of "the blue one", "the other", "another" and "give me one"."""
        if description.type is not None or description.relations or self.is_pronoun(description):
            return False
        is_bare_numeral = description.proform is None and description.determiner == Determiner.any(1)
        has_one = any(part.proform == "one" for part in (description, *description.excluded))
        return has_one or is_bare_numeral or self.other in description.attributes
