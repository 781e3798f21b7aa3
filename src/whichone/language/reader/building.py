"""From a graph to the Meaning of its line. A word that matters and finds no place in it is unheard."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import cast

from whichone.core import limits
from whichone.core.description import EVERY, PLURAL, RELATED, THE, Description, Relation, Said, Stance
from whichone.core.errors import InputError
from whichone.core.meaning import Act, Form, Kind, Meaning, Query, Signal, Statement, TaggedWord
from whichone.language.english import dictionary
from whichone.language.english.facts import IS, LEAVING, OWNS, stem
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.reader import place_phrases, tags
from whichone.language.reader.descriptions import Things
from whichone.language.reader.graph import NOWHERE, ROOT
from whichone.language.reader.lists import one_for_each_thing
from whichone.language.reader.manner import with_manner
from whichone.language.reader.sentence import Sentence
from whichone.language.reader.strange_words import strange_words

_KIND = {"act": "other", "avoid": "handle"}
_FORM = {"howmany": "how many", "ask": "other"}
_NAMED = (*tags.THINGS, *tags.PERSONS)
_NEEDING_NO_USE = (tags.HARMLESS, tags.UNDONE, tags.WHEN, "this", "any")
_PAST_DENYING = (tags.HARMLESS, tags.UNDONE, tags.WHEN, *tags.SIGNALS)


def meaning_of(sentence: Sentence) -> Meaning:
    builder, graph = _Builder(sentence), sentence.graph
    acts, query, statements = builder.acts(), builder.query(), builder.statements()
    things, signals = builder.things(is_all=not (acts or query or statements)), builder.signals()
    withdrawing = [word for word in graph.tagged(["cancel"]) if word > min(graph.tagged(tags.ACTS), default=word)]
    putting_off = {one for word in graph.tagged([tags.WHEN]) for one in sentence.with_lead([word])}
    conditions = sentence.stretches({*putting_off, *withdrawing})
    unused = set(range(len(graph.words))) - builder.used - set(graph.tagged(_NEEDING_NO_USE))
    unheard = sentence.stretches(unused | _lost_denials(sentence) | strange_words(graph))
    meaning = Meaning(acts, things, query, statements, signals, conditions, unheard, sentence.line)
    tagged = zip(graph.words, graph.tags, (head if head >= 0 else None for head in graph.heads), strict=True)
    object.__setattr__(meaning, "tagged", tuple(TaggedWord(*row) for row in tagged))
    return meaning


def _lost_denials(sentence: Sentence) -> set[int]:
    """To drop one reverses what was said. So none is harmless right before a word that matters, nor counts twice."""
    graph, lost = sentence.graph, set[int]()
    for word in range(len(graph.words)):
        following = [one for one in range(word + 1, len(graph.words))[:2] if not _only_leads_in(one, sentence)][:1]
        if graph.tags[word] == tags.HARMLESS and graph.words[word].lower() in GRAMMAR["denials"]:
            lost.update(word for one in following if graph.tags[one] not in _PAST_DENYING)
        if graph.tags[word] not in tags.ACTS:
            lost.update(sentence.under(word, ["not"])[1:])
    return lost


def _only_leads_in(word: int, sentence: Sentence) -> bool:
    """True of "the", and of a harmless adverb: "not directly on the table"."""
    said = sentence.meant(word)
    return said == "the" or (sentence.tag(word) == tags.HARMLESS and said.endswith("ly"))


class _Builder:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._graph, self._things = sentence, sentence.graph, Things(sentence)
        self.used = self._things.used
        self._stance: Stance | None = None  # its own landmarks have none
        self._stance = self._stance_of()

    def acts(self) -> tuple[Act, ...]:
        """In the order in which they are to be done."""
        sentence, verbs = self._sentence, self._graph.tagged(tags.ACTS)
        if len(verbs) > limits.STEPS:
            raise InputError(f"the command has more than {limits.STEPS} steps, which is the limit")
        self.used.update(sentence.under(verbs, ["first"]))
        idle = [verb for before, verb in pairwise(verbs) if self._only_ends_a_ban(verb, before)]
        self.used.update(idle)
        verbs = [verb for verb in verbs if verb not in idle]
        in_order = sorted(verbs, key=lambda verb: not sentence.under(verb, ["first"]))
        return tuple(self._act(verb, verbs[: verbs.index(verb)]) for verb in in_order)

    def signals(self) -> tuple[Signal, ...]:
        sentence, own = self._sentence, self._graph.tagged(tags.SIGNALS)
        adding = [word for word in sentence.under(ROOT)[:1] if sentence.tag(word) == "or"]  # "or the vase", to a ban
        self.used.update((*own, *adding))
        said = [*map(sentence.tag, own), *["also"] * len(adding), *["only"] * self._opens_with_only()]
        return tuple(cast(Signal, tag) for tag in dict.fromkeys(said))

    def query(self) -> Query | None:
        """The last, if there are several. The others are then unheard."""
        sentence, asking = self._sentence, self._graph.tagged(tags.QUESTIONS)
        if not asking:
            return None
        word, tag = asking[-1], sentence.tag(asking[-1])
        things = sentence.under(word, tags.THINGS)
        loose = [] if things else sentence.under(ROOT, tags.PLACES)  # "how many left in the tin"
        rest = [*(one for one in sentence.under(word) if one not in things), *loose]
        self.used.add(word)
        form = cast(Form, _FORM.get(tag, tag))
        if form in ("changes", "other"):
            return Query(form)
        if form == "is":
            return Query(form, self._thing(things[0]), self._things.unnamed(rest)) if things else Query("other")
        about = self._things.modified(self._thing(things[0]), rest) if things else self._things.unnamed(rest)
        if form == "whether" and not (things or about.is_modified):
            return Query("other")
        return Query(form, about if things else replace(about, proform="thing", stance=self._stance))

    def statements(self) -> tuple[Statement, ...]:
        sentence, statements = self._sentence, []
        for verb in self._graph.tagged(tags.STATEMENTS)[: limits.STEPS]:
            titles = sentence.under(verb, ["title"])
            for thing in sentence.under(verb, tags.THINGS):
                if sentence.tag(verb) == "tell":
                    statements.append(Statement(self._thing(thing), self._facts(verb)))
                elif titles:
                    self.used.update((verb, *titles))
                    has_article = titles[0] > 0 and sentence.meant(titles[0] - 1) == "the"
                    name = "the " * has_article + sentence.typed(titles).lower()
                    statements.append(Statement(self._thing(thing), name=name))
        return tuple(statements)

    def things(self, is_all: bool) -> tuple[Description, ...]:
        """What hangs on the root. If the line has no more than these (`is_all`), all that it mentions bears on them."""
        sentence = self._sentence
        on_root = [word for word in sentence.under(ROOT) if sentence.tag(word) not in tags.CLAUSES]
        named = self._distinct([word for word in on_root if sentence.tag(word) in tags.THINGS])
        loose = [word for word in on_root if sentence.tag(word) not in tags.THINGS]
        introduced = self._distinct(sentence.under(NOWHERE, tags.THINGS))
        if is_all and not (named or loose):
            named = introduced[:1]
        if not is_all:  # a thing that is described beside a command only prepares it
            introduced, named = [*named, *introduced], []
        things = [self._denied_or_not(word) for word in self._without_alternatives(named, ROOT)]
        if len(things) == 1 and loose:
            things = [self._things.modified(things[0], loose)]
        elif loose and is_all:
            things.append(replace(self._things.unnamed(loose), stance=self._stance))
        others = [self._things.described(word) for word in introduced if word not in self.used]
        if len(things) == 1 and others:
            things = [_beside(things[0], others)]
        return tuple(one for thing in things for one in one_for_each_thing(thing))

    def _opens_with_only(self) -> bool:
        """True of "no, just the cup", which leaves the rest of a list out."""
        sentence, words = self._sentence, range(len(self._graph.words))
        opening = takewhile(lambda word: sentence.tag(word) in (tags.HARMLESS, *tags.SIGNALS), words)
        is_a_phrase = bool(sentence.under(ROOT, tags.THINGS)) and not self._graph.tagged(tags.CLAUSES)
        return is_a_phrase and any(sentence.meant(word) in GRAMMAR["restricting"] for word in opening)

    def _only_ends_a_ban(self, verb: int, before: int) -> bool:
        """True of the last word of "don't move it any further", which alone would be an order."""
        sentence = self._sentence
        is_same_clause = all(self._graph.words[word].isalnum() for word in range(before, verb))
        is_bare = sentence.tag(verb) == "again" and not sentence.under(verb)
        return is_bare and is_same_clause and sentence.is_denied(before)

    def _act(self, verb: int, earlier: Sequence[int]) -> Act:
        sentence, tag, objects = self._sentence, self._sentence.tag(verb), self._objects(verb)
        wanted = [word for word in objects if not sentence.is_denied(word)]
        is_banned = sentence.is_denied(verb) != (tag == "avoid") or (bool(objects) and not wanted)
        particles, permitting = sentence.under(verb, ["particle"]), sentence.under(verb, ["may"])
        self.used.update((verb, *particles, *permitting, *sentence.under([verb, *objects], ["not"])))
        self.used.update(sentence.under(verb, ["or"]) if is_banned else ())
        chosen = objects if is_banned else self._without_alternatives(wanted, verb)
        unwanted = [] if is_banned else [word for word in objects if word not in wanted]
        source = self._shared_source(verb, chosen)
        themes, goal = self._themes(verb, chosen, unwanted, source), self._goal(verb, is_banned)
        if tag == "go" and themes and self._verb(verb, earlier) in LEAVING:  # the one way that is not towards it
            tag = "act"
        if tag == "go" and themes:  # "approach the door"
            goal = (*(Relation("to", (theme,)) for theme in themes), *goal)
            themes = ()
        recipient = self._recipient(verb)
        if tag == "follow" and recipient and not themes:  # "follow me"
            themes, recipient = (recipient,), None
        act = Act(
            cast(Kind, _KIND.get(tag, tag)),
            self._verb(verb, earlier),
            themes,
            goal,
            mood="ban" if is_banned else "permit" if permitting or tag == "avoid" else "order",
            particle=sentence.meant(particles[0]) if particles else None,
            source=self._landmark(source),
            recipient=recipient,
            instrument=self._landmark(sentence.under(verb, ["using"])),
            words=sentence.typed(self._graph.family(verb)),
        )
        if act.takes_back:  # "not the green one, put that back"
            self.used.update(sentence.under((one for word in objects for one in sentence.mentions(word)), ["not"]))
        return with_manner(act, verb, self._things)

    def _objects(self, verb: int) -> list[int]:
        """Its own, or those that it shares with another verb."""
        sentence = self._sentence
        objects, same = sentence.under(verb, tags.THINGS), self._graph.same[verb]
        if not objects and same != NOWHERE:
            objects = (
                sentence.listed_with(same) if sentence.tag(same) in tags.THINGS else sentence.under(same, tags.THINGS)
            )
        return self._distinct(objects)

    def _themes(
        self, verb: int, chosen: Sequence[int], unwanted: Sequence[int], source: Sequence[int]
    ) -> tuple[Description, ...]:
        sentence = self._sentence
        themes = [one for word in chosen for one in _taken_apart(self._thing(word, source))]
        counts = sentence.under(verb, tags.DETERMINERS) if sentence.tag(verb) != "undo" else []
        if counts and not themes:  # "take both"
            themes = [replace(self._things.unnamed(counts), proform="one")]
        left_out = Description(excluded=tuple(map(self._thing, unwanted)))
        if any(theme.determiner != THE for theme in themes):  # nothing can be left out of "clear the table"
            left_out = self._things.modified(left_out, sentence.under(verb, ["except"]))
        return tuple(theme.plus(left_out) for theme in themes)

    def _shared_source(self, verb: int, themes: Sequence[int]) -> list[int]:
        """The word for it, if there is just one. Where there are several, each only describes its own theme."""
        sources = [one for word in (*themes, verb) for one in self._sources(word)]
        landmarks = {word for one in sources for word in self._things.landmarks_of(one)}
        return sources[:1] if len(landmarks) == 1 else []

    def _verb(self, verb: int, earlier: Sequence[int]) -> str:
        """Where the word is no verb, as "and" and "goes" are not, the last one or the tag stands in."""
        said, tag = self._sentence.meant(verb), self._sentence.tag(verb)
        lemma = dictionary.lemma(said, "verb")
        if tag == "act" or (dictionary.uses(said).verb and (lemma == tag or lemma not in (*tags.ACTS, IS))):
            return lemma
        alike = [word for word in earlier if self._sentence.tag(word) == tag]
        return self._verb(alike[-1], ()) if alike else tag

    def _goal(self, verb: int, is_banned: bool) -> tuple[Relation, ...]:
        sentence, goal = self._sentence, list[Relation]()
        said = [word for word in sentence.under(verb, tags.PLACES) if sentence.tag(word) != "from"]
        for place in said if is_banned else self._without_alternatives(said, verb):
            if sentence.is_denied(place) and not is_banned:
                continue
            self.used.update(sentence.under(place, ["not", "or"]) if is_banned else ())
            for relation in self._things.relations(place):
                persons = [one for one in sentence.under(place, tags.PERSONS) if one > place]
                landmarks = relation.landmarks or tuple(map(self._things.described, persons))
                goal.append(replace(relation, landmarks=tuple(replace(one, stance=self._stance) for one in landmarks)))
        distance, unclear = place_phrases.distance_of(verb, sentence)
        if distance and len(goal) == 1 and not (goal[0].distance or unclear):
            lengths = sentence.under(verb, ["amount", "gap", "bit"])
            self.used.update(word for one in lengths for word in self._graph.family(one))
            return (replace(goal[0], distance=distance),)
        return tuple(goal)

    def _sources(self, word: int) -> list[int]:
        sentence = self._sentence
        is_stated = (one for one in sentence.under(word, ["from"]) if self._things.landmarks_of(one))
        return [one for one in is_stated if not sentence.is_denied(one)]

    def _landmark(self, markers: Sequence[int]) -> Description | None:
        """Of the first of these words."""
        things = self._things.landmarks_of(markers[0]) if markers else []
        self.used.update(markers[:1] if things else ())
        return self._thing(things[0]) if things else None

    def _recipient(self, verb: int) -> Description | None:
        receivers = self._sentence.under(verb, ["receiver"]) or self._sentence.under(verb, ["me"])
        self.used.update(self._sentence.under(verb, tags.PERSONS))
        return self._thing(receivers[0]) if receivers else None

    def _facts(self, verb: int) -> tuple[Said, ...]:
        sentence, said = self._sentence, self._things.said(verb)
        owners = sentence.under(verb, ["owner"])
        claims = [word for word in sentence.under(verb) if word not in self.used and sentence.tag(word) not in _NAMED]
        words = [word for claim in claims for word in self._graph.family(claim)]
        self.used.update(words)
        is_denied = said.negated or any(map(sentence.is_denied, claims))
        if owners or (said.verb == IS and said.subject):  # "it is Anna's", "it is mine"
            owner = self._things.unnamed(owners).owner if owners else said.subject
            return (Said(OWNS, owner, is_denied),)
        content = (word for word in words if sentence.tag(word) not in (*tags.PLACES, *tags.DETERMINERS, "not"))
        spelt = [sentence.meant(word) if said.verb == IS else stem(sentence.meant(word)) for word in content]
        return (replace(said, negated=is_denied, extras=(*said.extras, *spelt)),)

    def _stance_of(self) -> Stance | None:
        sentence, stance = self._sentence, Stance()
        for word in self._graph.tagged(tags.STANCES):
            self.used.update((word, *sentence.under(word, tags.PERSONS)))
            landmark = self._landmark([word])
            if sentence.tag(word) == "stand":
                stance = replace(stance, at=landmark or stance.at)
            elif landmark:
                stance = replace(stance, facing=landmark, turned_away=sentence.tag(word) == "away")
        return stance if stance != Stance() else None

    def _thing(self, word: int, leaving: Sequence[int] = ()) -> Description:
        return replace(self._things.described(word, leaving), stance=self._stance)

    def _denied_or_not(self, word: int) -> Description:
        """ "Not the red one" describes whatever is not that. "This is a chair by the door" is about one chair."""
        thing = self._thing(word)
        self.used.update(self._sentence.under(word, ["not"]))
        is_presented = thing.opener in ("a", "an") and (thing.mention is not None or self._graph.family(word)[0] > 0)
        thing = replace(thing, determiner=THE) if is_presented and thing.determiner.take == 1 else thing
        return Description(excluded=(thing,)) if self._sentence.is_denied(word) else thing

    def _distinct(self, things: Sequence[int]) -> list[int]:
        by_first_mention = {self._sentence.first_mention(word): word for word in reversed(things)}
        return sorted(by_first_mention.values())[: limits.DESCRIPTION_PARTS]

    def _without_alternatives(self, words: list[int], head: int) -> list[int]:
        """What follows an "or" finds no use, so it is asked about."""
        cut = min((word for word in self._sentence.under(head, ["or"]) if words and word > words[0]), default=None)
        return [word for word in words if cut is None or word < cut]


def _taken_apart(theme: Description) -> list[Description]:
    """ "The cups from the table and the counter" are those from the one, and those from the other."""
    sources = [relation for relation in theme.relations if relation.name == "from"]
    if len(sources) < 2 or theme.determiner not in (PLURAL, EVERY):
        return one_for_each_thing(theme)
    rest = [relation for relation in theme.relations if relation not in sources]
    return [replace(theme, determiner=EVERY, relations=(*rest, one), words="", mention=None) for one in sources]


def _beside(thing: Description, others: Sequence[Description]) -> Description:
    """In "two beds. The left one", the beds give the noun. Anything else that is mentioned is probably near it."""
    if thing.type is None and thing.proform == "one":
        thing, others = replace(thing, type=others[0].type), others[1:]
    nearby = (Relation(RELATED, (other,)) for other in others[:3] if other.type not in (None, thing.type))
    return thing.plus(Description(relations=tuple(nearby)))
