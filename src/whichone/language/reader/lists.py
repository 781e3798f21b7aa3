"""One noun may serve for two things: "the red and the blue cup", "the left and right ones"."""

from dataclasses import replace

from whichone.core.description import THE, Description
from whichone.language.reader import place_phrases


def one_for_each_thing(thing: Description) -> list[Description]:
    """A second article starts a second thing. Without it, "the red and blue cup" is one cup of two colours."""
    before_the_noun, _, _ = thing.words.partition(f" {thing.type or thing.proform}")
    if thing.determiner != THE or " and the " not in before_the_noun:
        return place_phrases.one_for_each_end(thing)
    alone = replace(thing, words="", mention=None)
    if len(thing.colours) > 1 and not thing.ranks:
        return [replace(alone, colours=(colour,)) for colour in thing.colours]
    if len(thing.ranks) > 1 and not thing.colours:
        return [replace(alone, ranks=(rank,)) for rank in thing.ranks]
    return [thing]
