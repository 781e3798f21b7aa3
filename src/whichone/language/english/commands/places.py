"""Read where something is to go: "on the shelf", "into the far left corner", "two squares forward"."""

from collections.abc import Callable
from dataclasses import replace

from whichone.core.command import THERE, Distance, Phrase, Place
from whichone.core.description import RELATED, Anchor
from whichone.language.english.commands.vocabulary import PLACES, named, word_at
from whichone.language.english.determiners import numeral
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import Phrases
from whichone.language.english.loose.words import ARTICLES, RELATIONS, Names
from whichone.language.english.tokens import joined

PhraseOf = Callable[[list[str]], Phrase]

_SIDES, _PARTS = named(PLACES["sides"]), named(PLACES["parts"])
_WAYS: dict[str, tuple[str, Anchor]] = {
    words: (direction, anchor)
    for anchor, ways in PLACES["ways"].items()
    for direction, phrases in ways.items()
    for words in phrases
}
_VAGUE = Phrases(PLACES["vague_distances"])
_ANCHORS: dict[str, Anchor] = {"my": "i", "your": "you", "its": "it"}
_PLACING = ("on", "in", "under", "above", "near", "behind", "before", "between", "opposite")
_RELATION_OF_SIDE = {"left": "left", "right": "right", "top": "on", "front": "before", "back": "behind"}
_THERE = ("there", "over there", "right there", "on there", "in there", "on top", "inside")


def read_place(words: list[str], phrase_of: PhraseOf, names: Names) -> Place | None:
    """None unless all the words are one place."""
    said = joined(words)
    if said in _THERE:
        return Place(THERE, said)
    distance, rest = _without_distance(words[word_at(words, 0) in PLACES["exactly"] :], names)
    if distance and (way := _WAYS.get(joined(rest))):
        return Place(way[0], said, distance=distance, anchor=way[1])
    place = _by_sides(rest, distance, phrase_of, names) or _by_relation(rest, phrase_of)
    if place is None and word_at(rest, 0) in PLACES["directional"]:  # "on to", "to near the window"
        place = _by_relation(rest[1:], phrase_of) or _to(rest[1:], phrase_of)
    return place and replace(place, words=said, distance=distance)


def _without_distance(words: list[str], names: Names) -> tuple[Distance | None, list[str]]:
    """It stands first or last: "two squares left", "to the left by 10 cm"."""
    for start in dict.fromkeys((0, 1, len(words) - 2, len(words) - 3)):
        is_led = word_at(words, start - 1) in ("by", "about", "to")
        if start < 0 or (start == 1 and not is_led and len(words) > 4):
            continue
        if (found := _distance_at(words, start, names)) and (start - is_led == 0 or found[1] == len(words)):
            return found[0], [*words[: start - is_led], *words[found[1] :]]
    return None, words


def _distance_at(words: list[str], at: int, names: Names) -> tuple[Distance, int] | None:
    if vague := _VAGUE.match(words, at):
        return Distance(1, "width"), vague[1]
    word = word_at(words, at)
    is_half = words[at : at + 2] == ["half", "a"]
    is_written = word.replace(".", "", 1).isdecimal() and len(word) < 10
    amount = 0.5 if is_half else float(word) if is_written else 1 if word in ("a", "an") else numeral(word)
    unit = singular(word_at(words, at + 1 + is_half)).replace("feet", "foot")
    if amount and unit in PLACES["units"]:
        return Distance(amount * PLACES["units"][unit], "metre"), at + 2 + is_half
    is_a_width = unit in PLACES["widths"]["words"] and unit not in names.nouns and not (unit == "block" and word == "a")
    return (Distance(amount, "width"), at + 2 + is_half) if amount and is_a_width else None


