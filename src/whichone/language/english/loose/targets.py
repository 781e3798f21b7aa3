"""Which of the things that are mentioned is the one that is asked for. A fitted model says, from the wording alone."""

import json
import math
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path

from whichone.language.english.lexicon import NOUNS, REQUESTS
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import ASKING, is_action

SHIPPED = Path(__file__).with_name("targets.json")

FIRST_MENTION = {"first True": 20.0}  # weights for a phrase that is known to open with its target
SEVERAL = {"several True": 20.0}  # and to add where the target is known to be in the plural

_SILENT = (Kind.GLUE, Kind.WORD)


@cache
def shipped_weights() -> Mapping[str, float]:
    weights: Mapping[str, float] = json.loads(SHIPPED.read_text("utf-8"))
    return weights


def likeliest_targets(cues_by_place: Mapping[int, list[str]], weights: Mapping[str, float]) -> list[tuple[int, float]]:
    """The places among the spans of all that could be the target, each with its probability, best first."""
    scores = {at: sum(weights.get(cue, 0) for cue in cues) for at, cues in cues_by_place.items()}
    total = sum(math.exp(score) for score in scores.values())
    return sorted(((at, math.exp(score) / total) for at, score in scores.items()), key=lambda pair: -pair[1])


def cues_of(words: list[str], spans: list[Span]) -> dict[int, list[str]]:
    """What speaks for and against each mention. No cue depends on what the scene holds."""
    things = [at for at, span in enumerate(spans) if span.kind is Kind.THING]
    roles = {at: _role(spans, at) for at in things}
    free = [at for at in things if roles[at] == "free"]
    asked_for = {at for at in things if is_asked_for(words, spans[at])}
    new = [at for at in things if spans[at].meaning.opener in ("a", "an")] or free
    # "..., bring me that" or "That is the one" asks for what was brought up last.
    closing = spans[(things[-1] if spans[things[-1]].meaning.type else things[-1] - 2) if things else 0 :]
    is_pointed_back_at = any(_is_free_pronoun(spans, len(spans) - len(closing) + at) for at in range(len(closing)))

    cues = {}
    for at in things:
        span, thing = spans[at], spans[at].meaning
        sort = "named" if thing.type else str(thing.proform)
        before = ["^", "^", *words[: span.start]][-2:]
        after = [*words[span.end :], "$", "$"][:2]
        is_several = thing.determiner.take != 1
        is_taken_up = any(spans[later].meaning.proform == "one" for later in free if later > at)
        later_sentences = sum(other.kind is Kind.STOP for other in spans[at:-1])
        is_object = is_action(before[1]) or (before[1] in ("me", "for") and is_action(before[0]))
        shared = [
            roles[at],
            f"first {at == things[0]}",
            f"first free {free[:1] == [at]}",
            f"last free {free[-1:] == [at]}",
            f"opener {thing.opener if len(thing.opener.split()) == 1 else len(thing.opener.split())}",
            f"several {is_several}",
            f"modified {thing.is_modified}",
            f"ranked {bool(thing.ranks)}",
            f"object {is_object} in last sentence {not later_sentences}",
            f"after unnamed {any(spans[other].meaning.proform == 'thing' for other in free if other < at)}",
            f"next {_next_kind(spans, at)}",
            f"asked for {at in asked_for}",
            f"another asked for {bool(asked_for - {at})}",
            f"referred back to {_is_referred_to(spans, at)}, {roles[at]}",
            f"pointed back at {is_pointed_back_at}, last new {new[-1:] == [at]}",
            f"later subject {at in free[1:] and _next_kind(spans, at) != 'STOP'}, {thing.opener[:1]}",
            f"vague {thing.type in NOUNS['vague']}",
            f"vague before {any(spans[other].meaning.type in NOUNS['vague'] for other in things if other < at)}",
            f"announced {_announcer(words, spans, at)}",
            f"pronoun later {any(other.kind is Kind.PRONOUN for other in spans[at:])}",
        ]
        cues[at] = [
            sort,
            *shared,
            *(f"{sort}: {cue}" for cue in shared),
            f"{roles[at]}, taken up {is_taken_up}, several {is_several}",
            f"{roles[at]}, repeated {sum(spans[other].meaning.type == thing.type for other in things) > 1}",
            f"{roles[at]}, demonstrative {thing.demonstrative}, first {at == things[0]}",
            f"{roles[at]} by {_governor(spans, at)}",
            f"before {before[1]}",
            f"before {' '.join(before)}",
            f"after {after[0]}, free {at in free}",
            f"after {' '.join(after)}, free {at in free}",
            f"head {thing.words.split()[-1:] if thing.type is None or thing.type in _PLACES else ''}",
        ]
    return cues


