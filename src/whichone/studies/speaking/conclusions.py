"""Whether the three conclusions of the paper's section 7 hold on a corpus."""

from typing import NamedTuple

from scipy import stats

from whichone.studies.speaking.findings import COMBINED, Findings, Model
from whichone.studies.speaking.scoring import compare, error_kinds

LEVEL = 0.01  # the paper's
CONSIDERABLE = 0.05  # of the references; the paper found 10% and 21%


class Conclusion(NamedTuple):
    claim: str
    verdict: str
    evidence: str


def conclusions(findings: Findings) -> list[Conclusion]:
    return [_alignment_leads(findings), _traditional_says_too_little(findings), _models_complement(findings)]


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
