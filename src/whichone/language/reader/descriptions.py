"""From the words that hang on a thing to its Description."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from whichone.core import limits
from whichone.core.description import (
    EVERY,
    PLURAL,
    THE,
    Colour,
    Description,
    Determiner,
    Measure,
    Rank,
    Relation,
    Said,
)
from whichone.language.english import dictionary
from whichone.language.english.facts import stem
from whichone.language.english.inflection import singular
from whichone.language.english.lexicon import (
    BASIC_COLOUR,
    GRAMMAR,
    KNOWN_NOUNS,
    NOUNS,
    OWNER_OF,
    SHADE_OF,
    SHAPE_OF,
    SIZE_OF,
)
from whichone.language.reader import place_phrases, tags
from whichone.language.reader.graph import NOWHERE, ROOT
from whichone.language.reader.numbers import amount_of, whole_number
from whichone.language.reader.quotes import quoted_under
from whichone.language.reader.sentence import Sentence

_RELATING = (*tags.PLACES, *tags.ADJUNCTS)
_COUNTING = ("any", "all", "each", "count")


@dataclass
class Things:
    """Describes the things of one sentence, and keeps count of the words that have found a use."""

    sentence: Sentence
    used: set[int] = field(default_factory=set)
    _outer: list[int] = field(default_factory=list)  # the things whose landmarks are being described
    _parts: int = 0

    def described(self, word: int, leaving: Sequence[int] = ()) -> Description:
        """With all that any mention of it says, but for the modifiers in `leaving`."""
        sentence = self.sentence
        if sentence.tag(word) in tags.PERSONS:
            self.used.add(word)
            return Description(person="i" if sentence.tag(word) == "me" else "you", words=sentence.meant(word))
        mentions = sentence.mentions(word)
        self._parts = self._parts + 1 if self._outer else 1
        self._outer.append(mentions[0])
        self.used.update(mentions)
        modifiers = [one for one in sentence.under(mentions) if one not in leaving]
        named = max(mentions, key=lambda one: sentence.meant(one) not in (*GRAMMAR["pronouns"], *GRAMMAR["proforms"]))
        description = self.modified(self._named(named, modifiers), modifiers)
        description = description.plus(Description(relations=tuple(self._conversely(mentions))))
        self._outer.pop()
        opener, words = self._as_said(named, leaving)
        is_terse = not opener and not (
            description.owner or description.another or description.type in GRAMMAR["pronouns"]
        )
        mention = mentions[0] if len(mentions) > 1 else None
        if is_terse and sentence.meant(named) == "one" and (group := _only_group(description)):  # "one of the cups"
            return replace(group, determiner=Determiner.any(1), opener="", words="", mention=mention)
        return replace(_with_implied_noun(description), opener=opener, words=words, terse=is_terse, mention=mention)

    def unnamed(self, modifiers: Sequence[int]) -> Description:
        """Of a thing that only its modifiers show: "blue", "on the shelf"."""
        words = self.sentence.echo([word for one in modifiers for word in self.sentence.graph.family(one)])
        bare = Description(self._determiner(modifiers, is_plural=False), terse=True, words=words)
        return self.modified(bare, modifiers)

    def modified(self, description: Description, modifiers: Sequence[int]) -> Description:
        denials = self._denials(modifiers)
        plain = [word for word in modifiers if not any(word in words for words in denials)]
        description = description.plus(self._affirmed(plain))
        for words in denials:
            self.used.update(self.sentence.under(words, ["not"]))
            part = replace(self._affirmed(words), owner=self._owner(words))
            description = description.plus(Description(excluded=(part,) if part.is_modified else ()))
        use, owner = self._words(plain, "use"), self._owner(plain)
        return replace(description, use=use or description.use, owner=owner or description.owner)

    def relations(self, place: int) -> list[Relation]:
        """One, or two for a diagonal. They have no landmarks where none is said."""
        sentence = self.sentence
        landmark_words = self.landmarks_of(place)
        landmarks = tuple(self.described(word) for word in landmark_words)
        distance, unclear = place_phrases.distance_of(place, sentence)
        details = sentence.under(place, ("amount", "gap", "bit", *tags.PERSONS))
        self.used.update({place, *details, *sentence.under(details, ["unit"])} - set(unclear))
        anchor = place_phrases.anchor_of(place, sentence)
        is_its_own = any(word < place and sentence.meant(word + 1) == "'s" for word in landmark_words)
        said, family = sentence.meant(place), sentence.graph.family(place)
        stands_apart = any(word < place for word in landmark_words) or sentence.graph.same[place] != NOWHERE
        is_spelt_right = dictionary.is_word(said) or said in (*GRAMMAR["glue"], *GRAMMAR["place_leads"])
        words = "" if stands_apart or not is_spelt_right else sentence.echo(sentence.with_lead(family))
        names = place_phrases.relation_names(sentence.tag(place))
        if names == ["with"] and stem(said) in map(stem, GRAMMAR["relations"]["holding"]):
            names = ["holding"]
        marker = said if names[0] in ("doing", "aligned", "there") else ""
        if names == ["former"] and (earliest := sentence.under(place, ["nth"])):
            self.used.update(earliest)
            marker = "first"
        return [Relation(name, landmarks, marker, words, "it" if is_its_own else anchor, distance) for name in names]

    def landmarks_of(self, place: int) -> list[int]:
        """Its own, or those of the place or the thing that it says `=` to."""
        sentence = self.sentence
        own, same = sentence.under(place, tags.THINGS), sentence.graph.same[place]
        if own or same == NOWHERE:
            return own
        return [same] if sentence.tag(same) in tags.THINGS else sentence.under(same, tags.THINGS)

    def said(self, verb: int) -> Said:
        """Of a deed or a statement."""
        sentence = self.sentence
        subjects = sentence.under(verb, (*tags.PERSONS, "doer"))
        details = sentence.under(verb, ["detail", "nth"])
        if verb and sentence.tag(verb) == "deed" and sentence.meant(verb - 1) == "just":  # there, it is never idle
            details = sorted({*details, verb - 1})
        self.used.update((verb, *subjects, *details, *sentence.under(verb, ["not"])))
        subject = _person(sentence.meant(subjects[-1]), sentence.tag(subjects[-1])) if subjects else None
        extras = tuple(stem(sentence.meant(word)) for word in details)
        return Said(stem(sentence.meant(verb)), subject, sentence.is_denied(verb), extras)

    def _affirmed(self, modifiers: Sequence[int]) -> Description:
        parts = (self._modifier(word, modifiers) for word in modifiers)
        return reduce(Description.plus, parts, self._qualities(modifiers))

    def _denials(self, modifiers: Sequence[int]) -> list[list[int]]:
        """The modifiers that each "not" covers: all of "light blue", "red or green" and "labelled poison"."""
        sentence, denials = self.sentence, list[list[int]]()
        for word in modifiers:
            tag = sentence.tag(word)
            if not sentence.is_denied(word) or tag == "deed" or any(word in words for words in denials):
                continue
            if tag in ("key", "value"):
                partners = ("value",) if tag == "key" else ("key",)
                denials.append([word, *(one for one in modifiers if sentence.tag(one) in partners)])
            else:
                denials.append(self._colour_around(word, modifiers))
        return denials

    def _colour_around(self, word: int, siblings: Sequence[int]) -> list[int]:
        """With the shades and alternatives that make one colour with it, if it is part of one."""
        sentence = self.sentence

        def is_joined(left: int) -> bool:
            right = left + 1
            if left not in siblings or right not in siblings:
                return False
            kinds = {sentence.tag(left), sentence.tag(right)}
            return kinds == {"quality", "or"} or (kinds == {"quality"} and sentence.meant(left) in SHADE_OF)

        first = last = word
        while is_joined(first - 1):
            first -= 1
        while is_joined(last):
            last += 1
        return [*range(first, last + 1)]

    def _as_said(self, head: int, leaving: Sequence[int]) -> tuple[str, str]:
        """The determiner, and the other words."""
        sentence = self.sentence
        left_out = {word for one in leaving for word in sentence.graph.family(one)} - {head}
        own = [word for word in sentence.graph.family(head) if word not in left_out]
        opening = [word for word in own if word < head and sentence.tag(word) in (*_COUNTING, "this")]
        article = "the" if own[0] and sentence.meant(own[0] - 1) == "the" else ""
        rest = [word for word in own if word > max(opening, default=-1)]
        return f"{article} {sentence.echo(opening)}".strip(), sentence.echo(rest)

    def _named(self, head: int, modifiers: Sequence[int]) -> Description:
        """The noun with its number, its shape and its determiner."""
        sentence = self.sentence
        said, is_plural = sentence.meant(head), sentence.tag(head) == "things"
        names = [word for word in modifiers if sentence.tag(word) == "name" and not sentence.is_denied(word)]
        spelt = {word: sentence.meant(word) for word in (*names, head)}
        stands_in = said in GRAMMAR["proforms"] and (said != "one" or len(spelt) > 1 or self._is_determined(head))
        numerals = [word for word in spelt if whole_number([spelt[word]]) is not None]
        numerals = [word for word in numerals if not (word == head and stands_in)]
        before = [spelt[word] for word in names if word < head and word not in numerals and word >= head - 4]
        after = [spelt[word] for word in names if word not in numerals and spelt[word] not in before]
        self.used.update(names)
        determiner = self._determiner(modifiers, is_plural)
        description = Description(determiner, number=whole_number([spelt[word] for word in sorted(numerals)]))
        if said in (*GRAMMAR["pronouns"], *GRAMMAR["demonstratives"]):
            description = _pronoun(said, determiner if self._counts(modifiers) else None)
        elif stands_in:
            description = _proform(said, description, bool(self._counts(modifiers)))
            after += before
        elif numerals == [head] and is_plural and said.isalpha() and description.number and not names:
            description = self._so_many(description.number, modifiers)
        elif head in numerals or (singular(said) in SHAPE_OF and is_plural and not self._is_a_label(said)):
            after += before
        elif said in BASIC_COLOUR and not (names or said in KNOWN_NOUNS or self._is_a_label(said)):  # "not the red"
            description = replace(description, colours=(Colour((said,)),), proform="one")
        elif said in (*GRAMMAR["universal"], *GRAMMAR["counts"], *GRAMMAR["quantities"]):
            description = Description(_counting([said], is_definite=False), proform="one")
        else:
            is_a_pair = self._is_a_pair(said, before)
            noun = said if is_a_pair or not is_plural else singular(said, sentence.names.nouns)
            description = replace(description, type=" ".join([*before, noun]))
            if is_a_pair and determiner == PLURAL:
                description = replace(description, determiner=THE)
        kinds = {sentence.tag(word) for word in modifiers}
        description = replace(
            description,
            attributes=(
                *description.attributes,
                *(word for word in after if word.isalnum() and word not in GRAMMAR["number_words"]),
            ),
            demonstrative=description.demonstrative or "this" in kinds,
            another=any(sentence.meant(word) == "another" for word in modifiers),
            each="each" in kinds,
        )
        return self._grouped(description, head, modifiers)

    def _so_many(self, count: int, modifiers: Sequence[int]) -> Description:
        """ "Those two" and "the left two" are two things, and not those that bear that number."""
        is_bare = all(self.sentence.tag(word) in tags.DETERMINERS for word in modifiers)
        determiner = Determiner.exactly(count)
        return Description(determiner, type="them") if is_bare else Description(determiner, proform="one")

    def _grouped(self, description: Description, head: int, modifiers: Sequence[int]) -> Description:
        sentence = self.sentence
        shapes = [word for word in modifiers if sentence.tag(word) == "shape"]
        if description.type is None and singular(sentence.meant(head)) in SHAPE_OF:
            shapes.append(head)
        if not shapes:
            return description
        self.used.update(shapes)
        said = sentence.meant(shapes[0])
        noun = singular(said)
        counts = [word for word in modifiers if sentence.tag(word) == "count"]
        number = amount_of([sentence.meant(word) for word in counts]) if counts else None
        counts_groups = noun != said and bool(counts) and counts[0] < shapes[0]
        members = int(number) if number and not counts_groups else GRAMMAR["members"].get(noun)
        determiner = description.determiner if noun != said else THE
        shape = SHAPE_OF.get(noun) or SHAPE_OF.get(stem(said), "group")
        return replace(description, determiner=determiner, shape=shape, members=members or None)

    def _is_a_pair(self, noun: str, before: Sequence[str]) -> bool:
        """True of "scissors" and "reading glasses", but not of "wine glasses"."""
        if noun not in NOUNS["pairs"]:
            return False
        one = " ".join([*before, singular(noun)])
        return not (before and (one in KNOWN_NOUNS or one in self.sentence.names.nouns))

    def _is_a_label(self, noun: str) -> bool:
        return singular(noun) in self.sentence.names.nouns

    def _is_determined(self, head: int) -> bool:
        """Then "one" is no number."""
        sentence = self.sentence
        is_numbered_scene = "1" in sentence.names.words
        has_more = len(sentence.graph.family(head)) > 1 or (head > 0 and sentence.meant(head - 1) == "the")
        return has_more or not is_numbered_scene

    def _counts(self, modifiers: Sequence[int]) -> list[int]:
        return [word for word in modifiers if self.sentence.tag(word) in _COUNTING]

    def _determiner(self, modifiers: Sequence[int], is_plural: bool) -> Determiner:
        sentence, counts = self.sentence, self._counts(modifiers)
        kinds = {sentence.tag(word) for word in counts}
        self.used.update(word for word in modifiers if sentence.tag(word) == "this")
        if numbers := [word for word in counts if sentence.tag(word) == "count"]:
            said = [sentence.meant(word) for word in numbers]
            start = min([numbers[0], *(word for word in modifiers if word < numbers[0])])
            is_pointed = any(sentence.tag(word) in ("this", "owner", *tags.PERSONS) for word in modifiers)
            is_definite = "all" in kinds or is_pointed or (start > 0 and sentence.meant(start - 1) == "the")
            is_understood = amount_of(said) is not None or not set(said).isdisjoint(GRAMMAR["quantities"])
            self.used.update(counts if is_understood else ())
            counted = _counting(said, is_definite)
            return Determiner.any(1) if counted == PLURAL and not is_plural else counted  # "some water"
        self.used.update(counts)
        if kinds & {"all", "each"}:
            return EVERY
        if "any" in kinds or any(sentence.meant(word) == "another" for word in modifiers):
            is_one = not is_plural or any(sentence.meant(word) != "any" for word in counts)
            return Determiner.any(1) if is_one else EVERY
        return PLURAL if is_plural else THE

    def _qualities(self, modifiers: Sequence[int]) -> Description:
        sentence = self.sentence
        families = {
            word: [one for one in sentence.graph.family(word) if sentence.tag(one) == "quality"]
            for word in modifiers
            if sentence.tag(word) == "quality"
        }
        phrases = {word: [*map(sentence.meant, family)] for word, family in families.items()}
        colours, attributes, shade = list[Colour](), list[str](), None
        for word, phrase in phrases.items():
            self.used.update(families[word])
            names = [one for one in phrase if one in BASIC_COLOUR]
            is_before_a_colour = any(one in BASIC_COLOUR for one in phrases.get(word + 1, phrases.get(word + 2, ())))
            if len(phrase) == 1 and phrase[0] in SHADE_OF and is_before_a_colour:
                shade = SHADE_OF[phrase[0]]
            elif not (names and set(phrase) <= {*names, *SHADE_OF}):
                attributes.append(sentence.echo(families[word]) or " ".join(phrase))
            elif colours and sentence.tag(joint := word - 1 - (sentence.meant(word - 1) == "the")) == "or":
                self.used.add(joint)
                colours[-1] = replace(colours[-1], names=(*colours[-1].names, *names))
            else:
                shade = shade or next((SHADE_OF[one] for one in phrase if one in SHADE_OF), None)
                colours.append(Colour(tuple(names), shade))
                shade = None
        return Description(colours=tuple(colours), attributes=tuple(attributes))

    def _modifier(self, word: int, siblings: Sequence[int]) -> Description:
        sentence, tag = self.sentence, self.sentence.tag(word)
        if tag in _RELATING:
            return self._placed(word)
        if tag in tags.SCALES:
            return self._scaled(word)
        if tag == "value":
            keys = [one for one in siblings if sentence.tag(one) == "key"]
            return Description(measures=(self._measure(word, [word], keys),))
        if tag == "deed":
            return Description(said=(self.said(word),))
        if tag in ("other", "same"):
            self.used.add(word)
            return Description(attributes=(tag,) * (sentence.meant(word) != "another"))
        if tag == "nth":
            ordinals = [one for one in siblings if sentence.tag(one) == "nth"]
            self.used.add(word)
            nth, is_from_the_end = place_phrases.ordinal_of(ordinals, sentence)
            return Description(ranks=(Rank("last" if is_from_the_end else "first", nth, strict=True, counted=True),))
        if tag == "except" and (things := self._within_limits(sentence.under(word, (*tags.THINGS, *tags.PERSONS)))):
            self.used.update((word, *sentence.under(word, ["or"])))
            excepted = (one for thing in things for one in place_phrases.one_for_each_end(self.described(thing)))
            return Description(excluded=tuple(excepted))
        if tag in tags.THINGS and self._within_limits([word]):  # "guy red hat"
            return Description(relations=(Relation("with", (self.described(word),)),))
        return Description()

    def _placed(self, place: int) -> Description:
        sentence, tag = self.sentence, self.sentence.tag(place)
        landmarks = self.landmarks_of(place)
        if any(sentence.first_mention(word) in self._outer for word in landmarks):
            self.used.update((place, *landmarks))  # the thing that it points back to has the converse
            return Description()
        if tag in ("with", "without") and (quoted := quoted_under(place, sentence)):
            return self._saying(place, quoted)
        if not landmarks:
            if tag in ("there", "former") and sentence.graph.heads[place] == ROOT:  # an answer to "where to?"
                return Description(relations=tuple(self.relations(place)))
            if tag in ("on", "in") and place + 1 < len(sentence.words) and sentence.meant(place + 1) == "there":
                self.used.add(place)
                return Description(relations=(Relation(tag, marker="there", words=f"{tag} there"),))
            ranks = place_phrases.ranks_of(place, sentence)
            is_idle = tag in ("on", "in", "among", "from") and sentence.meant(place) != "top"  # "in the room"
            if ranks or is_idle:
                self.used.update((place, *sentence.under(place, ("nth", "bit", *tags.PERSONS))))
            return Description(ranks=() if is_idle else tuple(ranks))
        if not self._within_limits(landmarks):
            return Description()
        relations = self.relations(place)
        self.used.update(sentence.under(place, ["nth"]) if tag in ("closest", "farthest") else ())
        if tag in ("closest", "farthest"):
            rank = Rank(tag, strict=True, landmark=relations[0].landmarks[0], words=relations[0].words)
            return Description(ranks=(place_phrases.counted(rank, place, sentence),))
        is_a_part = place > 0 and sentence.meant(place - 1) == "the" and tag in ("above", "below")
        if is_a_part and all(one.shape for one in relations[0].landmarks):  # "at the bottom of the stack"
            return Description(
                relations=(Relation("among", relations[0].landmarks),),
                ranks=tuple(place_phrases.ranks_of(place, sentence)),
            )
        if tag != "between":
            relations = [replace(one, landmarks=(own,)) for one in relations for own in one.landmarks]
            relations = [replace(one, words="") for one in relations] if len(relations) > 1 else relations
        if tag == "without":
            return Description(excluded=tuple(Description(relations=(replace(one, words=""),)) for one in relations))
        return Description(relations=tuple(relations))

    def _saying(self, place: int, quoted: str) -> Description:
        """With or without some quoted words on it."""
        self.used.update(self.sentence.graph.family(place))
        saying = Description(measures=(Measure(key="says", value=quoted),))
        return Description(excluded=(saying,)) if self.sentence.tag(place) == "without" else saying

    def _conversely(self, mentions: Sequence[int]) -> Iterator[Relation]:
        """The relations in which a thing that is only introduced has this one as its landmark."""
        sentence, graph = self.sentence, self.sentence.graph
        for place in (graph.heads[word] for word in mentions if graph.heads[word] >= 0):
            other = graph.heads[place]
            if sentence.tag(place) not in _RELATING or other < 0 or sentence.tag(other) not in tags.THINGS:
                continue
            is_introduced = all(graph.heads[word] == NOWHERE for word in sentence.mentions(other))
            if is_introduced and sentence.first_mention(other) not in self._outer and self._within_limits([other]):
                landmark = self.described(other)
                for name in place_phrases.relation_names(sentence.tag(place)):
                    converse = Relation(place_phrases.CONVERSE.get(name, "near"), (landmark,))
                    yield from [converse] * (name != "among" and not sentence.is_denied(place))

    def _scaled(self, word: int) -> Description:
        sentence = self.sentence
        said, values = sentence.meant(word), sentence.under(word, ["value"])
        keys, others = sentence.under(word, ["key"]), self._within_limits(sentence.under(word, tags.THINGS))
        self.used.update((word, *sentence.under(word, ["nth"])))
        if said in SIZE_OF and not (values or keys or others):
            is_least = word > 0 and sentence.meant(word - 1) in ("least", "less")
            key, is_graded = SIZE_OF[said]
            if not is_least:
                rank = Rank(key, strict=is_graded, words=said)
                return Description(ranks=(replace(place_phrases.counted(rank, word, sentence), words=said),))
        ordinals = sentence.under(word, ["nth"])
        measure = replace(
            self._measure(word, values, keys),
            comparison="more" if sentence.tag(word) == "big" else "less",
            scale=sentence.echo(sentence.with_lead([word])) or said,
            than=self.described(others[0]) if others else None,
            nth=place_phrases.ordinal_of(ordinals, sentence)[0] if ordinals else 1,
        )
        return Description(measures=(measure,))

    def _measure(self, head: int, values: Sequence[int], keys: Sequence[int]) -> Measure:
        sentence = self.sentence
        own = [word for value in values for word in sentence.graph.family(value) if sentence.tag(word) != "not"]
        self.used.update((*own, *keys))
        words = sentence.typed([*sentence.graph.family(head), *keys])
        return Measure(key=" ".join(map(sentence.meant, keys)), value=sentence.typed(own), words=words)

    def _owner(self, modifiers: Sequence[int]) -> str | None:
        owners = [word for word in modifiers if self.sentence.tag(word) in ("owner", *tags.PERSONS)]
        self.used.update(owners)
        return _person(self.sentence.meant(owners[-1]), self.sentence.tag(owners[-1])) if owners else None

    def _words(self, modifiers: Sequence[int], tag: str) -> tuple[str, ...]:
        own = [word for word in modifiers if self.sentence.tag(word) == tag]
        self.used.update(own)
        return tuple(map(self.sentence.meant, own))

    def _within_limits(self, things: list[int]) -> list[int]:
        """What lies past them finds no use, and so is unheard."""
        is_past = len(self._outer) > limits.RELATION_DEPTH or self._parts >= limits.DESCRIPTION_PARTS
        return [] if is_past else [word for word in things if self.sentence.first_mention(word) not in self._outer]


def _only_group(description: Description) -> Description | None:
    """What it is one of, if nothing else is said of it."""
    relations = description.relations
    is_bare = len(relations) == 1 and not replace(description, relations=()).is_modified
    group = (
        relations[0].landmarks[0]
        if is_bare and relations[0].name in ("among", "of") and relations[0].landmarks
        else None
    )
    return group if group and not group.shape else None


def _with_implied_noun(description: Description) -> Description:
    """In "not the red cup but the other", the other is a cup."""
    nouns = [part.type for part in description.excluded if part.type and part.type not in GRAMMAR["pronouns"]]
    is_elliptical = description.type is None and description.proform == "one"
    return replace(description, type=nouns[0]) if is_elliptical and len(nouns) == 1 else description


def _person(said: str, tag: str) -> str:
    if tag not in tags.PERSONS:
        return str(OWNER_OF.get(said, said))
    return "you" if tag == "you" else "we" if OWNER_OF.get(said, said) in ("we", "us") else "i"


def _pronoun(said: str, determiner: Determiner | None) -> Description:
    if said in GRAMMAR["pronouns"]:
        return Description(determiner or THE, GRAMMAR["pronouns"][said])
    is_plural = said in ("these", "those")
    return Description(determiner or (PLURAL if is_plural else THE), proform="thing", demonstrative=True)


def _proform(said: str, description: Description, is_counted: bool) -> Description:
    proform, implied = GRAMMAR["proforms"][said]
    determiner = {"any": Determiner.any(1), "all": EVERY}.get(implied) if not is_counted else None
    attributes = ("other",) if implied == "other" else ()
    return replace(description, determiner=determiner or description.determiner, proform=proform, attributes=attributes)


def _counting(said: Sequence[str], is_definite: bool) -> Determiner:
    if not set(said).isdisjoint(GRAMMAR["universal"]):
        return EVERY
    number = amount_of([word for word in said if word not in ("a", "an")])
    if number is None or number < 1:
        return Determiner(max((GRAMMAR["quantities"].get(word, 2) for word in said), default=2), None, None)
    return Determiner.exactly(int(number)) if is_definite or "both" in said else Determiner.any(int(number))
