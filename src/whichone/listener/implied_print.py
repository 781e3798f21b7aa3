"""Put a description in terms of print, where its words may stand on the thing although it does not say so."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from whichone.core.description import ADJUNCTS, EVERY, PLURAL, THE, Description, Relation
from whichone.language import ENGLISH
from whichone.listener.attributes.entries import WORDS
from whichone.listener.context import Context
from whichone.listener.evidence.printed import saying

NOUNS = ENGLISH.nouns


@dataclass(frozen=True)
class Implied:
    """That a thing which fits `rest` says `text`."""

    text: str
    rest: Description
    is_the_noun: bool = False  # so nothing else says what the thing is

    @property
    def description(self) -> Description:
        return self.rest.plus(Description(measures=(saying(self.text),)))


def with_print_gathered(description: Description, context: Context) -> Description:
    """In a photo, what a thing's label or a person's shirt says, the thing says. So does a box "with a 3"."""
    for relation in description.relations if context.likeness else ():
        if said := _print_of_a_part(relation):
            description = _without(relation, description).plus(said)
    return description


def implied_by(description: Description) -> Iterator[Implied]:
    """The likeliest first. Ordinary phrases imply nothing, so that nothing is read for them."""
    noun = description.type or ""
    modifier, _, head = noun.rpartition(" ")
    if NOUNS.is_person(head):
        return
    for relation in description.relations:  # "the can of cashews"
        inner = relation.landmarks[0] if relation.name in ("of", "with") and relation.landmarks else Description()
        if inner.type and inner.terse and not inner.is_modified and _may_be_printed(inner.type, description):
            yield Implied(inner.type, _without(relation, description))
    if NOUNS.is_goods(noun) or (noun and _is_a_name(noun, description)):  # "the cashews"
        is_a_plain_plural = description.determiner in (PLURAL, EVERY) and description.opener in ("", "the")
        determiner = THE if is_a_plain_plural else description.determiner
        yield Implied(noun, replace(description, type=None, proform="thing", determiner=determiner), is_the_noun=True)
    if modifier and not NOUNS.is_compound(noun) and (NOUNS.is_package(head) or _may_be_printed(modifier, description)):
        yield Implied(modifier, replace(description, type=head))  # "the Heinz bottle"


def _may_be_printed(words: str, description: Description) -> bool:
    return NOUNS.is_goods(words) or _is_a_name(words, description)


def _is_a_name(words: str, description: Description) -> bool:
    """A brand, or a word for no kind of thing. In a caption such a word is more often a slip."""
    return bool(NOUNS.brands_in(words)) or (NOUNS.is_never_a_thing(words) and not description.terse)


def _print_of_a_part(relation: Relation) -> Description | None:
    if relation.name not in (*ADJUNCTS, "in") or len(relation.landmarks) != 1 or relation.landmarks[0].among:
        return None
    part = relation.landmarks[0]
    if relation.name == "with" and part.type is None and part.number is not None:
        return Description(measures=(saying(str(part.number)),))
    is_a_surface = part.type in WORDS["print"] or NOUNS.is_worn(part.type)
    is_all_that_is_said = bool(part.measures) and not replace(part, measures=()).is_modified
    return Description(measures=part.measures) if is_a_surface and is_all_that_is_said else None


def _without(relation: Relation, description: Description) -> Description:
    return replace(description, relations=tuple(one for one in description.relations if one != relation))
