"""A pointing gesture as evidence. It chooses among the things that fit the words, and never makes one absent."""

from dataclasses import replace
from itertools import compress

import numpy as np

from whichone.core.boxes import Floats
from whichone.core.description import EVERY, PLURAL, Description
from whichone.core.errors import InputError
from whichone.core.gesture import Gesture, Pixel
from whichone.language import ENGLISH
from whichone.listener.clicks.outlines import on_outlines, with_outlines
from whichone.listener.context import Context
from whichone.listener.evidence.selection import Choice
from whichone.listener.match import Match
from whichone.listener.odds import likely
from whichone.listener.verdicts import GUESS
from whichone.space.gestures import Aim, aim_in_picture, aim_in_room
from whichone.space.solids import Solids

# A gesture is exact, rough or vague. These are the spreads, and how often each is taken to occur.
PIXEL_SPREADS, RAY_SPREADS = np.radians([0.5, 3, 9]), np.radians([1.5, 5, 12])
SPREAD_SHARES = np.array([0.5, 0.35, 0.15])
AT_RANDOM = 0.002  # the density, for each steradian, of a gesture that has gone wholly wrong
HIDDEN = 0.05  # what is left for a thing that the gesture reaches only through another
RIVAL = 0.3  # a thing that is this likely, beside the best, is as often in contention as not
AGAINST_THE_WORDS = 0.1  # a gesture at a thing that the words make less likely than this is asked about
MOST_PULL = 20  # how far a gesture can favour a thing that fits the words badly
ASTRAY = np.radians([12, 35])  # between these misses, the doubt that the thing was pointed at grows to its most
MOST_DOUBT = 0.6
GROUP_GAP, GROUP_REACH = np.radians([3, 25])
SETTING = 12  # a thing that looks this many times larger than the usual one is not among "those"


def as_pointed(description: Description) -> Description:
    """With a gesture, "it" and "that one" mean whatever is pointed at, and nothing that was said before."""
    anaphora = ENGLISH.anaphora
    if not anaphora.is_pronoun(description) or description.attributes or description.among is not None:
        return description
    are_several = anaphora.is_plural(description) or description.determiner == EVERY
    determiner = PLURAL if are_several else description.determiner
    return replace(description, determiner=determiner, type=None, proform="thing", demonstrative=False)


def with_gesture(matched: Match, gesture: Gesture, context: Context) -> Match:
    """The match, with its choice made again."""
    description, fit = matched.description, matched.found.fit.value
    means_all = description.determiner == EVERY and not description.demonstrative
    if means_all or not matched.contending.any():
        return matched
    aim = _aim(gesture, matched, context)
    if take := description.determiner.take:
        spreads = PIXEL_SPREADS if isinstance(gesture, Pixel) else RAY_SPREADS
        likelihoods, by_words = _likelihoods(aim, spreads), _contention_by_words(matched)
        choice = _choose(likelihoods, fit, by_words, take)
        if matched.presence is not None:
            choice = replace(choice, surest=_surest(choice, likelihoods, by_words, matched.choice.surest))
    else:
        choice = _group(aim, matched)
    doubt = np.interp(aim.miss[choice.standing.argmax()], ASTRAY, (0, MOST_DOUBT))
    return replace(matched, choice=choice, astray=float(doubt), must_ask=False, before_gesture=matched.choice)


def _aim(gesture: Gesture, matched: Match, context: Context) -> Aim:
    found = matched.found
    if isinstance(gesture, Pixel):
        aim = aim_in_picture(gesture, found.boxes, context.frame)
        return replace(
            aim, is_hidden=_are_behind(gesture, (aim.miss == 0) & (matched.contending > 0), matched, context)
        )
    is_placed, is_likely = found.is_placed, likely(found.fit.value)
    if context.scene.is_room and not is_placed[is_likely].all():
        unplaced = found.entities[(is_likely & ~is_placed).argmax()]
        raise InputError(f'the entity "{unplaced.id}" has no "centre", as others do, and "ray" needs it')
    solids = Solids.of([entity for entity in found.entities if entity.centre])
    return aim_in_room(gesture, solids, is_likely[is_placed]).spread_over(is_placed, unknown_miss=ASTRAY[0])


