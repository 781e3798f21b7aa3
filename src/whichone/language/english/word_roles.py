"""Mark each word of a line with its part, in words that a newcomer understands."""

from collections.abc import Iterator, Sequence

from whichone.core.description import SIZES, Description, Relation
from whichone.core.explanation import MarkedWord
from whichone.core.meaning import Act, Meaning, TaggedWord
from whichone.language.english.lexicon import GRAMMAR
from whichone.language.english.qualities import Qualities
from whichone.language.english.realising import Realiser, colour_phrase
from whichone.language.reader import tags
from whichone.language.reader.words import words_in

NOT_FOLLOWED = "not followed"
_TAGS_OF_PART = {
    "ignored": (tags.HARMLESS,),
    NOT_FOLLOWED: (tags.BEYOND,),
    "condition": (tags.WHEN,),
    "taken back": (tags.UNDONE,),
    "act": (*(tag for tag in tags.ACTS if tag != "avoid"), "particle"),
    "ban": ("avoid",),
    "permission": ("may",),
    "question": tags.QUESTIONS,
    "statement": tags.STATEMENTS,
    "answer": ("yes", "no", "whichever", "neither"),
    "correction": ("fix", "cancel"),
    "addition": ("also",),
    "small talk": ("thanks", "hello", "bye", "help"),
    "viewpoint": tags.STANCES,
    "thing": tags.THINGS,
    "person": (*tags.PERSONS, "doer"),
    "recipient": ("receiver",),
    "tool": ("using",),
    "which": ("any", "this", "other", "same"),
    "how many": ("all", "each", "count"),
    "place": tags.PLACES,
    "feature": tags.ADJUNCTS,
    "size": tags.SCALES,
    "name": ("name", "title"),
    "quality": ("quality",),
    "grouping": ("shape",),
    "owner": ("owner",),
    "purpose": ("use",),
    "history": ("deed", "detail"),
    "exception": ("except",),
    "measure": ("value", "key", "unit"),
    "order": ("nth", "first"),
    "distance": ("amount", "gap", "bit"),
    "denial": ("not",),
    "alternative": ("or",),
}
PART_OF_TAG = {tag: part for part, own in _TAGS_OF_PART.items() for tag in own}
# Some words play another part by what they hang on.
_UNDER = {
    ("thing", "place"): "landmark",
    ("thing", "viewpoint"): "landmark",
    ("thing", "tool"): "tool",
    ("thing", "feature"): "feature",
    ("place", "act"): "goal",
    ("denial", "act"): "ban",
    ("person", "act"): "recipient",
    ("person", "thing"): "owner",
    ("measure", "distance"): "distance",
}
_SIZE_WORDS = {word for forms in GRAMMAR["sizes"].values() for words in forms for word in words}

_realise, _qualities = Realiser(), Qualities()


def marked_words(meaning: Meaning) -> tuple[MarkedWord, ...]:
    """Of a meaning that has no tagged words, its parts."""
    if not meaning.tagged:
        return tuple(MarkedWord(text, part) for text, part in _parts_of(meaning) if text)
    words, unheard = meaning.tagged, _unheard_words(meaning)
    parts = (NOT_FOLLOWED if number in unheard else _part_of(word, words) for number, word in enumerate(words))
    return tuple(MarkedWord(word.text, part) for word, part in zip(words, parts, strict=True) if word.text)


def _part_of(word: TaggedWord, words: Sequence[TaggedWord]) -> str:
    part = PART_OF_TAG[word.tag]
    if word.tag == "quality" and _qualities.is_colour(word.text.lower()):
        return "colour"
    if word.tag in tags.SCALES and word.text.lower() not in _SIZE_WORDS:
        return "comparison"
    return part if word.head is None else _UNDER.get((part, PART_OF_TAG[words[word.head].tag]), part)


def _unheard_words(meaning: Meaning) -> set[int]:
    """A word may have a tag, and yet have found no place in the meaning."""
    of_things = (words for thing in meaning.descriptions() for part in thing.parts() for words in part.unheard)
    line, numbers = [word.text.lower() for word in meaning.tagged], set[int]()
    for stretch in (*meaning.unheard, *of_things):
        own = [word.lower for word in words_in(stretch)]
        spans = [range(at, at + len(own)) for at in range(len(line)) if line[at : at + len(own)] == own]
        beyond = [span for span in spans if any(meaning.tagged[at].tag == tags.BEYOND for at in span)]
        numbers.update(at for span in beyond or spans[-1:] for at in span)
    return numbers


def _parts_of(meaning: Meaning) -> Iterator[tuple[str, str]]:
    yield from ((signal, PART_OF_TAG[signal]) for signal in meaning.signals)
    for act in meaning.acts:
        yield from _parts_of_act(act)
    for thing in meaning.things:
        yield from _parts_of_thing(thing, "thing")
    if query := meaning.query:
        yield query.form, "question"
        for thing in filter(None, (query.about, query.claim)):
            yield from _parts_of_thing(thing, "thing")
    for statement in meaning.statements:
        yield from _parts_of_thing(statement.about, "thing")
        yield from ((said.verb, "statement") for said in statement.said)
        yield statement.name or "", "name"
    yield from ((words, "condition") for words in meaning.conditions)
    yield from ((words, NOT_FOLLOWED) for words in meaning.unheard)


def _parts_of_act(act: Act) -> Iterator[tuple[str, str]]:
    yield {"order": ("", ""), "ban": ("don't", "ban"), "permit": ("may", "permission")}[act.mood]
    yield " ".join(filter(None, [act.verb or act.kind, act.particle])), "act"
    for theme in act.themes:
        yield from _parts_of_thing(theme, "thing")
    for thing, part in ((act.source, "source"), (act.recipient, "recipient"), (act.instrument, "tool")):
        yield from _parts_of_thing(thing, part) if thing else ()
    for place in act.goal:
        yield from _parts_of_place(place, "goal")


def _parts_of_place(place: Relation, part: str) -> Iterator[tuple[str, str]]:
    yield _realise.relation(Relation(place.name, marker=place.marker)), part
    for landmark in place.landmarks:
        yield from _parts_of_thing(landmark, "landmark")


def _parts_of_thing(thing: Description, part: str) -> Iterator[tuple[str, str]]:
    yield _realise.owner(thing.owner) if thing.owner else "", "owner"
    yield from ((_realise.rank(rank), "size" if rank.key in SIZES else "place") for rank in thing.ranks)
    yield from ((words, "quality") for words in thing.attributes)
    yield colour_phrase(thing.colours), "colour"
    yield thing.shape or "", "grouping"
    yield _realise(thing) if thing.person else thing.type or thing.proform or "", part
    yield "" if thing.number is None else str(thing.number), "name"
    yield " ".join(thing.use), "purpose"
    yield from ((_realise.measure(measure), "measure") for measure in thing.measures)
    yield from ((said.verb, "history") for said in thing.said)
    for place in thing.relations:
        yield from _parts_of_place(place, "place")
    yield from ((_realise.denial(excluded), "exception") for excluded in thing.excluded)
    yield from ((words, NOT_FOLLOWED) for words in thing.unheard)
