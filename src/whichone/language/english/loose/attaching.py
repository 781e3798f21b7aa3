"""Join the spans into a graph of things and relations, from left to right."""

from dataclasses import replace

from whichone.core.description import PLURAL, RELATED, THE, Description, Rank, Relation, Stance
from whichone.language.english.compounds import is_participle
from whichone.language.english.lexicon import NOUNS, SETTINGS
from whichone.language.english.loose.graph import DISTANCES, HAVING, Link, Thing, described
from whichone.language.english.loose.spans import Kind, Span
from whichone.language.english.loose.words import LOOSE, is_action, says_a_use
from whichone.language.english.tokens import joined

_PLACE_OF_RELATION = {"behind": "back", "before": "front", "between": "middle", "above": "top", "on": "top"}
_PLACE_OF_RELATION |= {"under": "bottom", "closest": "front", "farthest": "back"}


def attached(words: list[str], spans: list[Span], target: int | None, nest: bool = True) -> Description:
    """The description of the target, which is a place among the spans. `nest` gives a modifier to the nearest noun."""
    graph = _Attacher(words, spans, target, nest)
    for at in range(len(spans)):
        graph.take(at)
    graph.end_clause()
    return graph.description()


def _with_noun_of_its_group(spans: list[Span], at: int) -> Description:
    """In "of the two beds, the one by the door", the noun has come before."""
    target = spans[at].meaning
    groups = [span.meaning.type for place, span in enumerate(spans[:at]) if place and _is_chosen_from(spans, place)]
    return replace(target, type=groups[-1]) if groups and target.type is None and target.proform == "one" else target


def _is_chosen_from(spans: list[Span], at: int) -> bool:
    """True of the things in "among the beds", "facing the windows", "there are two lamps" and "not the big plant"."""
    before, thing = spans[at - 1], spans[at].meaning
    if thing.type is None:
        return False
    if before.kind is Kind.NOT:
        return thing.is_modified or spans[at + 1].kind is Kind.RELATION
    is_presented = before.kind in (Kind.STANCE, Kind.COPULA) or before.name == "of" or before.marker == "among"
    return is_presented and thing.determiner.take != 1


def _is_amid(link: Link) -> bool:
    """The middle of two things, or of several, is between them."""
    return link.name == "between" or (link.name, link.marker) == ("in", "middle")


