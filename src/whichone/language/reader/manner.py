"""What an act that arranges, repeats or undoes says of how it is to be done."""

from dataclasses import replace

from whichone.core.description import A_BIT, Description, Relation
from whichone.core.meaning import Act
from whichone.language.english import dictionary
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.place_words import has_cue
from whichone.language.reader import place_phrases, tags
from whichone.language.reader.descriptions import Things
from whichone.language.reader.numbers import amount_of


def with_manner(act: Act, verb: int, things: Things) -> Act:
    """`things` keeps count of the words that are used."""
    if act.kind in tags.ARRANGING:
        return _with_order(act, verb, things)
    if act.kind == "undo":
        return _with_times(_with_distance(act, verb, things), verb, things)
    return _going_on(_with_distance(act, verb, things), verb, things) if act.kind == "again" else act


def _with_order(act: Act, verb: int, things: Things) -> Act:
    sentence = things.sentence
    keys = sentence.under(verb, ["key"])
    things.used.update(keys)
    act = replace(act, by=" ".join(map(sentence.meant, keys)) or None)
    for end in sentence.under(verb, ["nth"]):
        is_far = sentence.words[end].lower in GRAMMAR["far_ends"]
        if not (act.last if is_far else act.first) and (there := _at_the_end(end, things)):
            things.used.add(end)
            act = replace(act, last=there) if is_far else replace(act, first=there)
    return act


def _at_the_end(end: int, things: Things) -> Description | None:
    named, scales = things.sentence.under(end, tags.THINGS), things.sentence.under(end, tags.SCALES)
    return things.described(named[0]) if named else things.unnamed(scales) if scales else None


def _with_distance(act: Act, verb: int, things: Things) -> Act:
    sentence = things.sentence
    distance, unclear = place_phrases.distance_of(verb, sentence)
    if distance is None or unclear:
        return act
    lengths = sentence.under(verb, ["amount", "gap", "bit"])
    things.used.update(word for one in lengths for word in sentence.graph.family(one))
    return replace(act, distance=distance)


def _with_times(act: Act, verb: int, things: Things) -> Act:
    sentence = things.sentence
    if everything := sentence.under(verb, ["all"]):
        things.used.update(everything)
        return replace(act, times=None)
    counts = sentence.under(verb, ["count"])
    if number := int(amount_of([*map(sentence.meant, counts)]) or 0):
        things.used.update(counts)
        return replace(act, times=number)
    return act


def _going_on(act: Act, verb: int, things: Things) -> Act:
    """A comparative goes a little further, and "closer" also says which way."""
    said = things.sentence.meant(verb)
    towards = Relation("near", words=said)
    if has_cue(towards, "nearer") and not act.goal:
        act = replace(act, goal=(towards,))
    is_once_more = verb > 0 and things.sentence.meant(verb - 1) in ("once", "one")
    is_comparative = (said == "more" and not is_once_more) or dictionary.lemma(said, "adjective") != said
    return replace(act, distance=A_BIT) if is_comparative and not act.distance else act
