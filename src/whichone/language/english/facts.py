"""Compare what a phrase says of a thing with what statements have said."""

from collections.abc import Collection
from dataclasses import replace

from whichone.core.description import Relation, Said
from whichone.core.scene import Entity
from whichone.language.english.clauses import WORDS, content, stems
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import KNOWN_NOUNS, is_person
from whichone.language.english.realising import POSSESSIVE
from whichone.language.english.statements import CONTAINS, IS, OWNS, same_verb
from whichone.language.english.tokens import words_of

_MENTIONING = stems(WORDS["mentioning"])


class Facts:
    """A `fact` is what a statement has said. A relation's landmark must have a type."""

    def ownership(self, owner: str) -> Said:
        return Said(OWNS, owner)

    def denial(self, fact: Said) -> Said:
        return replace(fact, negated=not fact.negated)

    def names_an_owner(self, fact: Said) -> bool:
        return fact.verb == OWNS and not fact.negated

    def answers(self, fact: Said, asked: Said) -> bool:
        """Whether "Anna bought it yesterday" makes a thing "the one that she has bought"."""
        is_named = fact.subject not in (None, *WORDS["subjects"])
        same_subject = _is_same_person(fact.subject, asked.subject) or (asked.subject in WORDS["somebody"] and is_named)
        same_deed = same_verb(fact.verb) == same_verb(asked.verb) and fact.negated == asked.negated
        # "For Anna" is not "for Bob", but a detail that only one of the two has contradicts nothing.
        details_differ = fact.extras and asked.extras and set(fact.extras).isdisjoint(asked.extras)
        return same_subject and same_deed and not details_differ

    def mentioners(self, asked: Said) -> Collection[str | None]:
        """Whose mentions make "the one you talked about" true. Nobody's, for any other kind of verb."""
        if asked.negated or asked.verb not in _MENTIONING:
            return ()
        return ("i", "you") if asked.subject == "we" else (asked.subject,)

    def gives_attribute(self, fact: Said, attribute: str) -> bool:
        """For "the broken cup", "the sugar jar" and "the recommended book"."""
        wanted = set(content(attribute.split()))
        stated = fact.extras if fact.verb in (IS, CONTAINS) else (fact.verb,)
        return bool(wanted) and not fact.negated and wanted <= set(stated)

    def gives_contents(self, fact: Said, relation: Relation) -> bool:
        """For "the jar with the sugar"."""
        if fact.verb != CONTAINS or relation.name not in ("with", "holding", "of"):
            return False
        return set(content(_noun(relation).split())) <= set(fact.extras)

    def gives_person(self, fact: Said, relation: Relation) -> bool:
        """For "Anna's mug", which she must own, and "the cup from Anna", with which she may have done anything."""
        if relation.name == "of" and relation.marker in ("", POSSESSIVE, *WORDS["owner_markers"]):
            return self.answers(fact, self.ownership(_person(relation)))
        names_a_doer = relation.name == "of" or relation.marker in WORDS["doer_markers"]
        return names_a_doer and _is_same_person(fact.subject, _person(relation))

    def has_possessor(self, relation: Relation) -> bool:
        """True of "Anna's" and "the man's", but not of "the cup's"."""
        noun = _noun(relation)
        return relation.marker == POSSESSIVE and (is_person(noun) or noun not in KNOWN_NOUNS)

    def lists_person(self, entity: Entity, relation: Relation) -> bool:
        """Whether the landmark's name is among the entity's attributes."""
        words = (word for value in entity.attributes.values() for word in words_of(str(value)))
        return singular(_person(relation)) in map(singular, words)


def _noun(relation: Relation) -> str:
    return relation.landmarks[0].type or ""


def _person(relation: Relation) -> str:
    return _noun(relation).rpartition(" ")[2]


def _is_same_person(first: str | None, second: str | None) -> bool:
    """A name that has been read as a noun has lost what looked like a plural ending: "James"."""
    return singular(first or "") == singular(second or "")