class _Attacher:
    def __init__(self, words: list[str], spans: list[Span], target: int | None, nest: bool) -> None:
        self.words, self.spans, self.target_at, self.nest = words, spans, target, nest
        self.target = Thing(Description() if target is None else _with_noun_of_its_group(spans, target))
        self.things: list[Thing] = []  # those that are the subject of a clause
        self.links: list[Link] = []
        self.stance: dict[str, Thing] = {}
        self.unheard: list[str] = []
        self.embedded: dict[Thing, str] = {}  # the subjects of clauses inside the target's, with their words
        self.use: list[str] = []
        self.subject: Thing | None = None  # of this sentence
        self.last: Thing | None = None  # the thing just mentioned, while a modifier can still be its own
        self.open: Link | None = None  # a relation that waits for its landmark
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
        self._drop_stray(ends_clause=True)
        self.last, self.open_stance, self.is_denied = None, None, False

    def description(self) -> Description:
        for link in self.links:
            link.host = link.host or self.target
        used: set[Link] = set()
        whole = described(self.target, self.links, {self.target}, used, depth=0)
        loose_ends = [thing for thing in self.things if thing is not self.target and not self._is_linked(thing, used)]
        asides = [
            Relation(RELATED, (described(thing, self.links, {self.target, thing}, used, 1),)) for thing in loose_ends
        ]
        viewed = {
            name: described(thing, self.links, {self.target, thing}, used, 1) for name, thing in self.stance.items()
        }
        stance = Stance(viewed.get("facing") or viewed.get("away"), viewed.get("at"), "away" in viewed)
        return replace(
            whole,
            relations=(*whole.relations, *asides),
            use=tuple(self.use),
            stance=None if stance == Stance() else stance,
            unheard=(
                *self.unheard,
                *(self.embedded[thing] for thing in loose_ends if thing in self.embedded and not self._is_vague),
            ),
            words=whole.words if whole.content == self.target.first.content else "",
        )

    def _other(self, at: int) -> None:
        span = self.spans[at]
        if span.kind is Kind.STANCE:
            self.end_clause()
            self.open_stance = "at" if span.name == "entering" else span.name
            if span.name == "entering":
                self.stance["at"] = Thing(Description(type=LOOSE["entrance"]))
        elif span.kind is Kind.NOT:
            self._close_relation()
            self.is_denied = True
            if span.name == "nor":  # which is not about the landmark of "neither"
                self.last = self.last.owner if self.last else None
        elif span.kind is Kind.PAUSE and span.name == "or" and self._follows_a_denial(at):
            self.is_denied = True
        elif span.kind is Kind.PAUSE and not self._joins_landmarks(at):
            self.end_clause()
            is_over = self.subject in self.target.excluded or self.subject in self.embedded
            self.subject = self.target if is_over else self.subject
        elif span.kind is Kind.COPULA and self.spans[at - 1].kind is not Kind.RELATIVE:
            self._close_relation()
            self.last = None
        elif self.open and self.words[span.start] == "which" and self.open.host:  # "the table on which it rests"
            self.links.append(replace(self.open, host=None, landmarks=[self.open.host]))
            self.open = None
        elif span.kind is Kind.WORD:
            self.stray.append(span)
        if span.kind in (Kind.WORD, Kind.GLUE):
            is_infinitive = self._is_vague and not self.use and self.words[: span.start][-1:] == ["to"]
            self.use += self.words[span.start - is_infinitive : span.end]

    def _follows_a_denial(self, at: int) -> bool:
        """True of "or" in "not the Coke or the Sprite" and "not red or green"."""
        before = [span.kind for span in self.spans[max(at - 2, 0) : at]]
        return self.last in self.target.excluded or before == [Kind.NOT, Kind.QUALITY]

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
            thing, self.has_met_target, self.is_aside = self.target, True, False
        elif is_free and not self.is_denied and self._is_target_again(span.meaning):
            thing = self.target
            self._merge(thing, span.meaning)
        else:
            thing = self._earlier_thing(span.meaning) or Thing(self._with_earlier_noun(span.meaning))
        thing.ordinals += span.ordinals
        if self.open_stance:
            if thing is not self.target and span.meaning.type not in LOOSE["wholes"]:
                self.stance[self.open_stance] = thing
            self.last, self.open_stance, self.open, self.stray = thing, None, None, []
        elif self.open and not (thing is self.target and self._is_choice_among(self.open)):
            self._land(thing)
        elif self.is_denied and thing is not self.target:
            self.target.excluded.append(thing)
            self.subject, self.last, self.is_denied = thing, thing, False
        elif self.stray and self.subject not in (None, thing) and thing is not self.target:
            self.open = Link(RELATED, "", host=self.subject)  # "the desk flanking the door"
            self._land(thing)
        else:
            if self.subject is self.target and self.last and thing is not self.target:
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
            elif host and host is not self.target:  # "there is a sink, and over it hangs a mirror"
                self.links.append(replace(self.open, host=None, landmarks=[host]))
            elif host:
                self.open.landmarks.append(Thing(Description(type="it")))  # which only a conversation can tell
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
        host = self.last if self.last and span.name in HAVING and self.nest else self._host()
        name, marker = span.name, span.marker
        if host and marker in ("to", "from") and (split := self._split_distance(host)):
            name, marker = split, ""
        elif marker == "than" and self.links and self.links[-1].name in DISTANCES:  # "closer to X than Y"
            host, name = self.links[-1].host, "closest" if self.links[-1].name == "farthest" else "farthest"
        elif name == "without":
            name, marker, self.is_denied = "with", "", True
        self.open = Link(name, marker, span.anchor, host, is_denied=self.is_denied)
        self.is_denied = False
        if name != RELATED:
            self._drop_stray()

    def _quality(self, span: Span) -> None:
        follows_a_use = self.last is not None and self.last.owner is not None and self.links[-1].name == RELATED
        is_part_of_a_use = (self.stray or follows_a_use) and not span.meaning.ranks
        self.use += self.words[span.start : span.end] if not (span.meaning.ranks or span.meaning.colours) else []
        if self.open_stance or (is_part_of_a_use and self._is_vague and not span.meaning.colours):
            return
        owner = self.last.owner if self.last and self.links and self.links[-1].name in HAVING else None
        if owner and [rank.words for rank in span.meaning.ranks] in (["on top"], ["on the top"]):
            self.links.append(Link("on", "", host=self.last, landmarks=[owner]))  # "with a lamp on top"
            return
        host = self.open.host if self.open else self._host()
        if host is None and span.meaning.attributes and self.target.meaning.type and not self.has_met_target:
            return  # "sorry to bother you"
        host, self.open = host or self.target, None
        if self.words[span.start] == "the" and any(rank.strict for rank in span.meaning.ranks):
            self._merge(host, Description(proform="one"))  # "there are four blocks; take the leftmost"
        if self.is_denied:
            host.excluded.append(Thing(span.meaning))
        else:
            self._merge(host, span.meaning)
            host.ordinals += span.ordinals
        self._drop_stray()
        self.is_denied = False

    def _host(self) -> Thing | None:
        """What a modifier at this point is about."""
        last = self.last
        if last is None or last.owner is None:
            return last or self.subject
        is_had = bool(self.links) and self.links[-1].name in HAVING
        is_in_a_use = bool(self.links) and self.links[-1].name == RELATED and self._is_vague
        stays_low = (self.nest or is_had) and last.meaning.type not in SETTINGS and not is_in_a_use
        return last if stays_low else last.owner

    def _land(self, thing: Thing) -> None:
        link = self.open
        assert link is not None
        if link.name == RELATED:
            said = [word for span in self.stray for word in self.words[span.start : span.end]]
            comes_after = self.stray and self.words[: self.stray[0].start][-1:] == [link.marker]  # "to put out"
            link.marker = joined([link.marker, *said] if comes_after else [*said, *link.marker.split()])
            self.stray = []
            if self._says_a_use(said):  # "something to keep the milk cold"
                link.marker = ""
                self.use += thing.meaning.words.split()
        if link.name in ("of", "between") and self._is_its_own_group(link, thing):  # "of the two doors, the left one"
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

    def _is_choice_among(self, link: Link) -> bool:
        return link.host is None and (link.name == "of" or link.marker == "among")

    def _is_its_own_group(self, link: Link, thing: Thing) -> bool:
        is_several = thing.meaning.determiner.take != 1
        hosts = (None, self.target) if link.name == "of" else (None,)
        return link.host in hosts and is_several and self._is_target_again(thing.meaning)

    def _begin_clause(self, thing: Thing) -> None:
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
        if link.host in self.embedded:  # "the plate that the sandwich is on"
            self.links.append(replace(link, landmarks=[self.target]))
        elif link.host.owner and any(link.host in other.landmarks and other.name in HAVING for other in self.links):
            self.links.append(replace(link, landmarks=[link.host.owner]))
        elif (key := _PLACE_OF_RELATION.get(link.name)) and link.name != "on":
            self._merge(link.host, Description(ranks=(Rank(key),)))

    def _drop_stray(self, ends_clause: bool = False) -> None:
        """Content words in a clause about the target that nothing has used."""
        said = [word for span in self.stray for word in self.words[span.start : span.end]]
        is_about_the_target = self.subject is self.target or self.target_at is None
        # A verb before a place says little: "sits by". One that ends its clause may say much: "that is leaking".
        says_little = all(map(is_action, said)) and not (
            ends_clause and any(map(is_participle, said)) and says_a_use(said)
        )
        if is_about_the_target and not (says_little or self._says_a_use(said)):
            self.unheard.append(joined(self.words[self.stray[0].start : self.stray[-1].end]))
        self.stray = []

    def _says_a_use(self, words: list[str]) -> bool:
        """Only where the kind is left open can words about what it does tell which thing is meant."""
        return self._is_vague and says_a_use(words)

    @property
    def _is_vague(self) -> bool:
        noun = self.target.meaning.type
        return self.target_at is not None and (noun is None or noun in NOUNS["vague"])

    def _is_target_again(self, thing: Description) -> bool:
        own = self.target.meaning.type
        if "other" in thing.attributes or thing.another:
            return False
        is_same_noun = own is not None and thing.type is not None and bool({own.split()[-1]} & {thing.type.split()[-1]})
        is_a_one = self.target.first.proform == "one" and self.target.first.opener in ("a", "an")
        names_its_kind = is_a_one and own is None and thing.opener in ("a", "an")  # "a cup, a red one"
        return is_same_noun or names_its_kind or thing.type is None

    def _earlier_thing(self, thing: Description) -> Thing | None:
        if thing.is_modified or thing.determiner != THE or thing.type is None:
            return None
        return next(
            (
                other
                for other in (*self.things, *(one for link in self.links for one in link.landmarks))
                if other.meaning.type == thing.type and other is not self.target
            ),
            None,
        )

    def _with_earlier_noun(self, thing: Description) -> Description:
        """In "go to the shelves; on the highest one there is a mug", "one" is a shelf."""
        takes_over = thing.type is None and thing.proform == "one" and self.things and not self.has_met_target
        return replace(thing, type=self.things[-1].meaning.type) if takes_over else thing

    def _merge(self, thing: Thing, more: Description) -> None:
        """After "the two lamps", "the left one" is a single lamp."""
        is_narrowed = (more.type or more.proform) and more.determiner == THE
        thing.meaning = replace(thing.meaning.plus(more), determiner=THE if is_narrowed else thing.meaning.determiner)

    def _split_distance(self, host: Thing) -> str | None:
        """In "the closest cup to the laptop", the landmark comes only after the noun."""
        for rank in host.meaning.ranks:
            if rank.key in ("front", "back") and rank.words.endswith(("st", "er")):
                host.meaning = replace(
                    host.meaning, ranks=tuple(other for other in host.meaning.ranks if other != rank)
                )
                return "closest" if rank.key == "front" else "farthest"
        return None

    def _is_linked(self, thing: Thing, used: set[Link]) -> bool:
        return any(thing is link.host or thing in link.landmarks for link in used)
