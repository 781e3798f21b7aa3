"""From the odds of the candidates to how sure one can be: that the thing is there, and that it is the best of them."""

import numpy as np

from whichone.core.boxes import Floats
from whichone.listener.context import Context
from whichone.listener.evidence.measurements import FALSE, TRUE, Part, fit_of_all
from whichone.listener.evidence.selection import Choice
from whichone.listener.fit import Evidence
from whichone.listener.geometry_model import ELSEWHERE, SURE
from whichone.listener.judges import Judge
from whichone.listener.match import Match
from whichone.listener.odds import log, logit, sigmoid

GUESS = 0.45  # the most that a thing is trusted when the words only hint at it
CLEARLY_PREFERRED = 0.8  # the sureness below which whichone asks, if the words are plainly true of a rival too
THE_ONLY_ONE = 0.98  # of its kind, where all that is said of it is plainly true
TOO_FEW = 0.25  # what is left of the chance that it is there, if an ordinal counts past the last thing
# Set by hand, to what costs the corpora next to nothing. The fitted speaker has met few things of unlike kinds.
LITERAL, LITERAL_OF_A_PICTURE, LITERAL_OF_A_SCAN, LITERAL_OF_ANYTHING = 0.55, 0.3, 0.2, 0.7
_NONE_IS_TRUE = 0.05
_IN_THE_RUNNING = 8  # rivals that are checked for being level with the best


def conclude(result: Match, odds: Floats, context: Context, is_landmark: bool) -> None:
    """Fill in the choice and the presence of a match for one thing. `odds` are what its parts say of each candidate."""
    found, judged = result.found, [part for part in result.parts if part.truth is not None]
    is_possible = found.fit.value > 0
    result.base = np.where(is_possible, log(found.fit.value), -np.inf)
    standing = _with_literal_speaker(result.base + odds, found.fit.value, judged, _literalness(result, context))
    best, *rivals = np.argsort(-standing, kind="stable")[: is_possible.sum()].tolist()
    level = [rival for rival in rivals[:_IN_THE_RUNNING] if _are_level(best, rival, found.fit.value, judged)]
    if not (judged or result.unused) and found.presence is None:
        hint = odds if context.scene.is_room else None  # boxes that are level stay in their order, the largest first
        result.choice = Choice(found.fit.value, np.ones(len(odds)), hint=hint)  # all is true or false, so it is counted
        return

    fits = fit_of_all(judged, len(odds))
    contention = np.exp(standing - standing[best])
    contention[level] = 1
    result.truths, result.support = fits, float(fits[best])
    result.presence = found.chance_of_any(result.kind_fit) * (1 - _elsewhere(result, judged, context))
    result.presence *= TOO_FEW if result.nth > is_possible.sum() else 1
    if is_landmark:
        is_apart = (fits < FALSE) & (fits[best] > TRUE) & (not context.scene.source.is_partial)
        result.choice = Choice(standing, contention * ~is_apart * min(found.prior[best] / found.prior.max() + 0.5, 1))
    elif result.description.determiner.most is None:  # any that fits will do
        sure = float(min(np.maximum(fits[best], GUESS), found.prior[best] if found.presence is not None else 1))
        result.choice = Choice(standing, np.where(fits >= fits[best] - FALSE, is_possible, contention), surest=sure)
    else:
        sure = _sureness(result, standing, fits, [best, *rivals], bool(level), context)
        odds_against = max(float(contention[rivals].sum()), 1e-9)
        contention[rivals] *= min((1 / max(sure, 1e-3) - 1) / odds_against, 1)
        contention[level] = 1
        result.choice = Choice(standing, contention, surest=sure)
        result.must_ask = bool(level) or _is_unconfirmed(result, judged, [best, *rivals], context)


def _sureness(
    result: Match, standing: Floats, fits: Floats, ranked: list[int], is_level: bool, context: Context
) -> float:
    """That the best candidate is the one that is meant, given that one is."""
    best, *rivals = ranked
    sure = _judged(SURE, _signs(result, standing, fits, best, rivals, is_level, context), result, context)
    is_plainly_true = not result.unused and fits[best] > TRUE and result.found.prior[best] > TRUE
    if is_level:
        return 0 if is_plainly_true and not context.scene.source.is_partial else min(sure, GUESS)
    return max(sure, THE_ONLY_ONE) if is_plainly_true and not (rivals or _is_a_scan(context)) else sure


