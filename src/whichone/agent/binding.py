"""Tie a description to the conversation: its pronouns, names, owners and whatever it says was said."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from whichone.agent.memory import Memory
from whichone.core.description import EVERY, THE, Description, Relation, Said
from whichone.core.scene import UNNAMED
from whichone.language import ENGLISH
from whichone.language.english.clauses import WORDS, content, stems
from whichone.language.english.lexicon import GRAMMAR, KNOWN_NOUNS, OWNER_OF, TALK, is_person, opposites, senses
from whichone.language.english.parser import parse
from whichone.language.english.statements import CONTAINS, IS, OWNS, same_verb
from whichone.listener.context import Context

_MENTIONING = stems(WORDS["mentioning"])
_SOMEBODY = ("he", "she", "they")

Bearers = frozenset[str]


@lru_cache(1024)
def description_of(phrase: str, nouns: frozenset[str]) -> Description:
    return parse(phrase, nouns)[0]


def is_pronoun(description: Description) -> bool:
    is_bare = description.type is None and not replace(description, attributes=()).is_modified
    points = description.opener.split()[-1:] in (*([word] for word in GRAMMAR["demonstratives"]), ["her"])
    return description.type in TALK["pronouns"] or (is_bare and description.attributes == (() if points else ("same",)))


@dataclass(frozen=True)
class Binder:
    memory: Memory
    context: Context
    nouns: frozenset[str]  # the scene's, and the given names

    def bind(self, description: Description) -> Description:
        """What only the conversation can tell leaves the description, and becomes its `among`."""
        memory = self.memory
        if is_pronoun(description) and (memory.focus or description.words not in ("one", "thing")):
            several = description.type in ("them", "they") and description.determiner == THE
            return Description(EVERY if several else description.determiner, among=frozenset(memory.focus))
        if (bearer := self.bearer(description)) is not None:
            return Description(among=frozenset([bearer]))
        known = [*map(self._recalled, description.said)]
        attributes = {text: self._having(text) for text in description.attributes if text not in ("other", "same")}
        relations = {relation: self._related(relation) for relation in description.relations}
        known += [bearers for bearers in (*attributes.values(), *relations.values()) if bearers is not None]
        if "same" in description.attributes and (same := self._latest(description.type)):
            known.append(same)
        is_anothers = any(relation.name == "of" for relation in description.relations)  # "my mother's cup"
        owner = None if is_anothers else OWNER_OF.get(description.opener)
        if own := owner and self.of_kind(description.type, self._owned(owner)):
            known.append(own)  # "my cup" is only "the cup" until some cup has been said to be mine
        excluded = [self.bind(part) for part in description.excluded]
        if owner and not own and (theirs := self._with(lambda fact: fact.verb == OWNS and not fact.negated)):
            excluded.append(Description(EVERY, among=theirs))
        if ("other" in description.attributes or description.opener == "another") and (
            last := self._latest(description.type)
        ):
            excluded.append(Description(EVERY, among=last))
        return replace(
            description,
            attributes=tuple(text for text, bearers in attributes.items() if bearers is None),
            relations=tuple(
                replace(relation, landmarks=tuple(map(self.bind, relation.landmarks)))
                for relation, bearers in relations.items()
                if bearers is None
            ),
            ranks=tuple(
                replace(rank, landmark=rank.landmark and self.bind(rank.landmark)) for rank in description.ranks
            ),
            excluded=tuple(excluded),
            said=(),
            among=self.of_kind(description.type, frozenset.intersection(*known)) if known else None,
        )

    def bearer(self, description: Description) -> str | None:
        said = {description.words, description.type if not description.is_modified else None}
        return next((name for given, name in self.memory.names.items() if given.removeprefix("the ") in said), None)

    def pacts(self, name: str) -> list[Description]:
        """The latest comes first."""
        return [description_of(phrase, self.nouns) for phrase in reversed(self.memory.pacts.get(name, []))]

    def shortens(self, description: Description, name: str) -> bool:
        """Whether it says only what the entity has already been called, if need be by another noun."""
        return self._may_be(description.type, name) and any(
            pact.plus(description) == pact.plus(Description(type=description.type)) for pact in self.pacts(name)
        )

    def _with(self, holds: Callable[[Said], bool]) -> Bearers:
        notes = self.memory.notes.items()
        return frozenset(name for name, own in notes if any(holds(fact) for note in own for fact in note.said))

    def _recalled(self, asked: Said) -> Bearers:
        bearers = self._with(lambda fact: _answers(fact, asked))
        if bearers or asked.negated or asked.verb not in _MENTIONING:
            return bearers
        speakers = {"i", "you"} if asked.subject == "we" else {asked.subject}
        return frozenset(name for name, who in self.memory.mentioned_by.items() if speakers & set(who))

    def _owned(self, owner: str) -> Bearers:
        return self._recalled(Said(OWNS, owner))

    def _having(self, attribute: str) -> Bearers | None:
        """For "the broken cup", "the sugar jar" and "the recommended book". None if nothing like it was said."""
        words = set(content(attribute.split()))
        return (
            self._with(
                lambda fact: (
                    bool(words)
                    and not fact.negated
                    and words <= set(fact.extras if fact.verb in (IS, CONTAINS) else [fact.verb])
                )
            )
            or None
        )

    def _related(self, relation: Relation) -> Bearers | None:
        """For "Anna's mug", "the cup from Anna" and "the jar with the sugar". None if it is for the listener."""
        noun = relation.landmarks[0].type
        if noun is None or noun in TALK["pronouns"]:
            return None
        if relation.name in ("with", "holding", "of"):
            words = set(content(noun.split()))
            if holding := self._with(lambda fact: fact.verb == CONTAINS and words <= set(fact.extras)):
                return holding
        if relation.name != "of" and not relation.words.startswith("by "):
            return None
        person = relation.landmarks[0].words.split()[-1]
        bearers = (
            self._owned(person)
            if relation.words.startswith(("of", "belong"))
            else self._with(lambda fact: fact.subject == person)
        )
        entities = self.context.scene.entities
        is_seen = any(ENGLISH.nouns.is_kin(noun, entity.label) for entity in entities)
        is_listed = any(person in str(value).lower() for entity in entities for value in entity.attributes.values())
        is_owner = (
            relation.words.startswith("of the ")
            and not relation.landmarks[0].opener
            and (is_person(noun) or noun not in KNOWN_NOUNS)
        )
        return bearers if bearers or (is_owner and not (is_seen or is_listed)) else None

    def _latest(self, noun: str | None) -> Bearers:
        """What is in focus, or else the thing of this kind that was named last."""
        named = (name for name in reversed(self.memory.pacts) if self._may_be(noun, name))
        return self.of_kind(noun, frozenset(self.memory.focus)) or frozenset([*named][:1])

    def of_kind(self, noun: str | None, names: Bearers) -> Bearers:
        return frozenset(name for name in names if self._may_be(noun, name))

    def _may_be(self, noun: str | None, name: str) -> bool:
        entity = self.context.scene.by_id.get(name) or self.memory.gone.get(name)
        if entity is None or noun is None:
            return entity is not None
        called = [pact.type for pact in self.pacts(name) if pact.type]
        if any(senses(other) & set(opposites(noun)) for other in called):
            return False
        return any(ENGLISH.nouns.is_kin(noun, label) for label in (entity.label, *called)) or (
            entity.label == UNNAMED and not called
        )


def _answers(fact: Said, asked: Said) -> bool:
    is_named = fact.subject not in (None, *WORDS["subjects"])
    same_subject = fact.subject == asked.subject or (asked.subject in _SOMEBODY and is_named)
    # "For Anna" is not "for Bob", but a detail that only one of the two has contradicts nothing.
    agree = not (fact.extras and asked.extras) or bool(set(fact.extras) & set(asked.extras))
    return same_subject and same_verb(fact.verb) == same_verb(asked.verb) and fact.negated == asked.negated and agree
