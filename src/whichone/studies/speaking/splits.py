"""The paper's split."""

import numpy as np

from whichone.speaker.references import References

TEST_SHARE = 0.3


def paper_split(references: References, seed: int) -> np.ndarray:
    """Which rows are for the test: 30% of each pattern, speaker and quartile.

    The rows are sorted by those three and dealt out evenly, which merges a small stratum with its neighbours.
    """
    random = np.random.default_rng(seed)
    quartiles = references.table.columns(["Quartile"])[:, 0]
    order = np.lexsort((random.random(len(references)), quartiles, references.speakers, references.said))
    test = np.zeros(len(references), dtype=bool)
    due = np.floor(random.random() + TEST_SHARE * np.arange(len(references) + 1))  # test rows so far
    test[order] = np.diff(due) > 0
    return test
