"""Join the spans into a graph of things and relations, and read it from the target outwards."""

from dataclasses import dataclass, field, replace

from whichone.core import limits
from whichone.core.description import PLURAL, RELATED, THE, Anchor, Description, Rank, Relation, Stance
from whichone.language.english.lexicon import NOUNS, SETTINGS
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import LOOSE, is_action, says_a_use
from whichone.language.english.places import with_ordinal
from whichone.language.english.tokens import joined

_DISTANCES = ("closest", "farthest")
_HAVING = ("with", "holding", "without")
_PLACE_OF_RELATION = {"behind": "back", "before": "front", "between": "middle", "above": "top", "on": "top"}
_PLACE_OF_RELATION |= {"under": "bottom", "closest": "front", "farthest": "back"}


@dataclass(eq=False)
class _Thing:
    meaning: Description
    ordinals: list[int] = field(default_factory=list)
    owner: "_Thing | None" = None  # the thing that it was introduced as a landmark of
    excluded: list["_Thing"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.first = self.meaning  # as it was first mentioned


@dataclass(eq=False)
class _Link:
    name: str
    marker: str
    anchor: Anchor | None = None
    host: _Thing | None = None  # None until the subject comes, in "next to the sink there is a bin"
    landmarks: list[_Thing] = field(default_factory=list)
    is_denied: bool = False


def attached(words: list[str], spans: list[Span], target: int | None, nest: bool = True) -> Description:
    """The description of the target, which is a place among the spans. `nest` gives a modifier to the nearest noun."""
    graph = _Graph(words, spans, target, nest)
    for at in range(len(spans)):
        graph.take(at)
    graph.end_clause()
    return graph.description()


def _is_amid(link: _Link) -> bool:
    """The middle of two things, or of several, is between them."""
    return link.name == "between" or (link.name, link.marker) == ("in", "middle")


class _Graph:
    def __init__(self, words: list[str], spans: list[Span], target: int | None, nest: bool) -> None:
        self.words, self.spans, self.target_at, self.nest = words, spans, target, nest
        self.target = _Thing(Description(proform="thing") if target is None else spans[target].meaning)
        self.things: list[_Thing] = []  # those that are the subject of a clause
        self.links: list[_Link] = []
        self.stance: dict[str, _Thing] = {}
        self.unheard: list[str] = []
        self.embedded: dict[_Thing, str] = {}  # the subjects of clauses inside the target's, with their words
        self.use: list[str] = []
        self.subject: _Thing | None = None  # of this sentence
        self.last: _Thing | None = None  # the thing just mentioned, while a modifier can still be its own
        self.open: _Link | None = None  # a relation that waits for its landmark
        self.open_stance: str | None = None
        self.stray: list[Span] = []  # content words that nothing has used yet
        self.is_denied = self.is_aside = self.has_met_target = False

    def take(self, at: int) -> None:
        span = self.spans[at]
        if span.kind is Kind.STOP:
            self.end_clause()
            self.subject, self.is_aside = None, False
        elif self.is_aside and at != self.target_at:
            self.use += self.words[span.start : span.end]
        elif span.kind is Kind.REASON:
            self.is_aside = True
        elif span.kind is Kind.THING:
            self._thing(at)
        elif span.kind is Kind.PRONOUN:
            self._pronoun(at)
        elif span.kind is Kind.RELATION:
            self._relation(span)
        elif span.kind is Kind.QUALITY:
            self._quality(span)
        else:
            self._other(at)

    def end_clause(self) -> None:
        self._close_relation()
        self._drop_stray()
        self.last, self.open_stance, self.is_denied = None, None, False

    def description(self) -> Description:
        for link in self.links:
            link.host = link.host or self.target
        used: set[_Link] = set()
        whole = self._described(self.target, {self.target}, used, depth=0)
        loose_ends = [thing for thing in self.things if thing is not self.target and not self._is_linked(thing, used)]
        asides = [Relation(RELATED, (self._described(thing, {self.target, thing}, used, 1),)) for thing in loose_ends]
        viewed = {name: self._described(thing, {self.target, thing}, used, 1) for name, thing in self.stance.items()}
        stance = Stance(viewed.get("facing") or viewed.get("away"), viewed.get("at"), "away" in viewed)
        return replace(
            whole,
            relations=(*whole.relations, *asides),
            use=tuple(self.use),
            stance=None if stance == Stance() else stance,
            unheard=(*self.unheard, *(self.embedded[thing] for thing in loose_ends if thing in self.embedded)),
            words=whole.words if whole.content == self.target.first.content else "",
        )

    # Reading

    def _other(self, at: int) -> None:
        span = self.spans[at]
        if span.kind is Kind.STANCE:
            self.end_clause()
            self.open_stance = "at" if span.name == "entering" else span.name
            if span.name == "entering":
                self.stance["at"] = _Thing(Description(type=LOOSE["entrance"]))
        elif span.kind is Kind.NOT:
            self._close_relation()
            self.is_denied = True
        elif span.kind is Kind.PAUSE and not self._joins_landmarks(at):
            self.end_clause()
            self.subject = self.target if self._is_excluded(self.subject) else self.subject
        elif span.kind is Kind.COPULA and self.spans[at - 1].kind is not Kind.RELATIVE:
            self._close_relation()
            self.last = None
        elif span.kind is Kind.WORD:
            self.stray.append(span)
        if span.kind in (Kind.WORD, Kind.GLUE):
            self.use += self.words[span.start : span.end]

    def _joins_landmarks(self, at: int) -> bool:
        """True of "and" in "between the bed and the desk" and "by the bed and the desk"."""
        link = self.links[-1] if self.links else None
        following = self.spans[at + 1 : at + 3]
        if self.spans[at].name not in ("and", "or") or not (link and link.landmarks and following):
            return False
        if following[0].kind is not Kind.THING or at + 1 == self.target_at:
            return False
        between = next((one for one in self.links[-2:] if _is_amid(one) and len(one.landmarks) == 1), None)
        if between:
            between.name = "between"
            self.open = between
        elif self.last in link.landmarks and following[-1].kind not in (Kind.COPULA, Kind.WORD):
            self.open = replace(link, landmarks=[])
        return self.open is not None

    def _thing(self, at: int) -> None:
        span = self.spans[at]
        is_free = self.open is None and self.open_stance is None
        if at == self.target_at:
            thing, self.has_met_target = self.target, True
        elif is_free and not self.is_denied and self._is_target_again(span.meaning):
            thing = self.target
            self._merge(thing, span.meaning)
        else:
            thing = self._earlier_thing(span.meaning) or _Thing(span.meaning)
        thing.ordinals += span.ordinals
        if self.open_stance:
            if thing is not self.target and span.meaning.type not in LOOSE["wholes"]:
                self.stance[self.open_stance] = thing
            self.last, self.open_stance, self.open, self.stray = thing, None, None, []
        elif self.open and not (thing is self.target and self.open.host is None and self.open.name == "of"):
            self._land(thing)
        elif self.is_denied and thing is not self.target:
            self.target.excluded.append(thing)
            self.subject, self.last, self.is_denied = thing, thing, False
        elif self.stray and self.subject not in (None, thing) and thing is not self.target:
            self.open = _Link(RELATED, "", host=self.subject)  # "the desk flanking the door"
            self._land(thing)
        else:
            if self.subject is self.target and self.last and thing is not self.target and self.target.meaning.type:
                self.embedded[thing] = self._rest_of_clause(at)
            self._begin_clause(thing)
            self.use += self.words[span.start : span.end] if thing is not self.target else []

    def _pronoun(self, at: int) -> None:
        if self.open_stance:
            self.open_stance, self.open = None, None
        elif self.open:
            host = self.open.host
            earlier = [*[self.target] * self.has_met_target, *self.things[::-1], *self.stance.values()]
            known = [thing for thing in ((host.owner if host else None), *earlier) if thing and thing is not host]
            if known:
                self.open.landmarks.append(known[0])
                self.links.append(self.open)
            elif host:
                self.open.landmarks.append(_Thing(Description(type="it")))  # which only a conversation can tell
                self.links.append(self.open)
            self.open, self.last, self.stray = None, None, []
        else:
            announces = [span.kind for span in self.spans[at + 1 : at + 3]] == [Kind.COPULA, Kind.THING]
            is_target = self.has_met_target or announces or not self.things
            self._begin_clause(self.target if is_target else self.things[-1])
            if is_target and self.spans[at].name == "it":  # "facing the five windows, it is the second"
                self._merge(self.target, Description(proform="one"))
            self.last = None

    def _relation(self, span: Span) -> None:
        if self.open_stance:  # "standing at the foot of the bed"
            self.open_stance = (
                "facing" if span.marker in ("foot", "front") or span.name == "before" else self.open_stance
            )
            return
        if self.open and (span.name == RELATED or span.name == "of"):  # "next over to", "across from"
            return
        self._close_relation()
        host = self.last if self.last and span.name in _HAVING and self.nest else self._host()
        name, marker = span.name, span.marker
        if host and marker in ("to", "from") and (split := self._split_distance(host)):
            name, marker = split, ""
        elif marker == "than" and self.links and self.links[-1].name in _DISTANCES:  # "closer to X than Y"
            host, name = self.links[-1].host, "closest" if self.links[-1].name == "farthest" else "farthest"
        elif name == "without":
            name, marker, self.is_denied = "with", "", True
        self.open = _Link(name, marker, span.anchor, host, is_denied=self.is_denied)
        self.is_denied = False
        if name != RELATED:
            self._drop_stray()

    def _quality(self, span: Span) -> None:
        is_part_of_a_use = self.stray and not span.meaning.ranks
        self.use += self.words[span.start : span.end] if not (span.meaning.ranks or span.meaning.colours) else []
        if self.open_stance or (is_part_of_a_use and self.target.meaning.type is None and not span.meaning.colours):
            return
        has_owner = self.last is not None and self.last.owner is not None and self.links[-1].name in _HAVING
        if has_owner and span.meaning.ranks[:1] and span.meaning.ranks[0].words in ("on top", "on the top"):
            self.links.append(_Link("on", "", host=self.last, landmarks=[self.last.owner]))  # type: ignore
            return
        host = (self.open.host if self.open else self._host()) or self.target
        self.open = None
        if self.is_denied:
            host.excluded.append(_Thing(span.meaning))
        else:
            self._merge(host, span.meaning)
            host.ordinals += span.ordinals
        self._drop_stray()
        self.is_denied = False

    def _host(self) -> _Thing | None:
        """What a modifier at this point is about."""
        last = self.last
        if last is None or last.owner is None:
            return last or self.subject
        is_had = bool(self.links) and self.links[-1].name in _HAVING
        stays_low = (self.nest or is_had) and last.meaning.type not in SETTINGS
        return last if stays_low else last.owner

    def _land(self, thing: _Thing) -> None:
        link = self.open
        assert link is not None
        if link.name == RELATED:
            said = [word for span in self.stray for word in self.words[span.start : span.end]]
            link.marker, self.stray = joined([*said, *link.marker.split()]), []
            if self._says_a_use(said):  # "something to keep the milk cold"
                link.marker = ""
                self.use += thing.meaning.words.split()
        if link.name == "of" and self._is_its_own_group(link, thing):  # "of the two doors, the left one"
            self._merge(self.target, replace(thing.meaning, determiner=PLURAL, ranks=()))
            self.open, self.last = None, self.target
            return
        if _is_amid(link) and thing.meaning.determiner.least > 1:
            link.name = "between"
        link.landmarks.append(thing)
        thing.owner = thing.owner or (link.host if thing is not self.target else None)
        if link not in self.links:
            self.links.append(link)
        self._drop_stray()
        self.open, self.last = None, thing

    def _rest_of_clause(self, at: int) -> str:
        end = next((span.start for span in self.spans[at:] if span.kind in (Kind.PAUSE, Kind.STOP)), len(self.words))
        return joined(self.words[self.spans[at].start : end])

    def _is_its_own_group(self, link: _Link, thing: _Thing) -> bool:
        is_several = thing.meaning.determiner.take != 1
        return link.host in (None, self.target) and is_several and self._is_target_again(thing.meaning)

    def _begin_clause(self, thing: _Thing) -> None:
        for link in self.links:
            if link.host is None and thing not in link.landmarks:
                link.host = thing
        if thing not in self.things:
            self.things.append(thing)
        self.stray = self.stray if self.subject is self.target and thing is not self.target else []
        self.subject, self.last, self.open = thing, thing, None

    def _close_relation(self) -> None:
        """A relation that got no landmark: "the one behind", "with a lamp above"."""
        link, self.open = self.open, None
        if link is None or link.host is None or link in self.links:
            return
        if link.host.owner and any(link.host in other.landmarks and other.name in _HAVING for other in self.links):
            self.links.append(replace(link, landmarks=[link.host.owner]))
        elif (key := _PLACE_OF_RELATION.get(link.name)) and link.name != "on":
            self._merge(link.host, Description(ranks=(Rank(key),)))

    def _drop_stray(self) -> None:
        """Content words in a clause about the target that nothing has used."""
        said = [word for span in self.stray for word in self.words[span.start : span.end]]
        is_about_the_target = self.subject is self.target or self.target_at is None
        if is_about_the_target and not (all(map(is_action, said)) or self._says_a_use(said)):
            self.unheard.append(joined(self.words[self.stray[0].start : self.stray[-1].end]))
        self.stray = []

    def _says_a_use(self, words: list[str]) -> bool:
        """Only where the kind is left open can words about what it does tell which thing is meant."""
        noun = self.target.meaning.type
        return self.target_at is not None and (noun is None or noun in NOUNS["vague"]) and says_a_use(words)

    def _is_target_again(self, thing: Description) -> bool:
        own = self.target.meaning.type
        if "other" in thing.attributes or thing.another:
            return False
        is_same_noun = own is not None and thing.type is not None and bool({own.split()[-1]} & {thing.type.split()[-1]})
        return is_same_noun or thing.type is None

    def _earlier_thing(self, thing: Description) -> _Thing | None:
        if thing.is_modified or thing.determiner != THE or thing.type is None:
            return None
        return next(
            (other for other in self.things if other.meaning.type == thing.type and other is not self.target), None
        )

    def _is_excluded(self, thing: _Thing | None) -> bool:
        return thing in self.target.excluded

    def _merge(self, thing: _Thing, more: Description) -> None:
        """After "the two lamps", "the left one" is a single lamp."""
        is_narrowed = (more.type or more.proform) and more.determiner == THE
        thing.meaning = replace(thing.meaning.plus(more), determiner=THE if is_narrowed else thing.meaning.determiner)

    def _split_distance(self, host: _Thing) -> str | None:
        """In "the closest cup to the laptop", the landmark comes only after the noun."""
        for rank in host.meaning.ranks:
            if rank.key in ("front", "back") and rank.words.endswith(("st", "er")):
                host.meaning = replace(
                    host.meaning, ranks=tuple(other for other in host.meaning.ranks if other != rank)
                )
                return "closest" if rank.key == "front" else "farthest"
        return None

    # Writing

    def _is_linked(self, thing: _Thing, used: set[_Link]) -> bool:
        return any(thing is link.host or thing in link.landmarks for link in used)

    def _described(self, thing: _Thing, on_the_way: set[_Thing], used: set[_Link], depth: int) -> Description:
        meaning = thing.meaning
        for link in self._links_of(thing, on_the_way) if depth < limits.RELATION_DEPTH else []:
            used.add(link)
            is_converse = link.host is not thing
            others = [link.host] if is_converse and link.host else link.landmarks
            landmarks = tuple(self._described(other, on_the_way | {other}, used, depth + 1) for other in others)
            name = LOOSE["converses"].get(link.name, link.name) if is_converse else link.name
            marker = f"has {link.name}" if is_converse else link.marker
            if name in _DISTANCES:
                part = Description(ranks=(Rank(name, strict=True, landmark=landmarks[0]),))
            else:
                part = Description(
                    relations=(Relation(name, landmarks, marker, anchor=None if is_converse else link.anchor),)
                )
            meaning = meaning.plus(Description(excluded=(part,)) if link.is_denied else part)
        excluded = tuple(self._described(other, on_the_way | {other}, used, depth + 1) for other in thing.excluded)
        meaning = meaning.plus(Description(excluded=tuple(part for part in excluded if part.type or part.is_modified)))
        return replace(meaning, ranks=tuple(with_ordinal(list(meaning.ranks), thing.ordinals)))

    def _links_of(self, thing: _Thing, on_the_way: set[_Thing]) -> list[_Link]:
        """To things further out. "With a lamp on it" is one relation, which is denied if either half is."""
        outwards = [link for link in self.links if link.host is thing and not on_the_way & set(link.landmarks)]
        inwards = [link for link in self.links if thing in link.landmarks and link.host not in on_the_way]
        for link in inwards:
            for having in [other for other in outwards if other.name in _HAVING and link.host in other.landmarks]:
                link.is_denied |= having.is_denied
                outwards.remove(having)
        return outwards + inwards