def _is_unconfirmed(result: Match, parts: list[Part], ranked: list[int], context: Context) -> bool:
    """Whether its kind is in doubt, or a complete scene has left some of the words open."""
    (best, *rivals), found = ranked, result.found
    if found.presence is not None and found.prior[best] < 0.5:
        return True
    is_true_of_a_rival = bool((_aptness(found.fit.value, parts)[rivals] > TRUE).any())
    is_open = bool(result.unused) or (is_true_of_a_rival and result.choice.surest < CLEARLY_PREFERRED)
    return is_open and not context.scene.source.is_partial


def _literalness(result: Match, context: Context) -> float:
    """The chance that the words are meant just as geometry has them."""
    description, scene = result.description, context.scene
    if result.found.are_unlike:
        return LITERAL_OF_ANYTHING
    if _is_a_scan(context):
        return LITERAL_OF_A_SCAN
    is_exact = scene.is_room or any(rank.strict for rank in description.ranks)
    return LITERAL if is_exact else LITERAL_OF_A_PICTURE


def _is_a_scan(context: Context) -> bool:
    """It is incomplete, and nobody knows where the speaker stood."""
    return context.scene.source.is_partial and not (context.scene.viewpoint or context.scene.speaker)


def _with_literal_speaker(loosely: Floats, fit: Floats, parts: list[Part], literalness: float) -> Floats:
    """Log odds for a mixture of two speakers, so that the fitted one cannot overrule what is plainly true.

    The literal one chooses among the things that all is true of, and speaks loosely only where there are none.
    """
    loose = np.exp(loosely - loosely.max())
    loose /= loose.sum()
    literal = _aptness(fit, parts) ** 2 + _NONE_IS_TRUE * loose
    chances = (1 - literalness) * loose + literalness * literal / literal.sum()
    return np.where(fit > 0, np.log(chances + 1e-300), -np.inf)


def _aptness(fit: Floats, parts: list[Part]) -> Floats:
    return np.asarray(np.prod([fit, *(part.aptness for part in parts)], axis=0))


def _are_level(best: int, rival: int, fit: Floats, parts: list[Part]) -> bool:
    """Whether all that the scene confirms of the best is as true of the rival."""
    return bool(fit[rival] >= fit[best] / 2) and not any(part.tells_apart(best, rival) for part in parts)


def _signs(
    result: Match, standing: Floats, fits: Floats, best: int, rivals: list[int], is_level: bool, context: Context
) -> dict[str, float]:
    lead = float(logit(1 / np.exp(standing - standing[best]).sum())) if rivals else 0
    kinds = result.found.fit.value
    rival_fits = float((fits * kinds)[rivals].max(initial=0) / kinds[best]) if rivals else 0
    is_plain = fits[best] > TRUE and rival_fits < FALSE and not result.unused
    doubts = [1 / max(float(one.contending.sum()), 1) for one in result.landmarks if one.description.is_modified]
    return {
        "lead": min(lead, 7),
        "small_lead": min(lead, 2),
        "alone": not rivals,
        "kind": float(log(result.found.prior[best])),
        "plain": is_plain,
        "plain_in_a_known_room": is_plain and context.scene.is_room and not _is_a_scan(context),
        "fits": float(fits[best]) - 1,
        "rival_fits": min(rival_fits, 1),
        "parts": float(np.log1p(len(result.parts) + len(result.landmarks))),
        "unheard": min(len(result.unused), 2) * bool(rivals),
        "typeless": result.description.type is None,
        "level": is_level,
        "picture": not context.scene.is_room,
        "scan": _is_a_scan(context),
        "landmark_doubt": float(np.log(doubts).sum()),
    }


def _elsewhere(result: Match, parts: list[Part], context: Context) -> float:
    """The chance that the thing is absent. It is none, unless something flatly contradicts every candidate."""
    ruling_out = [part for part in parts if part.contradicted is not None and part.contradicted.any()]
    is_contradicted = np.sum([np.asarray(part.contradicted) for part in ruling_out], axis=0) > 0
    fit = result.found.fit.value
    if not ruling_out or not is_contradicted[fit >= fit.max() / 4].all():
        return 0
    features = {
        "scan": _is_a_scan(context),
        "picture": not context.scene.is_room,
        "parts": float(np.log(len(parts) + sum(len(one.parts) for one in result.landmarks))),
        "supported": any(part.cues[0] in ("relation on", "relation in", "relation from") for part in ruling_out),
        "unheard": bool(result.unused or any(one.unused for one in result.landmarks)),
        "crowd": float(np.log((fit > 0).sum())),
    }
    return _judged(ELSEWHERE, features, result, context)


def _judged(judge: Judge, features: dict[str, float], result: Match, context: Context) -> float:
    result.verdicts.append(Evidence(judge, np.zeros(1, dtype=np.intp), features))
    return float(sigmoid(result.verdicts[-1].scores(context.model.judges))[0])
