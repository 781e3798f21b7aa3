"""Cut words into spans. Every word ends up in one."""

from dataclasses import replace
from itertools import pairwise, takewhile

from whichone.core.description import RELATED, SIZES, Anchor, Description, Rank
from whichone.language.english import dictionary
from whichone.language.english.lexicon import BASIC_COLOUR, GRAMMAR, SHADE_OF, Phrases
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.things import is_modifier, read_qualities, read_thing
from whichone.language.english.loose.words import (
    ARTICLES,
    FUNCTION_WORDS,
    GLUE,
    LOOSE,
    NEGATIONS,
    RANKS,
    RELATIONS,
    STANCES,
    Names,
    is_action,
)
from whichone.language.english.places import read_ordinal
from whichone.language.english.tokens import joined

_LEADS = Phrases([*GRAMMAR["place_leads"], "its", "their", "own", "a", "very", "over", "closest to", "nearest to"])
_EXTREMES, _REASONS = Phrases([*GRAMMAR["extremes"], "further", "farther", "immediate"]), Phrases(LOOSE["reasons"])
_TAILS = ("hand", "side", "edge", "row", "part", "most", "area", "half")
_ANCHORS: dict[str, Anchor] = {"my": "i", "me": "i", "our": "i", "us": "i", "your": "you", "you": "you", "robot": "you"}
_PERSONS = ("me", "us", "you", "robot")
_RELATION_OF_SIDE = {"left": "left", "right": "right", "top": "on", "bottom": "under", "front": "before"}
_RELATION_OF_SIDE |= {"back": "behind", "middle": "in"}
_RANK_OF_RELATION = {"closest": "front", "near": "front", "farthest": "back", "before": "ahead", "behind": "astern"}
_STANCE_OPENERS = ("if", "when", "while", "as", "upon", "whilst", "you", "are", "were", "am", "i", "to", "first", "and")
_SIMPLE = {
    **dict.fromkeys(LOOSE["copulas"], Kind.COPULA),
    **dict.fromkeys((",", *LOOSE["conjunctions"]), Kind.PAUSE),
    ".": Kind.STOP,
}


def spans_of(words: list[str], names: Names) -> list[Span]:
    spans: list[Span] = []
    while (at := spans[-1].end if spans else 0) < len(words):
        spans += _Marker(words, at, spans, names).next_spans()
    return [Span(Kind.THING, 0, 0, meaning=Description(proform="one")), *spans] if _is_only_a_place(spans) else spans


def _is_only_a_place(spans: list[Span]) -> bool:
    """True of "by the window", which is short for "the one by the window"."""
    kinds = [span.kind for span in spans if span.kind not in (Kind.GLUE, Kind.NOT, Kind.QUALITY)]
    governors = [before for before, kind in pairwise(kinds) if kind is Kind.THING]
    return kinds[:1] == [Kind.RELATION] and spans[0].name != "of" and set(governors) == {Kind.RELATION}


