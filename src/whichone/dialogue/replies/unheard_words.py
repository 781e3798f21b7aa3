"""Own up to words that had no part in an answer, and say why they had none."""

from collections.abc import Iterator, Sequence

from whichone.language import ENGLISH
from whichone.listener.evidence.printed import states_print
from whichone.listener.match import Match


def admission(unheard: Sequence[str], matches: Sequence[Match]) -> str:
    """An opening for a question, about the first of the words. Empty if all was heard."""
    if not unheard:
        return ""
    words = unheard[0]
    for match in _with_landmarks(matches):
        if words in match.unused:
            return _unchecked(words, match)
    return ENGLISH.replies.did_not_follow(words)


def _with_landmarks(matches: Sequence[Match]) -> Iterator[Match]:
    for match in matches:
        yield match
        yield from _with_landmarks(match.landmarks)


def _unchecked(words: str, match: Match) -> str:
    """The reader has placed them, but the scene gave no way to judge them. A place of that kind is unknown."""
    description = match.description
    for measure in filter(states_print, description.measures):
        if words == ENGLISH.realise.measure(measure):
            return ENGLISH.replies.cannot_read(measure.value)
    if words in map(ENGLISH.realise.relation, description.relations):
        return ENGLISH.replies.did_not_follow(words)
    return ENGLISH.replies.cannot_check(words)
