"""The sentence that goes with an outcome."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from whichone.core.description import Description
from whichone.core.outcome import Outcome
from whichone.core.scene import Entity
from whichone.language import ENGLISH
from whichone.language.english.amounts import counted, listing, number_word, with_article
from whichone.language.english.inflection import singular
from whichone.language.english.realising import colour_phrase
from whichone.listener.context import Context
from whichone.listener.resolution import Resolution
from whichone.speaker.properties import colours_of
from whichone.speaker.questions import MOST_OPTIONS, Option, contrast, options_for

_LONGEST_ECHO = 60  # characters of the request that a reply repeats


@dataclass(frozen=True)
class Reply:
    """`options` are the answers that it invites. A single one can be answered with yes or no."""

    text: str
    options: Sequence[Option] = ()


def reply_to(resolution: Resolution, outcome: Outcome, context: Context) -> Reply:
    description = resolution.description
    ranked = [entity for entity, _ in resolution.candidates]
    referents = resolution.referents(outcome)
    if outcome != resolution.outcome() and ranked:  # caution held back a find
        meant = resolution.referents("found")
        return confirming(meant, ranked[len(meant) : MOST_OPTIONS], description.type, context, "I'm not sure. ")
    if outcome == "ambiguous":
        return _question(description, referents, context)
    if outcome == "missing":
        return _what_failed(resolution, context)
    if len(referents) > 1:
        return Reply(f"Here are {counted(len(referents), description.type or 'thing')}.")
    noun = description.type or ""
    return Reply(f"Here {'is' if singular(noun) == noun else 'are'} the {_said(description, referents[0])}.")


def confirming(
    meant: Sequence[Entity], rivals: Sequence[Entity], noun: str | None, context: Context, lead: str = ""
) -> Reply:
    told_apart = contrast(meant[0], rivals, noun, context) if rivals and len(meant) == 1 else None
    which = ENGLISH.realise(told_apart) if told_apart else f"this {noun or 'one'}"
    which = which if len(meant) == 1 else f"these {counted(len(meant), noun or 'thing')}"
    return Reply(f"{lead}Do you mean {which}?", [Option(told_apart or Description(type=noun), tuple(meant))])


def _question(description: Description, contenders: Sequence[Entity], context: Context) -> Reply:
    seen = f"I see {counted(len(contenders), description.type or 'thing')}."
    if description.determiner.most != 1:
        return Reply(f"Which {number_word(description.determiner.least)}? {seen}")
    options, phrases = options_for(contenders, description.type, context), []
    if not options:
        return Reply(f"Which one? {seen}")
    for before, option in zip([None, *options], options, strict=False):
        own = option.description
        phrase = ENGLISH.realise(
            own, as_one=own.type is None or (before is not None and before.description.type == own.type)
        )
        if len(option.entities) > 1:
            phrase = phrase[4:] if phrase.startswith("the one ") else with_article(phrase[4:])
        phrases.append(phrase)
    lead = f"{seen} Do you mean" if len(options) < len(contenders) else "Which one:"
    return Reply(f"{lead} {listing(phrases, 'or')}?", options)


def _what_failed(resolution: Resolution, context: Context) -> Reply:
    description, shortfall = resolution.description, resolution.shortfall()
    noun, of_the_kind = description.type or "thing", shortfall.of_the_kind
    if not of_the_kind:
        return Reply(f"I don't see {with_article(noun) if description.type else 'anything like that'}.")
    if landmark := shortfall.absent_landmark:
        seen = f"I see {counted(len(of_the_kind), noun)}, but " if description.type else ""
        offer = [Option(Description(type=noun), of_the_kind)] if description.type else []
        return Reply(f"{seen}I don't see {_indefinite(landmark)}.", offer)
    if shortfall.fitting:
        which = "" if shortfall.fitting == len(of_the_kind) else " like that"
        return Reply(f"I see only {counted(shortfall.fitting, noun, one='one')}{which}.")
    if description.type is None:
        return Reply("I don't see anything like that.")
    near, offered = _near_miss(description, of_the_kind, context)
    return Reply(f"I don't see {_indefinite(description)}; {near}.", [Option(Description(type=noun), offered)])


def _near_miss(
    description: Description, things: tuple[Entity, ...], context: Context
) -> tuple[str, tuple[Entity, ...]]:
    """What there is instead, said in the terms of the request."""
    elsewhere = "but not there" if "relation" in description.pattern else "but not like that"
    counts = Counter[str]()
    if description.colours and (len(things) <= MOST_OPTIONS or not context.likeness):
        colours = [colour_phrase(colours_of(thing, context)) for thing in things]
        asked = colour_phrase(description.colours)
        if alike := tuple(thing for thing, own in zip(things, colours, strict=True) if own == asked):
            if description.pattern - {"type", "colour"}:
                return f"{_there(len(alike))} {counted(len(alike), f'{asked} one')}, {elsewhere}", alike
        else:
            counts.update(colours)
    elif description.attributes:
        counts.update(
            next((words for words in ENGLISH.qualities.sayable(thing) if " " not in words), "") for thing in things
        )
    if counts and "" not in counts and len(counts) <= MOST_OPTIONS:
        kinds = [counted(count, f"{words} one") for words, count in counts.items()]
        return f"{_there(next(iter(counts.values())))} {listing(kinds, 'and')}", things
    return f"{_there(len(things))} {counted(len(things), description.type or 'thing')}, {elsewhere}", things


def _there(count: int) -> str:
    return "there is" if count == 1 else "there are"


def _said(description: Description, referent: Entity) -> str:
    """The speaker's own words where they make a short singular phrase, and else just the noun."""
    noun = description.type or ENGLISH.nouns.name_of(referent.label)
    usable = (
        _has_as_it_is(description.words, noun) and len(description.words) <= _LONGEST_ECHO and not description.terse
    )
    return description.words if usable else noun


def _indefinite(description: Description) -> str:
    words = description.words if len(description.words) <= _LONGEST_ECHO else description.type
    if description.type is None or not words:
        return "anything like that"
    return with_article(words, description.type) if _has_as_it_is(words, description.type) else f"any {words}"


def _has_as_it_is(words: str, noun: str) -> bool:
    """Not so if they have its plural."""
    return f" {noun} " in f" {words.replace(',', '')} "
