"""The names under which a thing may be found in a photo, besides its own."""

from whichone.language.english.kinds.model import KindModel
from whichone.language.english.kinds.things import Thing
from whichone.language.english.lexicon import KNOWN_NOUNS

MOST_KINDS = 24  # each costs the searcher a query
MOST_CONTAINERS = 2


def of(noun: str, model: KindModel) -> tuple[str, ...]:
    """Its usual name, what it is sold in, and its kinds if it is a broad noun."""
    term = model.term(noun)
    if term.thing is None or term.names_no_kind:
        return ()
    usual = [term.thing.common_name] if term.is_listed and not term.thing.line.is_brand else []
    packed = [f"{container} of {noun}" for container in _containers(term.thing)]
    kinds = _kinds(term.thing, model) if term.is_listed and model.is_broad(noun) else []
    return tuple(name for name in dict.fromkeys([*usual, *packed, *kinds]) if name != noun)


def _containers(thing: Thing) -> tuple[str, ...]:
    stated = next((one.line.containers for one in thing.lineage() if one.line.containers), ())
    return stated[:MOST_CONTAINERS] if thing.containers else ()


def _kinds(broad: Thing, model: KindModel) -> list[str]:
    """The everyday ones first, and then the nearest."""
    things = (model.things.thing_of(line) for line in model.things.lines if not line.is_brand)
    below = [thing for thing in things if broad in thing.lineage()[1:]]
    below.sort(key=lambda thing: (thing.common_name not in KNOWN_NOUNS, broad not in thing.parents))
    return [thing.common_name for thing in below[:MOST_KINDS]]
