"""What the words of a place come to: a rank, or a relation with its distance."""

from dataclasses import replace

from whichone.core.description import A_BIT, THE, Anchor, Description, Distance, Rank
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.reader import tags
from whichone.language.reader.numbers import amount_of, whole_number
from whichone.language.reader.sentence import Sentence

# Where a tag is not itself the name of its relation, or the key of its rank.
_RELATION = {"below": "under", "front": "before", "touch": "touching", "wear": "wearing", "without": "with"}
_RELATION |= {"closest": "near", "farthest": "far"}
_RANK = {"above": "top", "on": "top", "below": "bottom", "behind": "back", "between": "middle"}
_RANK |= dict.fromkeys(("closest", "near"), "front") | dict.fromkeys(("farthest", "far"), "back")
_RANK |= {key: key for key in ("left", "right", "front", "middle", "corner", "end", "alone")}
RANK_OF_RELATION = {_RELATION.get(tag, tag): key for tag, key in _RANK.items()}
_ANCHOR: dict[str, Anchor] = {"me": "i", "you": "you"}
_FROM_A_PERSON = {"front": "ahead", "behind": "astern"}
_PAIRED = {"left": "right", "top": "bottom", "front": "back", "first": "last", "closest": "farthest"}
_OTHER_END = _PAIRED | {second: first for first, second in _PAIRED.items()}

# How the landmark stands to the thing, for "there is a lamp to its left".
CONVERSE = {"left": "right", "right": "left", "above": "under", "under": "above", "before": "behind"}
CONVERSE |= {"behind": "before", "on": "with", "in": "with", "with": "near", "of": "with", "around": "near"}
CONVERSE |= {name: name for name in ("near", "touching", "far", "opposite", "aligned", "facing")}


def relation_names(tag: str) -> list[str]:
    """A diagonal has two."""
    return [_RELATION.get(part, part) for part in tag.split("+")]


def anchor_of(place: int, sentence: Sentence) -> Anchor | None:
    persons = [sentence.tag(word) for word in sentence.under(place, tags.PERSONS)]
    return _ANCHOR[persons[0]] if persons else None


def ranks_of(place: int, sentence: Sentence) -> list[Rank]:
    """Of a place without a landmark. Empty if it needs one."""
    anchor, said = anchor_of(place, sentence), sentence.meant(place)
    before, after = (sentence.meant(word) if 0 <= word < len(sentence.words) else "" for word in (place - 1, place + 1))
    is_strict = said.endswith(("most", "est")) or after == "most" or before in GRAMMAR["extremes"]
    is_plain = len(sentence.graph.family(place)) == 1 and "+" not in sentence.tag(place)
    ranks = []
    for part in sentence.tag(place).split("+"):
        is_from_a_person = anchor and sentence.under(place, tags.PERSONS)[0] > place and part in _FROM_A_PERSON
        if key := _FROM_A_PERSON[part] if is_from_a_person else _RANK.get(part):
            words = said if is_plain and place < sentence.graph.heads[place] else ""
            ranks.append(counted(Rank(key, strict=is_strict, anchor=anchor, words=words), place, sentence))
    return ranks


def one_for_each_end(thing: Description) -> list[Description]:
    """ "The left and right ones" are two things, since none is at both ends."""
    keys = [rank.key for rank in thing.ranks]
    if len(keys) != 2 or _OTHER_END.get(keys[0]) != keys[1] or thing.determiner.take == 1:
        return [thing]
    return [replace(thing, determiner=THE, ranks=(rank,), words="", mention=None) for rank in thing.ranks]


def counted(rank: Rank, word: int, sentence: Sentence) -> Rank:
    """With the ordinal that hangs on the word. "Last from the left" is the first from the right."""
    ordinals = sentence.under(word, ["nth"])
    if not ordinals:
        return rank
    nth, is_from_the_end = ordinal_of(ordinals, sentence)
    key = _OTHER_END.get(rank.key, rank.key) if is_from_the_end else rank.key
    return Rank(key, nth, strict=True, landmark=rank.landmark, counted=True, anchor=rank.anchor)


def ordinal_of(words: list[int], sentence: Sentence) -> tuple[int, bool]:
    """The count, and whether it runs from the last."""
    said = [sentence.meant(word) for word in words]
    numbers = [word for word in said if word not in GRAMMAR["from_the_end"]]
    from_the_end = [GRAMMAR["from_the_end"][word] for word in said if word not in numbers]
    return whole_number(numbers) or max([1 + bool(numbers), *from_the_end]), bool(from_the_end)


def distance_of(place: int, sentence: Sentence) -> tuple[Distance | None, list[int]]:
    """Also the words of it that were not understood."""
    numbers = sentence.under(place, ["amount"]) or sentence.under(place, ["gap"])
    if not numbers:
        return A_BIT if sentence.under(place, ["bit"]) else None, []
    amount, units = amount_of([sentence.meant(word) for word in numbers]), sentence.under(numbers, ["unit"])
    is_gap = sentence.tag(numbers[0]) == "gap"
    unit = sentence.meant(units[-1]) if units else ""
    if amount is None and not units:  # "a space between", where the noun has the tag
        return Distance(1, is_gap=is_gap), [] if is_gap else numbers
    if unit.startswith("deg") and amount is not None:
        return Distance(amount, "degree"), []
    metres = GRAMMAR["metres"].get(unit) or GRAMMAR["metres"].get(unit.removesuffix("s"))
    if amount is None or (units and metres is None and unit.removesuffix("s") not in GRAMMAR["widths"]):
        return None, [*numbers, *units]
    return Distance(amount * metres, "metre", is_gap) if metres else Distance(amount, is_gap=is_gap), []
