"""How much a mention's name has in common with earlier ones, and with those of other pairs."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from whichone.studies.conventions.chains import Chain, Name, Said

STAND_INS = 20  # other pairs' mentions that each is compared with; all of them would cost the square of the corpus


@dataclass(frozen=True, slots=True)
class Overlaps:
    """Each is None where there is nothing to compare with."""

    own: float | None = None  # with the speaker's own last name for the thing
    own_shuffled: float | None = None  # with what stood in that place for other pairs
    partner: float | None = None  # with the last name that anybody else gave it
    partner_shuffled: float | None = None
    others: float | None = None  # with other pairs' names for it, at the same repetition


def overlap(one: Name, other: Name) -> float:
    """Jaccard's index."""
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared)


def share_things(chains: Sequence[Chain]) -> bool:
    """Whether most chains are about a thing that another pair also talks of."""
    things = [chain[0].thing for chain in chains]
    pairs = defaultdict(set)
    for thing, chain in zip(things, chains, strict=True):
        pairs[thing].add(chain[0].pair)
    return 2 * sum(len(pairs[thing]) > 1 for thing in things) > len(chains)


def overlaps_of(
    chains: Sequence[Chain], groups: Mapping[Said, str], same_things: bool, seed: int
) -> dict[Said, Overlaps]:
    """Other pairs are those of the same group. Without `same_things`, their name for anything stands in."""
    things = {said: thing for chain in chains for thing in [same_things and chain[0].thing] for said in chain}
    others = _OtherPairs(
        (said for said in things if said.name),
        lambda said: (groups[said], things[said], said.repetition, said.mention.reply),
        seed,
    )
    found = {}
    for chain in chains:
        last: dict[str, Said] = {}  # by speaker, the latest last
        for said in (said for said in chain if said.name):
            own = last.pop(said.speaker, None)
            partner = next(reversed(last.values()), None)
            found[said] = Overlaps(
                *others.real_and_shuffled(said.name, own),
                *others.real_and_shuffled(said.name, partner),
                others.mean_overlap(said.name, said) if same_things else None,
            )
            last[said.speaker] = said
    return found


class _OtherPairs:
    """What other pairs said in the same place."""

    def __init__(self, named: Iterable[Said], place_of: Callable[[Said], Hashable], seed: int) -> None:
        self._place_of, self._random = place_of, random.Random(seed)
        self._names: dict[Hashable, list[Name]] = defaultdict(list)
        self._own: dict[tuple[Hashable, int], range] = {}  # where a pair's are among those
        for said in sorted(named, key=lambda said: said.pair):
            place = place_of(said)
            names = self._names[place]
            start = self._own.get((place, said.pair), range(len(names), 0)).start
            names.append(said.name)
            self._own[place, said.pair] = range(start, len(names))

    def real_and_shuffled(self, name: Name, earlier: Said | None) -> tuple[float | None, float | None]:
        return (overlap(name, earlier.name), self.mean_overlap(name, earlier)) if earlier else (None, None)

    def mean_overlap(self, name: Name, in_place_of: Said) -> float | None:
        place = self._place_of(in_place_of)
        names, own = self._names[place], self._own[place, in_place_of.pair]
        count = len(names) - len(own)
        drawn = range(count) if count <= STAND_INS else self._random.choices(range(count), k=STAND_INS)
        stand_ins = [names[at if at < own.start else at + len(own)] for at in drawn]
        return fmean([overlap(name, other) for other in stand_ins]) if stand_ins else None
