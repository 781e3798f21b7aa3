"""Targets that no noun phrase names: "the printer sits on this", and the sink in "I want to wash my hands"."""

from dataclasses import replace
from itertools import pairwise

from whichone.core.description import Description
from whichone.language.english import dictionary
from whichone.language.english.lexicon import KNOWN_NOUNS, NOUNS, REQUESTS, SETTINGS
from whichone.language.english.loose.attaching import attached
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.targets import is_asked_for
from whichone.language.english.loose.words import ASKING, FUNCTION_WORDS, LOOSE, is_action, is_thing

NEED = -1  # in place of a span's position: the words only say what the speaker wants to do

_POINTERS = (*LOOSE["pronouns"], "here")
_SPEAKERS = ("i", "we", "my", "our", "me")


def cues_of(words: list[str], spans: list[Span]) -> dict[int, list[str]]:
    """What speaks for each way of leaving the target unnamed. Only the first of each pronoun can bring a thing up."""
    first_of = {_text(words, span): at for at, span in reversed([*enumerate(spans)]) if span.kind is not Kind.THING}
    cues = {first_of[word]: _cues_of_pointer(words, spans, first_of[word]) for word in _POINTERS if word in first_of}
    return (cues | {NEED: _cues_of_need(words, spans)}) if _may_be_a_need(words, spans) else cues


def mention(words: list[str], spans: list[Span], at: int) -> Description:
    """Of any target, named or not."""
    if at == NEED:
        return Description()
    if spans[at].kind is Kind.THING:
        return spans[at].meaning
    return Description(proform="thing", demonstrative=True, words=_text(words, spans[at]))


def described(words: list[str], spans: list[Span], at: int, nest: bool) -> Description:
    if at == NEED:
        return _need(words, spans)
    target = replace(spans[at], kind=Kind.THING, meaning=mention(words, spans, at))
    return attached(words, [*spans[:at], target, *spans[at + 1 :]], at, nest)


def _need(words: list[str], spans: list[Span]) -> Description:
    """All of it says what the thing is for, but for a last "near the window"."""
    place = next((at for at, span in enumerate(spans) if span.name in ("near", "closest")), None)
    if place is None:
        return Description(use=tuple(words))
    subject = Span(Kind.THING, 0, 0, meaning=Description(proform="thing"))
    placed = attached(words, [subject, *spans[place:]], 0)
    return Description(relations=placed.relations, ranks=placed.ranks, use=tuple(words[: spans[place].start]))


def _may_be_a_need(words: list[str], spans: list[Span]) -> bool:
    """A need is the speaker's own, or has a verb in the infinitive. It asks for no thing, not even for "something"."""
    asks_for_a_thing = any(_is_vague(span.meaning) or _is_wanted(words, spans, at) for at, span in enumerate(spans))
    return not asks_for_a_thing and (bool(_infinitives(words)) or not set(words).isdisjoint(_SPEAKERS))


def _is_wanted(words: list[str], spans: list[Span], at: int) -> bool:
    """True in "I need my charger" and "I want to eat an apple", which are owed an "I don't see one"."""
    span, thing = spans[at], spans[at].meaning
    is_object = bool(_infinitives(words[max(span.start - 2, 0) : span.start]))
    is_one = thing.opener in ("the", "a", "an") and thing.determiner.take == 1
    is_last = not any(later.kind is Kind.WORD for later in spans[at:])
    return _concreteness(thing.type) > 0 and (is_asked_for(words, span) or (is_object and is_one and is_last))


def _is_vague(thing: Description) -> bool:
    return thing.proform == "thing" or thing.type in NOUNS["vague"] or "one" in thing.words.split()


def _infinitives(words: list[str]) -> list[str]:
    verbs = (word for before, word in pairwise(words) if before == "to")
    return [verb for verb in verbs if verb not in FUNCTION_WORDS and dictionary.uses(verb).verb >= 0.1]


def _cues_of_need(words: list[str], spans: list[Span]) -> list[str]:
    things = [span.meaning for span in spans if span.kind is Kind.THING]
    verbs, most_concrete = _infinitives(words), max((_concreteness(thing.type) for thing in things), default=0)
    cues = [
        f"opens {words[0] if words[0] in FUNCTION_WORDS else ''}",
        f"infinitive {bool(verbs)}",
        f"asks {any(verb in ASKING for verb in verbs)}",
        f"placed {any(span.kind is Kind.RELATION and span.name not in ('related', 'of') for span in spans)}",
        f"ranked {any(span.meaning.ranks or span.meaning.colours for span in spans)}",
        f"reason {any(span.kind is Kind.REASON for span in spans)}",
        *(f"to {verb}" for verb in verbs),
        *{f"of {thing.opener[:4]} {_concreteness(thing.type)}" for thing in things},
        f"most concrete {most_concrete}",
        f"most concrete {most_concrete}, infinitive {bool(verbs)}",
    ]
    return ["need", *(f"need: {cue}" for cue in cues)]


def _concreteness(noun: str | None) -> int:
    """0 for "news", 1 for "lunch" and "hand", and 2 for what people make and put in rooms."""
    if noun is None or noun in SETTINGS or not (noun in KNOWN_NOUNS or is_thing(noun)):
        return 0
    return 2 if dictionary.is_kind_of(noun, "artifact") else 1


def _cues_of_pointer(words: list[str], spans: list[Span], at: int) -> list[str]:
    word = _text(words, spans[at])
    sort = word if word in ("here", "that") else "this" if word in ("this", "these", "those") else "it"
    earlier, later = spans[:at], [span for span in spans[at + 1 :] if span.kind is not Kind.GLUE]
    before = earlier[-1].kind.name if earlier else "STOP"
    after = [*(span.kind.name for span in later[:2]), "STOP", "STOP"]
    has_a_verb = any(
        span.kind is Kind.COPULA or (span.kind is Kind.WORD and is_action(words[span.start])) for span in earlier
    )
    announces = after[0] == "COPULA" and any(
        span.kind is Kind.THING and span.meaning.words not in LOOSE["unnamed"] for span in later[1:2]
    )
    cues = [
        f"after {before}",
        f"before {after[0]}",
        f"before {after[0]} {after[1]}",
        f"announces {announces}",
        f"after {before}, verb {has_a_verb}",
        f"after a thing {any(span.kind is Kind.THING for span in earlier)}",
        f"after a pronoun {any(span.kind is Kind.PRONOUN for span in earlier)}",
        f"first sentence {not any(span.kind is Kind.STOP for span in earlier)}",
        f"another unnamed {any(_is_vague(span.meaning) for span in spans)}",
        f"asked for {not set(words[: spans[at].start]).isdisjoint(REQUESTS['verbs'])}",
        f"speaker {not set(words).isdisjoint(_SPEAKERS)}",
    ]
    return ["pointer", f"pointer {sort}", *(f"pointer{kind}: {cue}" for cue in cues for kind in ("", f" {sort}"))]


def _text(words: list[str], span: Span) -> str:
    return " ".join(words[span.start : span.end])
