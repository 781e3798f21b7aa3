"""Whether the three conclusions of the paper's section 7 hold on a corpus, if it can test them."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from whichone.speaker.features import TRADREG
from whichone.studies.speaking.findings import COMBINED, MAJORITY, Findings, Model
from whichone.studies.speaking.scoring import compare, error_kinds

LEVEL = 0.01  # the paper's
CONSIDERABLE = 0.05  # of the references; the paper found 10% and 21%
UNTESTED = "cannot be tested here"

_VISUAL = tuple(name for name in TRADREG if "Intervening" not in name)


class Conclusion(NamedTuple):
    claim: str
    verdict: str
    evidence: str


def conclusions(findings: Findings) -> list[Conclusion]:
    """Each is about what two models have learned. Of one that has learned nothing, it would hold only by luck."""
    found = [_alignment_leads(findings), _traditional_says_too_little(findings), _models_complement(findings)]
    if not _has_visual_features(findings):
        reasons = ["The corpus has no visual features, which the traditional model needs."] * len(found)
    else:
        reasons = [
            _why_idle(findings, "TradREG", "Alignment", enough=1),
            _why_idle(findings, "TradREG", "Alignment", enough=2),
            _why_idle(findings, "TradREG", "Alignment+Ind", enough=2),
        ]
    return [Conclusion(one.claim, UNTESTED, why) if why else one for one, why in zip(found, reasons, strict=True)]


def _has_visual_features(findings: Findings) -> bool:
    values = findings.tested.table.columns(_VISUAL)
    return bool((np.fmax.reduce(values) > np.fmin.reduce(values)).any())


def _why_idle(findings: Findings, *names: str, enough: int) -> str:
    """Empty if enough of these models beat the majority baseline."""
    tests = {name: compare(findings, Model(COMBINED, name), MAJORITY) for name in names}
    idle = {name: test for name, test in tests.items() if test.lead <= 0 or test.paired_p >= LEVEL}
    if len(names) - len(idle) >= enough:
        return ""
    leads = "; ".join(f"{name} {test.lead:+.1f} points, p = {test.paired_p:.2g}" for name, test in idle.items())
    return f"It rests on a model that is not clearly better than the majority baseline: {leads}."


def _alignment_leads(findings: Findings) -> Conclusion:
    lead = compare(findings, Model(COMBINED, "Alignment"), Model(COMBINED, "TradREG"))
    dropped = compare(findings, Model(COMBINED, "Alignment+Ind"), Model(COMBINED, "AllFeatures"))
    leads = lead.lead > 0 and lead.paired_p < LEVEL
    is_missed = dropped.lead < 0 and dropped.paired_p < LEVEL
    return Conclusion(
        "Alignment features predict better than traditional ones, and dropping the latter does not hurt.",
        _verdict(leads, leads and not is_missed),
        f"Alignment against TradREG: {lead.lead:+.1f} points (paired p = {lead.paired_p:.2g}). "
        f"Without the traditional features: {dropped.lead:+.1f} (p = {dropped.paired_p:.2g}).",
    )


def _traditional_says_too_little(findings: Findings) -> Conclusion:
    traditional, aligned = (
        error_kinds(findings.predicted.patterns[Model(COMBINED, name)], findings.tested.said)
        for name in ("TradREG", "Alignment")
    )
    alone, either = (traditional["sub"] & ~aligned["sub"]).sum(), (traditional["sub"] ^ aligned["sub"]).sum()
    is_main = traditional["sub"].any() and traditional["sub"].sum() == max(kind.sum() for kind in traditional.values())
    is_rarer_if_aligned = stats.binom.sf(alone - 1, either, 0.5) < LEVEL
    return Conclusion(
        "The traditional model mostly errs by choosing too few attributes, and the alignment model does so less.",
        _verdict(bool(is_main), bool(is_rarer_if_aligned)),
        f"TradREG says too little in {traditional['sub'].mean():.1%} and too much in "
        f"{traditional['super'].mean():.1%}; Alignment says too little in {aligned['sub'].mean():.1%}.",
    )


def _models_complement(findings: Findings) -> Conclusion:
    traditional, aligned = (findings.hits(Model(COMBINED, name)) for name in ("TradREG", "Alignment+Ind"))
    alone = (traditional & ~aligned).mean(), (aligned & ~traditional).mean()
    return Conclusion(
        "Each kind of model is right in many cases where the other is wrong.",
        _verdict(min(alone) >= CONSIDERABLE),
        f"TradREG alone is right in {alone[0]:.1%}, Alignment+Ind alone in {alone[1]:.1%}, "
        f"and one of the two in {(traditional | aligned).mean():.1%}.",
    )


def _verdict(*parts_hold: bool) -> str:
    if all(parts_hold):
        return "holds"
    return "holds in part" if any(parts_hold) else "does not hold"
