"""Dialogues in a few lines."""

import random

from scenery import scene, thing

from whichone.core.dialogue import Corpus, Dialogue, Mention, Utterance

LETTERS = {"t": "type", "c": "colour", "o": "other", "r": "relation"}
MAP = scene(
    thing("a", "fish", 0, 0, colour="blue", pattern="dotted"),
    thing("b", "fish", 100, 0, colour="red", pattern="dotted"),
    thing("c", "bird", 0, 60, colour="blue", kind="penguin"),
    thing("d", "fish", 260, 360, colour="blue", pattern="plain"),
)


def pattern(letters):
    return frozenset(LETTERS[letter] for letter in letters)


def dialogue(*turns, view=MAP, partner_view=MAP, **heading):
    """A turn is a speaker and mentions: "A a:tc bd:t a:" has type and colour for a, a plural, and a pronoun."""
    utterances = []
    for number, turn in enumerate(turns, 1):
        speaker, *said = turn.split()
        pairs = [mention.split(":") for mention in said]
        mentions = tuple(Mention(tuple(ids), "words", pattern(used), not used, len(ids) > 1) for ids, used in pairs)
        utterances.append(Utterance(number, speaker, turn, mentions, view, partner_view))
    return Dialogue(heading.pop("id", "d"), utterances, **heading)


def aligned_corpus(dialogues=12, turns=20):
    """People who mostly repeat whatever was first said of a thing."""
    draw, made = random.Random(0), []
    for number in range(dialogues):
        pact = {name: draw.choice(["t", "c", "tc", "to", "r"]) for name in "abcd"}
        said = [(draw.choice("AB"), draw.choice("abcd"), draw.random() < 0.05) for _ in range(turns)]
        made.append(dialogue(*(f"{who} {x}:{'o' if slip else pact[x]}" for who, x, slip in said), id=f"d{number}"))
    return Corpus(made)
