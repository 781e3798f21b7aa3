"""Read the words of one role as a phrase."""

from dataclasses import dataclass, field, replace

from whichone.core.command import Phrase
from whichone.core.description import Colour, Description, Rank
from whichone.language.english.anaphora import Anaphora
from whichone.language.english.clauses import Clauses
from whichone.language.english.commands.vocabulary import WORDS
from whichone.language.english.lexicon import GRAMMAR, TALK
from whichone.language.english.loose.marking import spans_of
from whichone.language.english.loose.spans import Kind
from whichone.language.english.loose.targets import FIRST_MENTION
from whichone.language.english.loose.words import Names
from whichone.language.english.reading import brought_up, readings
from whichone.language.english.tokens import joined

IT = Description(type="it")
_HELD = (["you", "are", "holding"], ["you", "are", "carrying"], ["in", "your", "hand"], ["in", "your", "gripper"])


@dataclass
class PhraseReader:
    """It reads each run of words once, however many ways the command can be cut."""

    names: Names
    clauses: Clauses
    _read: dict[tuple[str, ...], Phrase] = field(default_factory=dict)

    def __call__(self, words: list[str]) -> Phrase:
        if (key := tuple(words)) not in self._read:
            self._read[key] = self._phrase(words)
        return self._read[key]

    def of_goal(self, words: list[str]) -> Phrase:
        """There "the nearest shelf" is the one nearest to the thing that moves."""
        phrase = self(words)
        return replace(phrase, readings=tuple(map(_measured_from_it, phrase.readings)))

    def with_context(self, before: list[str], words: list[str], after: list[str]) -> Phrase:
        """With what other clauses say of it. It comes second without them, unless it is only a pronoun."""
        alone = self(words)
        nouns = set(self._nouns_in(before))
        if len(nouns) == 1 and any(map(Anaphora().borrows_noun, alone.readings[:1])):  # "any books? bring me one"
            (noun,) = nouns
            alone = replace(alone, readings=tuple(replace(one, type=noun) for one in alone.readings))
            if not (alone.readings[0].is_modified or after):
                return alone
        if before and opens_with_a_pronoun(words):
            pronoun = alone.readings[0]
            antecedents = brought_up([*before, *after], Anaphora().is_plural(pronoun), self.names)
            meant = (replace(one, unheard=pronoun.unheard) for one in antecedents)
            return replace(alone, readings=tuple(dict.fromkeys(meant)) or alone.readings)
        whole = [*before, *words, *after]
        fuller = readings(whole, whole, self.names, None, None if before else FIRST_MENTION)
        kept = [one for one in fuller if one.type not in TALK["pronouns"] and not one.unheard]
        return replace(alone, readings=tuple(dict.fromkeys((*kept, *alone.readings))))

    def mentions_a_thing(self, words: list[str]) -> bool:
        return bool(self._nouns_in(words))

    def _nouns_in(self, words: list[str]) -> list[str]:
        things = (span.meaning for span in spans_of(words, self.names) if span.kind is Kind.THING)
        return [thing.type for thing in things if thing.type]

    def topics_in(self, remarks: list[str]) -> int:
        """How many things they bring up, other than to say where or what one is."""
        spans = spans_of(remarks, self.names)
        links = (at for at, span in enumerate(spans) if span.kind is Kind.RELATION)
        places = {at + 1 for at in links if spans[at].marker not in ("has", "have")}
        things = (span.meaning for at, span in enumerate(spans) if span.kind is Kind.THING and at not in places)
        return len({(one.type, one.colours) for one in things if one.type in self.names.nouns or one.colours})

    def _phrase(self, words: list[str]) -> Phrase:
        said = joined(words)
        if said in WORDS["speaker"] or said in WORDS["robot"]:
            return Phrase(said, person="i" if said in WORDS["speaker"] else "you")
        if said in TALK["pronouns"]:
            return Phrase(said, (Description(type=said, words=said),))
        if words[:1] in (["it"], ["them"]) and words[1:] not in (["all"], ["both"]):  # nothing can be added to these
            return Phrase(said, (Description(type=words[0], words=words[0], unheard=(joined(words[1:]),)),))
        if words[-3:] in _HELD:
            head = [word for word in words[:-3] if word not in ("that", "which", "what", "whatever")]
            held = Description(attributes=("held",))
            return Phrase(said, tuple(reading.plus(held) for reading in self(head or ["the", "thing"]).readings))
        words = _with_proform(words)
        found = readings(words, words, self.names, self.clauses, FIRST_MENTION)
        return Phrase(said, (*found, *_of_either_colour(found[0])))


def is_pronoun(words: list[str]) -> bool:
    return joined(words).removesuffix(" one") in (*TALK["pronouns"], "that", "this", "these", "those")


def opens_with_a_pronoun(words: list[str]) -> bool:
    """It is one, or has only stray words after one: "it through"."""
    return is_pronoun(words) or words[:1] in (["it"], ["them"])


def _with_proform(words: list[str]) -> list[str]:
    """A closing "mine" is "my one", and "Anna's" is "Anna's one"."""
    owners = {alone: before for before, alone in GRAMMAR["possessives"].values()}
    if words[-1:] and words[-1] in owners and words[-2:-1] not in (["of"], ["is"], ["are"]):
        return [*words[:-1], owners[words[-1]], "one"]
    return [*words, "one"] if words[-1:] == ["'s"] else words


def _of_either_colour(description: Description) -> list[Description]:
    """ "The black and red knives" may be a black one and a red one."""
    if len(description.colours) < 2 or description.determiner.take == 1:
        return []
    either = Colour(tuple(name for colour in description.colours for name in colour.names))
    return [replace(description, colours=(either,))]


def _measured_from_it(description: Description) -> Description:
    def measured(rank: Rank) -> Rank:
        is_bare = rank.key in ("front", "back") and rank.anchor is None and rank.words.endswith("est")
        return Rank("closest" if rank.key == "front" else "farthest", strict=True, landmark=IT) if is_bare else rank

    return replace(description, ranks=tuple(map(measured, description.ranks)))
