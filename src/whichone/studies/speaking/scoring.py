"""The measures of the paper's sections 5 and 6, and tests of the difference between two models."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from whichone.speaker.feature_table import BITS, Codes
from whichone.studies.speaking.findings import Findings, Model

RESAMPLES = 1000
FEWEST_DIALOGUES = 5  # for an interval
ERROR_KINDS = ("super", "sub", "inter", "noover")


@dataclass(frozen=True)
class Comparison:
    """The lead of one model over another, in points of accuracy."""

    lead: float
    low: float
    high: float
    chi_square: float
    chi_square_p: float
    paired_p: float


def measures(findings: Findings, model: Model) -> dict[str, float]:
    """In percent, but for DICE."""
    said, chosen, hits = findings.tested.said, findings.predicted.patterns[model], findings.hits(model)
    wrong_bits = findings.predicted.attributes.get(model, chosen) ^ said
    low, high = interval(hits, findings.tested.dialogues)
    by_second = hits[by_second_speaker(findings)]
    shares = {
        **{attribute: (wrong_bits & bit) == 0 for attribute, bit in BITS.items()},
        **error_kinds(chosen, said),
        "second_speaker": by_second if len(by_second) else np.array([np.nan]),
    }
    return {
        "accuracy": round(100 * float(hits.mean()), 2),
        "dice": round(float(dice(chosen, said).mean()), 4),
        **{name: round(100 * float(truths.mean()), 2) for name, truths in shares.items()},
        "low": round(low, 2),
        "high": round(high, 2),
        "references": len(hits),
    }


def by_second_speaker(findings: Findings) -> np.ndarray:
    """Which references are a speaker's own first to a thing that somebody else has mentioned."""
    return np.asarray(findings.tested.table.columns(["Own_Mentions"])[:, 0] == 0)


def dice(chosen: Codes, said: Codes) -> np.ndarray:
    return np.asarray(2 * np.bitwise_count(chosen & said) / (np.bitwise_count(chosen) + np.bitwise_count(said)))


def error_kinds(chosen: Codes, said: Codes) -> dict[str, np.ndarray]:
    """Table 6: a proper superset or subset of the person's pattern, another overlap, or none."""
    common = chosen & said
    too_much, too_little = common != chosen, common != said
    overlaps = common > 0
    return {
        "super": overlaps & too_much & ~too_little,
        "sub": overlaps & too_little & ~too_much,
        "inter": overlaps & too_much & too_little,
        "noover": ~overlaps,
    }


def interval(values: np.ndarray, dialogues: Codes) -> tuple[float, float]:
    """95% for the mean in percent, from resampling whole dialogues."""
    _, dialogue = np.unique(dialogues, return_inverse=True)
    sums, sizes, random = np.bincount(dialogue, values), np.bincount(dialogue), np.random.default_rng(0)
    if len(sizes) < FEWEST_DIALOGUES:
        return np.nan, np.nan
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(RESAMPLES))
    low, high = np.percentile([100 * sums[draw].sum() / sizes[draw].sum() for draw in draws], (2.5, 97.5))
    return float(low), float(high)


def compare(findings: Findings, model: Model, other: Model) -> Comparison:
    difference = findings.hits(model).astype(int) - findings.hits(other)
    statistic = chi_square(int(findings.hits(model).sum()), int(findings.hits(other).sum()), len(difference))
    won, lost = int((difference > 0).sum()), int((difference < 0).sum())
    mcnemar = min(1.0, 2 * float(stats.binom.cdf(min(won, lost), won + lost, 0.5)))
    low, high = interval(difference, findings.tested.dialogues)
    return Comparison(100 * float(difference.mean()), low, high, statistic, float(stats.chi2.sf(statistic, 1)), mcnemar)


def chi_square(right: int, expected: int, total: int) -> float:
    """Goodness of fit to the other model's counts. Only this reading of the test gives the paper's 80.5."""
    if right == expected:
        return 0
    return (right - expected) ** 2 * total / (expected * (total - expected)) if 0 < expected < total else np.nan
