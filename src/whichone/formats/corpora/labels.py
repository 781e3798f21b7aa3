"""A mention's content: from the user's own labels where there are any, and else from its words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from whichone.core import limits
from whichone.core.dialogue import ATTRIBUTES, Mention, Pattern
from whichone.core.errors import InputError
from whichone.core.scene import UNNAMED, Entity
from whichone.formats.fields import key_of, one_of
from whichone.language.content import ContentParser

_SPELLINGS = {"color": "colour", "col": "colour", "rel": "relation", "location": "relation"}


def parser_for(entities: Sequence[Entity], language: str = "en", head: str = "type") -> ContentParser:
    """A parser that knows these entities' types, and the values of their other attributes."""
    values = (value for entity in entities for key, value in entity.attributes.items() if key not in ATTRIBUTES[1::2])
    others = {value for value in values if isinstance(value, str)}
    return ContentParser(language, {entity.label for entity in entities} - {UNNAMED}, others, head)


def pattern_of(names: Iterable[object]) -> Pattern:
    spelt = (_SPELLINGS.get(key_of(name), str(name)) for name in names)
    return frozenset(one_of(ATTRIBUTES, name, "each part of a pattern") for name in spelt)


def labelled(
    parser: ContentParser,
    words: str,
    referents: Sequence[str],
    pattern: Pattern | None = None,
    pronoun: bool | None = None,
    plural: bool = False,
) -> Mention:
    if len(words) > limits.MENTION_CHARACTERS:
        raise InputError(f"a mention has {len(words):,} characters; the limit is {limits.MENTION_CHARACTERS:,}")
    derived = parser.mention(words, list(dict.fromkeys(referents)), plural)
    pronoun = derived.pronoun and not pattern if pronoun is None else pronoun
    if pattern is None:
        pattern = frozenset() if pronoun else derived.pattern
    return replace(derived, pattern=pattern, pronoun=pronoun)