def may_stand_in(spans: list[Span], at: int) -> bool:
    """For a likelier target that is absent. Without the guitar, "a guitar against the desk" is not the desk."""
    return not (spans[at].meaning.type and _role(spans, at) == "landmark")


def is_asked_for(words: list[str], mention: Span) -> bool:
    """True in "bring me the cup", but not in "it has a cup" or "sit on the chair"."""
    before = [word for word in words[: mention.start][-3:] if word == "on" or word not in REQUESTS["particles"]]
    return not ASKING.isdisjoint(before[-1:])


_PLACES = ("wall", "floor", "room", "side", "area", "way", "hand")


def _role(spans: list[Span], at: int) -> str:
    """What governs the mention."""
    for earlier in range(at - 1, -1, -1):
        span = spans[earlier]
        if span.kind is Kind.RELATION:
            is_viewed = any(other.kind is Kind.STANCE for other in spans[max(earlier - 1, 0) : earlier])
            return "stance" if is_viewed else f"after {span.name}" if span.name in ("of", "related") else "landmark"
        if span.kind in (Kind.STANCE, Kind.NOT, Kind.REASON):
            return span.kind.name.lower()
        if span.kind is Kind.PAUSE and earlier and spans[earlier - 1].kind is Kind.THING and span.name == "and":
            return _role(spans, earlier - 1)
        if span.kind is not Kind.GLUE or span.name == "subject":
            break
    return "free"


def _announcer(words: list[str], spans: list[Span], at: int) -> str:
    """Of "this is a chair" and "there are two beds", with the number."""
    opening = spans[max(at - 2, 0) : at]
    if len(opening) < 2 or opening[1].kind is not Kind.COPULA:
        return "no"
    by = "it" if opening[0].kind is Kind.PRONOUN else "there" if words[opening[0].start] == "there" else "other"
    return f"by {by}, several {spans[at].meaning.determiner.take != 1}"


def _governor(spans: list[Span], at: int) -> str:
    return f"{spans[at - 1].kind.name} {spans[at - 1].marker or spans[at - 1].name}" if at else "nothing"


def _is_free_pronoun(spans: list[Span], at: int) -> bool:
    return at >= 0 and spans[at].kind is Kind.PRONOUN and (at == 0 or spans[at - 1].kind is not Kind.RELATION)


def _is_referred_to(spans: list[Span], at: int) -> str:
    """How a pronoun in the rest of its sentence, or in a later one, places something by it."""
    pairs = pairwise(range(at, len(spans)))
    pronoun = next(
        (two for one, two in pairs if (spans[one].kind, spans[two].kind) == (Kind.RELATION, Kind.PRONOUN)), None
    )
    if pronoun is None:
        return "never"
    between = [span.kind for span in spans[at + 1 : pronoun]]
    return f"across {between.count(Kind.STOP)} stops and {min(between.count(Kind.THING), 2)} things"


def _next_kind(spans: list[Span], at: int) -> str:
    return next((span.kind.name for span in spans[at + 1 :] if span.kind not in _SILENT), "STOP")
