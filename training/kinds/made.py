"""Trials made from the facts. Parts of the facts are hidden from the model, so that it learns to do without them."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from training.kinds.answers import Trial
from whichone.language.english.associations import name_vector
from whichone.language.english.kinds.things import Line, Thing, Things, key_of

FACTS = "facts"
_HIDDEN = 0.25  # of the things, and of the other things' names and words
_SET_ASIDE_ONE_IN = 8
_LOOSE_RIVAL = 0.35  # that a thing which is loosely called by the noun is there too
_QUALITIES = ("large", "blue", "plain", "lime", "vanilla", "spare", "old", "classic")
_ALIKE, _OTHERS = 3, 12  # things in a made scene beside the one that is meant


def is_set_aside(line: Line, things: Things) -> bool:
    return _is_a_leaf(line, things) and zlib.crc32(line.names[0].encode()) % _SET_ASIDE_ONE_IN == 0


def thinned(things: Things, chance: random.Random) -> Things:
    """The facts with some things, names and words left out. Some of the words are left out everywhere."""
    unheard = {word for word in sorted(things.vocabulary) if chance.random() < _HIDDEN}

    def some(words: Sequence[str], hidden: float = _HIDDEN) -> tuple[str, ...]:
        return tuple(word for word in words if chance.random() > hidden)

    def heard(words: Sequence[str]) -> tuple[str, ...]:
        return some([word for word in words if word not in unheard], _HIDDEN / 2)

    kept = [line for line in things.lines if not _is_a_leaf(line, things) or chance.random() > _HIDDEN]
    return Things(
        replace(
            line,
            names=(line.names[0], *some(line.names[1:])) if _is_a_leaf(line, things) else line.names,
            loose=some(line.loose),
            words=heard(line.words),
            denied=heard(line.denied),
        )
        for line in kept
    )


def concrete(things: Things) -> list[Thing]:
    """Those that could be labels in a scene."""
    listed = map(things.thing_of, things.lines)
    return [one for one in listed if things.kinds_below[key_of(one.line.names[0])] < 4 and not _is_no_thing(one)]


def fact_trials(things: Things, chance: random.Random) -> Iterator[Trial]:
    """Each thing among others of which the noun is not true, a few of them much like it."""
    labels = concrete(things)
    for thing in labels:
        vector = name_vector(thing.common_name)
        alike = sorted(labels, key=lambda other: -float(name_vector(other.common_name) @ vector))[: 4 * _ALIKE]
        for noun, label in _ways_to_say(thing, chance):
            others = [*chance.sample(alike, _ALIKE), *chance.sample(labels, _OTHERS)]
            others += [other for other in labels if key_of(noun) in other.loose and chance.random() < _LOOSE_RIVAL][:2]
            rivals = {_label_of(other, chance) for other in others if not _may_be(noun, thing, other)}
            names = tuple((name,) for name in sorted({label, *rivals}))
            yield Trial(FACTS, noun.lower(), names, frozenset([label]), is_set_aside(thing.line, things))


def _ways_to_say(thing: Thing, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Nouns, each with a label for the thing."""
    line, name = thing.line, thing.line.names[0]
    broader = [above.line.names[0] for above in thing.lineage()[1:] if above.parents or above in thing.parents]
    containers = _containers(thing)
    nouns = [name, *line.names[1:3], *line.loose[:2], *broader[:2], *containers[:1]]
    if containers[1:] and chance.random() < 0.3:
        nouns.append(chance.choice(containers[1:]))
    if containers:
        nouns.append(f"{chance.choice([name, *broader[:1]])} {containers[0]}")
    yield from ((noun, _label_of(thing, chance)) for noun in nouns)
    if broader and chance.random() < 0.5:
        yield name, broader[0]
    if containers and chance.random() < 0.5:
        yield chance.choice([name, f"{name} {containers[0]}"]), containers[0]


def _label_of(thing: Thing, chance: random.Random) -> str:
    containers = _containers(thing)
    name = thing.line.names[0]
    if chance.random() < 0.2:
        return f"{chance.choice(_QUALITIES)} {name}"
    return f"{name} {containers[0]}" if containers and chance.random() < 0.25 else name


def _containers(thing: Thing) -> tuple[str, ...]:
    """As they are spelt."""
    return thing.line.containers or (_containers(thing.parents[0]) if thing.parents else ())


def _may_be(noun: str, meant: Thing, other: Thing) -> bool:
    first, _, _ = noun.rpartition(" ")
    is_packed = bool(first) and key_of(noun.split()[-1]) in meant.containers and other.is_a(key_of(first))
    return other is meant or other.is_a(key_of(noun)) or key_of(noun) in other.containers[:1] or is_packed


def _is_a_leaf(line: Line, things: Things) -> bool:
    return not any(things.kinds_below[key_of(name)] for name in line.names) and not _is_no_thing(things.thing_of(line))


def _is_no_thing(thing: Thing) -> bool:
    is_a_qualifier = not thing.parents and bool(thing.line.denied)
    return is_a_qualifier or any(map(thing.is_a, ("thing", "portion", "material", "room")))
