"""Which things a noun, or a use, may mean. People's words for things are seldom the labels'."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from whichone.core.boxes import Floats
from whichone.language import ENGLISH, Kinship

NOUNS = ENGLISH.nouns
Names = tuple[tuple[str, ...], ...]
_BY_KINSHIP = {Kinship.EXACT: 1.0, Kinship.BROADER: 1.0, Kinship.SYNONYM: 0.95, Kinship.NARROWER: 0.9}


@dataclass(frozen=True)
class Kinds:
    chances: Floats
    presence: float
    leftover: tuple[str, ...]
    is_narrower: np.ndarray


@lru_cache(maxsize=512)
def kinds_for(noun: str | None, use: tuple[str, ...], names: Names, is_plural: bool = False) -> Kinds:
    none = np.zeros(len(names), bool)
    if not names:
        return Kinds(np.zeros(0), 0.0, (), none)
    labels = [own[0] for own in names]
    if noun is None:
        odds = np.exp(NOUNS.suitability(use, labels).astype(float))
        return Kinds(odds / odds.max(), 1.0, (), none)
    words = noun.split()
    for start in range(len(words)):
        kin = [{NOUNS.kinship(" ".join(words[start:]), name, True) for name in own} for own in names]
        chances = np.array([max(_BY_KINSHIP.get(one, 0.0) for one in own) for own in kin])
        if any(Kinship.EXACT in own for own in kin):
            chances[chances < 1] = 0
        if chances.any():
            return Kinds(chances / chances.max(), 1.0, tuple(words[:start]), np.array([Kinship.NARROWER in own for own in kin]))
    closeness = NOUNS.closeness(noun, labels).astype(float)
    chances = np.where(closeness > 0.45, closeness / 2, 0.0)
    return Kinds(chances, 0.55 if chances.any() else 0.05, (), none)


def suits(words: str, names: Names) -> Floats:
    return np.full(len(names), np.nan)
