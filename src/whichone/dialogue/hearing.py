"""Which of a line's readings is meant. The reader proposes a few, and the scene chooses among them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from whichone.core.description import Description
from whichone.core.meaning import LIFTING, Meaning, Reading
from whichone.dialogue.acts import Reference
from whichone.dialogue.commands.plan import NOT_FOLLOWED, Inquiry, Plan
from whichone.dialogue.commands.requests import asking
from whichone.dialogue.commands.verbless_orders import as_it_is_meant
from whichone.dialogue.heard import Heard
from whichone.dialogue.interpreting import interpret
from whichone.dialogue.state import State
from whichone.language import ENGLISH

Line = str | Meaning

WORTH_TRYING = 0.015  # a reading's probability, beside the best
UNTRIED = 0.2  # how plausible the scene is taken to make a reading that was not tried, beside the best that was
# The listener's sureness is fitted to lines as they were read, and so allows for slips within a description already.
# A rival reading that differs only by such a slip counts for this much.
MERE_SLIP = 0.35
FROM_OUTSIDE = 0.1  # how plausible it is that a ban's "it" is not the thing that its own line names


def hear(line: Line, state: State, upshot: Callable[[Heard], Hashable] | None = None) -> Heard:
    """What the line does. It is less sure by as much as other readings have another `upshot`."""
    readings = readings_of(line, state)
    tried = [one for one in readings if one.probability >= WORTH_TRYING * readings[0].probability]
    tried = [replace(one, meaning=as_it_is_meant(one, state)) for one in tried]
    heards = [interpret(one.meaning, state) for one in tried]
    plausible = _plausibilities([one.meaning for one in tried], heards)
    weights = [one.probability * own for one, own in zip(tried, plausible, strict=True)]
    upshots = [*map(upshot or _upshot, heards)]
    agreeing: dict[Hashable, float] = defaultdict(float)
    for own, weight in zip(upshots, weights, strict=True):
        agreeing[own] += weight
    best = max(range(len(heards)), key=lambda at: (agreeing[upshots[at]], weights[at]))
    untried = (1 - sum(one.probability for one in tried)) * UNTRIED * plausible[best]
    against = sum(
        weight * (MERE_SLIP if _gist(one.meaning) == _gist(tried[best].meaning) else 1)
        for one, own, weight in zip(tried, upshots, weights, strict=True)
        if own != upshots[best]
    )
    return doubted(heards[best], agreeing[upshots[best]] / (agreeing[upshots[best]] + against + untried))


def readings_of(line: Line, state: State) -> list[Reading]:
    if not isinstance(line, str):
        return [Reading(line)]
    return state.reader(line, state) if state.reader else ENGLISH.read(line, state.names)


def _plausibilities(meanings: Sequence[Meaning], heards: Sequence[Heard]) -> list[float]:
    """Whatever says less is easier to bear out, so a reading never gains by dropping a word, a ban or a condition."""
    plausible = [*map(plausibility_of, heards)]
    if any(theme.mention is not None for meaning in meanings for theme in _banned(meaning)):
        leaning = (any(map(ENGLISH.anaphora.is_pronoun, _banned(meaning))) for meaning in meanings)
        plausible = [own * (FROM_OUTSIDE if leans else 1) for own, leans in zip(plausible, leaning, strict=True)]
    return [
        own if _says_as_much(meaning, meanings[0]) else min(own, plausible[0])
        for meaning, own in zip(meanings, plausible, strict=True)
    ]


def _banned(meaning: Meaning) -> list[Description]:
    return [theme for act in meaning.acts if act.forbidden for theme in act.themes]


def _says_as_much(meaning: Meaning, likeliest: Meaning) -> bool:
    def holding_back(one: Meaning) -> tuple[int, ...]:
        return len(one.acts) - len(one.orders), len(one.doubts), int(not one.orders), one.words_used

    return all(own >= theirs for own, theirs in zip(holding_back(meaning), holding_back(likeliest), strict=True))


def _gist(meaning: Meaning) -> Hashable:
    """Whether something is to be done, with how many things, and what is ruled out."""
    acts = [(act.mood, act.kind in LIFTING or act.kind, len(act.themes)) for act in meaning.acts]
    return tuple(acts), len(meaning.things), meaning.signals, bool(meaning.doubts), meaning.reversals


def plausibility_of(heard: Heard) -> float:
    match heard.last:
        case Reference() | Plan() | Inquiry():
            return heard.last.plausibility
        case remark:
            return 1 if remark.is_understood else NOT_FOLLOWED


def _upshot(heard: Heard) -> Hashable:
    """Readings with the same upshot are as good as one."""
    if isinstance(heard.last, Plan):
        return heard.last.upshot
    return type(heard.last).__name__, len(heard.earlier), subject_of(heard)


def subject_of(heard: Heard) -> Hashable:
    return tuple(tuple(entity.id for entity in one.best) for one in heard.subject)


def doubted(heard: Heard, sureness: float) -> Heard:
    sureness = round(sureness, 2)  # so that a plain line about a plain scene is as sure as its meaning would be
    match last := heard.last:
        case Plan() if sureness < 1:
            is_confirmed = last.request.is_confirmed and sureness >= 0.5  # a doubtful "yes" confirms nothing
            request = replace(last.request, sureness=last.request.sureness * sureness, is_confirmed=is_confirmed)
            return replace(heard, last=asking(replace(last, request=request)))
        case Reference() if sureness < 1:
            return replace(heard, last=last.doubted(sureness))
    return heard