def _by_sides(words: list[str], distance: Distance | None, phrase_of: PhraseOf, names: Names) -> Place | None:
    """A side of a landmark, a region of a surface, or a direction."""
    first = next((at for at, word in enumerate(words) if word not in PLACES["leads"]), len(words))
    end = first
    while _SIDES.match(words, end) or _PARTS.match(words, end) or word_at(words, end) in ("hand", "most"):
        end += 1
    leads, said, rest = words[:first], words[first:end], words[end:]
    has_landmark = word_at(rest, 0) in ("of", "from", "to") and len(rest) > 1
    if said == ["top"] and leads == ["on"] and word_at(rest, 0) in ARTICLES:
        return Place("on", "", (phrase_of(rest),))
    is_a_preposition = said == ["near"] or (said == ["right"] and word_at(rest, 0) == "to" and not (leads or distance))
    is_a_thing = "one" in leads[1:] and leads[0] in ARTICLES  # "the one on the right"
    if not said or is_a_thing or (rest and not has_landmark) or (is_a_preposition and rest):
        return None
    is_the_room = has_landmark and names.is_whole(rest[-1]) and len(rest) <= 3
    landmarks = (phrase_of(rest[1:]),) if has_landmark and not is_the_room else ()
    sides = [found[0] for word in said if (found := _SIDES.match([word]))]
    part = next((found[0] for word in reversed(said) if (found := _PARTS.match([word]))), None)
    anchor = next(filter(None, map(_ANCHORS.get, leads)), None)
    if anchor == "it" and not landmarks and not distance:
        landmarks = (phrase_of(["it"]),)

    single = [word for word in said if word not in ("hand", "side", "very")]
    is_beside = len(single) == 1 and (single[0] != "back" or leads == ["in"])
    if landmarks and is_beside and single[0] in _RELATION_OF_SIDE:
        is_within = "side" in said and "to" not in leads and single[0] in ("left", "right")
        return Place(_RELATION_OF_SIDE[single[0]], "", landmarks, (single[0],) * is_within, anchor=anchor)
    if landmarks and single in (["bottom"], ["side"]):
        return Place("in" if single == ["bottom"] else "near", "", landmarks)
    is_a_move = not landmarks and part is None and len(sides) == 1 and sides != ["middle"]
    if is_a_move and (distance or not {"on", "in", "at"} & set(leads)) and single[0] not in ("top", "bottom"):
        direction = "forward" if single == ["front"] else "backward" if sides == ["back"] else sides[0]
        return Place(direction, "", anchor=anchor)
    return _region(sides, said, part, landmarks, anchor) if leads else None


def _region(
    sides: list[str], said: list[str], part: str | None, landmarks: tuple[Phrase, ...], anchor: Anchor | None
) -> Place:
    if said[:1] == ["far"] and len(sides) == 2 and part != "corner":  # "the far left" is no corner
        sides = sides[1:]
    level = {"back": "forward", "up": "forward", "down": "backward"}
    towards = tuple(dict.fromkeys(level.get(side, side) for side in sides if side != "middle"))
    relation = "corner" if len(towards) == 2 else part or ("edge" if towards else "middle")
    return Place(relation, "", landmarks, towards, anchor=anchor)


def _by_relation(words: list[str], phrase_of: PhraseOf) -> Place | None:
    start = word_at(words, 0) in ("right", "straight", "back", "down", "up", "over")
    found = (RELATIONS.match(words, 1) if start else None) or RELATIONS.match(words)
    if found is None or found[1] >= len(words):
        return None
    name, rest = "near" if found[0] == "closest" and "closer" in words[:2] else found[0], words[found[1] :]
    if name == RELATED and words[found[1] - 1] == "to" and found[1] > 1:
        return _to(rest, phrase_of)
    if name not in _PLACING:
        return None
    rest = rest[1:] if rest[0] == "to" and len(rest) > 1 else rest  # "on to"
    if name == "between" and "and" in rest[1:-1]:
        cut = rest.index("and", 1)
        return Place(name, "", (phrase_of(rest[:cut]), phrase_of(rest[cut + 1 :])))
    return Place(name, "", (phrase_of(rest),))


def _to(words: list[str], phrase_of: PhraseOf) -> Place | None:
    return Place("to", "", (phrase_of(words),)) if words else None
