"""A description to English words, which the reader reads as the same description."""

from collections.abc import Sequence
from dataclasses import replace

from whichone.core.description import EVERY, PLURAL, RELATED, SIZES, THE, Colour, Description, Measure, Rank, Relation
from whichone.language.english import dictionary
from whichone.language.english.amounts import is_a_pair, number_word, ordinal_word, with_article
from whichone.language.english.inflection import plural
from whichone.language.english.lexicon import GRAMMAR, is_person

_QUANTITY = {least: words for words, least in reversed(GRAMMAR["quantities"].items())}


class Realiser:
    """Wherever a part still has the words that somebody typed, those are used."""

    def __call__(self, description: Description, as_one: bool = False) -> str:
        """The whole phrase. With `as_one`, "one" stands in for the noun."""
        return _phrase(description, as_one)

    def undetermined(self, description: Description, as_one: bool = False) -> str:
        """The phrase without its determiner."""
        return _body(description, as_one)

    def rank(self, rank: Rank) -> str:
        return " ".join(filter(None, _rank(rank)))

    def owner(self, name: str) -> str:
        return _possessive(name)

    def denial(self, excluded: Description) -> str:
        return f"not {_denied(excluded).removeprefix('not ')}"  # a relation's typed words may have it already

    def as_measure(self, size: Rank) -> Measure:
        """A rank by size, for where a scene's attributes state that size."""
        is_more = size.key in ("big", "tall", "long", "wide")
        return Measure("more" if is_more else "less", size.words or _rank(replace(size, nth=1))[0], nth=size.nth)

    def measure(self, measure: Measure) -> str:
        return measure_phrase(measure)

    def relation(self, relation: Relation) -> str:
        return relation_phrase(relation)

    def clipped(self, rank: Rank) -> Rank:
        """The cup "on the left" becomes the "left" cup."""
        is_usual = not (rank.strict or rank.landmark) and rank.words in ("", GRAMMAR["place_phrases"].get(rank.key))
        return replace(rank, words=rank.key) if is_usual and rank.key in GRAMMAR["place_phrases"] else rank

    def corner(self, down: str, across: str) -> tuple[Rank, ...]:
        """Two places that are said as one."""
        return tuple(Rank(key, words=f"at the {down} {across}") for key in (down, across))

    def graded(self, key: str, among: int) -> Rank:
        """The "taller" of two, and the "tallest" of more."""
        comparative, superlative, *_ = GRAMMAR["sizes"][key][1]
        return Rank(key, strict=True, words=comparative if among == 2 else superlative)

    def level(self, key: str, is_stacked: bool, among: int) -> Rank:
        """The "top" drawer of a chest, but the "higher" of two pictures that hang apart."""
        if is_stacked:
            return Rank(key, words=key)
        comparative, superlative = GRAMMAR["graded_places"][key]
        return Rank(key, words=comparative) if among == 2 else Rank(key, strict=True, words=superlative)

    def comparative(self, key: str, landmark: Description) -> Rank:
        """For a group, of which only one is the closest: "closer to the door"."""
        marker = GRAMMAR["distances"][key][1]
        return Rank(key, strict=True, landmark=landmark, words=f"{marker} {_phrase(landmark)}")

    def carrying(self, load: Description) -> Relation:
        return Relation("with", (load,), words=f"with {_phrase(load)} on it")

    def in_a_room(self, relation: str) -> str:
        """Its marker there. "By" allows for more of a gap than "next to" does."""
        return "by" if relation == "near" else ""

    def length(self, description: Description) -> int:
        return len(self(description).split())


def colour_phrase(colours: Sequence[Colour]) -> str:
    return " and ".join(" ".join(filter(None, [colour.shade, " or ".join(colour.names)])) for colour in colours)


def relation_phrase(relation: Relation) -> str:
    if relation.words:
        return relation.words
    usual = GRAMMAR["relations"].get(relation.name, [relation.name])
    marker = relation.marker if relation.marker in usual or (relation.marker and relation.name == "doing") else usual[0]
    return f"{marker} {' and '.join(map(_phrase, relation.landmarks))}".strip()


def measure_phrase(measure: Measure) -> str:
    than = f"than {_phrase(measure.than)}" if measure.than else ""
    return measure.words or " ".join(filter(None, [measure.key, measure.scale, measure.value, than]))


def _phrase(description: Description, as_one: bool = False) -> str:
    if description.person:
        return {"i": "me", "you": "you"}[description.person]
    if description.type in GRAMMAR["pronouns"]:
        return str(description.type)
    body = _body(description, as_one)
    if description.determiner.take == 1 and description.determiner != THE and not description.another:
        return with_article(body, description.type)
    return f"{_determiner(description)} {body}".strip()