def _are_behind(click: Pixel, is_in_box: np.ndarray, matched: Match, context: Context) -> np.ndarray:
    """Of several whose boxes hold the click, those whose outlines do not, if some other's does."""
    fit, is_behind = matched.found.fit.value, np.zeros_like(is_in_box)
    in_doubt = is_in_box & (fit >= fit[is_in_box].max(initial=0) / MOST_PULL)
    if in_doubt.sum() > 1 and not matched.members:
        things = with_outlines(list(compress(matched.found.entities, in_doubt)), context)
        shares = on_outlines(things, click, context)
        is_behind[in_doubt] = shares < shares.max() / 2
    return is_behind


def _likelihoods(aim: Aim, spreads: Floats) -> Floats:
    """The density of this gesture, were each thing meant. It is spread thinly over a large thing."""
    blurred = np.exp(-((aim.miss[:, None] / spreads) ** 2) / 2) / (aim.area[:, None] + 2 * np.pi * spreads**2)
    density = blurred @ SPREAD_SHARES * np.exp(-(aim.off_centre**2)) * np.where(aim.is_hidden, HIDDEN, 1)
    is_ahead = aim.miss < np.pi / 2
    return np.asarray(density + AT_RANDOM * np.where(is_ahead, 1, 1e-6))


def _choose(likelihoods: Floats, fit: Floats, contention: Floats, take: int) -> Choice:
    pull = np.minimum(likelihoods, MOST_PULL * max(likelihoods[likely(fit)].max(), AT_RANDOM))
    # Squared, since people point more loosely than they name.
    standing = fit**2 * contention * pull
    chosen = np.sort(standing[standing > 0])[-take:]
    odds = (np.minimum(standing / chosen.min(initial=np.inf), 1) / RIVAL) ** 3
    return Choice(standing, odds / (1 + odds) * (1 + RIVAL**3))


def _contention_by_words(matched: Match) -> Floats:
    """In a scan, what people tend to talk about favours some things. A gesture makes that guess needless."""
    description = matched.description
    is_habit = matched.presence is not None and not (description.is_modified or description.use or description.unheard)
    return np.ones(len(matched.found.entities)) if is_habit else matched.choice.contention


def _surest(choice: Choice, likelihoods: Floats, by_words: Floats, surest_by_words: float) -> float:
    """In a scan. What the words left a guess stays one, unless the gesture tells the best two apart."""
    if len(likelihoods) < 2:
        return surest_by_words
    best, second = np.argsort(-choice.standing, kind="stable")[:2]
    if choice.contention[second] >= 0.5 or by_words[best] < AGAINST_THE_WORDS:
        return GUESS
    return 1 if likelihoods[second] < RIVAL * likelihoods[best] else max(surest_by_words, GUESS)


def _group(aim: Aim, matched: Match) -> Choice:
    """For "those cups": from the nearest to the gesture outwards, until a gap that is wider than those so far."""
    contending, least = matched.contending, max(2, matched.description.determiner.least)
    counts = likely(contending)
    if matched.description.type is None:
        counts &= aim.area <= SETTING * np.median(aim.area[counts])
    misses = np.sort(aim.miss[counts])
    farthest = misses[:least].max()
    widest = np.diff(misses[:least]).max(initial=0)
    for miss in misses[least:]:
        if miss - farthest > max(GROUP_GAP, 1.5 * widest) or miss > misses[0] + GROUP_REACH:
            break
        farthest, widest = miss, max(widest, miss - farthest)
    contention = matched.choice.contention * (counts & (aim.miss <= farthest))
    return Choice(matched.found.fit.value * contention * np.exp(-aim.miss), contention)