class _Marker:
    """What begins at one position. The ways to read it are tried from the most particular to the least."""

    def __init__(self, words: list[str], at: int, earlier: list[Span], names: Names) -> None:
        self.words, self.at, self.earlier, self.names = words, at, earlier, names
        self.word = words[at]

    def next_spans(self) -> list[Span]:
        readers = (
            self._idiom,
            self._about_the_speaker,
            self._stance,
            self._place,
            self._relation,
            self._function_word,
            self._thing,
            self._quality,
        )
        return next(filter(None, (read() for read in readers)), None) or [self._leftover()]

    def _idiom(self) -> list[Span]:
        """Words of asking, in which "to" or "the" opens nothing."""
        glue = GLUE.match(self.words, self.at)
        is_idiom = glue and glue[1] > self.at + 1 and not (self.word == "the" and self._thing_follows(glue[1]))
        return [Span(Kind.GLUE, self.at, glue[1])] if glue and is_idiom else []

    def _about_the_speaker(self) -> list[Span]:
        """Neither "I am thirsty" nor "I left" says what a thing is like, or where."""
        if self.word not in ("i", "we"):
            return []
        verb, state = self._word(self.at + 1), self._word(self.at + 2)
        if verb == "left":
            return [Span(Kind.GLUE, self.at, self.at + 2, "subject")]
        is_a_state = verb in LOOSE["copulas"] and state not in ("", *FUNCTION_WORDS) and not state.endswith("ing")
        is_a_place = RELATIONS.match(self.words, self.at + 2) or STANCES.match(self.words, self.at + 2)
        return [Span(Kind.REASON, self.at, self.at + 3)] if is_a_state and not is_a_place else []

    def _thing_follows(self, at: int) -> bool:
        return self.names.name_at(self.words, at) is not None

    def _stance(self) -> list[Span]:
        """Only where a clause opens, or after "if you are": "the desk facing the door" sets no point of view."""
        found = STANCES.match(self.words, self.at)
        if found is None or self._is_a_fronted_place(found):
            return []
        before = self.words[max(self.at - 1, 0) : self.at]
        is_marked = (
            bool(before) and before[0] in _STANCE_OPENERS and set(self.words[: self.at][-4:]) & set(_STANCE_OPENERS[:7])
        )
        opens_text = not any(span.kind is Kind.THING for span in self._sentence())
        follows_stance = bool(self._sentence()) and any(span.kind is Kind.STANCE for span in self._clause())
        if self.word == "in":
            is_stance = bool(is_marked) or (bool(self.earlier) and self.earlier[-1].kind is Kind.STANCE)
        elif found[0] in ("at", "facing"):
            is_set_off = before == [","] and self.word in ("facing", "looking", "seen", "viewed")
            is_stance = bool(is_marked) or (opens_text and before in ([], ["."], [","])) or is_set_off
            is_stance |= found[0] == "facing" and (follows_stance or self._ends_with_rank() or self._is_fronted())
            is_stance &= not (self.word == "from" and self._read_ranks(_LEADS.skip(self.words, self.at)))
        else:
            is_stance = True
        return [Span(Kind.STANCE, self.at, found[1], found[0])] if is_stance else []

    def _place(self) -> list[Span]:
        """ "On the far left" is a quality, and "to the left of" a relation."""
        first = _LEADS.skip(self.words, self.at)
        ranks, end = self._read_ranks(first) or ([], first)
        leads, following = self.words[self.at : first], self._word(end)
        if self.names.on_board and not ranks and self._word(first) == "edge" and len(leads) > 1:
            ranks, end, following = [Rank("end")], first + 1, self._word(first + 1)
        is_part = not ranks and self._word(first) in LOOSE["parts"] and self._word(first + 1) == "of" and len(leads) > 1
        if is_part:
            return [Span(Kind.RELATION, self.at, first + 2, "near", self._word(first))]
        is_half_a_word = not leads and self._last_kind() is Kind.WORD and ranks[:1] == [Rank("corner")]
        if not ranks or is_half_a_word or self._is_before_its_noun(end) or self._is_intensifier(first, end):
            return []
        anchor = next(filter(None, map(_ANCHORS.get, leads)), None)
        person = end + (following in ("to", "from"))
        if self._word(person) in _PERSONS and ranks[-1].key in ("front", "back"):  # "nearest me"
            anchor, end, following = _ANCHORS[self._word(person)], person + 1, ""
        name = _RELATION_OF_SIDE.get(ranks[-1].key, "near")
        is_side = ranks[-1].key in ("left", "right")
        if following == "of" or (following in ("from", "to") and is_side and self._word(end + 1) in ARTICLES):
            whole = _LEADS.skip(self.words, end + 1)
            if self._is_whole(whole) or self._word(whole) in _ANCHORS:
                anchor, end = _ANCHORS.get(self._word(whole), anchor), whole + 1
                if anchor and ranks[-1].key == "front":
                    ranks = [Rank("ahead")]
            elif not (self._word(whole) in LOOSE["groups"] or leads[:1] == ["from"] or leads == ["the"]):
                is_within = is_side and leads[:1] != ["to"] and self._word(end - 1) != ranks[-1].key
                marker = f"{ranks[-1].key} side" if is_within else "" if is_side or name == "before" else ranks[-1].key
                return [Span(Kind.RELATION, self.at, end + 1, name, marker)]
        elif "its" in leads or "their" in leads:
            relation = Span(Kind.RELATION, self.at, end, name, anchor="it")
            return [relation, Span(Kind.PRONOUN, end, end)]
        said, is_counted = joined(self.words[self.at : end]), leads[:1] == ["from"]
        placed = tuple(replace(rank, anchor=anchor, counted=is_counted and rank.strict, words=said) for rank in ranks)
        return [Span(Kind.QUALITY, self.at, end, meaning=Description(ranks=placed))]

    def _relation(self) -> list[Span]:
        found = RELATIONS.match(self.words, self.at)
        if found is None or RANKS.match(self.words, self.at) not in (None, *self._shorter_than(found[1])):
            return []
        name, end = found
        is_adjective = end == self.at + 1 and RANKS.match([self.word]) and self._word(end) not in (*ARTICLES, *_PERSONS)
        if is_adjective or (self.names.name_at(self.words, self.at) or ("", False, 0))[2] > end:
            return []
        whole = _LEADS.skip(self.words, end) if self._word(end) in ("the", "this", "a") else end
        if self._word(whole) in _PERSONS and self._word(whole) not in self.names.nouns:
            anchor = _ANCHORS[self._word(whole)]
            key = _RANK_OF_RELATION.get(name)
            ranks = (Rank(key, anchor=anchor, words=joined(self.words[self.at : whole + 1])),) if key else ()
            return [Span(Kind.QUALITY if key else Kind.GLUE, self.at, whole + 1, meaning=Description(ranks=ranks))]
        if name in ("in", "of") and whole > end and self._is_whole(whole):
            return [Span(Kind.GLUE, self.at, whole + 1)]
        if sided := self._possessors_side(end):
            return sided
        marker = joined(self.words[self.at : end])
        is_usual = marker in GRAMMAR["relations"].get(name, LOOSE["relations"].get(name, []))[:1] and name != RELATED
        return [Span(Kind.RELATION, self.at, end, name, "" if is_usual else marker)]

    def _possessors_side(self, start: int) -> list[Span]:
        """As in "on the sofa's left"."""
        if "'s" not in self.words[start : start + 6]:
            return []
        thing = read_thing(self.words, start, self.names)
        side = self._read_ranks(thing.end + 1 + (self._word(thing.end + 1) == "own")) if thing else None
        if not (thing and side and self._word(thing.end) == "'s") or self._is_before_its_noun(side[1]):
            return []
        name = _RELATION_OF_SIDE.get(side[0][-1].key, "near")
        return [
            Span(Kind.RELATION, self.at, start, name, f"{name} side" * (self._word(side[1] - 1) == "side"), "it"),
            replace(thing, end=side[1]),
        ]

    def _function_word(self) -> list[Span]:
        last = self._last_kind()
        kind, end = _SIMPLE.get(self.word), self.at + 1
        if found := NEGATIONS.match(self.words, self.at):
            kind, end = Kind.NOT, found[1]
        elif self.word == "but" and self._word(end) == "the" and last is Kind.THING:  # "anything but the cup"
            kind = Kind.NOT
        elif found := _REASONS.match(self.words, self.at):
            kind, end = Kind.REASON, found[1]
        elif (
            self.word in LOOSE["relatives"] and last in (Kind.THING, Kind.QUALITY) and self._word(end) not in ("", ".")
        ):
            kind = Kind.RELATIVE
        elif self.word == "its" and last is Kind.RELATION:
            kind = None
        elif self.word in LOOSE["unnamed"] and not self._asks_for_a_named_thing():
            determiner = (read_thing(self.words, self.at, self.names) or Span(Kind.THING, 0, 0)).meaning.determiner
            unnamed = Description(
                determiner if self.word == "everything" else Description().determiner, proform="thing", words=self.word
            )
            return [Span(Kind.THING, self.at, end, meaning=unnamed)]
        elif self._points_back():
            kind, end = Kind.PRONOUN, end + 1
        elif self.word in LOOSE["pronouns"] and (self.word in ("it", "them", "they") or not self._thing()):
            kind = Kind.PRONOUN
        return [Span(kind, self.at, end, self.word)] if kind else []

    def _points_back(self) -> bool:
        """True of a closing "That one.", after a thing has been brought up."""
        is_bare = self.word in ("that", "this") and self.words[self.at + 1 :] in (["one"], ["one", "."])
        is_set_off = self._last_kind() in (Kind.STOP, Kind.PAUSE)
        return is_bare and is_set_off and any(span.meaning.type for span in self.earlier)

    def _thing(self) -> list[Span]:
        if self.word == "can" and not (self.earlier and self.earlier[-1].kind is Kind.RELATION):
            return []
        thing = read_thing(self.words, self.at, self.names)
        if thing and thing.end == self.at + 1 and self._is_no_mention(thing.meaning):
            return []
        if thing and self._is_a_predicate(thing):
            return []
        if thing and self._word(thing.end) == "'s" and (owned := read_thing(self.words, thing.end + 1, self.names)):
            # "The bed's headboard" is the headboard of the bed.
            of, end = Span(Kind.RELATION, owned.end, owned.end, "of", "'s"), owned.end
            return [replace(owned, start=self.at), of, replace(thing, start=end, end=end)]
        return [thing] if thing else []

    def _is_no_mention(self, bare: Description) -> bool:
        """True of a lone word that could be a noun, in "something to drink from" and "the cup kitty-corner to"."""
        is_infinitive = self.words[self.at - 1 : self.at] == ["to"] and dictionary.uses(self.word).verb >= 0.2
        is_stray = self._last_kind() in (Kind.THING, Kind.COPULA) and bool(RANKS.match(self.words, self.at + 1))
        return bare.type not in self.names.nouns and bare.type is not None and (is_infinitive or is_stray)

    def _is_a_predicate(self, thing: Span) -> bool:
        """True in "the table is small and square", which brings up no square."""
        clause = [span.kind for span in self._sentence() if span.kind not in (Kind.QUALITY, Kind.PAUSE)]
        is_bare = thing.meaning.terse and thing.meaning.type not in self.names.nouns
        return clause[-1:] == [Kind.COPULA] and is_bare and is_modifier(self.words[thing.end - 1])

    def _last_kind(self) -> Kind:
        return self.earlier[-1].kind if self.earlier else Kind.STOP

    def _quality(self) -> list[Span]:
        if self.word == "corner":
            return []
        if found := RANKS.match(self.words, self.at):
            if found[1] > self.at + 1:
                return [Span(Kind.QUALITY, self.at, found[1], meaning=Description(ranks=(Rank(found[0][0]),)))]
        elif not (is_modifier(self.word) or self.word in self.names.values) or GLUE.match(self.words, self.at):
            return []
        if self.word == "right" or (self.word not in BASIC_COLOUR and self._is_said_of_a_relation()):
            return [Span(Kind.GLUE, self.at, self.at + 1)]
        end = self.at + 1 + (self.word in SHADE_OF and self._word(self.at + 1) in BASIC_COLOUR)
        meaning, ordinals = read_qualities(self.words[self.at : end])
        return [Span(Kind.QUALITY, self.at, end, meaning=meaning, ordinals=ordinals)]

    def _leftover(self) -> Span:
        glue = GLUE.match(self.words, self.at)
        is_glue = glue or self.word in (*LOOSE["meta"], *LOOSE["relatives"], *LOOSE["unnamed"], *ARTICLES)
        name = "subject" if self.word in ("there", "i", "you", "we") else ""  # a new clause begins with it
        return Span(Kind.GLUE if is_glue else Kind.WORD, self.at, glue[1] if glue else self.at + 1, name)

    def _read_ranks(self, at: int) -> tuple[list[Rank], int] | None:
        """The places from here on, as in "far top left corner"."""
        ranks: list[Rank] = []
        is_extreme = False
        while True:
            extreme = _EXTREMES.match(self.words, at)
            after = _LEADS.skip(self.words, extreme[1]) if extreme else at
            found = RANKS.match(self.words, after) if extreme else None
            if not found or found[0][0] not in ("left", "right", "top", "bottom"):
                found = RANKS.match(self.words, at)
            else:
                is_extreme = True
            distance = RELATIONS.match(self.words, at)
            is_distance = bool(distance and distance[0] in ("closest", "farthest") and not is_extreme)
            if not found or found[0][0] in SIZES or is_distance:
                return (ranks, at) if ranks else None
            (key, is_strict), at = found
            while self._word(at) in _TAILS:
                is_strict, at = is_strict or self._word(at) == "most", at + 1
            ranks.append(Rank(key, strict=is_strict or is_extreme))

    def _is_before_its_noun(self, end: int) -> bool:
        """True in "on the left chair" and "on the top white shelf", and at the start of "end table"."""
        word = self._word(end)
        if word in ARTICLES or not word or RELATIONS.match(self.words, end) or word in _SIMPLE:
            return False
        return read_thing(self.words, end, self.names) is not None and not read_ordinal(word)

    def _is_intensifier(self, first: int, end: int) -> bool:
        """True in "right next to"."""
        is_bare = first == self.at and self.words[first:end] == ["right"]
        return is_bare and self._word(end) != "of" and bool(RELATIONS.match(self.words, end))

    def _is_said_of_a_relation(self) -> bool:
        """True in "pushed against" and "located by"."""
        is_participle = self.word.endswith(("ed", "ing")) and self.word not in self.names.values
        return is_participle and bool(RELATIONS.match(self.words, self.at + 1))

    def _is_whole(self, at: int) -> bool:
        """True of "room", and of "row" where it does not say of what."""
        word = self._word(at)
        is_own_group = word in LOOSE["groups"] and self._word(at + 1) in ("", ".", ",")
        return self.names.is_whole(word) or (is_own_group and word not in self.names.nouns)

    def _asks_for_a_named_thing(self) -> bool:
        """True in "where is the cup", as against "where would I wash a cup"."""
        names_it = (
            self.word == "what"
            and self.names.name_at(self.words, self.at + 1)
            and not is_action(self._word(self.at + 1))
        )
        is_about_asking = self._word(self.at + 1) in ("i", "we") and self._word(self.at + 2) in (
            "am",
            "want",
            "need",
            "mean",
        )
        return (
            bool(names_it) or is_about_asking or (self.word == "where" and self._word(self.at + 1) in LOOSE["copulas"])
        )

    def _is_a_fronted_place(self, stance: tuple[str, int]) -> bool:
        """True in "sitting on the books is a globe", where it is not the onlooker who sits."""
        rest = takewhile(lambda word: word not in (",", ".", "it", "its", "you", "facing"), self.words[stance[1] :])
        return stance[0] == "at" and self.word != "from" and any(word in ("is", "are") for word in rest)

    def _ends_with_rank(self) -> bool:
        """In "the one on the left facing the wall", it is the speaker who faces it."""
        ranks = self.earlier[-1].meaning.ranks if self.earlier and self.earlier[-1].kind is Kind.QUALITY else ()
        return any(rank.key in ("left", "right") for rank in ranks)

    def _is_fronted(self) -> bool:
        return all(span.kind in (Kind.GLUE, Kind.WORD, Kind.PAUSE) for span in self._sentence())

    def _shorter_than(self, end: int) -> list[object]:
        rank = RANKS.match(self.words, self.at)
        return [rank] if rank and rank[1] <= end else []

    def _sentence(self) -> list[Span]:
        return self._since((Kind.STOP,))

    def _clause(self) -> list[Span]:
        return self._since((Kind.STOP, Kind.COPULA))

    def _since(self, kinds: tuple[Kind, ...]) -> list[Span]:
        start = next((at for at in range(len(self.earlier), 0, -1) if self.earlier[at - 1].kind in kinds), 0)
        return self.earlier[start:]

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""
