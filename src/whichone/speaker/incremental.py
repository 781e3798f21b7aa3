"""Dale and Reiter's (1995) Incremental Algorithm, and Gupta and Stent's (2005) two variants of it."""

from collections.abc import Sequence

import numpy as np

from whichone.core.dialogue import ATTRIBUTES
from whichone.speaker.feature_table import BITS, CODES, Codes, Table


def incremental(
    table: Table, order: Sequence[str] = ATTRIBUTES, favoured: Codes | int = 0, kept: Codes | int = 0
) -> Codes:
    """Take each attribute in turn if it rules out a distractor that is left, and always the head noun.

    Gupta and Stent try the last mention's attributes first (`favoured`), or include them regardless (`kept`).
    """
    chosen = np.zeros(len(table), dtype=int) | kept
    for is_favoured in (True, False):
        for attribute in order:
            bit = BITS[attribute]
            left = table.confusions & (CODES & chosen[:, None] == chosen[:, None])
            helps = (left & (CODES & bit == 0)).any(1)
            chosen |= bit * (helps & ((np.asarray(favoured) & bit > 0) == is_favoured))
    return np.asarray(chosen | table.heads)


def preference_order(said: Codes) -> list[str]:
    """The attributes that people use most come first."""
    return sorted(ATTRIBUTES, key=lambda attribute: -np.count_nonzero(said & BITS[attribute]))
