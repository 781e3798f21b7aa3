"""The supplement's Algorithms 1 and 2, read as its prose describes them."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from whichone.studies.pointing.attributes import Attributes, Pair
from whichone.studies.pointing.sequences import DETERMINERS, NONE, Sequences

Pool = Mapping[int, Sequence[int]]  # the pictures of each name

ANOMALY = 0.15  # of each kind
LENGTHS = (2, 5)


def object_only(pool: Pool, count: int, random: Random, lengths: tuple[int, int] = LENGTHS) -> Sequences:
    names, acts = list(pool), []
    for _ in range(count):
        query = random.choice(names)
        acts.append(_among_fillers(query, _number_of_matches(random), random.randint(*lengths), names, random))
    return _dealt(acts, pool, lengths[1], random)


def object_attribute(pool: Pool, count: int, random: Random, attributes: Attributes) -> Sequences:
    """A missing referent gives its place to an unused confounder: that yields the paper's figures for AttrRandom."""
    acts = []
    for _ in range(count):
        query, confounders = attributes.draw(random)
        matches = _number_of_matches(random)
        acts.append((query, [query] * matches + random.sample(confounders, random.randint(*LENGTHS) - matches)))
    return _dealt(acts, pool, LENGTHS[1], random)


def with_determiners(pool: Pool, count: int, random: Random) -> Sequences:
    """Object-Only under every determiner. 30% are anomalies, all of them missing where there is no upper bound."""
    names, longest, acts = list(pool), LENGTHS[1], []
    determiners = [random.randrange(len(DETERMINERS)) for _ in range(count)]
    for determiner in (DETERMINERS[number] for number in determiners):
        least, most, chance = determiner.least, determiner.most or longest, random.random()
        if chance >= 2 * ANOMALY:
            matches = random.randint(least, most)
        elif chance < ANOMALY and most < longest:
            matches = most + 1
        else:
            matches = random.randrange(least)
        length = random.randint(max(matches, LENGTHS[0]), longest)
        acts.append(_among_fillers(random.choice(names), matches, length, names, random))
    return _dealt(acts, pool, longest, random, determiners)


def _number_of_matches(random: Random) -> int:
    return random.choices((0, 1, 2), (ANOMALY, 1 - 2 * ANOMALY, ANOMALY))[0]


def _among_fillers(query: int, matches: int, length: int, names: list[int], random: Random) -> tuple[Pair, list[Pair]]:
    slots = [query] * matches
    while len(slots) < length:
        if (filler := random.choice(names)) != query:
            slots.append(filler)
    return (query, NONE), [(name, NONE) for name in slots]


def _dealt(
    acts: Sequence[tuple[Pair, list[Pair]]], pool: Pool, width: int, random: Random, determiners: Sequence[int] = ()
) -> Sequences:
    """Shuffle each sequence and give it pictures, different ones as far as a name has them."""
    table = np.full((len(acts), width, 3), NONE)
    for row, (_, slots) in enumerate(acts):
        random.shuffle(slots)
        pictures: list[int] = []
        for name, _ in slots:
            if (picture := random.choice(pool[name])) in pictures:
                picture = random.choice([other for other in pool[name] if other not in pictures] or pool[name])
            pictures.append(picture)
        table[row, : len(slots)] = [(*slot, picture) for slot, picture in zip(slots, pictures, strict=True)]
    query, query_attribute = np.array([query for query, _ in acts]).T
    determiner = np.array(determiners or [0] * len(acts))
    return Sequences(table[..., 0], table[..., 2], table[..., 1], query, query_attribute, determiner)
