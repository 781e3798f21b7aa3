"""Every measure of the study, as a mean with its interval. docs/study-conventions.md defines them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from whichone.language.wordclasses import CONTENT, Word
from whichone.studies.conventions.chains import Chain, Said, descriptions
from whichone.studies.conventions.estimates import ALL, Estimate, Key, Scale, Tally
from whichone.studies.conventions.overlaps import Overlaps
from whichone.studies.conventions.pacts import Pact

LATEST = 12  # this repetition stands for all later ones too
BROAD_CLASSES = ("all content words", "all function words")

_SHARE, _BETWEEN_PAIRS, _WORDS = Scale(), Scale(sides=2), Scale(most=math.inf)
SCALES = {
    "length": _WORDS,
    "words_saved": Scale(-math.inf, math.inf),
    "dropped": _SHARE,
    "share_of_first": _SHARE,
    "share_of_last": _SHARE,
    "overlap_own": _SHARE,
    "overlap_own_shuffled": _BETWEEN_PAIRS,
    "overlap_own_lead": Scale(least=-1),
    "overlap_partner": _SHARE,
    "overlap_partner_shuffled": _BETWEEN_PAIRS,
    "overlap_partner_lead": Scale(least=-1),
    "overlap_others": _BETWEEN_PAIRS,
    "overlap_others_change": Scale(least=-1, sides=2),
    "lasted": _SHARE,
    "coined_by_opener": _SHARE,
    "coined_by": _SHARE,
    "coined_at": _SHARE,
    "settled": _SHARE,
    "settled_by": _SHARE,
    "settled_at": Scale(1, math.inf),
}


class Measures:
    """Add the chains, and then ask for the `estimates`."""

    def __init__(self, groups: Mapping[Said, str], overlaps: Mapping[Said, Overlaps]) -> None:
        self._groups, self._overlaps, self._tally = groups, overlaps, Tally()

    def estimates(self) -> dict[Key, Estimate]:
        return {key: self._tally.estimate(key, SCALES[key.measure]) for key in self._tally}

    def add_chain(self, chain: Chain, classes: Sequence[str]) -> None:
        described = [said for said in chain if said.describes]
        for said in described:
            self._add("length", said, level_of(said), said.length)
        for said in chain:
            self._add_overlaps(said)
        if described and described[0].repetition != described[-1].repetition:
            self._add("words_saved", described[-1], ALL, described[0].length - described[-1].length)
        named = descriptions(chain)
        for before, after in pairwise(named):
            self._add_dropped(before, after)
        if len(named) > 1:
            self._add_shares("share_of_first", named[0], classes)
            self._add_shares("share_of_last", named[-1], classes)
            first, last = (self._overlaps[said].others for said in (named[0], named[-1]))
            if first is not None and last is not None:
                self._add("overlap_others_change", named[-1], ALL, last - first)

    def add_pact(self, pact: Pact, repetitions: Sequence[int], coiners: Sequence[str]) -> None:
        """`coiners` are the corpus's roles, if it has any. A chain is in the group of its last description."""
        last, coined, settled = pact.last, pact.coined, pact.settled
        self._add("lasted", last, ALL, coined is not None)
        self._add("settled", last, ALL, settled is not None)
        if settled:
            self._add("settled_at", last, ALL, settled.repetition or 0)
        for repetition in repetitions:
            if repetition < (last.repetition or 0):  # a name can only be seen to stay if it is said again
                self._add("settled_by", last, repetition, settled is not None and level_of(settled) <= repetition)
            if coined and (repetition < repetitions[-1] or repetition == LATEST):
                self._add("coined_at", last, repetition, level_of(coined) == repetition)
        if coined and pact.is_shared:
            self._add("coined_by_opener", last, ALL, coined.speaker == pact.opener.speaker)
            for coiner in coiners:
                self._add("coined_by", last, coiner, role_of(coined) == coiner)

    def _add_overlaps(self, said: Said) -> None:
        found = self._overlaps.get(said, Overlaps())
        values = {"overlap_partner": (found.partner, found.partner_shuffled)}
        if said.describes:
            values |= {"overlap_own": (found.own, found.own_shuffled), "overlap_others": (found.others, None)}
        for measure, (real, shuffled) in values.items():
            for level in (level_of(said), ALL):
                if real is not None:
                    self._add(measure, said, level, real)
                if real is not None and shuffled is not None:
                    self._add(f"{measure}_shuffled", said, level, shuffled)
                    self._add(f"{measure}_lead", said, level, real - shuffled)

    def _add_dropped(self, before: Said, after: Said) -> None:
        dropped = _by_class(dropped_words(before, after))
        for level, total in _by_class(before.words).items():
            self._add("dropped", after, level, dropped[level], total)

    def _add_shares(self, measure: str, said: Said, classes: Sequence[str]) -> None:
        counts = _by_class(said.words)
        for level in (*classes, *BROAD_CLASSES):
            self._add(measure, said, level, counts[level], len(said.words))

    def _add(self, measure: str, said: Said, level: int | str, total: float, count: int = 1) -> None:
        self._tally.add(Key(measure, self._groups[said], level), said.pair, total, count)


def _by_class(words: Sequence[Word]) -> Counter[str]:
    return Counter(level for word in words for level in (word.kind, BROAD_CLASSES[word.kind not in CONTENT]))


def dropped_words(before: Said, after: Said) -> list[Word]:
    """Each word that stays accounts for one earlier use, or "the" would seem never to go."""
    staying, dropped = Counter(word.lemma for word in after.words), []
    for word in before.words:
        staying[word.lemma] -= 1
        if staying[word.lemma] < 0:
            dropped.append(word)
    return dropped


def level_of(said: Said) -> int:
    return min(said.repetition or 0, LATEST)


def role_of(said: Said) -> str:
    return said.utterance.role or said.speaker