def _determiner(description: Description) -> str:
    determiner = description.determiner
    if description.another:
        return "another"
    if description.terse and not description.owner:
        return ""
    if determiner.most is None and determiner.take:
        return number_word(determiner.take)
    if determiner.most is None and determiner not in (PLURAL, EVERY):
        return str(_QUANTITY[determiner.least])
    if description.owner:
        definite = _possessive(description.owner)
    elif description.demonstrative:
        definite = "this" if determiner == THE and not is_a_pair(description.type) else "these"
    else:
        definite = "the"
    if determiner == EVERY:
        return f"all {definite}"
    return f"{definite} {number_word(determiner.least)}" if determiner.most not in (None, 1) else str(definite)


def _possessive(owner: str) -> str:
    return str(GRAMMAR["possessives"].get(owner, [f"{owner.title()}'s"])[0])


def _body(description: Description, as_one: bool = False) -> str:
    before, after = [], []
    for rank in sorted(description.ranks, key=lambda rank: rank.nth == 1):
        first, last = _rank(rank)
        before.append(first)
        after.append(last)
    follows = [text for text in description.attributes if " " in text]
    before += [text for text in description.attributes if text not in follows]
    colours = colour_phrase(description.colours)
    if colours and is_person(description.type):
        follows.insert(0, f"in {colours}")
    else:
        before.append(colours)
    noun = "one" if as_one else description.type or description.proform or "thing"
    if description.shape:
        count = f"{number_word(description.members)} " if description.members else ""
        group = description.shape if description.determiner.take == 1 else plural(description.shape)
        noun = f"{group} of {count}{plural(noun)}" if description.type else group
    elif description.determiner.take != 1:
        noun = plural(noun)
    for measure in description.measures:
        follows_the_noun = measure.key or measure.than or (measure.value and measure.comparison != "is")
        (follows if follows_the_noun else before).append(_after_a_noun(measure_phrase(measure)))
    noun += "" if description.number is None else f" number {description.number}"
    after += (relation_phrase(one) for one in description.relations if one.name != RELATED)
    after += (f"but not {_denied(part)}" for part in description.excluded if part.among is None)
    if (stance := description.stance) and stance.facing and not (stance.at or stance.turned_away):
        after.append(f"when facing {_phrase(stance.facing)}")
    return " ".join(filter(None, [*dict.fromkeys(before), noun, *follows, *dict.fromkeys(after)]))


def _after_a_noun(words: str) -> str:
    """The reader leaves out the "that" of "the box that says"."""
    verb, _, rest = words.partition(" ")
    is_a_clause = rest and verb.endswith("s") and dictionary.uses(verb.removesuffix("s")).verb > 0.5
    return f"that {words}" if is_a_clause else words


def _denied(part: Description) -> str:
    if part.type or part.proform:
        return _phrase(part)
    ranks = (words for rank in part.ranks for words in _rank(rank))
    looks = [colour_phrase(part.colours), *part.attributes, *map(measure_phrase, part.measures)]
    owner = [f"{part.owner.title()}'s"] if part.owner else []
    pieces = [*owner, *looks, *ranks, *map(relation_phrase, part.relations)]
    return " ".join(filter(None, pieces))


def _rank(rank: Rank) -> tuple[str, str]:
    """What goes before the noun, and what after."""
    ordinal = ordinal_word(rank.nth) if rank.nth > 1 else ""
    if rank.landmark:
        return ordinal, rank.words or f"{GRAMMAR['distances'][rank.key][0]} {_phrase(rank.landmark)}"
    if rank.key in SIZES:
        plainly, graded = GRAMMAR["sizes"][rank.key]
        return f"{ordinal} {rank.words or (graded[1] if rank.strict else plainly[0])}".strip(), ""
    if rank.key in ("first", "last"):
        return " ".join(filter(None, [ordinal, "" if ordinal and rank.key == "first" else rank.key])), ""
    if ordinal or rank.counted:
        return ordinal or "first", f"from the {rank.key}"
    if rank.anchor and not rank.words:
        return "", GRAMMAR["anchored"].get(rank.anchor, {}).get(rank.key) or GRAMMAR["place_phrases"][rank.key]
    strictly = GRAMMAR["graded_places"].get(rank.key, [])[1:] if rank.strict else []
    words = rank.words or next(iter(strictly), GRAMMAR["place_phrases"][rank.key])
    follows = (
        words.split()[0] in GRAMMAR["place_leads"]
        or len(words.split()) > 2
        or " the " in f" {words}"
        or words in ("alone", "by itself")
    )
    return ("", words) if follows else (words, "")
