"""Whose a thing is."""

from collections.abc import Sequence

from whichone.core.boxes import Floats
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.attributes.entries import WORDS, Words, as_array, entries_of, has_phrase, names_of, words_of


def has_owner(owner: str, things: Sequence[Entity]) -> Floats:
    """`owner` is a name in lower case, or "i", "we" or "you"."""
    persons = WORDS["persons"]
    names = [words_of(name) for name in persons.get(owner, [owner])]
    owners = [_owners_of(thing) for thing in things]
    is_theirs = [any(has_phrase(one, name) for one in own for name in names) for own in owners]
    is_a_name = owner not in persons and not ENGLISH.nouns.is_person(owner)  # Anna may be the speaker, or the doctor
    rules_out = any(is_theirs) or is_a_name or owner == "you"
    return as_array(
        theirs or (False if own and rules_out else None) for theirs, own in zip(is_theirs, owners, strict=True)
    )


def sayable_owner(entity: Entity) -> str | None:
    """The name of its one owner, unless that is the speaker or the hearer."""
    owners = [entry.words for entry in entries_of(entity) if _is_an_owner(entry.key) and entry.words]
    is_a_name = len(owners) == 1 and all(word.isalpha() for word in owners[0])
    if not is_a_name or any(owners[0][0] in words for words in WORDS["persons"].values()):
        return None
    return " ".join(owners[0])


def _owners_of(thing: Entity) -> list[Words]:
    stated = [entry.words for entry in entries_of(thing) if _is_an_owner(entry.key) and entry.words]
    names = [name.words for name in names_of(thing) if "'" in name.text or "\u2019" in name.text]
    return stated or [words[: words.index("'s")] for words in names if "'s" in words]


def _is_an_owner(key: Words) -> bool:
    return " ".join(key).removesuffix(" name") in WORDS["owners"]
