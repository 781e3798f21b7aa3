"""Parse a request into a Description.

Function words are a closed class and get a grammar. Content words are open: whatever the grammar
does not cover stays in the description as an attribute, so no phrase is refused for its wording.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from whichone.core import limits
from whichone.core.description import Colour, Description, Rank, Relation, Said
from whichone.core.errors import InputError
from whichone.language.english.clauses import Clauses
from whichone.language.english.compounds import Compound, is_participle, read_compound
from whichone.language.english.determiners import read_determiner
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import (
    BASIC_COLOUR,
    GRAMMAR,
    KNOWN_NOUNS,
    OWNER_OF,
    SHADE_OF,
    WORN,
    Phrases,
    is_worn,
)
from whichone.language.english.places import after_frame, read_ordinal, read_place, read_size, with_ordinal
from whichone.language.english.realising import POSSESSIVE
from whichone.language.english.requests import unwrap
from whichone.language.english.tokens import joined, words_of

_RELATIONS, _DISTANCES = (
    Phrases({phrase: name for name, phrases in GRAMMAR[table].items() for phrase in phrases})
    for table in ("relations", "distances")
)
_LINKS, _NEGATIONS, _FILLERS = (Phrases(GRAMMAR[name]) for name in ("links", "negations", "fillers"))
_SIDE_RELATIONS = {
    "left": "left",
    "right": "right",
    "top": "on",
    "bottom": "under",
    "front": "before",
    "back": "behind",
}
_PLACE_OF_RELATION = {"behind": "back", "between": "middle", "above": "top", "under": "bottom"}
_DISTANCE_OF_PLACE = {"front": "closest", "back": "farthest"}
_ARTICLES = {"the", "a", "an", "his", "her", "its", "their", "some", "another"}
_ADORNMENTS = ("wearing", "holding", "with", "without")


def parse(text: str, nouns: Collection[str] = ()) -> list[Description]:
    """The readings of a request, likeliest first. `nouns` are further names to keep whole, such as a scene's labels.

    There are two where a modifier may belong to the referent or to its landmark: "the cup by the bowl on the left".
    """
    words = unwrap(words_within_limit(text))
    if all(word in (",", "'s") for word in words):
        raise InputError(f'the phrase "{text.strip()}" names nothing' if text.strip() else "the phrase is empty")
    return parse_words(words, nouns)


def words_within_limit(text: str, what: str = "phrase") -> list[str]:
    if len(text) > limits.PHRASE_CHARACTERS:
        raise InputError(f"the {what} has {len(text):,} characters; the limit is {limits.PHRASE_CHARACTERS:,}")
    return words_of(text)


def parse_words(words: list[str], nouns: Collection[str], clauses: Clauses | None = None) -> list[Description]:
    """Of a phrase without its request. Only with `clauses` is "I recommended" something said, and not free text."""
    low, high = (_Parser(words, nouns, nest, clauses).description(depth=0) for nest in (True, False))
    if sum(1 for _ in low.parts()) > limits.DESCRIPTION_PARTS:
        raise InputError(f"the phrase mentions too many things; the limit is {limits.DESCRIPTION_PARTS}")
    return [low] if low == high else [low, high]


@dataclass
class _Modifiers:
    colours: list[Colour] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    ranks: list[Rank] = field(default_factory=list)
    ordinals: list[int] = field(default_factory=list)
    excluded: list[Description] = field(default_factory=list)
    said: list[Said] = field(default_factory=list)

    def take(self, compound: Compound) -> None:
        self.colours += compound.colours
        self.attributes += compound.attributes

    def absorb(self, other: Description) -> None:
        self.colours += other.colours
        self.attributes += other.attributes
        self.relations += other.relations
        self.ranks += other.ranks
        self.excluded += other.excluded
        self.said += other.said

    def on(self, description: Description) -> Description:
        return replace(
            description,
            colours=tuple(dict.fromkeys(self.colours)),
            attributes=tuple(dict.fromkeys(self.attributes)),
            relations=tuple(self.relations),
            ranks=tuple(with_ordinal(list(dict.fromkeys(self.ranks)), self.ordinals)),
            excluded=tuple(self.excluded),
            said=tuple(self.said),
        )


class _Parser:
    """Recursive descent over one phrase. With `nest`, a modifier goes to the nearest noun, otherwise to the first."""

    def __init__(self, words: list[str], nouns: Collection[str], nest: bool, clauses: Clauses | None) -> None:
        self.words, self.nouns, self.nest, self.clauses, self.at = words, nouns, nest, clauses, 0
        self.names = Phrases({*nouns, *(noun for noun in KNOWN_NOUNS if " " in noun)})

    def description(self, depth: int, modified: bool = True) -> Description:
        """determiner, words up to the noun, and (if `modified`) whatever follows it."""
        if depth > limits.RELATION_DEPTH:
            raise InputError(f"the phrase nests relations too deeply; the limit is {limits.RELATION_DEPTH}")
        start, found = self.at, _Modifiers()
        opening = read_determiner(self.words, start)
        self.at = opening.end
        opener = self.words[start : opening.end]
        owner, is_determined = next(filter(None, map(OWNER_OF.get, opener)), None), bool(opener)
        run = self._noun_run(found, depth)
        while self._next() == "'s" or (self._next() == "of" and self._is_portion(run, found)):
            if self._next() == "'s":
                possessor = self._named(run, found, Description(owner=owner, words=joined(run)))
                found = _Modifiers(relations=[Relation("of", (possessor,), POSSESSIVE, f"of the {possessor.words}")])
                owner, is_determined = None, True  # in "my mother's cup", it is the mother who is mine
            self.at = read_determiner(self.words, self.at + 1).end
            run = self._noun_run(found, depth)
        compound = read_compound(run, self.nouns, opening.counts_several)
        found.take(compound)
        if compound.rest:  # "guy red hat"
            worn = self._named(compound.rest, _Modifiers(), Description(terse=True, words=joined(compound.rest)))
            found.relations.append(Relation("with", (worn,), words=f"with {worn.words}"))
        # Clothes take no modifiers of their own: "the man in a hat on the left" is on the left himself.
        if depth == 0 or (modified and run and run[-1] not in BASIC_COLOUR and not is_worn(compound.noun)):
            self._modifiers(found, depth)
        elif self._next() == "of" and run:
            self._modifier(found, depth)
        return found.on(
            Description(
                opening.plural if compound.plural else opening.singular,
                compound.noun,
                owner=owner,
                proform=compound.proform,
                demonstrative=any(word in GRAMMAR["demonstratives"] for word in opener)
                or (opener == ["her"] and not run),
                another=opener == ["another"],
                terse=not is_determined,
                opener=joined(opener),
                words=joined(self.words[opening.end : self.at]).strip(", "),
            )
        )

    def _is_portion(self, run: list[str], found: _Modifiers) -> bool:
        """Whether what precedes "of" is only a part or an amount of the thing: "a slice of", "the back of"."""
        return singular(run[-1]) in GRAMMAR["portions"] if run else bool(found.ranks or found.ordinals)

    def _named(self, run: list[str], found: _Modifiers, base: Description) -> Description:
        compound = read_compound(run, self.nouns, several=False)
        found.take(compound)
        return found.on(replace(base, type=compound.noun))

    def _noun_run(self, found: _Modifiers, depth: int) -> list[str]:
        """The content words up to the first modifier that follows the noun. Ranks among them are set aside."""
        run: list[str] = []
        while word := self._next():
            has_noun = bool(run) and run[-1] != "or" and not self._is_adjective(run[-1])
            if run and self._clause_ahead():
                break
            if name := self.names.match(self.words, self.at):
                run += self.words[self.at : name[1]]
                self.at = name[1]
            elif filler := _FILLERS.match(self.words, self.at):
                self.at = filler[1]
            elif word in (",", "and") and run and not has_noun and self._is_adjective(self._next(1)):
                self.at += 1  # "black and white", "big, red"
            elif word in _ARTICLES and run[-1:] == ["or"] and self._next(1) in BASIC_COLOUR:
                self.at += 1  # "the red or the blue cup"
            elif word == "non" and self._next(1):
                self.at += 2
                found.excluded.append(self._named([self._next(-1)], _Modifiers(), Description(words=self._next(-1))))
            elif word == "'s" or (run and word in _ARTICLES) or (has_noun and self._ends_name()):
                break
            elif not (has_noun and depth) and word not in GRAMMAR["place_leads"] and self._rank(found, has_noun):
                continue
            elif self._modifier_ahead() or (has_noun and read_place(self.words, self.at)):
                break
            else:
                run.append(word)
                self.at += 1
        return run

    def _rank(self, found: _Modifiers, has_noun: bool) -> bool:
        if ordinal := read_ordinal(self._next()):
            found.ordinals.append(ordinal)
            self.at += 1 + (self._next(1) == "to" and self._next(2) == "last")
        elif (size := read_size(self.words, self.at)) and not self._describes_clothes():
            found.ranks.append(size)
            self.at += 1
        elif (place := read_place(self.words, self.at)) and not (self._distance_ahead(has_noun)):
            found.ranks += place[0]
            self.at = place[1]
        else:
            return False
        return True

    def _modifiers(self, found: _Modifiers, depth: int) -> None:
        while self._next():
            if self._next() == "but" and self._next(1) in _ARTICLES:  # "anything but the cup"
                self.at += 1
                self._negation(found, depth)
            elif clause := self._clause_ahead():
                found.said.append(clause[0])
                self.at = clause[1]
            elif link := _LINKS.match(self.words, self.at):
                if depth and (link[0] in (",", "and", "but") or self._negation_ahead()):
                    return
                self.at = link[1]
            else:
                self._modifier(found, depth)

    def _modifier(self, found: _Modifiers, depth: int) -> None:
        """Read one modifier after the noun. Always moves on."""
        start = self.at
        if filler := _FILLERS.match(self.words, self.at):
            self.at = filler[1]
        elif negation := _NEGATIONS.match(self.words, self.at):
            self.at = negation[1]
            self._negation(found, depth)
        elif self._distance_ahead(has_noun=True):
            key, self.at = _DISTANCES.match(self.words, self.at) or ("", 0)
            landmark = self.description(depth + 1, self.nest)
            found.ranks.append(Rank(key, strict=True, landmark=landmark, words=self._since(start)))
        elif self._next() in ("to", "from") and (split := self._split_distance(found)):
            self.at += 1
            found.ranks.remove(split)
            key, landmark = _DISTANCE_OF_PLACE[split.key], self.description(depth + 1, self.nest)
            found.ranks.append(Rank(key, strict=True, landmark=landmark, words=f"{split.words} {self._since(start)}"))
        elif side := self._side_relation_ahead():
            self._relation(found, *side, depth)
        elif self._rank(found, has_noun=True):
            pass
        elif relation := _RELATIONS.match(self.words, self.at):
            self._relation(found, *relation, depth)
        elif self._is_verb() and self._next() not in GRAMMAR["orientations"] and self._has_object():  # "riding a horse"
            self._relation(found, "doing", self.at + 1, depth)
        elif self._next(-1) == "," and self._next() == "the":  # "the cup, the red one"
            found.absorb(self.description(depth + 1))
        else:
            self._free_text(found)

    def _split_distance(self, found: _Modifiers) -> Rank | None:
        """The rank whose landmark comes only now, as in "the closest cup to the laptop"."""
        if self._next(1) not in _ARTICLES or after_frame(self.words, self.at) or read_place(self.words, self.at):
            return None
        return next(
            (rank for rank in found.ranks if rank.key in _DISTANCE_OF_PLACE and rank.words.endswith("st")), None
        )

    def _relation(self, found: _Modifiers, name: str, end: int, depth: int) -> None:
        start, self.at = self.at, end
        marker = joined(self.words[start:end])
        if frame_end := after_frame(self.words, end - 1):  # "in the picture", "in front of me"
            self.at = frame_end
            found.ranks += [Rank("front", words=self._since(start))] if name in ("before", "near") else []
            return
        # What follows a support or an adornment is more often about the referent: "the cup on the desk by the lamp".
        landmarks = [self.description(depth + 1, self.nest != (name in ("on", "in", "under", "of", *_ADORNMENTS)))]
        if name == "between" and self._next() == "and":
            self.at += 1
            landmarks.append(self.description(depth + 1, self.nest))
        landmark, words = landmarks[0], self._since(start)
        if name == "in" and "middle" in words and landmark.determiner.least > 1:
            name = "between"
        if landmark.type is None and not (landmark.relations or self._next(-1) in ("one", "ones", "thing", "things")):
            self._without_landmark(found, name, landmark, words)
        elif landmark.type in GRAMMAR["pronouns"] and "with" in self.words[:start]:
            pass  # "the plate with a cake on it"
        elif name == "without":
            lacking = Relation("with", (landmark,), words=f"with {landmark.words}")
            found.excluded.append(Description(relations=(lacking,), words=lacking.words))
        else:
            is_usual = marker in ("and", *GRAMMAR["relations"].get(name, [])[:1]) or name in GRAMMAR["places"]
            found.relations.append(Relation(name, tuple(landmarks), "" if is_usual else marker, words))
            adorns = name in _ADORNMENTS or (name == "in" and is_worn(landmark.type))
            if adorns and self._next() == "and" and not self._modifier_ahead(1) and not self._is_verb(1):
                self._relation(found, name, self.at + 1, depth)  # "with a hat and glasses"

    def _without_landmark(self, found: _Modifiers, name: str, rest: Description, words: str) -> None:
        """A preposition with no noun after it: "in red", "the one behind", "with a hat on"."""
        found.absorb(rest)
        if not rest.words and words != "over" and (key := _PLACE_OF_RELATION.get(name)):
            found.ranks.append(Rank(key, words=words))

    def _negation(self, found: _Modifiers, depth: int) -> None:
        start = self.at
        if not self._next():
            return
        is_shade = self._next() in SHADE_OF and self._next(1) in BASIC_COLOUR
        if read_determiner(self.words, start).end > start or (self._is_noun(self._next()) and not is_shade):
            found.excluded.append(replace(self.description(depth + 1), words=self._since(start)))
            return
        denied = _Modifiers()
        self._modifier(denied, depth + 1)
        if denied.attributes and is_participle(self._next(-1)) and _RELATIONS.match(self.words, self.at):
            denied.attributes.clear()  # "not sitting on the bench"
            self._modifier(denied, depth + 1)
        if (excluded := denied.on(Description(words=self._since(start)))) != Description():
            found.excluded.append(excluded)

    def _free_text(self, found: _Modifiers) -> None:
        start = self.at
        self.at += 1
        if self._next(-1) in GRAMMAR["orientations"] and self._next() in ("at", "to", "over"):
            self.at += 1  # "looking at the camera" says nothing of where the thing is
        while self._next() and not (self._modifier_ahead() or self._clause_ahead()):
            own_direction = self._next(-1) in GRAMMAR["orientations"]
            if not own_direction and read_place(self.words, self.at):
                break
            self.at += 1
        run = self.words[start : self.at]
        if all(word in BASIC_COLOUR or word in (*SHADE_OF, "or") for word in run):
            found.take(read_compound(run, (), several=False))
        else:
            found.attributes.append(joined(run))

    def _side_relation_ahead(self) -> tuple[str, int] | None:
        """A place that a landmark follows: "to the left of", "at the top of"."""
        place = read_place(self.words, self.at)
        if not place or self.words[place[1] : place[1] + 1] != ["of"] or not self.words[place[1] + 1 :]:
            return None
        return _SIDE_RELATIONS.get(place[0][-1].key, "in"), place[1] + 1

    def _distance_ahead(self, has_noun: bool) -> bool:
        """Whether "closest" here has a landmark, as it has not in "the closest cup" or "closest to us"."""
        distance = _DISTANCES.match(self.words, self.at)
        if not distance or not self.words[distance[1] :] or after_frame(self.words, self.at + 1):
            return False
        if read_place(self.words, distance[1]):  # "furthest from the left"
            return False
        return distance[1] > self.at + 1 or (has_noun and self.words[distance[1]] in _ARTICLES)

    def _modifier_ahead(self, offset: int = 0) -> bool:
        tables = (_RELATIONS, _LINKS, _NEGATIONS, _DISTANCES, _FILLERS)
        return any(table.match(self.words, self.at + offset) for table in tables)

    def _clause_ahead(self) -> tuple[Said, int] | None:
        if self.clauses is None or _FILLERS.match(self.words, self.at):  # "you can see"
            return None
        return self.clauses.relative(self.words, self.at)

    def _negation_ahead(self) -> bool:
        return _NEGATIONS.match(self.words, _LINKS.skip(self.words, self.at)) is not None

    def _has_object(self) -> bool:
        return self._next(1) in _ARTICLES or self._is_noun(self._next(1))

    def _is_noun(self, word: str) -> bool:
        return word not in BASIC_COLOUR and (singular(word) in self.nouns or singular(word) in KNOWN_NOUNS)

    def _ends_name(self) -> bool:
        is_stop = self._next() in GRAMMAR["stops"] and self._next(1) not in WORN
        return self._is_verb() or is_stop or self._side_relation_ahead() is not None

    def _is_verb(self, offset: int = 0) -> bool:
        """Whether a participle here starts a modifier, as it does not in "red striped shirt"."""
        word, following = self._next(offset), self._next(offset + 1)
        if word in self.nouns or not is_participle(word):
            return False
        return word.endswith("ing") or not (following in KNOWN_NOUNS or following in self.nouns)

    def _is_adjective(self, word: str) -> bool:
        if word in BASIC_COLOUR and (
            word in self.nouns or word in KNOWN_NOUNS
        ):  # "orange" is a noun unless one follows
            return self._next() == "and" or not (self._modifier_ahead() or read_place(self.words, self.at))
        return word not in self.nouns and (word in BASIC_COLOUR or word in GRAMMAR["adjectives"])

    def _describes_clothes(self) -> bool:
        return self._next(1) in WORN and self._next(1) not in self.nouns

    def _next(self, offset: int = 0) -> str:
        position = self.at + offset
        return self.words[position] if 0 <= position < len(self.words) else ""

    def _since(self, start: int) -> str:
        return joined(self.words[start : self.at]).strip(", ")
