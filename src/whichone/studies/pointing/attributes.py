"""The verbs that can be said of each object, and the confounders that follow from them."""

from collections.abc import Mapping, Sequence
from random import Random

TOP_VERBS = 500
MOST_CONCRETE = 2.5

Pair = tuple[int, int]  # (name, attribute)


def table_keys(name: str) -> tuple[str, ...]:
    """What a name is looked up under in a verb table: itself, and failing that its head noun."""
    return name, name.replace(" ", "_"), name.split()[-1]


class Attributes:
    """Names and verbs by number. `of` holds the names that survive: those for which six confounders exist."""

    def __init__(
        self, names: Sequence[str], associations: Mapping[str, Mapping[str, float]], concreteness: Mapping[str, float]
    ) -> None:
        words = {}
        for number, name in enumerate(names):
            scores = next((associations[key] for key in table_keys(name) if key in associations), {})
            top = sorted(scores, key=lambda verb: (-scores[verb], verb))[:TOP_VERBS]
            words[number] = [verb for verb in top if concreteness.get(verb, 5) <= MOST_CONCRETE]
        self.verbs = sorted({verb for verbs in words.values() for verb in verbs})
        numbers = {verb: number for number, verb in enumerate(self.verbs)}
        self.of = {name: {numbers[verb] for verb in verbs} for name, verbs in words.items()}
        while True:  # dropping a name may leave another without confounders
            self._takers = [[name for name in self.of if verb in self.of[name]] for verb in range(len(self.verbs))]
            self._usable = {name: [v for v in sorted(self.of[name]) if self._is_usable(name, v)] for name in self.of}
            if all(self._usable.values()):
                break
            self.of = {name: verbs for name, verbs in self.of.items() if self._usable[name]}
        self._names = list(self.of)

    def draw(self, random: Random) -> tuple[Pair, list[Pair]]:
        """A query (o1, a1) and its six confounders: o2 takes a1 and a2, and o3 takes a1 and a3."""
        o1 = random.choice(self._names)
        a1 = random.choice(self._usable[o1])
        while True:
            o2, o3 = random.sample(self._takers[a1], 2)
            seconds, thirds = self._shared(o1, o2, a1), self._shared(o1, o3, a1)
            if o1 not in (o2, o3) and seconds and thirds:
                a2, a3 = random.choice(sorted(seconds)), random.choice(sorted(thirds))
                if a2 != a3:
                    return (o1, a1), [(o1, a2), (o2, a1), (o2, a2), (o1, a3), (o3, a1), (o3, a3)]

    def _shared(self, name: int, other: int, but: int) -> set[int]:
        return (self.of[name] & self.of[other]) - {but}

    def _is_usable(self, name: int, verb: int) -> bool:
        """Whether two other names take this verb, and share two further verbs with this name between them."""
        others, further = 0, set[int]()
        for other in self._takers[verb]:
            if other != name and (shared := self._shared(name, other, verb)):
                others, further = others + 1, further | shared
                if others >= 2 and len(further) >= 2:
                    return True
        return False
