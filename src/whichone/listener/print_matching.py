"""Once a description has been matched by looks, let print find what they have missed or left in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from whichone.core.description import Description
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.listener.candidates import Candidates
from whichone.listener.context import Context
from whichone.listener.evidence.printed import WITHIN, reading_of, share_within, sought_in, states_print
from whichone.listener.implied_print import Implied, implied_by
from whichone.listener.match import Match
from whichone.listener.proposals.print_bearers import packages_in
from whichone.listener.proposals.print_matches import CONFIRMED, Confirmed, as_candidates, confirmed
from whichone.listener.proposals.proposing import candidates_for
from whichone.vision.ocr import can_read, say_what_to_install

NOUNS, REALISE = ENGLISH.nouns, ENGLISH.realise

MatchAmong = Callable[[Candidates, Description], Match]

# Set by hand. These are fits.
SETTLED, LIKELY = 0.8, 0.5  # by looks alone


def with_print(by_looks: Match, context: Context, match_among: MatchAmong) -> Match:
    if context.likeness is None or not context.heeds_print:
        return by_looks
    matched = by_looks
    if by_looks.description.among is None and not by_looks.members and by_looks.description.type not in context.lessons:
        matched = (_read if can_read() else _unread)(by_looks, context, match_among) or by_looks
    matched.must_ask |= _lacks_print(matched)
    return matched


def _read(by_looks: Match, context: Context, match_among: MatchAmong) -> Match | None:
    description = by_looks.description
    for sought in sought_in(description, by_looks.found.entities):
        may_add = sought.is_stated or NOUNS.is_goods(description.type or "")  # a bottle is never "Anna's cup"
        bearing = confirmed(sought.text, description.type, by_looks.found, by_looks.kind_fit, context, may_add)
        if bearing and (sought.is_stated or bearing.reading.says_it.any()):
            return _matched_again(bearing, description, match_among)
    for implied in () if _is_settled(by_looks) else implied_by(description):
        matched = _by_implication(implied, context, match_among)
        if matched and _outranks(matched, by_looks, implied):
            return matched
    noun = description.type or ""
    may_be_packed = NOUNS.is_goods(noun) and not NOUNS.brands_in(noun)  # the encoder knows brands by sight
    return _among_packages(by_looks, context, match_among) if may_be_packed else None


def _unread(by_looks: Match, context: Context, match_among: MatchAmong) -> Match | None:
    """Without the extra, a name that only print could bear out is unheard. The encoder knows brands by sight."""
    if _are_enough(by_looks, LIKELY):
        return None
    for implied in implied_by(by_looks.description):
        if NOUNS.brands_in(implied.text):
            return None
        if implied.is_the_noun and (matched := _among_packages(by_looks, context, match_among)):
            return matched
        if not implied.is_the_noun and NOUNS.is_never_a_thing(implied.text):
            return match_among(candidates_for(implied.rest, context), implied.description)
    return None


def _among_packages(by_looks: Match, context: Context, match_among: MatchAmong) -> Match | None:
    """Goods that are nowhere to be seen may be in a package that nobody could read, so it asks about those."""
    assert context.likeness is not None
    noun = by_looks.description.type or ""
    is_seen = (by_looks.kind_fit >= LIKELY).sum() >= by_looks.description.determiner.least
    implied = next((one for one in implied_by(by_looks.description) if one.is_the_noun), None)
    if is_seen or implied is None or not (packages := _may_hold(by_looks.description, context)):
        return None
    if not can_read():
        say_what_to_install()
    name = ENGLISH.captions.of_noun(" ".join(filter(None, [by_looks.description.owner, noun])))
    likeness = context.likeness.to_texts([package.seen_box for package in packages], [name])[:, 0]
    fits = np.maximum(CONFIRMED * np.exp(likeness - likeness.max()), LIKELY)
    matched = match_among(as_candidates(packages, fits, context), implied.rest)
    matched.unused.append(noun)
    matched.must_ask = True
    return matched


def _may_hold(goods: Description, context: Context) -> list[Entity]:
    """The packages that do not plainly say something else. A maker's name is often too ornate to be read."""
    assert context.likeness is not None
    packages = packages_in(context)
    has_a_maker = goods.owner and ENGLISH.facts.is_a_name(goods.owner)  # as "the Campbell's soup" has
    if has_a_maker or not (packages and can_read()):
        return packages
    reading = reading_of(goods.type or "", packages, np.full(len(packages), LIKELY), context.likeness.photo)
    return [*compress(packages, ~reading.says_otherwise)]


def _by_implication(implied: Implied, context: Context, match_among: MatchAmong) -> Match | None:
    needs_a_package = implied.is_the_noun and NOUNS.is_goods(implied.text)
    if implied.is_the_noun:
        packages = packages_in(context)
        kinds = as_candidates(packages, np.full(len(packages), LIKELY), context)
    else:
        kinds = candidates_for(implied.rest, context)
    if needs_a_package and not kinds.entities:
        return None
    bearing = confirmed(implied.text, implied.rest.type, kinds, kinds.fit.value, context)
    if bearing and needs_a_package:
        bearing = replace(bearing, is_sure=bearing.is_sure & _are_named(bearing, kinds.entities))
    return _matched_again(bearing, implied.description, match_among) if bearing else None


def _matched_again(bearing: Confirmed, description: Description, match_among: MatchAmong) -> Match:
    matched = match_among(bearing.found, description)
    matched.must_ask |= not bearing.is_sure[matched.contending.argmax()]
    return matched


def _are_named(bearing: Confirmed, packages: Sequence[Entity]) -> np.ndarray:
    """Neither "sugar" among the ingredients nor "coffee" on a sign says what the thing is."""
    is_a_package = [thing in packages or NOUNS.is_package(thing.label) for thing in bearing.found.entities]
    return np.logical_and(is_a_package, [one.is_headline for one in bearing.reading.agreements])


def _is_settled(by_looks: Match) -> bool:
    chances = by_looks.contending
    has_rivals = by_looks.description.determiner.most is not None and chances.sum() - chances.max(initial=0) >= LIKELY
    return _are_enough(by_looks, SETTLED) and not has_rivals


def _are_enough(matched: Match, least_chance: float) -> bool:
    return int((matched.contending >= least_chance).sum()) >= matched.description.determiner.least


def _outranks(matched: Match, by_looks: Match, implied: Implied) -> bool:
    """Tomatoes that are there to be seen come before a can that says so."""
    if not _are_enough(matched, LIKELY):
        return False
    if not _are_enough(by_looks, LIKELY):
        return True
    seen = by_looks.found.entities[by_looks.contending.argmax()].seen_box
    is_the_same = share_within(seen, matched.found.seen_boxes[[matched.contending.argmax()]])[0] >= WITHIN
    return not matched.must_ask and bool(is_the_same or not (implied.is_the_noun and NOUNS.is_goods(implied.text)))


def _lacks_print(matched: Match) -> bool:
    """Whether print is said to tell the thing or its landmark from others, and could not be checked."""
    description = matched.description
    stated = [REALISE.measure(measure) for measure in description.measures if states_print(measure)]
    stated += [REALISE.denial(one) for one in description.excluded if any(map(states_print, one.measures))]
    return any(words in matched.unused for words in stated) or any(map(_lacks_print, matched.landmarks))
